/** Makes a suggestion's edits, and remembers how to take each one back. */
import type { AutoLayout, Edit } from "../common/protocol";

type Resizable = SceneNode & LayoutMixin;
export type Plan = { node: SceneNode; edit: Edit }[];

export const TEXT_SIDES = { left: "LEFT", center: "CENTER", right: "RIGHT" } as const;
const PADDINGS = [
  ["paddingLeft", "left"],
  ["paddingTop", "top"],
  ["paddingRight", "right"],
  ["paddingBottom", "bottom"],
] as const;
const SIDES = { start: "MIN", center: "CENTER", end: "MAX", between: "SPACE_BETWEEN" } as const;

/** Finds the layers and loads their fonts, so that nothing need be awaited between the first write and the last. */
export async function prepare(edits: Edit[]): Promise<Plan> {
  const plan: Plan = [];
  const fonts = new Map<string, FontName>();
  for (const edit of edits) {
    const node = (await figma.getNodeByIdAsync(edit.id)) as SceneNode | null;
    if (!node || node.removed) throw new Error("A layer was deleted after the suggestion was made. Suggest again.");
    plan.push({ node, edit });
    if (!(edit.align || edit.size || edit.scale || edit.order || edit.loosen)) continue;
    const inside = "children" in node ? node.findAllWithCriteria({ types: ["TEXT"] }) : [];
    for (const text of node.type === "TEXT" ? [node] : inside) {
      if (text.hasMissingFont) continue;
      const used =
        text.fontName === figma.mixed ? text.getRangeAllFontNames(0, text.characters.length) : [text.fontName];
      for (const font of used) fonts.set(JSON.stringify(font), font);
    }
  }
  await Promise.all([...fonts.values()].map((font) => figma.loadFontAsync(font)));
  return plan;
}

export class Writer {
  private inverses: (() => void)[] = [];

  /** All or nothing. `more` makes new layers, and reports each. */
  apply(plan: Plan, frame: SceneNode, more: (made: (node: SceneNode) => void) => void): void {
    try {
      for (const { node, edit } of plan) this.edit(node, edit, node === frame);
      more((node) => this.inverses.push(() => node.removed || node.remove()));
    } catch (error) {
      this.revert();
      throw error;
    }
  }

  revert(): void {
    for (const inverse of this.inverses.splice(0).reverse()) inverse();
  }

  private edit(node: SceneNode, edit: Edit, isFrame: boolean): void {
    const before = node.absoluteBoundingBox;
    if (edit.scale) this.rescale(node as Resizable, edit.scale);
    if (edit.size) this.resize(node as Resizable, edit.size, isFrame || Boolean(edit.loosen));
    if (edit.align) this.set(node as TextNode, "textAlignHorizontal", TEXT_SIDES[edit.align]);
    if (edit.auto_layout) this.flow(node as FrameNode, edit.auto_layout);
    if (edit.order) this.reorder(node as FrameNode, edit.order);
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

  private flow(node: FrameNode, layout: AutoLayout): void {
    const direction = layout.direction === "vertical" ? "VERTICAL" : "HORIZONTAL";
    const { width, height, layoutSizingHorizontal, layoutSizingVertical } = node;
    // Sizing is stored by the flow's own axes, so turning the flow would swap which side hugs.
    const keepSize = () => {
      node.resizeWithoutConstraints(width, height);
      node.layoutSizingHorizontal = layoutSizingHorizontal;
      node.layoutSizingVertical = layoutSizingVertical;
    };
    const turns = node.layoutMode !== direction;
    if (turns) this.inverses.push(keepSize);
    this.set(node, "layoutMode", direction);
    this.set(node, "primaryAxisAlignItems", SIDES[layout.alignment.primary]);
    this.set(node, "counterAxisAlignItems", SIDES[layout.alignment.counter]);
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
  private reorder(node: FrameNode, order: string[]): void {
    const old = [...node.children];
    const listed = old.filter((child) => order.includes(child.id));
    listed.sort((a, b) => order.indexOf(a.id) - order.indexOf(b.id));
    const arrange = (children: SceneNode[]) => {
      for (const [index, child] of children.entries()) {
        if (node.children[index] !== child) node.insertChild(index, child);
      }
    };
    this.inverses.push(() => arrange(old));
    let next = 0;
    arrange(old.map((child) => (order.includes(child.id) ? listed[next++] : child)));
  }
}
