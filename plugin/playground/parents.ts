/** What a node with children adds, and what a frame adds to that. */
import { type Item, walk } from "./document";
import { reflow } from "./geometry";
import type { Parts, PluginNode } from "./nodes";
import { refuse } from "./refuse";

const FLOW_DEFAULTS = {
  layoutMode: "NONE",
  layoutWrap: "NO_WRAP",
  itemSpacing: 0,
  counterAxisSpacing: 0,
  paddingLeft: 0,
  paddingTop: 0,
  paddingRight: 0,
  paddingBottom: 0,
  primaryAxisAlignItems: "MIN",
  counterAxisAlignItems: "MIN",
  counterAxisAlignContent: "AUTO",
  strokesIncludedInLayout: false,
} as const;

export function defineChildren({ node, item, property, sealed, changed, nodes }: Parts): void {
  const { doc, fonts } = nodes;
  const below = (test: (one: Item) => boolean) =>
    walk(item())
      .slice(1)
      .filter(test)
      .map((one) => nodes.of(one));
  const insert = (index: number, child: PluginNode) => {
    if (sealed()) refuse("Cannot move node. New parent is an instance or is inside of an instance");
    const moved = doc.find(child.id) ?? refuse("The node was removed");
    if (doc.ancestors(moved).some(({ type }) => type === "INSTANCE")) refuse("Cannot move node out of an instance");
    for (const one of walk(moved)) if (one.type === "TEXT" && !one.hasMissingFont) fonts.need(one.fontName);
    const [old, parent] = [doc.parent(moved), item()];
    parent.children ??= [];
    if (index < 0 || index > parent.children.length) refuse("The index is out of range");
    doc.append(moved, parent, parent.children[index]);
    if (old && old !== parent && doc.find(old.id)) reflow(doc, old);
    changed();
  };
  property("children", () => (item().children ?? []).map((child) => nodes.of(child)));
  node.findAll = () => below(() => true);
  node.findAllWithCriteria = ({ types, pluginData }: { types?: string[]; pluginData?: { keys: string[] } }) =>
    below(
      (one) => (types?.includes(one.type) ?? true) && (pluginData?.keys.some((key) => key in one.pluginData) ?? true),
    );
  node.appendChild = (child: PluginNode) => insert(item().children?.length ?? 0, child);
  node.insertChild = insert;
}

export function defineFlow({ item, property, sealed }: Parts): void {
  const fields = () => item() as unknown as Record<string, unknown>;
  property("layoutGrids", () => item().layoutGrids?.map((grid) => ({ ...grid, count: grid.count ?? Infinity })) ?? []);
  for (const [name, fallback] of Object.entries(FLOW_DEFAULTS)) {
    property(
      name,
      () => fields()[name] ?? fallback,
      (value) => {
        if (name.startsWith("padding") && !((value as number) >= 0)) refuse(`${name} must be at least 0`);
        if (name === "layoutMode" && sealed()) refuse("This property cannot be overridden in an instance: layoutMode");
        if (name === "layoutMode" && value !== fields()[name]) {
          const { layoutSizingHorizontal: across, layoutSizingVertical: down } = item();
          Object.assign(item(), { layoutSizingHorizontal: down, layoutSizingVertical: across });
        }
        fields()[name] = value;
      },
    );
  }
}
