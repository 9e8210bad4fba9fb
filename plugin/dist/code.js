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
  async function prepare(edits) {
    const plan = [];
    const fonts = /* @__PURE__ */ new Map();
    for (const edit of edits) {
      const node = await figma.getNodeByIdAsync(edit.id);
      if (!node || node.removed) throw new Error("A layer was deleted after the suggestion was made. Suggest again.");
      plan.push({ node, edit });
      if (!(edit.align || edit.size || edit.scale || edit.order || edit.loosen)) continue;
      const inside = "children" in node ? node.findAllWithCriteria({ types: ["TEXT"] }) : [];
      for (const text2 of node.type === "TEXT" ? [node] : inside) {
        if (text2.hasMissingFont) continue;
        const used = text2.fontName === figma.mixed ? text2.getRangeAllFontNames(0, text2.characters.length) : [text2.fontName];
        for (const font of used) fonts.set(JSON.stringify(font), font);
      }
    }
    await Promise.all([...fonts.values()].map((font) => figma.loadFontAsync(font)));
    return plan;
  }
  var Writer = class {
    constructor() {
      this.inverses = [];
    }
    /** All or nothing. `more` makes new layers, and reports each. */
    apply(plan, frame, more) {
      try {
        for (const { node, edit } of plan) this.edit(node, edit, node === frame);
        more((node) => this.inverses.push(() => node.removed || node.remove()));
      } catch (error) {
        this.revert();
        throw error;
      }
    }
    revert() {
      for (const inverse of this.inverses.splice(0).reverse()) inverse();
    }
    edit(node, edit, isFrame) {
      var _a;
      const before = node.absoluteBoundingBox;
      if (edit.scale) this.rescale(node, edit.scale);
      if (edit.size) this.resize(node, edit.size, isFrame || Boolean(edit.loosen));
      if (edit.align) this.set(node, "textAlignHorizontal", TEXT_SIDES[edit.align]);
      if (edit.auto_layout) this.flow(node, edit.auto_layout);
      if (edit.order) this.reorder(node, edit.order);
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
      const turns = node.layoutMode !== direction;
      if (turns) this.inverses.push(keepSize);
      this.set(node, "layoutMode", direction);
      this.set(node, "primaryAxisAlignItems", SIDES[layout.alignment.primary]);
      this.set(node, "counterAxisAlignItems", SIDES[layout.alignment.counter]);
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
      const listed = old.filter((child) => order.includes(child.id));
      listed.sort((a, b) => order.indexOf(a.id) - order.indexOf(b.id));
      const arrange = (children) => {
        for (const [index, child] of children.entries()) {
          if (node.children[index] !== child) node.insertChild(index, child);
        }
      };
      this.inverses.push(() => arrange(old));
      let next = 0;
      arrange(old.map((child) => order.includes(child.id) ? listed[next++] : child));
    }
  };

  // sandbox/create.ts
  var GAP = 80;
  function fontOf({ style }) {
    var _a;
    const weight = (_a = style.font_weight) != null ? _a : 400;
    return { family: "Inter", style: weight >= 700 ? "Bold" : weight >= 600 ? "Semi Bold" : "Regular" };
  }
  async function loadFonts(layers) {
    const texts = layers.filter((layer) => typeof layer.text === "string");
    const styles = new Set(texts.map((layer) => fontOf(layer).style));
    if (texts.length) styles.add("Regular");
    await Promise.all([...styles].map((style) => figma.loadFontAsync({ family: "Inter", style })));
  }
  function paints(colour) {
    if (!colour) return [];
    const [r, g, b] = [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16) / 255);
    return [{ type: "SOLID", color: { r, g, b } }];
  }
  function blank(layer) {
    if (layer.outline) return figma.createNodeFromSvg(outlineSvg(layer.outline, layer.style.stroke, layer.width));
    return typeof layer.text === "string" ? figma.createText() : figma.createFrame();
  }
  function dress(node, layer) {
    var _a, _b, _c, _d;
    const { style } = layer;
    node.name = layer.name;
    if (node.type === "TEXT") {
      node.fontName = fontOf(layer);
      node.characters = (_a = layer.text) != null ? _a : "";
      node.fontSize = (_b = style.font_size) != null ? _b : 16;
      if (layer.line_height) node.lineHeight = { unit: "PIXELS", value: layer.line_height };
      node.textAlignHorizontal = TEXT_SIDES[(_c = style.align) != null ? _c : "left"];
      node.textAutoResize = "NONE";
      node.fills = paints(style.color);
    } else {
      node.clipsContent = false;
      node.fills = paints(style.fill);
      if (!layer.outline) node.strokes = paints(style.stroke);
      node.cornerRadius = (_d = style.radius) != null ? _d : 0;
    }
    node.resize(Math.max(layer.width, 0.01), Math.max(layer.height, 0.01));
  }
  function addLayers(frame, layers, made) {
    var _a, _b;
    const origin = (_a = frame.absoluteBoundingBox) != null ? _a : { x: 0, y: 0 };
    const nodes = [];
    for (const layer of layers) {
      const node = blank(layer);
      made(node);
      nodes.push(node);
      dress(node, layer);
      const parent = typeof layer.parent === "number" ? nodes[layer.parent] : frame;
      parent.appendChild(node);
      if ("layoutMode" in parent && parent.layoutMode !== "NONE") node.layoutPositioning = "ABSOLUTE";
      const at = (_b = node.absoluteBoundingBox) != null ? _b : origin;
      node.x += origin.x + layer.x - at.x;
      node.y += origin.y + layer.y - at.y;
    }
  }
  function copyBeside(frame, size, made, detach = false) {
    const box = frame.absoluteBoundingBox;
    const others = figma.currentPage.children.map((node) => {
      var _a;
      return (_a = node.absoluteBoundingBox) != null ? _a : box;
    });
    const clone = frame.clone();
    const copy2 = detach && clone.type === "INSTANCE" ? clone.detachInstance() : clone;
    made(copy2);
    figma.currentPage.appendChild(copy2);
    let left = box.x + box.width + GAP;
    for (const other of others.sort((a, b) => a.x - b.x)) {
      const level = other.y < box.y + size.height && other.y + other.height > box.y;
      if (level && other.x < left + size.width && other.x + other.width > left) left = other.x + other.width + GAP;
    }
    const at = copy2.absoluteBoundingBox;
    copy2.x += left - at.x;
    copy2.y += box.y - at.y;
    return copy2;
  }
  function copyWithout(frame, ids, made) {
    const copy2 = copyBeside(frame, frame, made);
    const unwanted = new Set(ids);
    const doomed = [];
    const prune = (original, twin) => {
      const before = doomed.length;
      for (const [index, child] of original.children.entries()) {
        if (unwanted.has(child.id)) doomed.push(twin.children[index]);
        else if ("children" in child) prune(child, twin.children[index]);
      }
      if (doomed.length > before && "layoutMode" in twin && twin.layoutMode !== "NONE") twin.layoutMode = "NONE";
    };
    prune(frame, copy2);
    for (const node of doomed) node.remove();
    return copy2;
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

  // sandbox/pins.ts
  var KEY = "pin";
  var PINNED = "1";
  var isPinned = (node) => node.getPluginData(KEY) !== "";
  var setPinned = (node, pinned) => node.setPluginData(KEY, pinned ? PINNED : "");
  var pinsIn = (frame) => frame.findAllWithCriteria({ pluginData: { keys: [KEY] } });

  // sandbox/resize.ts
  function resizedCopy(frame, suggestion, plan, made) {
    const copy2 = copyBeside(frame, suggestion, made, true);
    copy2.name = `${frame.name} (${suggestion.format})`;
    copy2.clipsContent = true;
    copy2.guides = [];
    const twinOf = (node) => {
      const parent = node.parent;
      return node.id === frame.id ? copy2 : twinOf(parent).children[parent.children.indexOf(node)];
    };
    for (const { node, edit } of plan) {
      const twin = edit.loosen ? loosened(twinOf(node)) : twinOf(node);
      new Writer().apply([{ node: twin, edit }], copy2, () => {
      });
    }
    return copy2;
  }
  function loosened(node) {
    const frame = node.type === "INSTANCE" ? node.detachInstance() : node;
    if (!("layoutMode" in frame)) return frame;
    if (frame.layoutMode !== "NONE") frame.layoutMode = "NONE";
    for (const limit of ["minWidth", "maxWidth", "minHeight", "maxHeight"])
      if (frame[limit]) frame[limit] = null;
    return frame;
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
    return { snapshotVersion: 1, frame: root, pageGuides: [...figma.currentPage.guides], pins };
  }
  function describe(node) {
    const data = copy(node, EVERY_NODE);
    Object.assign(data, copy(node, PLACEMENT));
    if (!node.visible) return data;
    const flows = (one) => one !== null && "layoutMode" in one && one.layoutMode !== "NONE";
    if (flows(node)) Object.assign(data, copy(node, AUTO_LAYOUT));
    if (flows(node) || flows(node.parent)) Object.assign(data, copy(node, SIZING));
    if ("fills" in node && node.fills !== figma.mixed) data.fills = node.fills.map(paint);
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
    if ("gradientStops" in one) data.gradientStops = one.gradientStops.map(({ color }) => ({ color }));
    return data;
  }
  function text(node) {
    const runs = node.getStyledTextSegments(["fontSize", "fontWeight", "lineHeight", "fills"]);
    const largest = runs.sort((a, b) => b.fontSize - a.fontSize)[0];
    const style = { textAlignHorizontal: node.textAlignHorizontal, textAutoResize: node.textAutoResize };
    const data = { characters: node.characters, hasMissingFont: node.hasMissingFont, style };
    if (!largest) return data;
    const { fontSize, fontWeight, lineHeight, fills } = largest;
    const lineHeightPx = lineHeight.unit === "AUTO" ? 0 : lineHeight.value * (lineHeight.unit === "PERCENT" ? fontSize / 100 : 1);
    return __spreadProps(__spreadValues({}, data), { fills: fills.map(paint), style: __spreadProps(__spreadValues({}, style), { fontSize, fontWeight, lineHeightPx }) });
  }

  // sandbox/main.ts
  var CONTAINERS = ["FRAME", "COMPONENT", "INSTANCE", "GROUP"];
  var PICTURE_PIXELS = 320;
  var offer = null;
  var innerOnly = false;
  var post = (message) => figma.ui.postMessage(message);
  var isContainer = (node) => CONTAINERS.includes(node.type);
  var stateOf = (frame) => JSON.stringify(snapshotOf(frame));
  function outermost(node) {
    const above = node.parent && outermost(node.parent);
    return above != null ? above : isContainer(node) ? node : null;
  }
  function targets() {
    const { selection } = figma.currentPage;
    const frames = new Set(selection.map(outermost));
    const outer = frames.size === 1 ? [...frames][0] : null;
    const only = selection.length === 1 ? selection[0] : null;
    const inner = only && only !== outer && isContainer(only) && only.type !== "GROUP" ? only : null;
    return { frame: innerOnly && inner ? inner : outer, inner };
  }
  var pinnable = (frame) => frame ? figma.currentPage.selection.filter((n) => n !== frame) : [];
  function report() {
    var _a;
    const { frame, inner } = targets();
    const named = ({ id, name }) => ({ id, name });
    post({
      type: "selection",
      frame: frame && named(frame),
      inner: (_a = inner == null ? void 0 : inner.name) != null ? _a : null,
      selected: pinnable(frame).length,
      allPinned: pinnable(frame).every(isPinned),
      pins: frame ? pinsIn(frame).map(named) : []
    });
  }
  async function pin(pinned, id) {
    const nodes = id ? [await figma.getNodeByIdAsync(id)] : pinnable(targets().frame);
    for (const node of nodes) if (node) setPinned(node, pinned);
    figma.commitUndo();
    report();
  }
  function read(purpose) {
    const { frame } = targets();
    if (!frame) throw new Error("Select a frame, or a layer in one.");
    const snapshot = snapshotOf(frame);
    if (purpose === "suggest") offer = { frame, original: JSON.stringify(snapshot) };
    post({ type: "snapshot", purpose, snapshot });
  }
  async function pictures(ids) {
    const longest = offer ? Math.max(offer.frame.width, Math.min(offer.frame.height, offer.frame.width)) : 1;
    for (const id of ids) {
      const png = await pngOf(id, Math.min(Math.max(PICTURE_PIXELS / longest, 0.05), 2));
      if (png) post({ type: "picture", id, png });
    }
  }
  async function apply(suggestions) {
    const [{ layers, copy_without, format }] = suggestions;
    const plans = await Promise.all(suggestions.map(({ edits }) => prepare(edits)));
    await loadFonts(layers != null ? layers : []);
    if (!offer || offer.frame.removed) throw new Error("The frame is gone. Select one and suggest again.");
    const { frame, original, applied } = offer;
    const state = stateOf(frame);
    if (state !== original && state !== (applied == null ? void 0 : applied.state)) {
      throw new Error("The frame changed after these suggestions were made, so nothing was applied. Suggest again.");
    }
    figma.commitUndo();
    if (state !== original) applied == null ? void 0 : applied.writer.revert();
    const writer = new Writer();
    const copies = [];
    try {
      writer.apply(format ? [] : plans[0], frame, (made) => {
        var _a;
        if (format) copies.push(...suggestions.map((one, index) => resizedCopy(frame, one, plans[index], made)));
        if (copy_without) copies.push(copyWithout(frame, copy_without, made));
        addLayers((_a = copies[0]) != null ? _a : frame, layers != null ? layers : [], made);
        if (copies.length) figma.viewport.scrollAndZoomIntoView([frame, ...copies]);
      });
    } finally {
      offer.applied = { state: stateOf(frame), writer };
      figma.commitUndo();
    }
    post({ type: "applied", copies: copies.length });
  }
  async function handle(message) {
    switch (message.type) {
      case "started":
        return report();
      case "scope":
        innerOnly = message.inner;
        return report();
      case "pin":
        return pin(message.pinned, message.id);
      case "read":
        return read(message.purpose);
      case "pictures":
        return pictures(message.ids);
      case "export":
        return post({ type: "exported", job: message.job, pictures: await exported(message.layers) });
      case "apply":
        return apply(message.suggestions);
    }
  }
  figma.showUI(__html__, { width: 340, height: 780, themeColors: true });
  figma.on("selectionchange", report);
  figma.on("currentpagechange", report);
  var queue = Promise.resolve();
  figma.ui.onmessage = (message) => {
    queue = queue.then(() => handle(message)).catch((error) => post({ type: "problem", message: error instanceof Error ? error.message : String(error) }));
  };
})();
