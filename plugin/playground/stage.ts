/** The editor's canvas: shows the frame, and lets a user select and drag layers and guides. */
import type { RulerGuide } from "../common/protocol";
import { around, bounds, type Document, type Item, move, walk } from "./document";
import { inFlow } from "./geometry";
import { paint } from "./paint";

const [SELECTED, PINNED, GUIDE] = ["#0d99ff", "#9747ff", "#f24822"];
const RULER = 18;

export class Stage {
  private zoom = 1;
  private origin = { x: 0, y: 0 };
  private queued = false;

  constructor(
    private canvas: HTMLCanvasElement,
    private doc: () => Document,
    private select: (item: Item, add: boolean) => void,
    private onDraw: () => void,
    private onEdit: () => void,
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
      this.onDraw();
    });
  }

  private draw(): void {
    const { canvas } = this;
    const doc = this.doc();
    const frame = bounds(doc.root);
    const [width, height] = [canvas.clientWidth, canvas.clientHeight];
    Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    const all = around(doc.page.map(bounds));
    this.zoom = Math.max(Math.min((width - 96) / all.width, (height - 96) / all.height, 2), 0.01);
    this.origin = {
      x: width / 2 + (frame.x - all.x - all.width / 2) * this.zoom,
      y: height / 2 + (frame.y - all.y - all.height / 2) * this.zoom,
    };
    const context = canvas.getContext("2d") as CanvasRenderingContext2D;
    context.scale(devicePixelRatio, devicePixelRatio);
    context.save();
    context.translate(this.origin.x, this.origin.y);
    context.scale(this.zoom, this.zoom);
    context.translate(-frame.x, -frame.y);
    for (const item of doc.page) paint(context, item);

    context.lineWidth = 1.5 / this.zoom;
    for (const item of doc.page.flatMap(walk)) {
      const pinned = "pin" in item.pluginData;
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
    context.restore();
    this.drawRulers(context, width, height);
  }

  private drawRulers(context: CanvasRenderingContext2D, width: number, height: number): void {
    const step = [50, 100, 200, 500, 1000, 5000].find((one) => one * this.zoom >= 44) ?? 20000;
    Object.assign(context, { font: "9px Inter, system-ui, sans-serif", textAlign: "center" });
    for (const [start, length, turned] of [
      [this.origin.x, width, false],
      [this.origin.y, height, true],
    ] as const) {
      context.save();
      if (turned) context.transform(0, -1, 1, 0, 0, 0);
      context.fillStyle = "#8882";
      context.fillRect(turned ? -length : 0, 0, length, RULER);
      context.fillStyle = "#888";
      for (let at = Math.ceil(-start / this.zoom / step + 0.5) * step; start + at * this.zoom < length; at += step) {
        context.fillText(String(at), (start + at * this.zoom) * (turned ? -1 : 1), 12);
      }
      context.restore();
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
    const ruled = event.offsetX < RULER ? "X" : event.offsetY < RULER ? "Y" : null;
    if (ruled) doc.root.guides = [{ axis: ruled, offset: last[ruled] }, ...(doc.root.guides ?? [])];
    const guide = doc.root.guides?.find(({ axis, offset }) => Math.abs(last[axis] - offset) * this.zoom < 5);
    const under = (item: Item) => {
      const { x, y, width, height } = doc.absolute(item);
      const [across, down] = [frame.x + last.X - x, frame.y + last.Y - y];
      return (
        item.visible !== false && !item.locked && across >= 0 && across <= width && down >= -2 && down <= height + 2
      );
    };
    const hit = [...doc.page, ...doc.page.flatMap((frame) => frame.children ?? [])].filter(under).pop() ?? doc.root;
    if (!guide && (event.shiftKey || !doc.selection.includes(hit.id))) this.select(hit, event.shiftKey);
    const dragged = doc.page.flatMap(
      (top) => top.children?.filter((one) => doc.selection.includes(one.id) && !inFlow(one, top)) ?? [],
    );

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
      this.onEdit();
    };
  }
}
