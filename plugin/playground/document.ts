/** The stand-in editor's document: plain data, so that an undo step is a copy of it. */
import type { DesignSystem, FigmaNode, RulerGuide, Snapshot } from "../common/protocol";

export type Matrix = [[number, number, number], [number, number, number]];
export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** As in Figma, `matrix` is relative to the nearest frame: a group has no coordinates or size of its own. */
export interface Item extends Omit<FigmaNode, "children" | "absoluteBoundingBox" | "relativeTransform" | "rotation"> {
  matrix: Matrix;
  width: number;
  height: number;
  children?: Item[];
  pluginData: Record<string, string>;
  relaunch?: Record<string, string>;
  fontName?: { family: string; style: string };
  /** Ids of styles, and of an instance's component. */
  textStyleId?: string;
  fillStyleId?: string;
  strokeStyleId?: string;
  componentId?: string;
  effects?: object[];
  reactions?: object[];
  /** Of a vector that the plugin made, on a square of 24. */
  drawing?: { path: string; stroke: string };
}

export const walk = (item: Item): Item[] => [item, ...(item.children ?? []).flatMap(walk)];
export const isGroup = (item: Item): boolean => item.type === "GROUP" && Boolean(item.children?.length);
export const flows = (item?: Item): boolean => ["HORIZONTAL", "VERTICAL", "GRID"].includes(String(item?.layoutMode));

export function around(rects: Rect[]): Rect {
  const [x, y] = [Math.min(...rects.map((r) => r.x)), Math.min(...rects.map((r) => r.y))];
  const [right, bottom] = [Math.max(...rects.map((r) => r.x + r.width)), Math.max(...rects.map((r) => r.y + r.height))];
  return { x, y, width: right - x, height: bottom - y };
}

function transformed([[a, b, x], [c, d, y]]: Matrix, rect: Rect): Rect {
  const corners = [0, rect.width].flatMap((across) => [0, rect.height].map((down) => [rect.x + across, rect.y + down]));
  return around(corners.map(([u, v]) => ({ x: a * u + b * v + x, y: c * u + d * v + y, width: 0, height: 0 })));
}

/** Bounds within the nearest frame. A group fits what shows of its children. */
export function bounds(item: Item): Rect {
  if (!isGroup(item)) return transformed(item.matrix, { x: 0, y: 0, width: item.width, height: item.height });
  const visible = item.children?.filter((child) => child.visible !== false) ?? [];
  const children = visible.length ? visible : (item.children ?? []);
  const mask = children.findIndex((child) => child.isMask);
  return around((mask < 0 ? children : children.slice(0, mask + 1)).map(bounds));
}

export function move(item: Item, across: number, down: number): void {
  if (isGroup(item)) for (const child of item.children ?? []) move(child, across, down);
  else {
    item.matrix[0][2] += across;
    item.matrix[1][2] += down;
  }
}

/** Rotation is kept where the JSON gives a layer's own size; otherwise its bounds stand in for it. */
function fromJson(node: FigmaNode & { size?: { x: number; y: number } }, origin: { x: number; y: number }): Item {
  const { children, absoluteBoundingBox, relativeTransform, rotation: _, size, ...rest } = node;
  const box = absoluteBoundingBox ?? { ...origin, width: 0, height: 0 };
  const turned = size && relativeTransform && !children;
  const [[a, b], [c, d]] = turned
    ? relativeTransform
    : [
        [1, 0],
        [0, 1],
      ];
  const item: Item = {
    ...rest,
    matrix: [
      [a, b, 0],
      [c, d, 0],
    ],
    width: turned ? size.x : box.width,
    height: turned ? size.y : box.height,
    pluginData: {},
  };
  if (typeof item.layoutMode === "number") item.layoutMode = ["NONE", "HORIZONTAL", "VERTICAL"][item.layoutMode];
  const at = bounds(item);
  move(item, box.x - origin.x - at.x, box.y - origin.y - at.y);
  if (children) item.children = children.map((child) => fromJson(child, node.type === "GROUP" ? origin : box));
  return item;
}

