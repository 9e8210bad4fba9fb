/** Makes new layers: frames with auto layout, texts, vectors, and instances of the file's components. */
import { outlineSvg } from "../common/outline";
import type { NewLayer } from "../common/protocol";
import { TEXT_SIDES, Writer } from "./edits";
import { fontOf } from "./fonts";
import { shared } from "./kit";
import type { Parent } from "./selection";

type Made = FrameNode | TextNode | InstanceNode;
const SIZING = ["layoutSizingHorizontal", "layoutSizingVertical"] as const;

function blank(layer: NewLayer): Made {
  if (layer.component) {
    const component = shared.components.get(layer.component);
    if (!component || component.removed) throw new Error(`The component for “${layer.name}” is gone. Suggest again.`);
    return component.createInstance();
  }
  if (layer.outline) return figma.createNodeFromSvg(outlineSvg(layer.outline, layer.style.stroke, layer.width));
  return typeof layer.text === "string" ? figma.createText() : figma.createFrame();
}

/** `from` is the variable or style that has this colour. */
async function paint(
  node: SceneNode & GeometryMixin,
  part: "fills" | "strokes",
  colour?: string | null,
  from?: string | null,
): Promise<void> {
  const [r, g, b] = [1, 3, 5].map((at) => Number.parseInt(colour?.slice(at, at + 2) ?? "", 16) / 255);
  const solid: SolidPaint = { type: "SOLID", color: { r, g, b } };
  const variable = shared.variables.get(from ?? "");
  node[part] = !colour ? [] : [variable ? figma.variables.setBoundVariableForPaint(solid, "color", variable) : solid];
  if (from && !variable) await (part === "fills" ? node.setFillStyleIdAsync(from) : node.setStrokeStyleIdAsync(from));
}

async function letter(node: TextNode, layer: NewLayer): Promise<void> {
  const { style, width, height } = layer;
  if (layer.text_style) await node.setTextStyleIdAsync(layer.text_style);
  else {
    node.fontName = fontOf(layer);
    node.fontSize = style.font_size ?? 16;
    if (layer.line_height) node.lineHeight = { unit: "PIXELS", value: layer.line_height };
  }
  node.characters = layer.text ?? "";
  node.textAlignHorizontal = TEXT_SIDES[style.align ?? "left"];
  await paint(node, "fills", style.color, layer.fill_from);
  // Its height follows its words, unless the editor sets them in less room than the layout has for them.
  node.resize(width, height);
  node.textAutoResize = "HEIGHT";
  if (node.height < height - 0.5) {
    node.textAutoResize = "NONE";
    node.resize(width, height);
  }
}

function relabel(node: InstanceNode, labels: string[]): void {
  const shows = (one: BaseNode): boolean =>
    one === node || ((one as SceneNode).visible && shows(one.parent as BaseNode));
  const texts = node.findAllWithCriteria({ types: ["TEXT"] }).filter(shows);
  for (const [index, text] of texts.slice(texts.length - labels.length).entries()) text.characters = labels[index];
}

async function dress(node: Made, layer: NewLayer): Promise<void> {
  const { style } = layer;
  node.name = layer.name;
  if (node.type === "TEXT") return letter(node, layer);
  if (node.type === "INSTANCE") relabel(node, layer.labels ?? []);
  else {
    node.clipsContent = false;
    node.cornerRadius = style.radius ?? 0;
    await paint(node, "fills", style.fill, layer.fill_from);
    const stroked = layer.outline ? (node.children[0] as VectorNode) : node;
    if (!layer.outline || layer.stroke_from) await paint(stroked, "strokes", style.stroke, layer.stroke_from);
  }
  const resize = () => node.resize(Math.max(layer.width, 0.01), Math.max(layer.height, 0.01));
  resize();
  if (layer.auto_layout && node.type === "FRAME") {
    new Writer().flow(node, layer.auto_layout);
    node.strokesIncludedInLayout = false;
    // A new auto layout hugs, and resizing may fix only a side whose length changes.
    for (const side of SIZING) node[side] = "FIXED";
    resize();
  }
}

export function moveTo(node: SceneNode, x: number, y: number): void {
  // By page position, since a group's children do not count from the group's corner.
  const at = node.absoluteBoundingBox as Rect;
  if (x !== at.x) node.x += x - at.x;
  if (y !== at.y) node.y += y - at.y;
}

/**
 * The outermost layers go to `put`, and those with an id are the document's own, which `existing` finds.
 * Returns the names of the texts that need more room than they were given.
 */
export async function addLayers(
  frame: Parent,
  layers: NewLayer[],
  writer: Writer,
  put = (node: SceneNode) => frame.appendChild(node),
  existing?: (id: string) => SceneNode,
): Promise<string[]> {
  const origin = frame.absoluteBoundingBox as Rect;
  const nodes: SceneNode[] = [];
  for (const layer of layers) {
    const node = layer.id && existing ? existing(layer.id) : writer.made(blank(layer));
    nodes.push(node);
    if (!layer.id) await dress(node as Made, layer);
    if (typeof layer.parent === "number") {
      const [parent, { x, y, auto_layout }] = [nodes[layer.parent] as FrameNode, layers[layer.parent]];
      parent.appendChild(node);
      const corner = parent.absoluteBoundingBox as Rect;
      if (!auto_layout) moveTo(node, corner.x + layer.x - x, corner.y + layer.y - y);
    } else {
      put(node);
      const parent = node.parent as Parent;
      if ("layoutMode" in parent && parent.layoutMode !== "NONE") (node as Made).layoutPositioning = "ABSOLUTE";
      moveTo(node, origin.x + layer.x, origin.y + layer.y);
    }
  }
  const cramped = layers.filter(({ text, height }, index) => text && nodes[index].height > height + 1.5);
  for (const [index, { sizing }] of layers.entries()) {
    for (const [axis, mode] of sizing?.entries() ?? []) {
      if (mode !== "fixed") (nodes[index] as Made)[SIZING[axis]] = mode === "fill" ? "FILL" : "HUG";
    }
  }
  return cramped.map(({ name }) => name);
}
