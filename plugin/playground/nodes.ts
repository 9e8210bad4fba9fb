/** Nodes as a plugin sees them. They throw, or silently ignore a write, where Figma is documented to. */
import { bounds, type Document, flows, type Item, isGroup, move, walk } from "./document";
import { inFlow, reflow, rescale, resize } from "./geometry";
import { exportPng } from "./paint";
import { defineChildren, defineFlow } from "./parents";
import { refuse } from "./refuse";
import { defineStyles } from "./styles";
import { defineText, Fonts, rewrap } from "./text";

export const MIXED = Symbol("figma.mixed");
const FRAMES = ["FRAME", "COMPONENT", "COMPONENT_SET", "INSTANCE", "SLOT"];
const CONSTRAINTS: Record<string, string> = { LEFT: "MIN", TOP: "MIN", RIGHT: "MAX", BOTTOM: "MAX" };

export type PluginNode = Record<string, unknown> & { id: string };

/** What the parts of a node are defined with. */
export interface Parts {
  node: PluginNode;
  item: () => Item;
  property: <Value>(name: string, get: () => Value, write?: (value: Value) => void) => void;
  /** Whether it is, or lies in, an instance. */
  sealed: () => boolean;
  changed: () => void;
  nodes: Nodes;
}

export class Nodes {
  readonly fonts = new Fonts();
  /** Called before each write to a property. A script can make it throw. */
  beforeWrite = (_name: string) => {};
  private known = new Map<string, PluginNode>();

  constructor(
    readonly doc: Document,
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
        this.beforeWrite(name);
        write?.(value);
        delete item().boundVariables?.[name]; // A raw value takes a variable's place.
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

    for (const [name, fallback] of Object.entries({
      visible: true,
      locked: false,
      isMask: false,
      opacity: 1,
    })) {
      stored(name as keyof Item, fallback);
    }
    writable("name", "");
    stored("boundVariables", {});
    stored("effects", []);
    stored("reactions", []);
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
      for (const name of ["size", "width", "height"]) delete target.boundVariables?.[name];
      if (target.style && type === "TEXT") target.style.textAutoResize = "NONE";
      for (const one of walk(target)) rewrap(one);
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
    if (type === "INSTANCE") {
      node.detachInstance = () => this.of(doc.detach(item()));
      node.getMainComponentAsync = async () => {
        const main = doc.find(item().componentId ?? "");
        return main ? this.of(main) : null;
      };
    }
    node.getRelaunchData = () => ({ ...item().relaunch });
    node.setRelaunchData = (data: Record<string, string>) => {
      if (Object.keys(data).length) item().relaunch = { ...data };
      else delete item().relaunch;
      this.onChange();
    };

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
    if (type === "COMPONENT") {
      node.createInstance = () => this.of(doc.add({ ...structuredClone(item()), type: "INSTANCE", componentId: id }));
    }
    const parts = { node, item, property, sealed, changed, nodes: this };
    if (children || FRAMES.includes(type)) defineChildren(parts);
    if (FRAMES.includes(type)) {
      writable("clipsContent", false);
      writable("guides", []);
      defineFlow(parts);
    }
    if (type === "TEXT") defineText(parts);
    if (type !== "GROUP") defineStyles(parts);
    return Object.preventExtensions(node);
  }
}

/** Figma hands out arrays that cannot be edited in place. */
const frozen = <Value>(value: Value): Value => (Array.isArray(value) ? (Object.freeze(value) as Value) : value);
