"use strict";
(() => {
  var __defProp = Object.defineProperty;
  var __defProps = Object.defineProperties;
  var __getOwnPropDescs = Object.getOwnPropertyDescriptors;
  var __getOwnPropSymbols = Object.getOwnPropertySymbols;
  var __hasOwnProp = Object.prototype.hasOwnProperty;
  var __propIsEnum = Object.prototype.propertyIsEnumerable;
  var __defNormalProp = (obj, key, value) => key in obj ? __defProp(obj, key, { enumerable: true, configurable: true, writable: true, value }) : obj[key] = value;
  var __spreadValues = (a, b) => {
    for (var prop in b || (b = {}))
      if (__hasOwnProp.call(b, prop))
        __defNormalProp(a, prop, b[prop]);
    if (__getOwnPropSymbols)
      for (var prop of __getOwnPropSymbols(b)) {
        if (__propIsEnum.call(b, prop))
          __defNormalProp(a, prop, b[prop]);
      }
    return a;
  };
  var __spreadProps = (a, b) => __defProps(a, __getOwnPropDescs(b));

  // common/outline.ts
  var outlineSvg = (path, stroke, side = 24) => `<svg xmlns="http://www.w3.org/2000/svg" width="${side}" height="${side}" viewBox="0 0 24 24"><path d="${path}" fill="none" stroke="${stroke != null ? stroke : "#000000"}" stroke-width="1.8" stroke-linecap="round" stroke-linejoin="round"/></svg>`;

  // sandbox/edits.ts
  var TEXT_SIDES = { left: "LEFT", center: "CENTER", right: "RIGHT" };
  var PADDINGS = [
    ["paddingLeft", "left"],
    ["paddingTop", "top"],
    ["paddingRight", "right"],
    ["paddingBottom", "bottom"]
  ];
  var SIDES = { start: "MIN", center: "CENTER", end: "MAX", between: "SPACE_BETWEEN" };
  function restack(parent, children) {
    for (const [index, child] of children.entries())
      if (parent.children[index] !== child) parent.insertChild(index, child);
  }
  function loosened(node) {
    const frame = node.type === "INSTANCE" ? node.detachInstance() : node;
    if (!("layoutMode" in frame)) return frame;
    if (frame.layoutMode !== "NONE") frame.layoutMode = "NONE";
    for (const limit of ["minWidth", "maxWidth", "minHeight", "maxHeight"])
      if (frame[limit]) frame[limit] = null;
    return frame;
  }
  var Writer = class {
    constructor() {
      this.inverses = [];
    }
    onRevert(inverse) {
      this.inverses.push(inverse);
    }
    revert() {
      for (const inverse of this.inverses.splice(0).reverse()) inverse();
    }
    made(node) {
      this.inverses.push(() => node.removed || node.remove());
      return node;
    }
    offerRelaunch(frame) {
      const old = frame.getRelaunchData();
      frame.setRelaunchData({ suggest: "" });
      this.inverses.push(() => frame.setRelaunchData(old));
    }
    /** `find` gives the layers that the edit's ids stand for. */
    edit(edit, find, frame) {
      var _a;
      const node = edit.loosen ? loosened(find(edit.id)) : find(edit.id);
      const before = node.absoluteBoundingBox;
      if (edit.scale) this.rescale(node, edit.scale);
      if (edit.size) this.resize(node, edit.size, node === frame || Boolean(edit.loosen));
      if (edit.align) this.set(node, "textAlignHorizontal", TEXT_SIDES[edit.align]);
      if (edit.auto_layout) this.flow(node, edit.auto_layout);
      if (edit.order) this.reorder(node, edit.order.map(find));
      const after = node.absoluteBoundingBox;
      if (before && after && (edit.move || edit.scale)) {
        const [across, down] = (_a = edit.move) != null ? _a : [0, 0];
        this.set(node, "x", node.x + across + (before.x - after.x));
        this.set(node, "y", node.y + down + (before.y - after.y));
      }
    }
    /** Writes only what differs, since any write can break a binding or add an override. */
    set(node, key, value) {
      const old = node[key];
      if (old === value) return;
      node[key] = value;
      this.inverses.push(() => {
        node[key] = old;
      });
    }
    rescale(node, scale) {
      node.rescale(scale);
      this.inverses.push(() => node.rescale(1 / scale));
    }
    resize(node, [width, height], alone) {
      const to = (across, down) => alone ? node.resizeWithoutConstraints(across, down) : node.resize(across, down);
      const old = { width: node.width, height: node.height };
      if (node.type === "TEXT" && node.textAutoResize !== "NONE" && !node.hasMissingFont) {
        this.set(node, "textAutoResize", "NONE");
        to(width, height);
        this.inverses.push(() => to(old.width, old.height));
        this.set(node, "textAutoResize", "HEIGHT");
        return;
      }
      const hugs = "layoutMode" in node && node.layoutMode !== "NONE" && node.layoutSizingVertical === "HUG";
      const resize = (across, down) => {
        to(across, down);
        if (hugs) node.layoutSizingVertical = "HUG";
      };
      resize(width, node.type === "LINE" ? 0 : height);
      this.inverses.push(() => resize(old.width, old.height));
    }
    flow(node, layout) {
      const direction = layout.direction === "vertical" ? "VERTICAL" : "HORIZONTAL";
      const { width, height, layoutSizingHorizontal, layoutSizingVertical } = node;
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
      const lineGap = node.counterAxisSpacing;
      this.inverses.push(() => {
        if (node.counterAxisSpacing !== lineGap) node.counterAxisSpacing = lineGap;
      });
      this.set(node, "itemSpacing", layout.gap);
      if (typeof layout.line_gap === "number") this.set(node, "counterAxisSpacing", layout.line_gap);
      const paddings = [...PADDINGS].sort(
        ([a, first], [b, second]) => layout.padding[first] - node[a] - (layout.padding[second] - node[b])
      );
      for (const [name, side] of paddings) this.set(node, name, layout.padding[side]);
      if (turns) keepSize();
    }
    /** Hidden and hand-placed children are not in `order`, and keep their places in the stack. */
    reorder(node, order) {
      const old = [...node.children];
      this.inverses.push(() => restack(node, old));
      let next = 0;
      restack(
        node,
        old.map((child) => order.includes(child) ? order[next++] : child)
      );
    }
  };

  // sandbox/marks.ts
  var VERSION = "1";
  var marked = (frame, key) => frame.findAllWithCriteria({ pluginData: { keys: [key] } }).filter((node) => node.getPluginData(key));
  var isPinned = (node) => node.getPluginData("pin") !== "";
  var setPinned = (node, pinned) => node.setPluginData("pin", pinned ? VERSION : "");
  var pinsIn = (frame) => marked(frame, "pin");
  function regroup(nodes, how) {
    const value = { join: `${VERSION} ${nodes.map(({ id }) => id).sort()[0]}@${Date.now()}`, split: VERSION, reset: "" };
    for (const node of nodes) node.setPluginData("unit", value[how]);
  }
  var regrouped = (frame) => marked(frame, "unit");
  function unitsIn(frame) {
    var _a, _b;
    const units = /* @__PURE__ */ new Map();
    for (const node of regrouped(frame)) {
      const name = (_a = node.getPluginData("unit").split(" ")[1]) != null ? _a : node.id;
      units.set(name, [...(_b = units.get(name)) != null ? _b : [], node.id]);
    }
    return [...units.values()];
  }

  // sandbox/snapshot.ts
  var EVERY_NODE = ["id", "type", "name", "visible", "locked", "isMask", "opacity", "cornerRadius"];
  var PLACEMENT = ["absoluteBoundingBox", "relativeTransform", "constraints", "clipsContent"];
  var SIZING = ["layoutSizingHorizontal", "layoutSizingVertical", "layoutPositioning", "minWidth", "maxWidth"];
  var AUTO_LAYOUT = [
    "layoutMode",
    "layoutWrap",
    "itemSpacing",
    "counterAxisSpacing",
    "paddingLeft",
    "paddingTop",
    "paddingRight",
    "paddingBottom",
    "primaryAxisAlignItems",
    "counterAxisAlignItems",
    "counterAxisAlignContent"
  ];
  function snapshotOf(frame) {
    const root = describe(frame);
    root.relativeTransform = frame.absoluteTransform;
    if ("guides" in frame) root.guides = [...frame.guides];
    if ("layoutGrids" in frame) {
      root.layoutGrids = frame.layoutGrids.map(
        (grid) => "count" in grid ? __spreadProps(__spreadValues({}, grid), { count: Number.isFinite(grid.count) ? grid.count : null }) : grid
      );
    }
    const pins = pinsIn(frame).map((node) => node.id);
    return { snapshotVersion: 1, frame: root, pageGuides: [...figma.currentPage.guides], pins, units: unitsIn(frame) };
  }
  function describe(node) {
    var _a;
    const data = copy(node, EVERY_NODE);
    Object.assign(data, copy(node, PLACEMENT));
    if (!node.visible) return data;
    const flows = (one) => one !== null && "layoutMode" in one && one.layoutMode !== "NONE";
    if (flows(node)) Object.assign(data, copy(node, AUTO_LAYOUT));
    if (flows(node) || flows(node.parent)) Object.assign(data, copy(node, SIZING));
    if ("fills" in node && node.fills !== figma.mixed) data.fills = node.fills.map(paint);
    const bound = Object.keys((_a = node.boundVariables) != null ? _a : {});
    if (bound.length) data.boundVariables = Object.assign({}, ...bound.map((name) => ({ [name]: {} })));
    if ("strokes" in node) data.strokes = node.strokes.map(paint);
    if (node.type === "TEXT") Object.assign(data, text(node));
    if ("children" in node && node.type !== "BOOLEAN_OPERATION") data.children = node.children.map(describe);
    return data;
  }
  function copy(node, names) {
    const data = {};
    for (const name of names) {
      const value = name in node ? node[name] : void 0;
      if (value !== void 0 && value !== figma.mixed) data[name] = value;
    }
    return data;
  }
  function paint(one) {
    const data = { type: one.type, visible: one.visible, opacity: one.opacity };
    if (one.type === "SOLID") data.color = one.color;
    if ("gradientStops" in one && one.gradientStops)
      data.gradientStops = one.gradientStops.map(({ color }) => ({ color }));
    return data;
  }
  var pixelsOf = (length, fontSize) => length.unit === "AUTO" ? 0 : length.value * (length.unit === "PERCENT" ? fontSize / 100 : 1);
  function text(node) {
    const runs = node.getStyledTextSegments(["fontSize", "fontWeight", "lineHeight", "fills"]);
    const largest = runs.sort((a, b) => b.fontSize - a.fontSize)[0];
    const style = { textAlignHorizontal: node.textAlignHorizontal, textAutoResize: node.textAutoResize };
    const data = { characters: node.characters, hasMissingFont: node.hasMissingFont, style };
    if (!largest) return data;
    const { fontSize, fontWeight, lineHeight, fills } = largest;
    const lineHeightPx = pixelsOf(lineHeight, fontSize);
    return __spreadProps(__spreadValues({}, data), { fills: fills.map(paint), style: __spreadProps(__spreadValues({}, style), { fontSize, fontWeight, lineHeightPx }) });
  }

  // sandbox/kit.ts
  var MOST = 2e3;
  var MOST_COMPONENTS = 600;
  var SMALL = { height: 96, layers: 24 };
  var KIT_PAGE = /component|design system|\bkit\b|library|symbol/i;
  var shared = {
    texts: /* @__PURE__ */ new Map(),
    variables: /* @__PURE__ */ new Map(),
    components: /* @__PURE__ */ new Map()
  };
  var distinct = (all) => [
    ...new Map(all.filter((one) => one !== null).map((one) => [one.id, one])).values()
  ];
  function usedStyles(layers) {
    const ids = /* @__PURE__ */ new Set();
    for (const node of layers)
      ids.add("textStyleId" in node && node.textStyleId).add("fillStyleId" in node && node.fillStyleId);
    return Promise.all(
      [...ids].filter((id) => typeof id === "string" && id !== "").map((id) => figma.getStyleByIdAsync(id))
    );
  }
  async function texts(styles) {
    const loaded = await Promise.all(
      styles.map(
        (style) => figma.loadFontAsync(style.fontName).then(
          () => style,
          () => null
        )
      )
    );
    return distinct(loaded).map((style) => {
      const { id, name, fontName, fontSize, lineHeight, letterSpacing, textCase } = style;
      shared.texts.set(id, style);
      const lengths = { lineHeightPx: pixelsOf(lineHeight, fontSize), letterSpacing: pixelsOf(letterSpacing, fontSize) };
      return __spreadValues({
        id,
        name,
        fontFamily: fontName.family,
        fontStyle: fontName.style,
        fontSize,
        upperCase: textCase === "UPPER"
      }, lengths);
    });
  }
  async function colours(frame, styles) {
    var _a;
    const found = [];
    for (const variable of await figma.variables.getLocalVariablesAsync("COLOR")) {
      const { value } = variable.resolveForConsumer(frame);
      shared.variables.set(variable.id, variable);
      if (typeof value === "object" && "r" in value)
        found.push({ id: variable.id, name: variable.name, color: value, scopes: [...variable.scopes] });
    }
    for (const { id, name, paints } of styles) {
      const [paint3] = paints;
      if (paints.length === 1 && paint3.type === "SOLID")
        found.push({ id, name, color: __spreadProps(__spreadValues({}, paint3.color), { a: (_a = paint3.opacity) != null ? _a : 1 }) });
    }
    return found;
  }
  async function components(layers) {
    const pages = distinct([
      figma.currentPage,
      ...figma.root.children.filter(({ name }) => KIT_PAGE.test(name)).slice(0, 3)
    ]);
    await Promise.all(pages.map((page) => page.loadAsync()));
    const instances = layers.filter(
      (node) => node.type === "INSTANCE" && node.height <= SMALL.height
    );
    const found = await Promise.all(instances.slice(0, 200).map((node) => node.getMainComponentAsync()));
    for (const page of pages) found.push(...page.findAllWithCriteria({ types: ["COMPONENT"] }));
    return distinct(found).filter((one) => one.height <= SMALL.height).slice(0, MOST_COMPONENTS).filter((one) => one.findAll().length <= SMALL.layers);
  }
  async function readKit(frame) {
    const layers = frame.findAll();
    const local = [...await figma.getLocalTextStylesAsync(), ...await figma.getLocalPaintStylesAsync()];
    const styles = distinct([...await usedStyles(layers), ...local]);
    return {
      textStyles: await texts(styles.filter((style) => style.type === "TEXT").slice(0, MOST)),
      colours: (await colours(
        frame,
        styles.filter((style) => style.type === "PAINT")
      )).slice(0, MOST),
      components: (await components(layers)).map((one) => {
        var _a;
        shared.components.set(one.id, one);
        return __spreadProps(__spreadValues({}, describe(one)), {
          name: ((_a = one.parent) == null ? void 0 : _a.type) === "COMPONENT_SET" ? `${one.parent.name}, ${one.name}` : one.name
        });
      })
    };
  }

  // sandbox/fonts.ts
  var REGULAR = { family: "Inter", style: "Regular" };
  function fontOf({ style }) {
    var _a;
    const weight = (_a = style.font_weight) != null ? _a : 400;
    return __spreadProps(__spreadValues({}, REGULAR), { style: weight >= 700 ? "Bold" : weight >= 600 ? "Semi Bold" : "Regular" });
  }
  function usedIn(parent) {
    var _a;
    const fonts = [];
    for (const text2 of (_a = parent == null ? void 0 : parent.findAllWithCriteria({ types: ["TEXT"] })) != null ? _a : []) {
      if (text2.hasMissingFont) continue;
      const { fontName, characters } = text2;
      fonts.push(...fontName === figma.mixed ? text2.getRangeAllFontNames(0, characters.length) : [fontName]);
    }
    return fonts;
  }
  async function loadFonts(frame, { suggestions }) {
    var _a, _b, _c, _d;
    const fonts = usedIn(frame);
    for (const layer of (_a = suggestions[0].layers) != null ? _a : []) {
      if (layer.component) fonts.push(...usedIn(shared.components.get(layer.component)));
      if (typeof layer.text === "string")
        fonts.push(REGULAR, (_d = (_c = shared.texts.get((_b = layer.text_style) != null ? _b : "")) == null ? void 0 : _c.fontName) != null ? _d : fontOf(layer));
    }
    const load = (font) => figma.loadFontAsync(font).catch(() => {
      throw new Error(`Nothing was applied. The font ${font.family} ${font.style} could not be loaded.`);
    });
    await Promise.all([...new Map(fonts.map((font) => [JSON.stringify(font), font])).values()].map(load));
  }

  // sandbox/create.ts
  var SIZING2 = ["layoutSizingHorizontal", "layoutSizingVertical"];
  function blank(layer) {
    if (layer.component) {
      const component = shared.components.get(layer.component);
      if (!component || component.removed) throw new Error(`The component for “${layer.name}” is gone. Suggest again.`);
      return component.createInstance();
    }
    if (layer.outline) return figma.createNodeFromSvg(outlineSvg(layer.outline, layer.style.stroke, layer.width));
    return typeof layer.text === "string" ? figma.createText() : figma.createFrame();
  }
  async function paint2(node, part, colour, from) {
    const [r, g, b] = [1, 3, 5].map((at) => {
      var _a;
      return Number.parseInt((_a = colour == null ? void 0 : colour.slice(at, at + 2)) != null ? _a : "", 16) / 255;
    });
    const solid = { type: "SOLID", color: { r, g, b } };
    const variable = shared.variables.get(from != null ? from : "");
    node[part] = !colour ? [] : [variable ? figma.variables.setBoundVariableForPaint(solid, "color", variable) : solid];
    if (from && !variable) await (part === "fills" ? node.setFillStyleIdAsync(from) : node.setStrokeStyleIdAsync(from));
  }
  async function letter(node, layer) {
    var _a, _b, _c;
    const { style, width, height } = layer;
    if (layer.text_style) await node.setTextStyleIdAsync(layer.text_style);
    else {
      node.fontName = fontOf(layer);
      node.fontSize = (_a = style.font_size) != null ? _a : 16;
      if (layer.line_height) node.lineHeight = { unit: "PIXELS", value: layer.line_height };
    }
    node.characters = (_b = layer.text) != null ? _b : "";
    node.textAlignHorizontal = TEXT_SIDES[(_c = style.align) != null ? _c : "left"];
    await paint2(node, "fills", style.color, layer.fill_from);
    node.resize(width, height);
    node.textAutoResize = "HEIGHT";
    if (node.height < height - 0.5) {
      node.textAutoResize = "NONE";
      node.resize(width, height);
    }
  }
  function relabel(node, labels) {
    const shows = (one) => one === node || one.visible && shows(one.parent);
    const texts2 = node.findAllWithCriteria({ types: ["TEXT"] }).filter(shows);
    for (const [index, text2] of texts2.slice(texts2.length - labels.length).entries()) text2.characters = labels[index];
  }
  async function dress(node, layer) {
    var _a, _b;
    const { style } = layer;
    node.name = layer.name;
    if (node.type === "TEXT") return letter(node, layer);
    if (node.type === "INSTANCE") relabel(node, (_a = layer.labels) != null ? _a : []);
    else {
      node.clipsContent = false;
      node.cornerRadius = (_b = style.radius) != null ? _b : 0;
      await paint2(node, "fills", style.fill, layer.fill_from);
      const stroked = layer.outline ? node.children[0] : node;
      if (!layer.outline || layer.stroke_from) await paint2(stroked, "strokes", style.stroke, layer.stroke_from);
    }
    const resize = () => node.resize(Math.max(layer.width, 0.01), Math.max(layer.height, 0.01));
    resize();
    if (layer.auto_layout && node.type === "FRAME") {
      new Writer().flow(node, layer.auto_layout);
      node.strokesIncludedInLayout = false;
      for (const side of SIZING2) node[side] = "FIXED";
      resize();
    }
  }
  function moveTo(node, x, y) {
    const at = node.absoluteBoundingBox;
    if (x !== at.x) node.x += x - at.x;
    if (y !== at.y) node.y += y - at.y;
  }
  async function addLayers(frame, layers, writer, put = (node) => frame.appendChild(node), existing) {
    var _a;
    const origin = frame.absoluteBoundingBox;
    const nodes = [];
    for (const layer of layers) {
      const node = layer.id && existing ? existing(layer.id) : writer.made(blank(layer));
      nodes.push(node);
      if (!layer.id) await dress(node, layer);
      if (typeof layer.parent === "number") {
        const [parent, { x, y, auto_layout }] = [nodes[layer.parent], layers[layer.parent]];
        parent.appendChild(node);
        const corner = parent.absoluteBoundingBox;
        if (!auto_layout) moveTo(node, corner.x + layer.x - x, corner.y + layer.y - y);
      } else {
        put(node);
        const parent = node.parent;
        if ("layoutMode" in parent && parent.layoutMode !== "NONE") node.layoutPositioning = "ABSOLUTE";
        moveTo(node, origin.x + layer.x, origin.y + layer.y);
      }
    }
    const cramped = layers.filter(({ text: text2, height }, index) => text2 && nodes[index].height > height + 1.5);
    for (const [index, { sizing }] of layers.entries()) {
      for (const [axis, mode] of (_a = sizing == null ? void 0 : sizing.entries()) != null ? _a : []) {
        if (mode !== "fixed") nodes[index][SIZING2[axis]] = mode === "fill" ? "FILL" : "HUG";
      }
    }
    return cramped.map(({ name }) => name);
  }

  // sandbox/copies.ts
  var GAP = 80;
  function copyOf(frame, suggestion, writer) {
    const box = frame.absoluteBoundingBox;
    const left = clearOf(figma.currentPage.children, box, suggestion);
    const clone = frame.clone();
    const target = writer.made(suggestion.format && clone.type === "INSTANCE" ? clone.detachInstance() : clone);
    figma.currentPage.appendChild(target);
    moveTo(target, left, box.y);
    if (suggestion.format) {
      Object.assign(target, { name: `${frame.name} (${suggestion.format})`, clipsContent: true, guides: [] });
    }
    if (suggestion.copy_without) prune(frame, target, new Set(suggestion.copy_without));
    return target;
  }
  function finder(frame, target, { format, edits, stacks }) {
    const layers = edits.length || stacks ? [frame, ...frame.findAll()] : [];
    if (format) {
      const originals = new Map(layers.map((node) => [node.id, node]));
      const twinOf = (node) => {
        const parent = node.parent;
        return node === frame ? target : twinOf(parent).children[parent.children.indexOf(node)];
      };
      return (id) => twinOf(originals.get(id));
    }
    const twins = target === frame ? layers : [target, ...target.findAll()];
    const byId = new Map(layers.map(({ id }, index) => [id, twins[index]]));
    return (id) => byId.get(id);
  }
  function clearOf(others, box, { width, height }) {
    let left = box.x + box.width + GAP;
    for (const other of others.map((node) => {
      var _a;
      return (_a = node.absoluteBoundingBox) != null ? _a : box;
    }).sort((a, b) => a.x - b.x)) {
      const level = other.y < box.y + height && other.y + other.height > box.y;
      if (level && other.x < left + width && other.x + other.width > left) left = other.x + other.width + GAP;
    }
    return left;
  }
  function prune(frame, copy2, unwanted) {
    const doomed = [];
    const visit = (original, twin) => {
      const before = doomed.length;
      for (const [index, child] of original.children.entries()) {
        if (unwanted.has(child.id)) doomed.push(twin.children[index]);
        else if ("children" in child) visit(child, twin.children[index]);
      }
      if (doomed.length > before && "layoutMode" in twin && twin.layoutMode !== "NONE") twin.layoutMode = "NONE";
    };
    visit(frame, copy2);
    for (const node of doomed) node.remove();
  }

  // sandbox/stacks.ts
  async function addStack(frame, { at, layers }, find, writer) {
    const parent = find(at).parent;
    const old = parent.children.map((node) => ({ node, x: node.x, y: node.y }));
    const frames = new Writer();
    writer.onRevert(() => {
      restack(
        parent,
        old.map(({ node }) => node)
      );
      for (const { node, x, y } of old) if (node.x !== x || node.y !== y) Object.assign(node, { x, y });
      frames.revert();
    });
    await addLayers(frame, layers, frames, (node) => parent.insertChild(parent.children.indexOf(find(at)), node), find);
  }

  // sandbox/applying.ts
  var MOST_KEPT = 24;
  var offers = /* @__PURE__ */ new Map();
  var offered = 0;
  var steps = [];
  var coarse = (_, value) => typeof value === "number" ? Math.round(value * 300 + 0.137) : value;
  function stateOf(frame, snapshot) {
    if (frame.removed) return "";
    const added = frame.findAll().map((node) => ["effects" in node && node.effects, "reactions" in node && node.reactions]);
    return JSON.stringify([snapshot != null ? snapshot : snapshotOf(frame), added], coarse);
  }
  var touched = ({ copies, frame }) => (copies.length ? copies : [frame]).map((one) => stateOf(one)).join();
  function offer(frame, snapshot) {
    offers.set(++offered, { frame, state: stateOf(frame, snapshot) });
    offers.delete(offered - MOST_KEPT);
    return offered;
  }
  function frameOf(number) {
    var _a;
    const frame = (_a = offers.get(number)) == null ? void 0 : _a.frame;
    return (frame == null ? void 0 : frame.removed) ? void 0 : frame;
  }
  async function apply(choice) {
    var _a;
    const [frame, before] = [frameOf(choice.offer), (_a = offers.get(choice.offer)) == null ? void 0 : _a.state];
    if (!frame || !before) throw new Error("The frame is gone. Select one and suggest again.");
    await loadFonts(frame, choice);
    const state = stateOf(frame);
    const last = steps.filter((step2) => step2.frame === frame && !step2.copies.length).pop();
    const tried = state !== before && (last == null ? void 0 : last.before) === before && last.after === state ? last : void 0;
    if (state !== before && !tried) {
      throw new Error("The frame changed after these suggestions were made, so nothing was applied. Suggest again.");
    }
    figma.commitUndo();
    let step;
    try {
      tried == null ? void 0 : tried.writer.revert();
      step = await make(choice, frame, before);
      steps = [...steps.filter((one) => one !== tried || (step == null ? void 0 : step.copies.length)), step].slice(-MOST_KEPT);
      if (step.copies.length) figma.viewport.scrollAndZoomIntoView([frame, ...step.copies]);
      return { copies: step.copies.length, cramped: step.cramped };
    } finally {
      if (tried && (!step || step.copies.length)) Object.assign(tried, await make(tried.choice, frame, before));
      figma.commitUndo();
    }
  }
  async function make(choice, frame, before) {
    const writer = new Writer();
    const copies = [];
    const cramped = [];
    try {
      for (const suggestion of choice.suggestions) {
        const apart = choice.copy || suggestion.format || suggestion.copy_without;
        const target = apart ? copyOf(frame, suggestion, writer) : frame;
        if (apart) copies.push(target);
        const edits = apart ? new Writer() : writer;
        cramped.push(...await write(suggestion, choice.stack, target, finder(frame, target, suggestion), edits));
        edits.offerRelaunch(target);
      }
    } catch (error) {
      writer.revert();
      throw new Error(`Nothing was applied. ${error instanceof Error ? error.message : error}`);
    }
    return { choice, frame, before, copies, after: touched({ copies, frame }), writer, cramped };
  }
  async function write(suggestion, stack, target, layer, writer) {
    var _a, _b;
    const { edits, nodes, format } = suggestion;
    const stacks = stack ? (_a = suggestion.stacks) != null ? _a : [] : [];
    const texts2 = nodes.filter(({ id, text: text2 }) => id && text2 && edits.length);
    for (const edit of edits) writer.edit(edit, layer, target);
    const cramped = texts2.filter(
      ({ id, height }) => {
        var _a2, _b2;
        return ((_b2 = (_a2 = layer(id).absoluteBoundingBox) == null ? void 0 : _a2.height) != null ? _b2 : 0) > height + 1.5;
      }
    );
    if (cramped.length && !format)
      throw new Error(`“${cramped[0].name}” would wrap to more lines. Choose another suggestion.`);
    for (const one of stacks) await addStack(target, one, layer, writer);
    return [...cramped.map(({ name }) => name), ...await addLayers(target, (_b = suggestion.layers) != null ? _b : [], writer)];
  }
  async function revert() {
    var _a;
    const undone = (step2) => step2.copies.length ? step2.copies.every((copy2) => copy2.removed) : step2.frame.removed || stateOf(step2.frame) === step2.before;
    while (steps.length && undone(steps[steps.length - 1])) steps.pop();
    const step = steps[steps.length - 1];
    if (!step) throw new Error("There is nothing to revert.");
    if (touched(step) !== step.after)
      throw new Error("The frame changed after Apply, so nothing was reverted. Use Undo.");
    figma.commitUndo();
    (_a = steps.pop()) == null ? void 0 : _a.writer.revert();
    figma.commitUndo();
    return steps.length > 0;
  }

  // sandbox/pictures.ts
  var MOST_BYTES = 16 * 2 ** 20;
  async function pngOf(id, scale) {
    var _a;
    const node = await figma.getNodeByIdAsync(id);
    const constraint = { type: "SCALE", value: scale };
    return (_a = await (node == null ? void 0 : node.exportAsync({ format: "PNG", constraint, useAbsoluteBounds: true }).catch(() => null))) != null ? _a : null;
  }
  async function imageFillOf(id) {
    var _a, _b;
    const node = await figma.getNodeByIdAsync(id);
    const fills = node && "fills" in node && node.fills !== figma.mixed ? node.fills : [];
    const hash = (_a = fills.filter((fill) => fill.type === "IMAGE" && fill.visible !== false).pop()) == null ? void 0 : _a.imageHash;
    const image = hash ? figma.getImageByHash(hash) : null;
    return (_b = await (image == null ? void 0 : image.getBytesAsync().catch(() => null))) != null ? _b : null;
  }
  async function exported(layers) {
    const files = await Promise.all(
      layers.map(({ id, scale, fill_only }) => fill_only ? imageFillOf(id) : pngOf(id, scale))
    );
    const pictures2 = {};
    let total = 0;
    for (const [index, file] of files.entries()) {
      if (!file || total + file.length > MOST_BYTES) continue;
      total += file.length;
      pictures2[layers[index].id] = figma.base64Encode(file);
    }
    return pictures2;
  }

  // sandbox/selection.ts
  var CONTAINERS = ["FRAME", "COMPONENT", "INSTANCE", "GROUP"];
  var scope = { innerOnly: false };
  var isContainer = (node) => CONTAINERS.includes(node.type);
  function outermost(node) {
    const above = node.parent && node.parent !== figma.currentPage ? outermost(node.parent) : null;
    return above != null ? above : isContainer(node) ? node : null;
  }
  function targets() {
    const { selection } = figma.currentPage;
    const frames = new Set(selection.map(outermost));
    const outer = frames.size === 1 ? [...frames][0] : null;
    const only = selection.length === 1 ? selection[0] : null;
    const inner = only && only !== outer && isContainer(only) && only.type !== "GROUP" ? only : null;
    const frame = scope.innerOnly && inner ? inner : outer;
    return { frame, inner, layers: frame ? selection.filter((node) => node !== frame) : [] };
  }
  function guidesOn(frame) {
    const box = frame.absoluteBoundingBox;
    const crossing = figma.currentPage.guides.filter(({ axis, offset }) => {
      const along = box && (axis === "X" ? (offset - box.x) / box.width : (offset - box.y) / box.height);
      return along && along > 0 && along < 1;
    });
    const grids = "layoutGrids" in frame ? frame.layoutGrids.filter(({ pattern }) => pattern === "COLUMNS") : [];
    return crossing.length + grids.length + ("guides" in frame ? frame.guides.length : 0);
  }
  function describeSelection() {
    var _a;
    const { frame, inner, layers } = targets();
    const named = ({ id, name }) => ({ id, name });
    return {
      frame: frame && named(frame),
      inner: (_a = inner == null ? void 0 : inner.name) != null ? _a : null,
      selected: layers.length,
      allPinned: layers.every(isPinned),
      pins: frame ? pinsIn(frame).map(named) : [],
      guides: frame ? guidesOn(frame) : 0
    };
  }
  async function nodesOf(ids) {
    const nodes = await Promise.all(ids.map((id) => figma.getNodeByIdAsync(id)));
    return nodes.filter((node) => node !== null && !node.removed);
  }

  // sandbox/main.ts
  var PICTURE_PIXELS = 640;
  var SIZES = { small: [340, 680], large: [720, 860] };
  var post = (message) => figma.ui.postMessage(message);
  var report = () => post(__spreadValues({ type: "selection" }, describeSelection()));
  async function mark(ids, write2) {
    write2(ids ? await nodesOf(ids) : targets().layers);
    figma.commitUndo();
    report();
  }
  async function read(purpose) {
    const { frame } = targets();
    if (!frame) throw new Error("Select a frame, or a layer in one.");
    const snapshot = snapshotOf(frame);
    if (purpose === "save") snapshot.kit = await readKit(frame);
    post({ type: "snapshot", purpose, snapshot, offer: purpose === "suggest" ? offer(frame, snapshot) : -1 });
  }
  async function pictures(offer2, ids) {
    var _a, _b;
    const scale = Math.min(Math.max(PICTURE_PIXELS / ((_b = (_a = frameOf(offer2)) == null ? void 0 : _a.width) != null ? _b : 1), 0.05), 1);
    for (const id of ids) {
      const png = await pngOf(id, scale);
      if (png) post({ type: "picture", offer: offer2, id, png });
    }
  }
  async function handle(message) {
    switch (message.type) {
      case "started":
        report();
        return figma.command === "suggest" ? post({ type: "relaunched" }) : void 0;
      case "scope":
        scope.innerOnly = message.inner;
        return report();
      case "pin":
        return mark(message.id ? [message.id] : void 0, (nodes) => {
          for (const node of nodes) setPinned(node, message.pinned);
        });
      case "regroup": {
        const { frame } = targets();
        return mark(
          message.ids,
          (nodes) => regroup(message.how === "reset" && frame ? regrouped(frame) : nodes, message.how)
        );
      }
      case "select":
        figma.currentPage.selection = await nodesOf(message.ids);
        return;
      case "read":
        return read(message.purpose);
      case "pictures":
        return pictures(message.offer, message.ids);
      case "gather": {
        const frame = frameOf(message.offer);
        const kit = message.kit && frame ? await readKit(frame) : void 0;
        return post({ type: "gathered", job: message.job, pictures: await exported(message.layers), kit });
      }
      case "apply":
        return post(__spreadValues({ type: "applied" }, await apply(message)));
      case "revert":
        return post({ type: "reverted", more: await revert() });
      case "enlarge": {
        const [width, height] = SIZES[message.large ? "large" : "small"];
        return figma.ui.resize(width, height);
      }
    }
  }
  figma.showUI(__html__, { width: SIZES.small[0], height: SIZES.small[1], themeColors: true });
  figma.on("selectionchange", report);
  figma.on("currentpagechange", report);
  var queue = Promise.resolve();
  figma.ui.onmessage = (message) => {
    queue = queue.then(() => handle(message)).catch((error) => post({ type: "problem", message: error instanceof Error ? error.message : String(error) }));
  };
})();