export class Document {
  /** What lies on the page, bottom to top. */
  page: Item[];
  pageGuides: RulerGuide[];
  kit: DesignSystem;
  selection: string[] = [];
  private index = new Map<string, { item: Item; parent?: Item }>();
  private made = 0;
  private past: string[] = [];
  private future: string[] = [];
  private committed: string;

  constructor(snapshot: Snapshot) {
    this.kit = snapshot.kit ?? {};
    this.page = structuredClone([snapshot.frame, ...(this.kit.components ?? [])]).map((node) =>
      fromJson(node, { x: 0, y: 0 }),
    );
    this.reindex();
    for (const id of snapshot.pins ?? []) Object.assign(this.find(id)?.pluginData ?? {}, { pin: "1" });
    for (const ids of snapshot.units ?? []) {
      for (const id of ids) Object.assign(this.find(id)?.pluginData ?? {}, { unit: `1 ${ids[0]}` });
    }
    this.pageGuides = snapshot.pageGuides ?? [];
    this.committed = JSON.stringify(this.page);
    this.selection = [this.root.id];
  }

  /** The frame that the document was opened with. */
  get root(): Item {
    return this.page[0];
  }

  find = (id: string): Item | undefined => this.index.get(id)?.item;
  parent = (item: Item): Item | undefined => this.index.get(item.id)?.parent;

  ancestors(item: Item): Item[] {
    const parent = this.parent(item);
    return parent ? [parent, ...this.ancestors(parent)] : [];
  }

  absolute(item: Item): Rect {
    const frames = this.ancestors(item).filter((ancestor) => !isGroup(ancestor));
    return frames.reduce((rect, frame) => transformed(frame.matrix, rect), bounds(item));
  }

  /** Gives a new layer and all in it their ids, and puts it on the page. */
  add(item: Item): Item {
    const prefix = (one: Item, inner: boolean): void => {
      one.id = `${inner ? "I" : ""}new:${++this.made}`;
      for (const child of one.children ?? []) prefix(child, inner || one.type === "INSTANCE");
    };
    prefix(item, false);
    this.append(item);
    return item;
  }

  /** As in Figma, it becomes a frame, and it and all in it get new ids. */
  detach(instance: Item): Item {
    instance.type = "FRAME";
    for (const one of walk(instance)) one.id = `new:${++this.made}`;
    this.reindex();
    return instance;
  }

  /** Makes it a child of `parent`, or of the page: below `above`, or else the topmost. Its own coordinates stay. */
  append(item: Item, parent?: Item, above?: Item): void {
    if (above === item) return;
    const old = this.parent(item);
    const from = old?.children ?? this.page;
    if (from.includes(item)) from.splice(from.indexOf(item), 1);
    const siblings = parent?.children ?? this.page;
    siblings.splice(above ? siblings.indexOf(above) : siblings.length, 0, item);
    this.index.set(item.id, { item, parent });
    for (const one of walk(item))
      for (const child of one.children ?? []) this.index.set(child.id, { item: child, parent: one });
    if (old?.type === "GROUP" && !from.length) this.remove(old);
  }

  remove(item: Item): void {
    if (item === this.root) return;
    const parent = this.parent(item);
    if (parent) parent.children = parent.children?.filter((child) => child !== item);
    else this.page = this.page.filter((other) => other !== item);
    if (parent?.type === "GROUP" && !parent.children?.length) this.remove(parent);
    this.reindex();
  }

  /** Ends an undo step, if anything changed since the last. */
  commit(): void {
    const state = JSON.stringify(this.page);
    if (state === this.committed) return;
    this.past.push(this.committed);
    this.committed = state;
    this.future = [];
  }

  undo(): void {
    this.commit();
    this.travel(this.past, this.future);
  }

  redo(): void {
    this.travel(this.future, this.past);
  }

  private travel(from: string[], to: string[]): void {
    const state = from.pop();
    if (state === undefined) return;
    to.push(this.committed);
    this.committed = state;
    this.page = JSON.parse(state);
    this.reindex();
  }

  private reindex(): void {
    this.index = new Map(this.page.map((item) => [item.id, { item }]));
    for (const parent of this.page.flatMap(walk)) {
      for (const item of parent.children ?? []) this.index.set(item.id, { item, parent });
    }
    this.selection = this.selection.filter((id) => this.index.has(id));
  }
}
