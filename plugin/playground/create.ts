/** New layers, with the defaults that Figma gives them. */
import type { Item } from "./document";
import { refuse } from "./refuse";

const solid = (value: number) => [{ type: "SOLID", color: { r: value, g: value, b: value } }];

function item(type: string, width: number, height: number, more: Partial<Item>): Item {
  const matrix: Item["matrix"] = [
    [1, 0, 0],
    [0, 1, 0],
  ];
  return { id: "", type, name: type, matrix, width, height, pluginData: {}, ...more };
}

export const newFrame = (): Item => item("FRAME", 100, 100, { children: [], fills: solid(1), clipsContent: true });

export const newText = (): Item =>
  item("TEXT", 0, 15, { fills: solid(0), style: { fontSize: 12, textAutoResize: "WIDTH_AND_HEIGHT" } });

/** Only what the plugin sends: one stroked path in a square view box. */
export function fromSvg(source: string): Item {
  const svg = new DOMParser().parseFromString(source, "image/svg+xml").documentElement;
  const path = svg.querySelector("path") ?? refuse("Failed to convert SVG file");
  const side = Number(svg.getAttribute("width"));
  const drawing = { path: path.getAttribute("d") ?? "", stroke: path.getAttribute("stroke") ?? "" };
  return { ...newFrame(), width: side, height: side, children: [item("VECTOR", side, side, { drawing })] };
}
