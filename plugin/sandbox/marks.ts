/** Pins and units live on the layers themselves, so they are saved with the document and follow a duplicate. */
import type { Parent } from "./selection";

/** Each value starts with its format's version. */
const VERSION = "1";

const marked = (frame: Parent, key: string): SceneNode[] =>
  frame.findAllWithCriteria({ pluginData: { keys: [key] } }).filter((node) => node.getPluginData(key));

export const isPinned = (node: SceneNode): boolean => node.getPluginData("pin") !== "";

export const setPinned = (node: SceneNode, pinned: boolean): void => node.setPluginData("pin", pinned ? VERSION : "");

export const pinsIn = (frame: Parent): SceneNode[] => marked(frame, "pin");

/** Layers that are joined share a name. One that is split off has none. */
export function regroup(nodes: SceneNode[], how: "join" | "split" | "reset"): void {
  const value = { join: `${VERSION} ${nodes.map(({ id }) => id).sort()[0]}@${Date.now()}`, split: VERSION, reset: "" };
  for (const node of nodes) node.setPluginData("unit", value[how]);
}

export const regrouped = (frame: Parent): SceneNode[] => marked(frame, "unit");

export function unitsIn(frame: Parent): string[][] {
  const units = new Map<string, string[]>();
  for (const node of regrouped(frame)) {
    const name = node.getPluginData("unit").split(" ")[1] ?? node.id;
    units.set(name, [...(units.get(name) ?? []), node.id]);
  }
  return [...units.values()];
}
