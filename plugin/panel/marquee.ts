/** A rectangle dragged over a thumbnail, to keep or to make anew. */
import type { Placement } from "../common/protocol";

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

  /** In the frame's pixels. */
  within({ width, height }: { width: number; height: number }): Placement | null {
    const { area } = this;
    return area && { x: area.x * width, y: area.y * height, width: area.width * width, height: area.height * height };
  }
}
