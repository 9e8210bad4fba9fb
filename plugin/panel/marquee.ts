/** A rectangle dragged over a thumbnail, to keep or to make anew. */
import type { Placement, Suggestion } from "../common/protocol";

const LEAST_DRAG = 6;

export class Marquee {
  /** As shares of the page. */
  private area: Placement | null = null;
  private element = Object.assign(document.createElement("div"), { className: "marquee" });

  /** `onPress` may return false to refuse the drag. */
  constructor(
    host: HTMLElement,
    onPress: (index: number) => boolean,
    private onChange: () => void,
  ) {
    host.onpointerdown = (down) => {
      const tile = (down.target as HTMLElement).closest<HTMLElement>(".tile");
      if (!tile || !onPress([...host.children].indexOf(tile))) return;
      const page = tile.firstElementChild as HTMLElement;
      const box = page.getBoundingClientRect();
      const share = (at: number, start: number, length: number) => Math.min(Math.max((at - start) / length, 0), 1);
      this.clear();
      tile.setPointerCapture(down.pointerId);
      tile.onpointermove = (moved) => {
        if (Math.hypot(moved.x - down.x, moved.y - down.y) < LEAST_DRAG) return;
        const [x, right] = [down.x, moved.x].map((at) => share(at, box.x, box.width)).sort((a, b) => a - b);
        const [y, bottom] = [down.y, moved.y].map((at) => share(at, box.y, box.height)).sort((a, b) => a - b);
        this.area = { x, y, width: right - x, height: bottom - y };
        this.element.style.inset = [y, 1 - right, 1 - bottom, x].map((side) => `${100 * side}%`).join(" ");
        page.appendChild(this.element);
        this.onChange();
      };
      tile.onlostpointercapture = () => {
        tile.onpointermove = null;
      };
    };
  }

  clear(): void {
    this.area = null;
    this.element.remove();
    this.onChange();
  }

  /** The indices of the new elements that lie mostly inside it. */
  covered(suggestion: Suggestion): number[] {
    const area = this.within(suggestion) as Placement;
    const share = (at: number, length: number, start: number, room: number) =>
      Math.max(Math.min(at + length, start + room) - Math.max(at, start), 0) / Math.max(length, 1);
    return suggestion.nodes.flatMap(({ id, x, y, width, height }, index) =>
      id === null && share(x, width, area.x, area.width) * share(y, height, area.y, area.height) > 0.6 ? [index] : [],
    );
  }

  /** In the frame's pixels. */
  within({ width, height }: { width: number; height: number }): Placement | null {
    const { area } = this;
    return area && { x: area.x * width, y: area.y * height, width: area.width * width, height: area.height * height };
  }
}
