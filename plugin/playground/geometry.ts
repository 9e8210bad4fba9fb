/** How the stand-in editor resizes, scales and auto-lays-out. */
import { bounds, type Document, flows, type Item, isGroup, move, walk } from "./document";

const SIZE = ["width", "height"] as const;
const START = ["x", "y"] as const;
const SIZING = ["layoutSizingHorizontal", "layoutSizingVertical"] as const;
const SCALED = ["cornerRadius", "itemSpacing", "paddingLeft", "paddingTop", "paddingRight", "paddingBottom"] as const;
const share = (side: unknown) => ({ CENTER: 0.5, MAX: 1, RIGHT: 1, BOTTOM: 1 })[String(side)] ?? 0;

export const inFlow = (item: Item, parent?: Item) => flows(parent) && item.layoutPositioning !== "ABSOLUTE";

function shift(item: Item, axis: number, by: number): void {
  move(item, axis ? 0 : by, axis ? by : 0);
}

export function resize(item: Item, axis: number, length: number, constrain = true): void {
  const old = isGroup(item) ? bounds(item)[SIZE[axis]] : item[SIZE[axis]];
  if (Math.abs(length - old) < 1e-6) return;
  if (isGroup(item)) {
    const start = bounds(item)[START[axis]];
    for (const child of item.children ?? []) {
      shift(child, axis, (bounds(child)[START[axis]] - start) * (length / old - 1));
      resize(child, axis, (bounds(child)[SIZE[axis]] * length) / old);
    }
    return;
  }
  item[SIZE[axis]] = length;
  const follow = (child: Item): void => {
    if (isGroup(child)) {
      child.children?.forEach(follow);
      return;
    }
    const rule = String(child.constraints?.[axis ? "vertical" : "horizontal"]);
    const box = bounds(child);
    if (rule === "SCALE") {
      shift(child, axis, box[START[axis]] * (length / old - 1));
      resize(child, axis, (box[SIZE[axis]] * length) / old);
    } else if (["STRETCH", "LEFT_RIGHT", "TOP_BOTTOM"].includes(rule))
      resize(child, axis, box[SIZE[axis]] + length - old);
    else shift(child, axis, (length - old) * share(rule));
  };
  if (constrain) item.children?.filter((child) => !inFlow(child, item)).forEach(follow);
  layOut(item);
}

/** As the Scale tool does, from the top left. */
export function rescale(item: Item, scale: number): void {
  const before = bounds(item);
  for (const part of walk(item)) {
    part.width *= scale;
    part.height *= scale;
    if (part !== item) for (const row of part.matrix) row[2] *= scale;
    for (const key of SCALED) if (part[key]) part[key] *= scale;
    if (part.style?.fontSize) part.style.fontSize *= scale;
    if (part.style?.lineHeightPx) part.style.lineHeightPx *= scale;
  }
  if (isGroup(item)) move(item, before.x - bounds(item).x, before.y - bounds(item).y);
}

/** Lays out again every auto layout that a change to `item` could disturb. */
export function reflow(doc: Document, item: Item): void {
  for (const one of [item, ...doc.ancestors(item)]) layOut(one);
}

function layOut(frame: Item): void {
  const children = frame.children?.filter((child) => child.visible !== false && inFlow(child, frame)) ?? [];
  if (!children.length || frame.layoutMode === "GRID") return;
  const main = frame.layoutMode === "VERTICAL" ? 1 : 0;
  const cross = 1 - main;
  const before = [frame.paddingLeft ?? 0, frame.paddingTop ?? 0];
  const padding = [before[0] + (frame.paddingRight ?? 0), before[1] + (frame.paddingBottom ?? 0)];
  const size = (child: Item, axis: number) => bounds(child)[SIZE[axis]];
  const fills = (child: Item, axis: number) => child[SIZING[axis]] === "FILL";
  const spread = frame.primaryAxisAlignItems === "SPACE_BETWEEN";
  const gap = spread ? 0 : (frame.itemSpacing ?? 0);
  const length = (line: Item[]) => line.reduce((sum, child) => sum + size(child, main) + gap, -gap);
  const depth = (line: Item[]) => Math.max(...line.map((child) => size(child, cross)));
  const room = (axis: number) => frame[SIZE[axis]] - padding[axis];

  const wraps = frame.layoutWrap === "WRAP";
  // A child that fills across may change length with its breadth, so it goes first.
  for (const child of children) {
    if (fills(child, cross) && !wraps && frame[SIZING[cross]] !== "HUG")
      resize(child, cross, Math.max(room(cross), 0.01));
  }
  if (frame[SIZING[main]] === "HUG") frame[SIZE[main]] = length(children) + padding[main];
  // A child that fills a wrapping line asks for its least width, and then grows.
  for (const child of children) if (wraps && fills(child, main) && child.minWidth) resize(child, main, child.minWidth);
  const lines: Item[][] = [];
  for (const child of children) {
    const line = lines[lines.length - 1];
    if (line && !(wraps && length([...line, child]) > room(main) + 0.01)) line.push(child);
    else lines.push([child]);
  }
  const lineGap = frame.counterAxisSpacing ?? 0;
  const total = lines.reduce((sum, line) => sum + depth(line) + lineGap, -lineGap);
  if (frame[SIZING[cross]] === "HUG") frame[SIZE[cross]] = total + padding[cross];

  const across = share(frame.counterAxisAlignItems);
  let level = before[cross] + (wraps ? (room(cross) - total) * across : 0);
  for (const line of lines) {
    const breadth = wraps ? depth(line) : room(cross);
    const growing = line.filter((child) => fills(child, main));
    const growth = (room(main) - length(line)) / growing.length;
    for (const child of growing) resize(child, main, Math.max(size(child, main) + growth, 0.01));
    const spare = room(main) - length(line);
    let along = before[main] + spare * share(frame.primaryAxisAlignItems);
    for (const child of line) {
      if (fills(child, cross)) resize(child, cross, Math.max(breadth, 0.01));
      shift(child, main, along - bounds(child)[START[main]]);
      shift(child, cross, level + (breadth - size(child, cross)) * across - bounds(child)[START[cross]]);
      along += size(child, main) + (spread && line.length > 1 ? spare / (line.length - 1) : gap);
    }
    level += breadth + lineGap;
  }
}
