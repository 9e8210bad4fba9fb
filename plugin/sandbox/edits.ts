/** Makes a suggestion's edits, and remembers how to take each one back. */
import type { AutoLayout, Edit } from "../common/protocol";
import type { Parent } from "./selection";

type Resizable = SceneNode & LayoutMixin;

export const TEXT_SIDES = { left: "LEFT", center: "CENTER", right: "RIGHT" } as const;
const PADDINGS = [
  ["paddingLeft", "left"],
  ["paddingTop", "top"],
  ["paddingRight", "right"],
  ["paddingBottom", "bottom"],
] as const;
const SIDES = { start: "MIN", center: "CENTER", end: "MAX", between: "SPACE_BETWEEN" } as const;

/** Makes these the parent's first children, in this order. */
export function restack(parent: Parent, children: readonly SceneNode[]): void {
  for (const [index, child] of children.entries())
    if (parent.children[index] !== child) parent.insertChild(index, child);
}

/** Detached and without auto layout. Only a copy is treated so, so there is nothing to take back. */
function loosened(node: SceneNode): SceneNode {
  const frame = node.type === "INSTANCE" ? node.detachInstance() : node;
  if (!("layoutMode" in frame)) return frame;
  // A limit on its size outlives auto layout, but lifting it sooner would reflow the children.
  if (frame.layoutMode !== "NONE") frame.layoutMode = "NONE";
  for (const limit of ["minWidth", "maxWidth", "minHeight", "maxHeight"] as const)
    if (frame[limit]) frame[limit] = null;
  return frame;
}

export class Writer {
  private inverses: (() => void)[] = [];

  onRevert(inverse: () => void): void {
    this.inverses.push(inverse);
  }

  revert(): void {
    for (const inverse of this.inverses.splice(0).reverse()) inverse();
  }

  made<Node extends SceneNode>(node: Node): Node {
    this.inverses.push(() => node.removed || node.remove());
    return node;
  }

  offerRelaunch(frame: Parent): void {
    const old = frame.getRelaunchData();
    frame.setRelaunchData({ suggest: "" });
    this.inverses.push(() => frame.setRelaunchData(old));
  }

  /** `find` gives the layers that the edit's ids stand for. */
  edit(edit: Edit, find: (id: string) => SceneNode, frame: Parent): void {
    const node = edit.loosen ? loosened(find(edit.id)) : find(edit.id);
    const before = node.absoluteBoundingBox;
    if (edit.scale) this.rescale(node as Resizable, edit.scale);
    if (edit.size) this.resize(node as Resizable, edit.size, node === frame || Boolean(edit.loosen));
    if (edit.align) this.set(node as TextNode, "textAlignHorizontal", TEXT_SIDES[edit.align]);
    if (edit.auto_layout) this.flow(node as FrameNode, edit.auto_layout);
    if (edit.order) this.reorder(node as FrameNode, edit.order.map(find));
    const after = node.absoluteBoundingBox;
    if (before && after && (edit.move || edit.scale)) {
      // A rotated layer scales about its own corner, which is not the corner of its bounds.
      const [across, down] = edit.move ?? [0, 0];
      this.set(node, "x", node.x + across + (before.x - after.x));
      this.set(node, "y", node.y + down + (before.y - after.y));
    }
  }

  /** Writes only what differs, since any write can break a binding or add an override. */
  private set<Node, Key extends keyof Node>(node: Node, key: Key, value: Node[Key]): void {
    const old = node[key];
    if (old === value) return;
    node[key] = value;
    this.inverses.push(() => {
      node[key] = old;
    });
  }

  private rescale(node: Resizable, scale: number): void {
    node.rescale(scale);
    this.inverses.push(() => node.rescale(1 / scale));
  }

  private resize(node: Resizable, [width, height]: [number, number], alone: boolean): void {
    const to = (across: number, down: number) =>
      alone ? node.resizeWithoutConstraints(across, down) : node.resize(across, down);
    const old = { width: node.width, height: node.height };
    // Resizing fixes both sides. The height should go on following the content.
    if (node.type === "TEXT" && node.textAutoResize !== "NONE" && !node.hasMissingFont) {
      this.set(node, "textAutoResize", "NONE");
      to(width, height);
      this.inverses.push(() => to(old.width, old.height));
      this.set(node, "textAutoResize", "HEIGHT");
      return;
    }
    const hugs = "layoutMode" in node && node.layoutMode !== "NONE" && node.layoutSizingVertical === "HUG";
    const resize = (across: number, down: number) => {
      to(across, down);
      if (hugs) node.layoutSizingVertical = "HUG";
    };
    resize(width, node.type === "LINE" ? 0 : height);
    this.inverses.push(() => resize(old.width, old.height));
  }

  flow(node: FrameNode, layout: AutoLayout): void {
    const direction = layout.direction === "vertical" ? "VERTICAL" : "HORIZONTAL";
    const { width, height, layoutSizingHorizontal, layoutSizingVertical } = node;
    // Sizing is stored by the flow's own axes, so turning the flow would swap which side hugs.
    const keepSize = () => {
      node.resizeWithoutConstraints(width, height);
      node.layoutSizingHorizontal = layoutSizingHorizontal;
      node.layoutSizingVertical = layoutSizingVertical;
    };
    const turns = node.layoutMode !== direction && node.layoutMode !== "NONE";
    if (turns) this.inverses.push(keepSize);
    this.set(node, "layoutMode", direction);
    this.set(node, "primaryAxisAlignItems", SIDES[layout.alignment.primary]);
    this.set(node, "counterAxisAlignItems", SIDES[layout.alignment.counter]);
    // The gap between lines may follow the gap between items, so it is read before that changes.
    const lineGap = node.counterAxisSpacing;
    this.inverses.push(() => {
      if (node.counterAxisSpacing !== lineGap) node.counterAxisSpacing = lineGap;
    });
    this.set(node, "itemSpacing", layout.gap);
    if (typeof layout.line_gap === "number") this.set(node, "counterAxisSpacing", layout.line_gap);
    // Decreases go first: padding that exceeds a frame even for a moment could enlarge it.
    const paddings = [...PADDINGS].sort(
      ([a, first], [b, second]) => layout.padding[first] - node[a] - (layout.padding[second] - node[b]),
    );
    for (const [name, side] of paddings) this.set(node, name, layout.padding[side]);
    if (turns) keepSize();
  }

  /** Hidden and hand-placed children are not in `order`, and keep their places in the stack. */
  private reorder(node: FrameNode, order: SceneNode[]): void {
    const old = [...node.children];
    this.inverses.push(() => restack(node, old));
    let next = 0;
    restack(
      node,
      old.map((child) => (order.includes(child) ? order[next++] : child)),
    );
  }
}
