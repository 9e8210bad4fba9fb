/** A copy beside the frame, for a suggestion to be made in. */
import type { Suggestion } from "../common/protocol";
import { moveTo } from "./create";
import type { Writer } from "./edits";
import type { Parent } from "./selection";

const GAP = 80;

export function copyOf(frame: Parent, suggestion: Suggestion, writer: Writer): Parent {
  const box = frame.absoluteBoundingBox as Rect;
  const left = clearOf(figma.currentPage.children, box, suggestion);
  const clone = frame.clone() as Parent;
  const target = writer.made(suggestion.format && clone.type === "INSTANCE" ? clone.detachInstance() : clone);
  figma.currentPage.appendChild(target);
  moveTo(target, left, box.y);
  if (suggestion.format) {
    // Its guides were drawn for the old size.
    Object.assign(target, { name: `${frame.name} (${suggestion.format})`, clipsContent: true, guides: [] });
  }
  if (suggestion.copy_without) prune(frame, target, new Set(suggestion.copy_without));
  return target;
}

/** By the id of a layer of the frame, that layer or its twin in a copy. */
export function finder(
  frame: Parent,
  target: Parent,
  { format, edits, stacks }: Suggestion,
): (id: string) => SceneNode {
  const layers = edits.length || stacks ? [frame, ...frame.findAll()] : [];
  if (format) {
    // Detaching gives layers new ids, so each is found anew by its place in the tree.
    const originals = new Map(layers.map((node) => [node.id, node]));
    const twinOf = (node: SceneNode): SceneNode => {
      const parent = node.parent as Parent;
      return node === frame ? target : (twinOf(parent) as Parent).children[parent.children.indexOf(node)];
    };
    return (id) => twinOf(originals.get(id) as SceneNode);
  }
  const twins = target === frame ? layers : [target, ...target.findAll()];
  const byId = new Map(layers.map(({ id }, index) => [id, twins[index]]));
  return (id) => byId.get(id) as SceneNode;
}

/** The first place to the right with room for this size. */
function clearOf(others: readonly SceneNode[], box: Rect, { width, height }: Suggestion): number {
  let left = box.x + box.width + GAP;
  for (const other of others.map((node) => node.absoluteBoundingBox ?? box).sort((a, b) => a.x - b.x)) {
    const level = other.y < box.y + height && other.y + other.height > box.y;
    if (level && other.x < left + width && other.x + other.width > left) left = other.x + other.width + GAP;
  }
  return left;
}

function prune(frame: Parent, copy: Parent, unwanted: Set<string>): void {
  const doomed: SceneNode[] = [];
  const visit = (original: Parent, twin: Parent): void => {
    const before = doomed.length;
    for (const [index, child] of original.children.entries()) {
      if (unwanted.has(child.id)) doomed.push(twin.children[index]);
      else if ("children" in child) visit(child, twin.children[index] as Parent);
    }
    // Auto layout would close up behind what goes, and move the pinned layers.
    if (doomed.length > before && "layoutMode" in twin && twin.layoutMode !== "NONE") twin.layoutMode = "NONE";
  };
  visit(frame, copy);
  for (const node of doomed) node.remove();
}
