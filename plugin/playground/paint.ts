/** Draws layers on a canvas, for the editor's view and for `exportAsync`. */
import type { Color, Paint } from "../common/protocol";
import { bounds, type Item, isGroup } from "./document";

type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;
const PICTURE = "#a9b4c6";

const css = ({ r, g, b, a = 1 }: Color, opacity = 1) => `rgb(${r * 255} ${g * 255} ${b * 255} / ${a * opacity})`;

function styleOf(context: Context, item: Item, paint: Paint): string | CanvasGradient {
  if (paint.color) return css(paint.color, paint.opacity);
  if (!paint.gradientStops) return PICTURE;
  const gradient = context.createLinearGradient(0, 0, 0, item.height);
  for (const [index, stop] of paint.gradientStops.entries()) {
    gradient.addColorStop(index / Math.max(paint.gradientStops.length - 1, 1), css(stop.color, paint.opacity));
  }
  return gradient;
}

function outline(item: Item): Path2D {
  const path = new Path2D();
  const { width, height } = item;
  if (item.type === "ELLIPSE") path.ellipse(width / 2, height / 2, width / 2, height / 2, 0, 0, 2 * Math.PI);
  else path.roundRect(0, 0, width, height, item.cornerRadius ?? 0);
  return path;
}

function write(context: Context, item: Item): void {
  const { fontSize = 16, fontWeight = 400, lineHeightPx, textAlignHorizontal, textAutoResize } = item.style ?? {};
  context.font = `${fontWeight} ${fontSize}px Inter, system-ui, sans-serif`;
  const step = lineHeightPx || fontSize * 1.2;
  const paragraphs = (item.characters ?? "").split("\n");
  const wraps = textAutoResize !== "WIDTH_AND_HEIGHT" && Math.round(item.height / step) > paragraphs.length;
  const lines = paragraphs.flatMap((paragraph) => {
    const broken: string[] = [];
    for (const word of paragraph.split(" ")) {
      const longer = `${broken[broken.length - 1]} ${word}`;
      if (broken.length && !(wraps && context.measureText(longer).width > item.width))
        broken[broken.length - 1] = longer;
      else broken.push(word);
    }
    return broken;
  });
  const side = Math.max(["LEFT", "CENTER", "RIGHT"].indexOf(String(textAlignHorizontal)), 0);
  context.textAlign = (["left", "center", "right"] as const)[side];
  for (const [row, line] of lines.entries()) {
    // The document's own font may be absent here, so a line is squeezed rather than let out of its box.
    context.fillText(line, (item.width * side) / 2, (row + 0.5) * step + 0.36 * fontSize, item.width);
  }
}

function trace(context: Context, { path, stroke }: { path: string; stroke: string }, scale: number): void {
  context.scale(scale, scale);
  Object.assign(context, { strokeStyle: stroke, lineWidth: 1.8, lineCap: "round", lineJoin: "round" });
  context.stroke(new Path2D(path));
}

/** In the coordinates of the item's nearest frame. */
export function paint(context: Context, item: Item): void {
  if (item.visible === false) return;
  context.save();
  context.globalAlpha *= item.opacity ?? 1;
  if (!isGroup(item)) {
    const [[a, b, x], [c, d, y]] = item.matrix;
    context.transform(a, c, b, d, x, y);
    const path = outline(item);
    for (const fill of item.fills?.filter((one) => one.visible !== false) ?? []) {
      context.fillStyle = styleOf(context, item, fill);
      if (item.type === "TEXT") write(context, item);
      else context.fill(path);
    }
    for (const stroke of item.type === "TEXT" || item.drawing
      ? []
      : (item.strokes?.filter((one) => one.visible !== false) ?? [])) {
      context.strokeStyle = styleOf(context, item, stroke);
      context.stroke(path);
    }
    if (item.drawing) trace(context, item.drawing, item.width / 24);
    if (item.clipsContent) context.clip(path);
  }
  for (const child of item.type === "BOOLEAN_OPERATION" ? [] : (item.children ?? [])) {
    if (!child.isMask) paint(context, child);
    else {
      const { x, y, width, height } = bounds(child);
      context.clip(new Path2D(`M${x} ${y}h${width}v${height}h${-width}z`));
    }
  }
  context.restore();
}

export async function exportPng(item: Item, scale: number): Promise<Uint8Array> {
  const { x, y, width, height } = bounds(item);
  const canvas = new OffscreenCanvas(Math.max(Math.round(width * scale), 1), Math.max(Math.round(height * scale), 1));
  const context = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
  context.scale(canvas.width / Math.max(width, 1), canvas.height / Math.max(height, 1));
  context.translate(-x, -y);
  paint(context, item);
  return new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
}
