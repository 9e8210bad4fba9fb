/** Which frame the selection means. */
import type { Selection } from "../common/messages";
import { isPinned, pinsIn } from "./marks";

export type Parent = SceneNode & ChildrenMixin;
const CONTAINERS = ["FRAME", "COMPONENT", "INSTANCE", "GROUP"];

export const scope = { innerOnly: false };

const isContainer = (node: BaseNode): node is Parent => CONTAINERS.includes(node.type);

function outermost(node: BaseNode): Parent | null {
  const above = node.parent && node.parent !== figma.currentPage ? outermost(node.parent) : null;
  return above ?? (isContainer(node) ? node : null);
}

export function targets(): { frame: Parent | null; inner: Parent | null; layers: SceneNode[] } {
  const { selection } = figma.currentPage;
  const frames = new Set(selection.map(outermost));
  const outer = frames.size === 1 ? [...frames][0] : null;
  const only = selection.length === 1 ? selection[0] : null;
  const inner = only && only !== outer && isContainer(only) && only.type !== "GROUP" ? only : null;
  const frame = scope.innerOnly && inner ? inner : outer;
  return { frame, inner, layers: frame ? selection.filter((node) => node !== frame) : [] };
}

function guidesOn(frame: Parent): number {
  const box = frame.absoluteBoundingBox;
  const crossing = figma.currentPage.guides.filter(({ axis, offset }) => {
    const along = box && (axis === "X" ? (offset - box.x) / box.width : (offset - box.y) / box.height);
    return along && along > 0 && along < 1;
  });
  const grids = "layoutGrids" in frame ? frame.layoutGrids.filter(({ pattern }) => pattern === "COLUMNS") : [];
  return crossing.length + grids.length + ("guides" in frame ? frame.guides.length : 0);
}

export function describeSelection(): Selection {
  const { frame, inner, layers } = targets();
  const named = ({ id, name }: SceneNode) => ({ id, name });
  return {
    frame: frame && named(frame),
    inner: inner?.name ?? null,
    selected: layers.length,
    allPinned: layers.every(isPinned),
    pins: frame ? pinsIn(frame).map(named) : [],
    guides: frame ? guidesOn(frame) : 0,
  };
}

export async function nodesOf(ids: string[]): Promise<SceneNode[]> {
  const nodes = await Promise.all(ids.map((id) => figma.getNodeByIdAsync(id)));
  return nodes.filter((node): node is SceneNode => node !== null && !node.removed);
}
