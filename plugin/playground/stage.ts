/** The editor's canvas: shows the frame, and lets a user select and drag layers and guides. */
import type { RulerGuide } from "../common/protocol";
import { around, bounds, type Document, type Item, move, walk } from "./document";
import { inFlow } from "./geometry";
import { paint } from "./paint";

const [SELECTED, PINNED, GUIDE] = ["#0d99ff", "#9747ff", "#f24822"];

export class Stage {
  private zoom = 1;
  private origin = { x: 0, y: 0 };
  private queued = false;

  constructor(
    private canvas: HTMLCanvasElement,
    private doc: () => Document,
    private select: (item: Item, add: boolean) => void,
  ) {
    canvas.onpointerdown = (event) => this.press(event);
    new ResizeObserver(() => this.redraw()).observe(canvas);
  }

  redraw(): void {
    if (this.queued) return;
    this.queued = true;
    requestAnimationFrame(() => {
      this.queued = false;
      this.draw();
    });
  }

  private draw(): void {
    const { canvas } = this;
    const doc = this.doc();
    const frame = bounds(doc.root);
    const [width, height] = [canvas.clientWidth, canvas.clientHeight];
    Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    // Copies lie to the right of the frame, and level with it.
    const all = around(doc.page.map(bounds));
    this.zoom = Math.max(Math.min((width - 64) / all.width, (height - 64) / all.height, 2), 0.01);
    this.origin = { x: (width - all.width * this.zoom) / 2, y: (height - all.height * this.zoom) / 2 };
    const context = canvas.getContext("2d") as CanvasRenderingContext2D;
    context.scale(devicePixelRatio, devicePixelRatio);
    context.translate(this.origin.x, this.origin.y);
    context.scale(this.zoom, this.zoom);
    context.translate(-frame.x, -frame.y);
    for (const item of doc.page) paint(context, item);

    context.lineWidth = 1.5 / this.zoom;
    for (const item of walk(doc.root)) {
      const pinned = Object.keys(item.pluginData).length > 0;
      if (!pinned && !doc.selection.includes(item.id)) continue;
      const box = doc.absolute(item);
      context.strokeStyle = pinned ? PINNED : SELECTED;
      context.strokeRect(box.x, box.y, box.width, box.height);
    }
    context.fillStyle = GUIDE;
    for (const { axis, offset } of doc.root.guides ?? []) {
      if (axis === "X") context.fillRect(frame.x + offset, frame.y, 1 / this.zoom, frame.height);
      else context.fillRect(frame.x, frame.y + offset, frame.width, 1 / this.zoom);
    }
  }

  /** In whole pixels from the frame's corner. */
  private point(event: PointerEvent): { X: number; Y: number } {
    const along = (offset: number, origin: number) => Math.round((offset - origin) / this.zoom);
    return { X: along(event.offsetX, this.origin.x), Y: along(event.offsetY, this.origin.y) };
  }

  private press(event: PointerEvent): void {
    const doc = this.doc();
    const frame = bounds(doc.root);
    let last = this.point(event);
    const guide = doc.root.guides?.find(
      ({ axis, offset }: RulerGuide) => Math.abs(last[axis] - offset) * this.zoom < 5,
    );
    const under = (item: Item) => {
      const { x, y, width, height } = doc.absolute(item);
      const [across, down] = [frame.x + last.X - x, frame.y + last.Y - y];
      return (
        item.visible !== false && !item.locked && across >= 0 && across <= width && down >= -2 && down <= height + 2
      );
    };
    const hit = doc.root.children?.filter(under).pop() ?? doc.root;
    if (!guide && (event.shiftKey || !doc.selection.includes(hit.id))) this.select(hit, event.shiftKey);
    const dragged = (doc.root.children ?? []).filter((one) => doc.selection.includes(one.id) && !inFlow(one, doc.root));

    this.canvas.setPointerCapture(event.pointerId);
    this.canvas.onpointermove = (moved) => {
      const now = this.point(moved);
      if (guide) guide.offset = now[guide.axis];
      else for (const item of dragged) move(item, now.X - last.X, now.Y - last.Y);
      last = now;
      this.redraw();
    };
    this.canvas.onlostpointercapture = () => {
      this.canvas.onpointermove = null;
      const inside = ({ axis, offset }: RulerGuide) =>
        offset > 0 && offset < (axis === "X" ? frame.width : frame.height);
      if (guide) doc.root.guides = doc.root.guides?.filter(inside);
      doc.commit();
      this.redraw();
    };
  }
}
