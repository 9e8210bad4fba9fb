/** Makes the new layers of a generated suggestion, in the frame or in a copy of it. */

import { outlineSvg } from "../common/outline";
import type { NewLayer } from "../common/protocol";
import { TEXT_SIDES } from "./edits";

type Parent = SceneNode & ChildrenMixin;
const GAP = 80;

function fontOf({ style }: NewLayer): FontName {
  const weight = style.font_weight ?? 400;
  return { family: "Inter", style: weight >= 700 ? "Bold" : weight >= 600 ? "Semi Bold" : "Regular" };
}

export async function loadFonts(layers: NewLayer[]): Promise<void> {
  const texts = layers.filter((layer) => typeof layer.text === "string");
  const styles = new Set(texts.map((layer) => fontOf(layer).style));
  if (texts.length) styles.add("Regular"); // A new text starts in it.
  await Promise.all([...styles].map((style) => figma.loadFontAsync({ family: "Inter", style })));
}

function paints(colour: string | null | undefined): SolidPaint[] {
  if (!colour) return [];
  const [r, g, b] = [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16) / 255);
  return [{ type: "SOLID", color: { r, g, b } }];
}

function blank(layer: NewLayer): FrameNode | TextNode {
  if (layer.outline) return figma.createNodeFromSvg(outlineSvg(layer.outline, layer.style.stroke, layer.width));
  return typeof layer.text === "string" ? figma.createText() : figma.createFrame();
}

function dress(node: FrameNode | TextNode, layer: NewLayer): void {
  const { style } = layer;
  node.name = layer.name;
  if (node.type === "TEXT") {
    node.fontName = fontOf(layer);
    node.characters = layer.text ?? "";
    node.fontSize = style.font_size ?? 16;
    if (layer.line_height) node.lineHeight = { unit: "PIXELS", value: layer.line_height };
    node.textAlignHorizontal = TEXT_SIDES[style.align ?? "left"];
    node.textAutoResize = "NONE";
    node.fills = paints(style.color);
  } else {
    node.clipsContent = false;
    node.fills = paints(style.fill);
    if (!layer.outline) node.strokes = paints(style.stroke);
    node.cornerRadius = style.radius ?? 0;
  }
  node.resize(Math.max(layer.width, 0.01), Math.max(layer.height, 0.01));
}

/** Each node is handed to `made` as soon as it exists, so that a failure can take it away again. */
export function addLayers(frame: Parent, layers: NewLayer[], made: (node: SceneNode) => void): void {
  const origin = frame.absoluteBoundingBox ?? { x: 0, y: 0 };
  const nodes: SceneNode[] = [];
  for (const layer of layers) {
    const node = blank(layer);
    made(node);
    nodes.push(node);
    dress(node, layer);
    const parent = typeof layer.parent === "number" ? (nodes[layer.parent] as FrameNode) : frame;
    parent.appendChild(node);
    if ("layoutMode" in parent && parent.layoutMode !== "NONE") node.layoutPositioning = "ABSOLUTE";
    // By page position, since a group's children do not count from the group's corner.
    const at = node.absoluteBoundingBox ?? origin;
    node.x += origin.x + layer.x - at.x;
    node.y += origin.y + layer.y - at.y;
  }
}

/** A copy to the right of the frame, with room for this size clear of everything else on the page. */
export function copyBeside(
  frame: Parent,
  size: { width: number; height: number },
  made: (node: SceneNode) => void,
  detach = false,
): Parent {
  const box = frame.absoluteBoundingBox as Rect;
  const others = figma.currentPage.children.map((node) => node.absoluteBoundingBox ?? box);
  const clone = frame.clone() as Parent;
  const copy = detach && clone.type === "INSTANCE" ? clone.detachInstance() : clone;
  made(copy);
  figma.currentPage.appendChild(copy);
  let left = box.x + box.width + GAP;
  for (const other of others.sort((a, b) => a.x - b.x)) {
    const level = other.y < box.y + size.height && other.y + other.height > box.y;
    if (level && other.x < left + size.width && other.x + other.width > left) left = other.x + other.width + GAP;
  }
  const at = copy.absoluteBoundingBox as Rect;
  copy.x += left - at.x;
  copy.y += box.y - at.y;
  return copy;
}

/** A copy beside the frame that lacks these layers. */
export function copyWithout(frame: Parent, ids: string[], made: (node: SceneNode) => void): Parent {
  const copy = copyBeside(frame, frame, made);
  const unwanted = new Set(ids);
  const doomed: SceneNode[] = [];
  const prune = (original: Parent, twin: Parent): void => {
    const before = doomed.length;
    for (const [index, child] of original.children.entries()) {
      if (unwanted.has(child.id)) doomed.push(twin.children[index]);
      else if ("children" in child) prune(child, twin.children[index] as Parent);
    }
    // Auto layout would close up behind what goes, and move the pinned layers.
    if (doomed.length > before && "layoutMode" in twin && twin.layoutMode !== "NONE") twin.layoutMode = "NONE";
  };
  prune(frame, copy);
  for (const node of doomed) node.remove();
  return copy;
}
