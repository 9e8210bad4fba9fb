/** Moves arranged layers into new auto layout frames. They stay the same layers. */
import type { Stack } from "../common/protocol";
import { addLayers } from "./create";
import { restack, Writer } from "./edits";
import type { Parent } from "./selection";

export async function addStack(
  frame: Parent,
  { at, layers }: Stack,
  find: (id: string) => SceneNode,
  writer: Writer,
): Promise<void> {
  const parent = find(at).parent as Parent;
  const old = parent.children.map((node) => ({ node, x: node.x, y: node.y }));
  const frames = new Writer();
  writer.onRevert(() => {
    // The layers come out before the frames go.
    restack(
      parent,
      old.map(({ node }) => node),
    );
    for (const { node, x, y } of old) if (node.x !== x || node.y !== y) Object.assign(node, { x, y });
    frames.revert();
  });
  await addLayers(frame, layers, frames, (node) => parent.insertChild(parent.children.indexOf(find(at)), node), find);
}
