/** Reads a frame into plain data, with the names that Figma's REST API uses. */
import type { FigmaNode, Paint as PaintData, Snapshot } from "../common/protocol";
import { pinsIn, unitsIn } from "./marks";

const EVERY_NODE = ["id", "type", "name", "visible", "locked", "isMask", "opacity", "cornerRadius"] as const;
const PLACEMENT = ["absoluteBoundingBox", "relativeTransform", "constraints", "clipsContent"] as const;
const SIZING = ["layoutSizingHorizontal", "layoutSizingVertical", "layoutPositioning", "minWidth", "maxWidth"] as const;
const AUTO_LAYOUT = [
  "layoutMode",
  "layoutWrap",
  "itemSpacing",
  "counterAxisSpacing",
  "paddingLeft",
  "paddingTop",
  "paddingRight",
  "paddingBottom",
  "primaryAxisAlignItems",
  "counterAxisAlignItems",
  "counterAxisAlignContent",
] as const;

export function snapshotOf(frame: SceneNode & ChildrenMixin): Snapshot {
  const root = describe(frame);
  // The frame counts as rotated if anything around it is.
  root.relativeTransform = frame.absoluteTransform;
  if ("guides" in frame) root.guides = [...frame.guides];
  if ("layoutGrids" in frame) {
    root.layoutGrids = frame.layoutGrids.map((grid) =>
      "count" in grid ? { ...grid, count: Number.isFinite(grid.count) ? grid.count : null } : grid,
    );
  }
  const pins = pinsIn(frame).map((node) => node.id);
  return { snapshotVersion: 1, frame: root, pageGuides: [...figma.currentPage.guides], pins, units: unitsIn(frame) };
}

export function describe(node: SceneNode): FigmaNode {
  const data = copy(node, EVERY_NODE) as FigmaNode;
  Object.assign(data, copy(node, PLACEMENT));
  if (!node.visible) return data;
  const flows = (one: BaseNode | null) => one !== null && "layoutMode" in one && one.layoutMode !== "NONE";
  if (flows(node)) Object.assign(data, copy(node, AUTO_LAYOUT));
  if (flows(node) || flows(node.parent)) Object.assign(data, copy(node, SIZING));
  if ("fills" in node && node.fills !== figma.mixed) data.fills = node.fills.map(paint);
  const bound = Object.keys(node.boundVariables ?? {});
  if (bound.length) data.boundVariables = Object.assign({}, ...bound.map((name) => ({ [name]: {} })));
  if ("strokes" in node) data.strokes = node.strokes.map(paint);
  if (node.type === "TEXT") Object.assign(data, text(node));
  if ("children" in node && node.type !== "BOOLEAN_OPERATION") data.children = node.children.map(describe);
  return data;
}

/** `figma.mixed` is a symbol, and one symbol fails a whole message. */
function copy(node: SceneNode, names: readonly (keyof FigmaNode)[]): Partial<FigmaNode> {
  const data: Record<string, unknown> = {};
  for (const name of names) {
    const value = name in node ? (node as unknown as Record<string, unknown>)[name] : undefined;
    if (value !== undefined && value !== figma.mixed) data[name] = value;
  }
  return data;
}

function paint(one: Paint): PaintData {
  const data: PaintData = { type: one.type, visible: one.visible, opacity: one.opacity };
  if (one.type === "SOLID") data.color = one.color;
  if ("gradientStops" in one && one.gradientStops)
    data.gradientStops = one.gradientStops.map(({ color }) => ({ color }));
  return data;
}

export const pixelsOf = (length: LineHeight | LetterSpacing, fontSize: number): number =>
  length.unit === "AUTO" ? 0 : length.value * (length.unit === "PERCENT" ? fontSize / 100 : 1);

/** Mixed text is described by its largest run. */
function text(node: TextNode): Partial<FigmaNode> {
  const runs = node.getStyledTextSegments(["fontSize", "fontWeight", "lineHeight", "fills"]);
  const largest = runs.sort((a, b) => b.fontSize - a.fontSize)[0];
  const style = { textAlignHorizontal: node.textAlignHorizontal, textAutoResize: node.textAutoResize };
  const data = { characters: node.characters, hasMissingFont: node.hasMissingFont, style };
  if (!largest) return data;
  const { fontSize, fontWeight, lineHeight, fills } = largest;
  const lineHeightPx = pixelsOf(lineHeight, fontSize);
  return { ...data, fills: fills.map(paint), style: { ...style, fontSize, fontWeight, lineHeightPx } };
}
