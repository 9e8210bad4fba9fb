/** Makes a resize: a copy beside the frame, edited layer for layer. */
import type { Suggestion } from "../common/protocol";
import { copyBeside } from "./create";
import { type Plan, Writer } from "./edits";

type Parent = SceneNode & ChildrenMixin;

export function resizedCopy(
  frame: Parent,
  suggestion: Suggestion,
  plan: Plan,
  made: (node: SceneNode) => void,
): Parent {
  const copy = copyBeside(frame, suggestion, made, true) as FrameNode;
  copy.name = `${frame.name} (${suggestion.format})`;
  copy.clipsContent = true;
  copy.guides = []; // They were drawn for the old size.
  // Detaching gives layers new ids, so each is found anew by its place in the tree.
  const twinOf = (node: BaseNode): SceneNode => {
    const parent = node.parent as Parent;
    return node.id === frame.id
      ? copy
      : (twinOf(parent) as Parent).children[parent.children.indexOf(node as SceneNode)];
  };
  for (const { node, edit } of plan) {
    const twin = edit.loosen ? loosened(twinOf(node)) : twinOf(node);
    new Writer().apply([{ node: twin, edit }], copy, () => {});
  }
  return copy;
}

function loosened(node: SceneNode): SceneNode {
  const frame = node.type === "INSTANCE" ? node.detachInstance() : node;
  if (!("layoutMode" in frame)) return frame;
  // A limit on its size outlives auto layout, but lifting it sooner would reflow the children.
  if (frame.layoutMode !== "NONE") frame.layoutMode = "NONE";
  for (const limit of ["minWidth", "maxWidth", "minHeight", "maxHeight"] as const)
    if (frame[limit]) frame[limit] = null;
  return frame;
}
