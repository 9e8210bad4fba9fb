/** The thumbnails, composed from pictures of the designer's own layers. */
import { outlineSvg } from "../common/outline";
import type { Piece, Thumbnail } from "../common/protocol";
import type { Entry } from "./history";
import { Pictures } from "./pictures";

const fit = (covers?: boolean | null) => (covers ? "center / cover" : "0 0 / 100% 100%");

export class Tiles {
  private pictures = new Pictures(-1);
  private known = new Map<number, WeakRef<Pictures>>();

  constructor(
    private host: HTMLElement,
    private onChoose: (index: number) => void,
  ) {}

  addPicture(offer: number, id: string, png: Uint8Array): void {
    this.known.get(offer)?.deref()?.add(id, png);
    if (offer !== this.pictures.offer) return;
    for (const element of this.host.querySelectorAll<HTMLElement>(`[data-key="${CSS.escape(`true/${id}`)}"]`)) {
      element.style.background = `url(${this.pictures.get(id)}) ${element.dataset.fit}`;
    }
  }

  /** They sharpen as `progress` goes from 0 to 1, and cannot be pressed. */
  showDrafts(drafts: Thumbnail[], progress: number, pictures: Pictures): void {
    this.host.style.setProperty("--blur", `${0.5 + 2.5 * (1 - progress)}px`);
    for (const tile of this.show(drafts, pictures)) Object.assign(tile, { disabled: true, ariaPressed: "false" });
  }

  showResult({ result, source, picked, chosen }: Entry): void {
    this.host.style.removeProperty("--blur");
    const thumbnails = result.suggestions.flatMap(({ thumbnail }) => thumbnail ?? []);
    for (const [index, tile] of this.show(thumbnails, source.pictures).entries()) {
      const ariaPressed = String([...picked.values()].includes(index));
      Object.assign(tile, { disabled: false, ariaPressed, tabIndex: index === chosen ? 0 : -1 });
      tile.classList.toggle("chosen", index === chosen);
    }
  }

  private show(thumbnails: Thumbnail[], pictures: Pictures): HTMLButtonElement[] {
    this.pictures = pictures;
    this.known.set(pictures.offer, new WeakRef(pictures));
    pictures.want(thumbnails.flatMap(({ pieces }) => pieces.filter(({ whole }) => whole).map(({ id }) => id)));
    this.host.classList.toggle("many", thumbnails.length > 4);
    while (this.host.children.length > thumbnails.length) this.host.lastElementChild?.remove();
    return thumbnails.map((thumbnail, index) => {
      const tile = (this.host.children[index] as HTMLButtonElement | undefined) ?? this.addTile(index);
      this.draw(tile.firstElementChild as HTMLElement, thumbnail);
      return tile;
    });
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
    { id, whole, covers, text, style, line_height, outline, height }: Piece,
    unit: (pixels: number) => string,
  ): object {
    const picture = whole && this.pictures.get(id);
    if (picture) return { background: `url(${picture}) ${fit(covers)}` };
    if (covers && this.pictures.fills[id])
      return { background: `url(data:image/png;base64,${this.pictures.fills[id]}) center / cover` };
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
      justifyContent: style.align,
      // The panel's typeface may be wider than the design's, and one line must stay one.
      whiteSpace: height < 2 * (style.font_size ?? 16) ? "pre" : "pre-wrap",
    };
  }
}
