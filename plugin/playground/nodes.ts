/** Nodes as a plugin sees them. They throw, or silently ignore a write, where Figma is documented to. */
import { bounds, type Document, flows, type Item, isGroup, move, walk } from "./document";
import { inFlow, reflow, rescale, resize } from "./geometry";
import { exportPng } from "./paint";
import { refuse } from "./refuse";
import { defineText, Fonts } from "./text";

export const MIXED = Symbol("figma.mixed");
const FRAMES = ["FRAME", "COMPONENT", "COMPONENT_SET", "INSTANCE", "SLOT"];
const CONSTRAINTS: Record<string, string> = { LEFT: "MIN", TOP: "MIN", RIGHT: "MAX", BOTTOM: "MAX" };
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
} as const;

export type PluginNode = Record<string, unknown> & { id: string };

export class Nodes {
  readonly fonts = new Fonts();
  private known = new Map<string, PluginNode>();

  constructor(
    private doc: Document,
    private page: object,
    private onChange: () => void,
  ) {}

  /** The same object for the same layer, across undo and redo. */
  of(item: Item): PluginNode {
    const node = this.known.get(item.id) ?? this.create(item);
    this.known.set(item.id, node);
    return node;
  }

  private create({ id, type, children }: Item): PluginNode {
    const { doc } = this;
    const node: PluginNode = { id, type };
    const item = (): Item => doc.find(id) ?? refuse(`The node with id "${id}" does not exist`);
    const inInstance = () => doc.ancestors(item()).some((ancestor) => ancestor.type === "INSTANCE");
    const sealed = () => type === "INSTANCE" || inInstance();
    const changed = () => {
      reflow(doc, item());
      this.onChange();
    };
    const property = <Value>(name: string, get: () => Value, write?: (value: Value) => void) => {
      const set = (value: Value) => {
        if (!write) refuse(`no setter for property ${name}`);
        write?.(value);
        changed();
      };
      Object.defineProperty(node, name, { get: () => frozen(get()), set });
    };
    const stored = (name: keyof Item, fallback: unknown) =>
      property(name, () => structuredClone(item()[name]) ?? fallback);
    const writable = (name: keyof Item, fallback: unknown) =>
      property(
        name,
        () => structuredClone(item()[name]) ?? fallback,
        (value) => Object.assign(item(), { [name]: structuredClone(value) }),
      );
    const needFonts = (moved: Item) => {
      for (const one of walk(moved)) if (one.type === "TEXT" && !one.hasMissingFont) this.fonts.need(one.fontName);
    };

    for (const [name, fallback] of Object.entries({
      visible: true,
      locked: false,
      isMask: false,
      opacity: 1,
    })) {
      stored(name as keyof Item, fallback);
    }
    writable("name", "");
    property("removed", () => !doc.find(id));
    property("parent", () => (doc.parent(item()) ? this.of(doc.parent(item()) as Item) : this.page));
    property("absoluteBoundingBox", () => doc.absolute(item()));
    const matrix = (at: { x: number; y: number }) => item().matrix.map(([a, b], row) => [a, b, row ? at.y : at.x]);
    const corner = () => (isGroup(item()) ? bounds(item()) : { x: item().matrix[0][2], y: item().matrix[1][2] });
    property("relativeTransform", () => matrix(corner()));
    property("absoluteTransform", () => matrix(doc.absolute(item())));
    for (const [axis, name] of (["x", "y"] as const).entries()) {
      property(
        name,
        () => corner()[name],
        (value: number) => {
          if (!Number.isFinite(value)) refuse(`Expected number for ${name}, received ${value}`);
          if (inInstance()) refuse("This property cannot be overridden in an instance: relative-transform");
          const by = inFlow(item(), doc.parent(item())) ? 0 : value - corner()[name];
          move(item(), axis ? 0 : by, axis ? by : 0);
        },
      );
    }
    for (const name of ["width", "height"] as const)
      property(name, () => (isGroup(item()) ? bounds(item()) : item())[name]);

    const resizer = (constrain: boolean) => (width: number, height: number) => {
      if (!(width >= 0.01 && (type === "LINE" ? height === 0 : height >= 0.01))) refuse("Invalid size");
      if (inInstance()) return;
      const target = item();
      if (flows(target) || target.layoutSizingHorizontal) {
        target.layoutSizingHorizontal = "FIXED";
        target.layoutSizingVertical = "FIXED";
      }
      resize(target, 0, width, constrain);
      resize(target, 1, height, constrain);
      changed();
    };
    node.resize = resizer(true);
    node.resizeWithoutConstraints = resizer(false);
    node.rescale = (scale: number) => {
      if (!(scale >= 0.01) || inInstance()) refuse("This node cannot be scaled so");
      rescale(item(), scale);
      changed();
    };
    for (const name of ["layoutSizingHorizontal", "layoutSizingVertical"] as const) {
      property(
        name,
        () => item()[name] ?? "FIXED",
        (value) => {
          if (value === "HUG" && !flows(item()) && type !== "TEXT") refuse("HUG needs an auto layout frame or text");
          if (value === "FILL" && !flows(doc.parent(item()))) refuse("FILL needs an auto layout parent");
          item()[name] = value;
        },
      );
    }
    property(
      "layoutPositioning",
      () => item().layoutPositioning ?? "AUTO",
      (value) => {
        if (!flows(doc.parent(item()))) refuse("layoutPositioning needs an auto layout parent");
        item().layoutPositioning = value;
        reflow(doc, doc.parent(item()) as Item);
      },
    );
    node.remove = () => {
      if (inInstance()) refuse("Removing this node is not allowed");
      const parent = doc.parent(item());
      doc.remove(item());
      if (parent && doc.find(parent.id)) reflow(doc, parent);
      this.onChange();
    };
    node.clone = () => this.of(doc.add(structuredClone(item())));
    writable("minWidth", null);
    writable("maxWidth", null);
    if (type === "INSTANCE") node.detachInstance = () => this.of(doc.detach(item()));

    node.getPluginData = (key: string) => item().pluginData[key] ?? "";
    node.setPluginData = (key: string, value: string) => {
      if (typeof value !== "string" || value.length > 100_000) refuse("Plugin data must be a string of at most 100 kB");
      if (value) item().pluginData[key] = value;
      else delete item().pluginData[key];
      this.onChange();
    };
    node.exportAsync = async (settings: { constraint?: { value: number } }) =>
      exportPng(item(), settings.constraint?.value ?? 1);

    if (type !== "GROUP") {
      writable("fills", []);
      writable("strokes", []);
      const named = (rule: unknown) =>
        CONSTRAINTS[String(rule ?? "LEFT")] ?? (String(rule).includes("_") ? "STRETCH" : rule);
      property("constraints", () => ({
        horizontal: named(item().constraints?.horizontal),
        vertical: named(item().constraints?.vertical),
      }));
      if (type !== "TEXT")
        property<number | symbol>(
          "cornerRadius",
          () => ("rectangleCornerRadii" in item() ? MIXED : (item().cornerRadius ?? 0)),
          (cornerRadius) => Object.assign(item(), { cornerRadius }),
        );
    }
    if (children || FRAMES.includes(type)) {
      property("children", () => (item().children ?? []).map((child) => this.of(child)));
      node.findAllWithCriteria = ({ types, pluginData }: { types?: string[]; pluginData?: { keys: string[] } }) =>
        walk(item())
          .slice(1)
          .filter(
            (one) =>
              (types?.includes(one.type) ?? true) && (pluginData?.keys.some((key) => key in one.pluginData) ?? true),
          )
          .map((one) => this.of(one));
      node.appendChild = (child: PluginNode) => {
        if (sealed()) refuse("Cannot move node. New parent is an instance or is inside of an instance");
        const moved = doc.find(child.id) ?? refuse("The node was removed");
        needFonts(moved);
        item().children ??= [];
        doc.append(moved, item());
        changed();
      };
      node.insertChild = (index: number, child: PluginNode) => {
        if (sealed()) refuse("Cannot move node. Node is an instance or is inside of an instance");
        const siblings = item().children ?? [];
        const from = siblings.findIndex((sibling) => sibling.id === child.id);
        if (from < 0) refuse("The stand-in editor cannot reparent");
        needFonts(siblings[from]);
        siblings.splice(from < index ? index - 1 : index, 0, ...siblings.splice(from, 1));
        changed();
      };
    }
    if (FRAMES.includes(type)) {
      writable("clipsContent", false);
      writable("guides", []);
      property(
        "layoutGrids",
        () => item().layoutGrids?.map((grid) => ({ ...grid, count: grid.count ?? Infinity })) ?? [],
      );
      for (const [name, fallback] of Object.entries(FLOW_DEFAULTS)) {
        const target = () => item() as unknown as Record<string, unknown>;
        property(
          name,
          () => target()[name] ?? fallback,
          (value) => {
            if (name.startsWith("padding") && !((value as number) >= 0)) refuse(`${name} must be at least 0`);
            if (name === "layoutMode" && sealed())
              refuse("This property cannot be overridden in an instance: layoutMode");
            if (name === "layoutMode" && value !== target()[name]) {
              const { layoutSizingHorizontal: across, layoutSizingVertical: down } = item();
              Object.assign(item(), { layoutSizingHorizontal: down, layoutSizingVertical: across });
            }
            target()[name] = value;
          },
        );
      }
    }
    if (type === "TEXT") defineText(node, item, property, this.fonts);
    return Object.preventExtensions(node);
  }
}

/** Figma hands out arrays that cannot be edited in place. */
const frozen = <Value>(value: Value): Value => (Array.isArray(value) ? (Object.freeze(value) as Value) : value);
