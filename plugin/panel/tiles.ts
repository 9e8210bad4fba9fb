/** The thumbnails, composed from pictures of the designer's own layers. */
import { outlineSvg } from "../common/outline";
import type { Piece, Thumbnail } from "../common/protocol";

const fit = (covers?: boolean | null) => (covers ? "center / cover" : "0 0 / 100% 100%");

export class Tiles {
  /** A layer's picture, or null while it is on its way. */
  private pictures = new Map<string, string | null>();
  /** What was exported for the daemon, in base64. It has the image fills of the frames that are opened up. */
  fills: Record<string, string> = {};

  constructor(
    private host: HTMLElement,
    private request: (ids: string[]) => void,
    private onChoose: (index: number) => void,
  ) {}

  clear(): void {
    for (const url of this.pictures.values()) if (url) URL.revokeObjectURL(url);
    this.pictures.clear();
    this.show([]);
  }

  addPicture(id: string, png: Uint8Array): void {
    if (this.pictures.get(id) !== null) return;
    const url = URL.createObjectURL(new Blob([png as BlobPart], { type: "image/png" }));
    this.pictures.set(id, url);
    for (const element of this.host.querySelectorAll<HTMLElement>(`[data-key="${CSS.escape(`true/${id}`)}"]`)) {
      element.style.background = `url(${url}) ${element.dataset.fit}`;
    }
  }

  /** With nothing `chosen`, they are drafts and cannot be pressed. */
  show(thumbnails: Thumbnail[], chosen: number[] | null = null): void {
    const wanted = thumbnails.flatMap(({ pieces }) => pieces).filter((p) => p.whole && !this.pictures.has(p.id));
    for (const { id } of wanted) this.pictures.set(id, null);
    if (wanted.length) this.request([...new Set(wanted.map(({ id }) => id))]);
    this.host.classList.toggle("wide", thumbnails.length > 0 && thumbnails[0].width > 1.3 * thumbnails[0].height);
    this.host.classList.toggle("many", thumbnails.length > 4);
    while (this.host.children.length > thumbnails.length) this.host.lastElementChild?.remove();
    for (const [index, thumbnail] of thumbnails.entries()) {
      const tile = (this.host.children[index] as HTMLButtonElement | undefined) ?? this.addTile(index);
      tile.disabled = chosen === null;
      tile.setAttribute("aria-pressed", String(Boolean(chosen?.includes(index))));
      this.draw(tile.firstElementChild as HTMLElement, thumbnail);
    }
  }

  private addTile(index: number): HTMLButtonElement {
    const tile = this.host.appendChild(document.createElement("button"));
    tile.className = "tile";
    tile.setAttribute("aria-label", `Suggestion ${index + 1}`);
    tile.onclick = () => this.onChoose(index);
    tile.appendChild(document.createElement("div")).className = "page";
    return tile;
  }

  /** Elements are kept from one draft to the next, so that they glide. */
  private draw(page: HTMLElement, { width, height, pieces }: Thumbnail): void {
    page.style.width = `min(100cqw, ${(100 * width) / height}cqh)`;
    page.style.aspectRatio = `${width} / ${height}`;
    const old = new Map([...page.querySelectorAll<HTMLElement>(".piece")].map((child) => [child.dataset.key, child]));
    const unit = (pixels: number) => `${(100 * pixels) / width}cqw`;
    for (const [depth, piece] of pieces.entries()) {
      const key = `${piece.whole}/${piece.id}`;
      const element = old.get(key) ?? page.appendChild(document.createElement("div"));
      old.delete(key);
      element.className = "piece";
      element.dataset.key = key;
      element.dataset.fit = fit(piece.covers);
      element.textContent = piece.text ?? "";
      Object.assign(element.style, { background: "", boxShadow: "" }, this.look(piece, unit), {
        left: unit(piece.x),
        top: unit(piece.y),
        width: unit(Math.max(piece.width, 1)),
        height: unit(Math.max(piece.height, 1)),
        zIndex: depth,
      });
    }
    for (const element of old.values()) element.remove();
  }

  private look(
    { id, whole, covers, text, style, line_height, outline }: Piece,
    unit: (pixels: number) => string,
  ): object {
    const picture = whole && this.pictures.get(id);
    if (picture) return { background: `url(${picture}) ${fit(covers)}` };
    if (covers && this.fills[id]) return { background: `url(data:image/png;base64,${this.fills[id]}) center / cover` };
    if (whole || covers) return { background: style.fill ?? "#8883" };
    if (outline)
      return {
        background: `url("data:image/svg+xml,${encodeURIComponent(outlineSvg(outline, style.stroke))}") 0 0 / 100% 100%`,
      };
    const boxShadow = style.stroke ? `inset 0 0 0 0.5px ${style.stroke}` : "";
    if (!text) return { background: style.fill ?? "", borderRadius: unit(style.radius ?? 0), boxShadow };
    return {
      color: style.color,
      fontSize: unit(style.font_size ?? 16),
      fontWeight: style.font_weight,
      lineHeight: line_height ? unit(line_height) : "normal",
      textAlign: style.align,
    };
  }
}
