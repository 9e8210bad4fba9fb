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
  var __objRest = (source, exclude) => {
    var target = {};
    for (var prop in source)
      if (__hasOwnProp.call(source, prop) && exclude.indexOf(prop) < 0)
        target[prop] = source[prop];
    if (source != null && __getOwnPropSymbols)
      for (var prop of __getOwnPropSymbols(source)) {
        if (exclude.indexOf(prop) < 0 && __propIsEnum.call(source, prop))
          target[prop] = source[prop];
      }
    return target;
  };

  // playground/document.ts
  var walk = (item) => {
    var _a;
    return [item, ...((_a = item.children) != null ? _a : []).flatMap(walk)];
  };
  var isGroup = (item) => {
    var _a;
    return item.type === "GROUP" && Boolean((_a = item.children) == null ? void 0 : _a.length);
  };
  var flows = (item) => ["HORIZONTAL", "VERTICAL", "GRID"].includes(String(item == null ? void 0 : item.layoutMode));
  function around(rects) {
    const [x, y] = [Math.min(...rects.map((r) => r.x)), Math.min(...rects.map((r) => r.y))];
    const [right, bottom] = [Math.max(...rects.map((r) => r.x + r.width)), Math.max(...rects.map((r) => r.y + r.height))];
    return { x, y, width: right - x, height: bottom - y };
  }
  function transformed([[a, b, x], [c, d, y]], rect) {
    const corners = [0, rect.width].flatMap((across) => [0, rect.height].map((down) => [rect.x + across, rect.y + down]));
    return around(corners.map(([u, v]) => ({ x: a * u + b * v + x, y: c * u + d * v + y, width: 0, height: 0 })));
  }
  function bounds(item) {
    var _a, _b, _c;
    if (!isGroup(item)) return transformed(item.matrix, { x: 0, y: 0, width: item.width, height: item.height });
    const visible = (_b = (_a = item.children) == null ? void 0 : _a.filter((child) => child.visible !== false)) != null ? _b : [];
    const children = visible.length ? visible : (_c = item.children) != null ? _c : [];
    const mask = children.findIndex((child) => child.isMask);
    return around((mask < 0 ? children : children.slice(0, mask + 1)).map(bounds));
  }
  function move(item, across, down) {
    var _a;
    if (isGroup(item)) for (const child of (_a = item.children) != null ? _a : []) move(child, across, down);
    else {
      item.matrix[0][2] += across;
      item.matrix[1][2] += down;
    }
  }
  function fromJson(node, origin) {
    const _a = node, { children, absoluteBoundingBox, relativeTransform, rotation: _, size } = _a, rest = __objRest(_a, ["children", "absoluteBoundingBox", "relativeTransform", "rotation", "size"]);
    const box = absoluteBoundingBox != null ? absoluteBoundingBox : __spreadProps(__spreadValues({}, origin), { width: 0, height: 0 });
    const turned = size && relativeTransform && !children;
    const [[a, b], [c, d]] = turned ? relativeTransform : [
      [1, 0],
      [0, 1]
    ];
    const item = __spreadProps(__spreadValues({}, rest), {
      matrix: [
        [a, b, 0],
        [c, d, 0]
      ],
      width: turned ? size.x : box.width,
      height: turned ? size.y : box.height,
      pluginData: {}
    });
    const at = bounds(item);
    move(item, box.x - origin.x - at.x, box.y - origin.y - at.y);
    if (children) item.children = children.map((child) => fromJson(child, node.type === "GROUP" ? origin : box));
    return item;
  }
  var Document = class {
    constructor(snapshot) {
      this.selection = [];
      this.index = /* @__PURE__ */ new Map();
      this.past = [];
      this.future = [];
      this.find = (id) => {
        var _a;
        return (_a = this.index.get(id)) == null ? void 0 : _a.item;
      };
      this.parent = (item) => {
        var _a;
        return (_a = this.index.get(item.id)) == null ? void 0 : _a.parent;
      };
      var _a;
      this.root = fromJson(structuredClone(snapshot.frame), { x: 0, y: 0 });
      this.pageGuides = (_a = snapshot.pageGuides) != null ? _a : [];
      this.committed = JSON.stringify(this.root);
      this.reindex();
      this.selection = [this.root.id];
    }
    ancestors(item) {
      const parent = this.parent(item);
      return parent ? [parent, ...this.ancestors(parent)] : [];
    }
    absolute(item) {
      const frames = this.ancestors(item).filter((ancestor) => !isGroup(ancestor));
      return frames.reduce((rect, frame) => transformed(frame.matrix, rect), bounds(item));
    }
    remove(item) {
      var _a, _b;
      const parent = this.parent(item);
      if (!parent) return;
      parent.children = (_a = parent.children) == null ? void 0 : _a.filter((child) => child !== item);
      if (parent.type === "GROUP" && !((_b = parent.children) == null ? void 0 : _b.length)) this.remove(parent);
      this.reindex();
    }
    /** Ends an undo step, if anything changed since the last. */
    commit() {
      const state = JSON.stringify(this.root);
      if (state === this.committed) return;
      this.past.push(this.committed);
      this.committed = state;
      this.future = [];
    }
    undo() {
      this.commit();
      this.travel(this.past, this.future);
    }
    redo() {
      this.travel(this.future, this.past);
    }
    travel(from, to) {
      const state = from.pop();
      if (state === void 0) return;
      to.push(this.committed);
      this.committed = state;
      this.root = JSON.parse(state);
      this.reindex();
    }
    reindex() {
      var _a;
      this.index = /* @__PURE__ */ new Map([[this.root.id, { item: this.root }]]);
      for (const parent of walk(this.root)) {
        for (const item of (_a = parent.children) != null ? _a : []) this.index.set(item.id, { item, parent });
      }
      this.selection = this.selection.filter((id) => this.index.has(id));
    }
  };

  // playground/geometry.ts
  var SIZE = ["width", "height"];
  var START = ["x", "y"];
  var SIZING = ["layoutSizingHorizontal", "layoutSizingVertical"];
  var SCALED = ["cornerRadius", "itemSpacing", "paddingLeft", "paddingTop", "paddingRight", "paddingBottom"];
  var share = (side) => {
    var _a;
    return (_a = { CENTER: 0.5, MAX: 1, RIGHT: 1, BOTTOM: 1 }[String(side)]) != null ? _a : 0;
  };
  var inFlow = (item, parent) => flows(parent) && item.layoutPositioning !== "ABSOLUTE";
  function shift(item, axis, by) {
    move(item, axis ? 0 : by, axis ? by : 0);
  }
  function resize(item, axis, length, constrain = true) {
    var _a, _b;
    const old = isGroup(item) ? bounds(item)[SIZE[axis]] : item[SIZE[axis]];
    if (Math.abs(length - old) < 1e-6) return;
    if (isGroup(item)) {
      const start = bounds(item)[START[axis]];
      for (const child of (_a = item.children) != null ? _a : []) {
        shift(child, axis, (bounds(child)[START[axis]] - start) * (length / old - 1));
        resize(child, axis, bounds(child)[SIZE[axis]] * length / old);
      }
      return;
    }
    item[SIZE[axis]] = length;
    const follow = (child) => {
      var _a2, _b2;
      if (isGroup(child)) {
        (_a2 = child.children) == null ? void 0 : _a2.forEach(follow);
        return;
      }
      const rule = String((_b2 = child.constraints) == null ? void 0 : _b2[axis ? "vertical" : "horizontal"]);
      const box = bounds(child);
      if (rule === "SCALE") {
        shift(child, axis, box[START[axis]] * (length / old - 1));
        resize(child, axis, box[SIZE[axis]] * length / old);
      } else if (["STRETCH", "LEFT_RIGHT", "TOP_BOTTOM"].includes(rule))
        resize(child, axis, box[SIZE[axis]] + length - old);
      else shift(child, axis, (length - old) * share(rule));
    };
    if (constrain) (_b = item.children) == null ? void 0 : _b.filter((child) => !inFlow(child, item)).forEach(follow);
    layOut(item);
  }
  function rescale(item, scale) {
    var _a, _b;
    const before = bounds(item);
    for (const part of walk(item)) {
      part.width *= scale;
      part.height *= scale;
      if (part !== item) for (const row of part.matrix) row[2] *= scale;
      for (const key of SCALED) if (part[key]) part[key] *= scale;
      if ((_a = part.style) == null ? void 0 : _a.fontSize) part.style.fontSize *= scale;
      if ((_b = part.style) == null ? void 0 : _b.lineHeightPx) part.style.lineHeightPx *= scale;
    }
    if (isGroup(item)) move(item, before.x - bounds(item).x, before.y - bounds(item).y);
  }
  function reflow(doc, item) {
    for (const one of [item, ...doc.ancestors(item)]) layOut(one);
  }
  function layOut(frame) {
    var _a, _b, _c, _d, _e, _f, _g, _h;
    const children = (_b = (_a = frame.children) == null ? void 0 : _a.filter((child) => child.visible !== false && inFlow(child, frame))) != null ? _b : [];
    if (!children.length || frame.layoutMode === "GRID") return;
    const main = frame.layoutMode === "VERTICAL" ? 1 : 0;
    const cross = 1 - main;
    const before = [(_c = frame.paddingLeft) != null ? _c : 0, (_d = frame.paddingTop) != null ? _d : 0];
    const padding = [before[0] + ((_e = frame.paddingRight) != null ? _e : 0), before[1] + ((_f = frame.paddingBottom) != null ? _f : 0)];
    const size = (child, axis) => bounds(child)[SIZE[axis]];
    const fills = (child, axis) => child[SIZING[axis]] === "FILL";
    const spread = frame.primaryAxisAlignItems === "SPACE_BETWEEN";
    const gap = spread ? 0 : (_g = frame.itemSpacing) != null ? _g : 0;
    const length = (line) => line.reduce((sum, child) => sum + size(child, main) + gap, -gap);
    const depth = (line) => Math.max(...line.map((child) => size(child, cross)));
    const room = (axis) => frame[SIZE[axis]] - padding[axis];
    const wraps = frame.layoutWrap === "WRAP";
    for (const child of children) {
      if (fills(child, cross) && !wraps && frame[SIZING[cross]] !== "HUG")
        resize(child, cross, Math.max(room(cross), 0.01));
    }
    if (frame[SIZING[main]] === "HUG") frame[SIZE[main]] = length(children) + padding[main];
    for (const child of children) if (wraps && fills(child, main) && child.minWidth) resize(child, main, child.minWidth);
    const lines = [];
    for (const child of children) {
      const line = lines[lines.length - 1];
      if (line && !(wraps && length([...line, child]) > room(main) + 0.01)) line.push(child);
      else lines.push([child]);
    }
    const lineGap = (_h = frame.counterAxisSpacing) != null ? _h : 0;
    const total = lines.reduce((sum, line) => sum + depth(line) + lineGap, -lineGap);
    if (frame[SIZING[cross]] === "HUG") frame[SIZE[cross]] = total + padding[cross];
    const across = share(frame.counterAxisAlignItems);
    let level = before[cross] + (wraps ? (room(cross) - total) * across : 0);
    for (const line of lines) {
      const breadth = wraps ? depth(line) : room(cross);
      const growing = line.filter((child) => fills(child, main));
      const growth = (room(main) - length(line)) / growing.length;
      for (const child of growing) resize(child, main, Math.max(size(child, main) + growth, 0.01));
      const spare = room(main) - length(line);
      let along = before[main] + spare * share(frame.primaryAxisAlignItems);
      for (const child of line) {
        if (fills(child, cross)) resize(child, cross, Math.max(breadth, 0.01));
        shift(child, main, along - bounds(child)[START[main]]);
        shift(child, cross, level + (breadth - size(child, cross)) * across - bounds(child)[START[cross]]);
        along += size(child, main) + (spread && line.length > 1 ? spare / (line.length - 1) : gap);
      }
      level += breadth + lineGap;
    }
  }

  // playground/paint.ts
  var PICTURE = "#a9b4c6";
  var css = ({ r, g, b, a = 1 }, opacity = 1) => `rgb(${r * 255} ${g * 255} ${b * 255} / ${a * opacity})`;
  function styleOf(context, item, paint2) {
    if (paint2.color) return css(paint2.color, paint2.opacity);
    if (!paint2.gradientStops) return PICTURE;
    const gradient = context.createLinearGradient(0, 0, 0, item.height);
    for (const [index, stop] of paint2.gradientStops.entries()) {
      gradient.addColorStop(index / Math.max(paint2.gradientStops.length - 1, 1), css(stop.color, paint2.opacity));
    }
    return gradient;
  }
  function outline(item) {
    var _a;
    const path = new Path2D();
    const { width, height } = item;
    if (item.type === "ELLIPSE") path.ellipse(width / 2, height / 2, width / 2, height / 2, 0, 0, 2 * Math.PI);
    else path.roundRect(0, 0, width, height, (_a = item.cornerRadius) != null ? _a : 0);
    return path;
  }
  function write(context, item) {
    var _a, _b;
    const { fontSize = 16, fontWeight = 400, lineHeightPx, textAlignHorizontal, textAutoResize } = (_a = item.style) != null ? _a : {};
    context.font = `${fontWeight} ${fontSize}px Inter, system-ui, sans-serif`;
    const step = lineHeightPx || fontSize * 1.2;
    const paragraphs = ((_b = item.characters) != null ? _b : "").split("\n");
    const wraps = textAutoResize !== "WIDTH_AND_HEIGHT" && Math.round(item.height / step) > paragraphs.length;
    const lines = paragraphs.flatMap((paragraph) => {
      const broken = [];
      for (const word of paragraph.split(" ")) {
        const longer = `${broken[broken.length - 1]} ${word}`;
        if (broken.length && !(wraps && context.measureText(longer).width > item.width))
          broken[broken.length - 1] = longer;
        else broken.push(word);
      }
      return broken;
    });
    const side = Math.max(["LEFT", "CENTER", "RIGHT"].indexOf(String(textAlignHorizontal)), 0);
    context.textAlign = ["left", "center", "right"][side];
    for (const [row, line] of lines.entries()) {
      context.fillText(line, item.width * side / 2, (row + 0.5) * step + 0.36 * fontSize, item.width);
    }
  }
  function paint(context, item) {
    var _a, _b, _c, _d, _e, _f;
    if (item.visible === false) return;
    context.save();
    context.globalAlpha *= (_a = item.opacity) != null ? _a : 1;
    if (!isGroup(item)) {
      const [[a, b, x], [c, d, y]] = item.matrix;
      context.transform(a, c, b, d, x, y);
      const path = outline(item);
      for (const fill of (_c = (_b = item.fills) == null ? void 0 : _b.filter((one) => one.visible !== false)) != null ? _c : []) {
        context.fillStyle = styleOf(context, item, fill);
        if (item.type === "TEXT") write(context, item);
        else context.fill(path);
      }
      for (const stroke of item.type === "TEXT" ? [] : (_e = (_d = item.strokes) == null ? void 0 : _d.filter((one) => one.visible !== false)) != null ? _e : []) {
        context.strokeStyle = styleOf(context, item, stroke);
        context.stroke(path);
      }
      if (item.clipsContent) context.clip(path);
    }
    for (const child of item.type === "BOOLEAN_OPERATION" ? [] : (_f = item.children) != null ? _f : []) {
      if (!child.isMask) paint(context, child);
      else {
        const { x, y, width, height } = bounds(child);
        context.clip(new Path2D(`M${x} ${y}h${width}v${height}h${-width}z`));
      }
    }
    context.restore();
  }
  async function exportPng(item, scale) {
    const { x, y, width, height } = bounds(item);
    const canvas = new OffscreenCanvas(Math.max(Math.round(width * scale), 1), Math.max(Math.round(height * scale), 1));
    const context = canvas.getContext("2d");
    context.scale(canvas.width / Math.max(width, 1), canvas.height / Math.max(height, 1));
    context.translate(-x, -y);
    paint(context, item);
    return new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
  }

  // playground/nodes.ts
  var MIXED = /* @__PURE__ */ Symbol("figma.mixed");
  var FRAMES = ["FRAME", "COMPONENT", "COMPONENT_SET", "INSTANCE", "SLOT"];
  var FONT = { family: "Inter", style: "Regular" };
  var CONSTRAINTS = { LEFT: "MIN", TOP: "MIN", RIGHT: "MAX", BOTTOM: "MAX" };
  var FLOW_DEFAULTS = {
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
    counterAxisAlignContent: "AUTO"
  };
  var Nodes = class {
    constructor(doc, page, onChange) {
      this.doc = doc;
      this.page = page;
      this.onChange = onChange;
      this.loadedFonts = /* @__PURE__ */ new Set();
      this.known = /* @__PURE__ */ new Map();
    }
    /** The same object for the same layer, across undo and redo. */
    of(item) {
      var _a;
      const node = (_a = this.known.get(item.id)) != null ? _a : this.create(item);
      this.known.set(item.id, node);
      return node;
    }
    create({ id, type, children }) {
      const { doc } = this;
      const node = { id, type };
      const item = () => {
        var _a;
        return (_a = doc.find(id)) != null ? _a : refuse(`The node with id "${id}" does not exist`);
      };
      const inInstance = () => doc.ancestors(item()).some((ancestor) => ancestor.type === "INSTANCE");
      const sealed = () => type === "INSTANCE" || inInstance();
      const changed = () => {
        reflow(doc, item());
        this.onChange();
      };
      const property = (name, get, write2) => {
        const set = (value) => {
          if (!write2) refuse(`no setter for property ${name}`);
          write2 == null ? void 0 : write2(value);
          changed();
        };
        Object.defineProperty(node, name, { get: () => frozen(get()), set });
      };
      const stored = (name, fallback) => property(name, () => {
        var _a;
        return (_a = structuredClone(item()[name])) != null ? _a : fallback;
      });
      for (const [name, fallback] of Object.entries({
        name: "",
        visible: true,
        locked: false,
        isMask: false,
        opacity: 1
      })) {
        stored(name, fallback);
      }
      property("removed", () => !doc.find(id));
      property("parent", () => item() === doc.root ? this.page : this.of(doc.parent(item())));
      property("absoluteBoundingBox", () => doc.absolute(item()));
      const matrix = (at) => item().matrix.map(([a, b], row) => [a, b, row ? at.y : at.x]);
      const corner = () => isGroup(item()) ? bounds(item()) : { x: item().matrix[0][2], y: item().matrix[1][2] };
      property("relativeTransform", () => matrix(corner()));
      property("absoluteTransform", () => matrix(doc.absolute(item())));
      for (const [axis, name] of ["x", "y"].entries()) {
        property(
          name,
          () => corner()[name],
          (value) => {
            if (!Number.isFinite(value)) refuse(`Expected number for ${name}, received ${value}`);
            if (inInstance()) refuse("This property cannot be overridden in an instance: relative-transform");
            const by = inFlow(item(), doc.parent(item())) ? 0 : value - corner()[name];
            move(item(), axis ? 0 : by, axis ? by : 0);
          }
        );
      }
      for (const name of ["width", "height"])
        property(name, () => (isGroup(item()) ? bounds(item()) : item())[name]);
      const resizer = (constrain) => (width, height) => {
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
      node.rescale = (scale) => {
        if (!(scale >= 0.01) || inInstance()) refuse("This node cannot be scaled so");
        rescale(item(), scale);
        changed();
      };
      for (const name of ["layoutSizingHorizontal", "layoutSizingVertical"]) {
        property(
          name,
          () => {
            var _a;
            return (_a = item()[name]) != null ? _a : "FIXED";
          },
          (value) => {
            if (value === "HUG" && !flows(item()) && type !== "TEXT") refuse("HUG needs an auto layout frame or text");
            if (value === "FILL" && !flows(doc.parent(item()))) refuse("FILL needs an auto layout parent");
            item()[name] = value;
          }
        );
      }
      stored("layoutPositioning", "AUTO");
      stored("minWidth", null);
      stored("maxWidth", null);
      node.getPluginData = (key) => {
        var _a;
        return (_a = item().pluginData[key]) != null ? _a : "";
      };
      node.setPluginData = (key, value) => {
        if (typeof value !== "string" || value.length > 1e5) refuse("Plugin data must be a string of at most 100 kB");
        if (value) item().pluginData[key] = value;
        else delete item().pluginData[key];
        this.onChange();
      };
      node.exportAsync = async (settings) => {
        var _a, _b;
        return exportPng(item(), (_b = (_a = settings.constraint) == null ? void 0 : _a.value) != null ? _b : 1);
      };
      if (type !== "GROUP") {
        stored("fills", []);
        stored("strokes", []);
        const named = (rule) => {
          var _a;
          return (_a = CONSTRAINTS[String(rule != null ? rule : "LEFT")]) != null ? _a : String(rule).includes("_") ? "STRETCH" : rule;
        };
        property("constraints", () => {
          var _a, _b;
          return {
            horizontal: named((_a = item().constraints) == null ? void 0 : _a.horizontal),
            vertical: named((_b = item().constraints) == null ? void 0 : _b.vertical)
          };
        });
        if (type !== "TEXT")
          property("cornerRadius", () => {
            var _a;
            return "rectangleCornerRadii" in item() ? MIXED : (_a = item().cornerRadius) != null ? _a : 0;
          });
      }
      if (children || FRAMES.includes(type)) {
        property("children", () => {
          var _a;
          return ((_a = item().children) != null ? _a : []).map((child) => this.of(child));
        });
        node.findAllWithCriteria = ({ types, pluginData }) => walk(item()).slice(1).filter(
          (one) => {
            var _a, _b;
            return ((_a = types == null ? void 0 : types.includes(one.type)) != null ? _a : true) && ((_b = pluginData == null ? void 0 : pluginData.keys.some((key) => key in one.pluginData)) != null ? _b : true);
          }
        ).map((one) => this.of(one));
        node.insertChild = (index, child) => {
          var _a;
          if (sealed()) refuse("Cannot move node. Node is an instance or is inside of an instance");
          const siblings = (_a = item().children) != null ? _a : [];
          const from = siblings.findIndex((sibling) => sibling.id === child.id);
          if (from < 0) refuse("The stand-in editor cannot reparent");
          if (walk(siblings[from]).some((one) => one.type === "TEXT" && !one.hasMissingFont)) this.needFont();
          siblings.splice(from < index ? index - 1 : index, 0, ...siblings.splice(from, 1));
          changed();
        };
      }
      if (FRAMES.includes(type)) {
        stored("clipsContent", false);
        stored("guides", []);
        property(
          "layoutGrids",
          () => {
            var _a, _b;
            return (_b = (_a = item().layoutGrids) == null ? void 0 : _a.map((grid) => {
              var _a2;
              return __spreadProps(__spreadValues({}, grid), { count: (_a2 = grid.count) != null ? _a2 : Infinity });
            })) != null ? _b : [];
          }
        );
        for (const [name, fallback] of Object.entries(FLOW_DEFAULTS)) {
          const target = () => item();
          property(
            name,
            () => {
              var _a;
              return (_a = target()[name]) != null ? _a : fallback;
            },
            (value) => {
              if (name.startsWith("padding") && !(value >= 0)) refuse(`${name} must be at least 0`);
              if (name === "layoutMode" && sealed())
                refuse("This property cannot be overridden in an instance: layoutMode");
              if (name === "layoutMode" && value !== target()[name]) {
                const { layoutSizingHorizontal: across, layoutSizingVertical: down } = item();
                Object.assign(item(), { layoutSizingHorizontal: down, layoutSizingVertical: across });
              }
              target()[name] = value;
            }
          );
        }
      }
      if (type === "TEXT") {
        const style = () => {
          var _a;
          return (_a = item().style) != null ? _a : {};
        };
        stored("characters", "");
        stored("hasMissingFont", false);
        property("fontName", () => FONT);
        for (const [name, fallback] of [
          ["textAlignHorizontal", "LEFT"],
          ["textAutoResize", "NONE"]
        ]) {
          property(
            name,
            () => {
              var _a;
              return (_a = style()[name]) != null ? _a : fallback;
            },
            (value) => {
              if (item().hasMissingFont) refuse("Cannot write to a node with a missing font");
              this.needFont();
              item().style = __spreadProps(__spreadValues({}, style()), { [name]: value });
            }
          );
        }
        node.getStyledTextSegments = () => {
          const { fontSize = 16, fontWeight = 400, lineHeightPx } = style();
          const lineHeight = lineHeightPx ? { unit: "PIXELS", value: lineHeightPx } : { unit: "AUTO" };
          return item().characters ? [{ fontSize, fontWeight, lineHeight, fills: node.fills }] : [];
        };
      }
      return Object.preventExtensions(node);
    }
    needFont() {
      if (!this.loadedFonts.has(JSON.stringify(FONT))) refuse(`Cannot write to node with unloaded font "${FONT.family}"`);
    }
  };
  function refuse(message) {
    throw new Error(message);
  }
  var frozen = (value) => Array.isArray(value) ? Object.freeze(value) : value;

  // playground/host.ts
  var ABSENT_IN_SANDBOX = ["window", "self", "globalThis", "document", "parent", "WebSocket", "localStorage", "Blob"];
  var THEME = `<style>:root {
  --figma-color-bg: #fff; --figma-color-bg-secondary: #f5f5f5; --figma-color-bg-brand: #0d99ff;
  --figma-color-text: #000000e5; --figma-color-text-secondary: #00000080; --figma-color-text-onbrand: #fff;
  --figma-color-text-danger: #dc3412; --figma-color-text-warning: #b86200;
  --figma-color-border: #e6e6e6; --figma-color-border-selected: #0d99ff;
}</style>`;
  var Host = class {
    constructor(doc, files, holder, onChange) {
      this.listeners = [];
      this.stop = new AbortController();
      const page = {
        type: "PAGE",
        parent: null,
        get selection() {
          return doc.selection.flatMap((id) => {
            var _a;
            return (_a = doc.find(id)) != null ? _a : [];
          }).map((item) => nodes.of(item));
        },
        get guides() {
          return structuredClone(doc.pageGuides);
        }
      };
      const nodes = new Nodes(doc, page, onChange);
      const iframe = document.createElement("iframe");
      const ui = {
        onmessage: void 0,
        postMessage: (pluginMessage) => {
          var _a;
          return (_a = iframe.contentWindow) == null ? void 0 : _a.postMessage({ pluginMessage }, "*");
        }
      };
      const receive = ({ source, data }) => {
        var _a;
        if (source === iframe.contentWindow && (data == null ? void 0 : data.pluginMessage) !== void 0) (_a = ui.onmessage) == null ? void 0 : _a.call(ui, data.pluginMessage);
      };
      addEventListener("message", receive, { signal: this.stop.signal });
      this.figma = Object.freeze({
        mixed: MIXED,
        currentPage: page,
        ui,
        showUI: (html, { width, height, themeColors }) => {
          const allowed = JSON.parse(files["manifest.json"]).networkAccess.allowedDomains.join(" ");
          const policy = `default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src blob: data:; connect-src ${allowed}`;
          const head = `<meta http-equiv="Content-Security-Policy" content="${policy}">${themeColors ? THEME : ""}`;
          iframe.setAttribute("sandbox", "allow-scripts allow-downloads");
          Object.assign(iframe, { title: "Layoutsmith", width, height, srcdoc: html.replace("<head>", `<head>${head}`) });
          holder.replaceChildren(iframe);
        },
        on: (event, listener) => {
          if (event === "selectionchange") this.listeners.push(listener);
          else if (event !== "currentpagechange") refuse(`Cannot register ${event} with documentAccess: dynamic-page`);
        },
        getNodeById: () => refuse("Cannot call getNodeById with documentAccess: dynamic-page"),
        getNodeByIdAsync: async (id) => {
          const item = doc.find(id);
          return item ? nodes.of(item) : null;
        },
        loadFontAsync: async (font) => {
          await new Promise((resolve) => setTimeout(resolve));
          nodes.loadedFonts.add(JSON.stringify(font));
        },
        commitUndo: () => doc.commit()
      });
      new Function("figma", "__html__", ...ABSENT_IN_SANDBOX, `"use strict";${files["code.js"]}`)(
        this.figma,
        files["ui.html"]
      );
    }
    selectionChanged() {
      for (const listener of this.listeners) listener();
    }
    close() {
      this.stop.abort();
    }
  };

  // playground/stage.ts
  var [SELECTED, PINNED, GUIDE] = ["#0d99ff", "#9747ff", "#f24822"];
  var Stage = class {
    constructor(canvas, doc, select) {
      this.canvas = canvas;
      this.doc = doc;
      this.select = select;
      this.zoom = 1;
      this.origin = { x: 0, y: 0 };
      this.queued = false;
      canvas.onpointerdown = (event) => this.press(event);
      new ResizeObserver(() => this.redraw()).observe(canvas);
    }
    redraw() {
      if (this.queued) return;
      this.queued = true;
      requestAnimationFrame(() => {
        this.queued = false;
        this.draw();
      });
    }
    draw() {
      var _a;
      const { canvas } = this;
      const doc = this.doc();
      const frame = bounds(doc.root);
      const [width, height] = [canvas.clientWidth, canvas.clientHeight];
      Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
      this.zoom = Math.max(Math.min((width - 64) / frame.width, (height - 64) / frame.height, 2), 0.01);
      this.origin = { x: (width - frame.width * this.zoom) / 2, y: (height - frame.height * this.zoom) / 2 };
      const context = canvas.getContext("2d");
      context.scale(devicePixelRatio, devicePixelRatio);
      context.translate(this.origin.x, this.origin.y);
      context.scale(this.zoom, this.zoom);
      context.translate(-frame.x, -frame.y);
      paint(context, doc.root);
      context.lineWidth = 1.5 / this.zoom;
      for (const item of walk(doc.root)) {
        const pinned = Object.keys(item.pluginData).length > 0;
        if (!pinned && !doc.selection.includes(item.id)) continue;
        const box = doc.absolute(item);
        context.strokeStyle = pinned ? PINNED : SELECTED;
        context.strokeRect(box.x, box.y, box.width, box.height);
      }
      context.fillStyle = GUIDE;
      for (const { axis, offset } of (_a = doc.root.guides) != null ? _a : []) {
        if (axis === "X") context.fillRect(frame.x + offset, frame.y, 1 / this.zoom, frame.height);
        else context.fillRect(frame.x, frame.y + offset, frame.width, 1 / this.zoom);
      }
    }
    /** In whole pixels from the frame's corner. */
    point(event) {
      const along = (offset, origin) => Math.round((offset - origin) / this.zoom);
      return { X: along(event.offsetX, this.origin.x), Y: along(event.offsetY, this.origin.y) };
    }
    press(event) {
      var _a, _b, _c, _d;
      const doc = this.doc();
      const frame = bounds(doc.root);
      let last = this.point(event);
      const guide = (_a = doc.root.guides) == null ? void 0 : _a.find(
        ({ axis, offset }) => Math.abs(last[axis] - offset) * this.zoom < 5
      );
      const under = (item) => {
        const { x, y, width, height } = doc.absolute(item);
        const [across, down] = [frame.x + last.X - x, frame.y + last.Y - y];
        return item.visible !== false && !item.locked && across >= 0 && across <= width && down >= -2 && down <= height + 2;
      };
      const hit = (_c = (_b = doc.root.children) == null ? void 0 : _b.filter(under).pop()) != null ? _c : doc.root;
      if (!guide && (event.shiftKey || !doc.selection.includes(hit.id))) this.select(hit, event.shiftKey);
      const dragged = ((_d = doc.root.children) != null ? _d : []).filter((one) => doc.selection.includes(one.id) && !inFlow(one, doc.root));
      this.canvas.setPointerCapture(event.pointerId);
      this.canvas.onpointermove = (moved) => {
        const now = this.point(moved);
        if (guide) guide.offset = now[guide.axis];
        else for (const item of dragged) move(item, now.X - last.X, now.Y - last.Y);
        last = now;
        this.redraw();
      };
      this.canvas.onlostpointercapture = () => {
        var _a2;
        this.canvas.onpointermove = null;
        const inside = ({ axis, offset }) => offset > 0 && offset < (axis === "X" ? frame.width : frame.height);
        if (guide) doc.root.guides = (_a2 = doc.root.guides) == null ? void 0 : _a2.filter(inside);
        doc.commit();
        this.redraw();
      };
    }
  };

  // playground/main.ts
  var byId = (id) => document.getElementById(id);
  function button(label, pressed, onclick) {
    const element = Object.assign(document.createElement("button"), { textContent: label, onclick });
    element.setAttribute("aria-pressed", String(pressed));
    return element;
  }
  var Playground = class {
    constructor(plugin, samples) {
      this.plugin = plugin;
      this.select = (item, add) => {
        const { doc } = this;
        const others = add && item !== doc.root ? doc.selection.filter((id) => id !== item.id && id !== doc.root.id) : [];
        doc.selection = add && doc.selection.includes(item.id) ? others : [...others, item.id];
        this.refresh();
      };
      this.docs = samples.map((sample) => new Document(sample));
      this.doc = this.docs[0];
      this.stage = new Stage(byId("canvas"), () => this.doc, this.select);
      byId("undo").onclick = () => this.edit(() => this.doc.undo());
      byId("redo").onclick = () => this.edit(() => this.doc.redo());
      byId("guide-x").onclick = () => this.addGuide("X");
      byId("guide-y").onclick = () => this.addGuide("Y");
      window.onkeydown = (event) => {
        if ((event.metaKey || event.ctrlKey) && event.key.toLowerCase() === "z")
          byId(event.shiftKey ? "redo" : "undo").click();
        if (event.key === "Delete" || event.key === "Backspace") this.edit(() => this.deleteSelection());
      };
      this.show(this.doc);
    }
    /** Adds a frame. Scripts reach this as `playground.open`. */
    open(snapshot) {
      const doc = new Document(snapshot);
      this.docs.push(doc);
      this.show(doc);
    }
    /** Every layer's bounds on the page, for scripts. */
    boxes() {
      return Object.fromEntries(walk(this.doc.root).map((item) => [item.id, this.doc.absolute(item)]));
    }
    show(doc) {
      var _a;
      this.doc = doc;
      (_a = this.host) == null ? void 0 : _a.close();
      this.host = new Host(doc, this.plugin, byId("plugin"), () => this.stage.redraw());
      byId("frames").replaceChildren(
        ...this.docs.map((one) => {
          var _a2;
          return button((_a2 = one.root.name) != null ? _a2 : "", one === doc, () => this.show(one));
        })
      );
      this.refresh();
    }
    addGuide(axis) {
      var _a;
      const { root } = this.doc;
      const guides = (_a = root.guides) != null ? _a : [];
      const shares = axis === "X" ? [0.08, 0.92, 0.5] : [0.2, 0.8, 0.5];
      const share2 = shares[guides.filter((guide) => guide.axis === axis).length % shares.length];
      const offset = Math.round(share2 * bounds(root)[axis === "X" ? "width" : "height"]);
      this.edit(() => Object.assign(root, { guides: [...guides, { axis, offset }] }));
    }
    deleteSelection() {
      for (const item of this.doc.selection.flatMap((id) => {
        var _a;
        return (_a = this.doc.find(id)) != null ? _a : [];
      })) this.doc.remove(item);
      reflow(this.doc, this.doc.root);
    }
    edit(change) {
      change();
      this.doc.commit();
      this.refresh();
    }
    refresh() {
      var _a, _b;
      const { root, selection } = this.doc;
      const rows = [root, ...[...(_a = root.children) != null ? _a : []].reverse()].map(
        (item) => {
          var _a2;
          return button((_a2 = item.name) != null ? _a2 : "", selection.includes(item.id), (event) => this.select(item, event.shiftKey));
        }
      );
      byId("layers").replaceChildren(...rows);
      this.stage.redraw();
      (_b = this.host) == null ? void 0 : _b.selectionChanged();
    }
  };
  fetch("playground.json").then((response) => response.json()).then(({ plugin, samples }) => Object.assign(window, { playground: new Playground(plugin, samples) }));
})();
