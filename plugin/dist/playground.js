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
  var walk = (item2) => {
    var _a;
    return [item2, ...((_a = item2.children) != null ? _a : []).flatMap(walk)];
  };
  var isGroup = (item2) => {
    var _a;
    return item2.type === "GROUP" && Boolean((_a = item2.children) == null ? void 0 : _a.length);
  };
  var flows = (item2) => ["HORIZONTAL", "VERTICAL", "GRID"].includes(String(item2 == null ? void 0 : item2.layoutMode));
  function around(rects) {
    const [x, y] = [Math.min(...rects.map((r) => r.x)), Math.min(...rects.map((r) => r.y))];
    const [right, bottom] = [Math.max(...rects.map((r) => r.x + r.width)), Math.max(...rects.map((r) => r.y + r.height))];
    return { x, y, width: right - x, height: bottom - y };
  }
  function transformed([[a, b, x], [c, d, y]], rect) {
    const corners = [0, rect.width].flatMap((across) => [0, rect.height].map((down) => [rect.x + across, rect.y + down]));
    return around(corners.map(([u, v]) => ({ x: a * u + b * v + x, y: c * u + d * v + y, width: 0, height: 0 })));
  }
  function bounds(item2) {
    var _a, _b, _c;
    if (!isGroup(item2)) return transformed(item2.matrix, { x: 0, y: 0, width: item2.width, height: item2.height });
    const visible = (_b = (_a = item2.children) == null ? void 0 : _a.filter((child) => child.visible !== false)) != null ? _b : [];
    const children = visible.length ? visible : (_c = item2.children) != null ? _c : [];
    const mask = children.findIndex((child) => child.isMask);
    return around((mask < 0 ? children : children.slice(0, mask + 1)).map(bounds));
  }
  function move(item2, across, down) {
    var _a;
    if (isGroup(item2)) for (const child of (_a = item2.children) != null ? _a : []) move(child, across, down);
    else {
      item2.matrix[0][2] += across;
      item2.matrix[1][2] += down;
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
    const item2 = __spreadProps(__spreadValues({}, rest), {
      matrix: [
        [a, b, 0],
        [c, d, 0]
      ],
      width: turned ? size.x : box.width,
      height: turned ? size.y : box.height,
      pluginData: {}
    });
    if (typeof item2.layoutMode === "number") item2.layoutMode = ["NONE", "HORIZONTAL", "VERTICAL"][item2.layoutMode];
    const at = bounds(item2);
    move(item2, box.x - origin.x - at.x, box.y - origin.y - at.y);
    if (children) item2.children = children.map((child) => fromJson(child, node.type === "GROUP" ? origin : box));
    return item2;
  }
  var Document = class {
    constructor(snapshot) {
      this.selection = [];
      this.index = /* @__PURE__ */ new Map();
      this.made = 0;
      this.past = [];
      this.future = [];
      this.find = (id) => {
        var _a;
        return (_a = this.index.get(id)) == null ? void 0 : _a.item;
      };
      this.parent = (item2) => {
        var _a;
        return (_a = this.index.get(item2.id)) == null ? void 0 : _a.parent;
      };
      var _a, _b, _c, _d, _e, _f, _g, _h, _i;
      this.kit = (_a = snapshot.kit) != null ? _a : {};
      this.page = structuredClone([snapshot.frame, ...(_b = this.kit.components) != null ? _b : []]).map(
        (node) => fromJson(node, { x: 0, y: 0 })
      );
      this.reindex();
      for (const id of (_c = snapshot.pins) != null ? _c : []) Object.assign((_e = (_d = this.find(id)) == null ? void 0 : _d.pluginData) != null ? _e : {}, { pin: "1" });
      for (const ids of (_f = snapshot.units) != null ? _f : []) {
        for (const id of ids) Object.assign((_h = (_g = this.find(id)) == null ? void 0 : _g.pluginData) != null ? _h : {}, { unit: `1 ${ids[0]}` });
      }
      this.pageGuides = (_i = snapshot.pageGuides) != null ? _i : [];
      this.committed = JSON.stringify(this.page);
      this.selection = [this.root.id];
    }
    /** The frame that the document was opened with. */
    get root() {
      return this.page[0];
    }
    ancestors(item2) {
      const parent = this.parent(item2);
      return parent ? [parent, ...this.ancestors(parent)] : [];
    }
    absolute(item2) {
      const frames = this.ancestors(item2).filter((ancestor) => !isGroup(ancestor));
      return frames.reduce((rect, frame) => transformed(frame.matrix, rect), bounds(item2));
    }
    /** Gives a new layer and all in it their ids, and puts it on the page. */
    add(item2) {
      const prefix = (one, inner) => {
        var _a;
        one.id = `${inner ? "I" : ""}new:${++this.made}`;
        for (const child of (_a = one.children) != null ? _a : []) prefix(child, inner || one.type === "INSTANCE");
      };
      prefix(item2, false);
      this.append(item2);
      return item2;
    }
    /** As in Figma, it becomes a frame, and it and all in it get new ids. */
    detach(instance) {
      instance.type = "FRAME";
      for (const one of walk(instance)) one.id = `new:${++this.made}`;
      this.reindex();
      return instance;
    }
    /** Makes it a child of `parent`, or of the page: below `above`, or else the topmost. Its own coordinates stay. */
    append(item2, parent, above) {
      var _a, _b, _c;
      if (above === item2) return;
      const old = this.parent(item2);
      const from = (_a = old == null ? void 0 : old.children) != null ? _a : this.page;
      if (from.includes(item2)) from.splice(from.indexOf(item2), 1);
      const siblings = (_b = parent == null ? void 0 : parent.children) != null ? _b : this.page;
      siblings.splice(above ? siblings.indexOf(above) : siblings.length, 0, item2);
      this.index.set(item2.id, { item: item2, parent });
      for (const one of walk(item2))
        for (const child of (_c = one.children) != null ? _c : []) this.index.set(child.id, { item: child, parent: one });
      if ((old == null ? void 0 : old.type) === "GROUP" && !from.length) this.remove(old);
    }
    remove(item2) {
      var _a, _b;
      if (item2 === this.root) return;
      const parent = this.parent(item2);
      if (parent) parent.children = (_a = parent.children) == null ? void 0 : _a.filter((child) => child !== item2);
      else this.page = this.page.filter((other) => other !== item2);
      if ((parent == null ? void 0 : parent.type) === "GROUP" && !((_b = parent.children) == null ? void 0 : _b.length)) this.remove(parent);
      this.reindex();
    }
    /** Ends an undo step, if anything changed since the last. */
    commit() {
      const state = JSON.stringify(this.page);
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
      this.page = JSON.parse(state);
      this.reindex();
    }
    reindex() {
      var _a;
      this.index = new Map(this.page.map((item2) => [item2.id, { item: item2 }]));
      for (const parent of this.page.flatMap(walk)) {
        for (const item2 of (_a = parent.children) != null ? _a : []) this.index.set(item2.id, { item: item2, parent });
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
  var inFlow = (item2, parent) => flows(parent) && item2.layoutPositioning !== "ABSOLUTE";
  function shift(item2, axis, by) {
    move(item2, axis ? 0 : by, axis ? by : 0);
  }
  function resize(item2, axis, length, constrain = true) {
    var _a, _b;
    const old = isGroup(item2) ? bounds(item2)[SIZE[axis]] : item2[SIZE[axis]];
    if (Math.abs(length - old) < 1e-6) return;
    if (isGroup(item2)) {
      const start = bounds(item2)[START[axis]];
      for (const child of (_a = item2.children) != null ? _a : []) {
        shift(child, axis, (bounds(child)[START[axis]] - start) * (length / old - 1));
        resize(child, axis, bounds(child)[SIZE[axis]] * length / old);
      }
      return;
    }
    item2[SIZE[axis]] = length;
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
    if (constrain) (_b = item2.children) == null ? void 0 : _b.filter((child) => !inFlow(child, item2)).forEach(follow);
    layOut(item2);
  }
  function rescale(item2, scale) {
    var _a, _b;
    const before = bounds(item2);
    for (const part of walk(item2)) {
      part.width *= scale;
      part.height *= scale;
      if (part !== item2) for (const row of part.matrix) row[2] *= scale;
      for (const key of SCALED) if (part[key]) part[key] *= scale;
      if ((_a = part.style) == null ? void 0 : _a.fontSize) part.style.fontSize *= scale;
      if ((_b = part.style) == null ? void 0 : _b.lineHeightPx) part.style.lineHeightPx *= scale;
    }
    if (isGroup(item2)) move(item2, before.x - bounds(item2).x, before.y - bounds(item2).y);
  }
  function reflow(doc, item2) {
    for (const one of [item2, ...doc.ancestors(item2)]) layOut(one);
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

  // playground/refuse.ts
  function refuse(message) {
    throw new Error(message);
  }

  // playground/create.ts
  var solid = (value) => [{ type: "SOLID", color: { r: value, g: value, b: value } }];
  function item(type, width, height, more) {
    const matrix = [
      [1, 0, 0],
      [0, 1, 0]
    ];
    return __spreadValues({ id: "", type, name: type, matrix, width, height, pluginData: {} }, more);
  }
  var newFrame = () => item("FRAME", 100, 100, { children: [], fills: solid(1), clipsContent: true });
  var newText = () => item("TEXT", 0, 15, { fills: solid(0), style: { fontSize: 12, textAutoResize: "WIDTH_AND_HEIGHT" } });
  function fromSvg(source) {
    var _a, _b, _c;
    const svg = new DOMParser().parseFromString(source, "image/svg+xml").documentElement;
    const path = (_a = svg.querySelector("path")) != null ? _a : refuse("Failed to convert SVG file");
    const side = Number(svg.getAttribute("width"));
    const drawing = { path: (_b = path.getAttribute("d")) != null ? _b : "", stroke: (_c = path.getAttribute("stroke")) != null ? _c : "" };
    return __spreadProps(__spreadValues({}, newFrame()), { width: side, height: side, children: [item("VECTOR", side, side, { drawing })] });
  }

  // playground/paint.ts
  var PICTURE = "#a9b4c6";
  var css = ({ r, g, b, a = 1 }, opacity = 1) => `rgb(${r * 255} ${g * 255} ${b * 255} / ${a * opacity})`;
  function styleOf(context, item2, paint2) {
    if (paint2.color) return css(paint2.color, paint2.opacity);
    if (!paint2.gradientStops) return PICTURE;
    const gradient = context.createLinearGradient(0, 0, 0, item2.height);
    for (const [index, stop] of paint2.gradientStops.entries()) {
      gradient.addColorStop(index / Math.max(paint2.gradientStops.length - 1, 1), css(stop.color, paint2.opacity));
    }
    return gradient;
  }
  function outline(item2) {
    var _a;
    const path = new Path2D();
    const { width, height } = item2;
    if (item2.type === "ELLIPSE") path.ellipse(width / 2, height / 2, width / 2, height / 2, 0, 0, 2 * Math.PI);
    else path.roundRect(0, 0, width, height, (_a = item2.cornerRadius) != null ? _a : 0);
    return path;
  }
  function write(context, item2) {
    var _a, _b;
    const { fontSize = 16, fontWeight = 400, lineHeightPx, textAlignHorizontal, textAutoResize } = (_a = item2.style) != null ? _a : {};
    context.font = `${fontWeight} ${fontSize}px Inter, system-ui, sans-serif`;
    const step = lineHeightPx || fontSize * 1.2;
    const paragraphs = ((_b = item2.characters) != null ? _b : "").split("\n");
    const wraps = textAutoResize !== "WIDTH_AND_HEIGHT" && Math.round(item2.height / step) > paragraphs.length;
    const lines = paragraphs.flatMap((paragraph) => {
      const broken = [];
      for (const word of paragraph.split(" ")) {
        const longer = `${broken[broken.length - 1]} ${word}`;
        if (broken.length && !(wraps && context.measureText(longer).width > item2.width))
          broken[broken.length - 1] = longer;
        else broken.push(word);
      }
      return broken;
    });
    const side = Math.max(["LEFT", "CENTER", "RIGHT"].indexOf(String(textAlignHorizontal)), 0);
    context.textAlign = ["left", "center", "right"][side];
    for (const [row, line] of lines.entries()) {
      context.fillText(line, item2.width * side / 2, (row + 0.5) * step + 0.36 * fontSize, item2.width);
    }
  }
  function trace(context, { path, stroke }, scale) {
    context.scale(scale, scale);
    Object.assign(context, { strokeStyle: stroke, lineWidth: 1.8, lineCap: "round", lineJoin: "round" });
    context.stroke(new Path2D(path));
  }
  function paint(context, item2) {
    var _a, _b, _c, _d, _e, _f;
    if (item2.visible === false) return;
    context.save();
    context.globalAlpha *= (_a = item2.opacity) != null ? _a : 1;
    if (!isGroup(item2)) {
      const [[a, b, x], [c, d, y]] = item2.matrix;
      context.transform(a, c, b, d, x, y);
      const path = outline(item2);
      for (const fill of (_c = (_b = item2.fills) == null ? void 0 : _b.filter((one) => one.visible !== false)) != null ? _c : []) {
        context.fillStyle = styleOf(context, item2, fill);
        if (item2.type === "TEXT") write(context, item2);
        else context.fill(path);
      }
      for (const stroke of item2.type === "TEXT" || item2.drawing ? [] : (_e = (_d = item2.strokes) == null ? void 0 : _d.filter((one) => one.visible !== false)) != null ? _e : []) {
        context.strokeStyle = styleOf(context, item2, stroke);
        context.stroke(path);
      }
      if (item2.drawing) trace(context, item2.drawing, item2.width / 24);
      if (item2.clipsContent) context.clip(path);
    }
    for (const child of item2.type === "BOOLEAN_OPERATION" ? [] : (_f = item2.children) != null ? _f : []) {
      if (!child.isMask) paint(context, child);
      else {
        const { x, y, width, height } = bounds(child);
        context.clip(new Path2D(`M${x} ${y}h${width}v${height}h${-width}z`));
      }
    }
    context.restore();
  }
  async function exportPng(item2, scale) {
    const { x, y, width, height } = bounds(item2);
    const canvas = new OffscreenCanvas(Math.max(Math.round(width * scale), 1), Math.max(Math.round(height * scale), 1));
    const context = canvas.getContext("2d");
    context.scale(canvas.width / Math.max(width, 1), canvas.height / Math.max(height, 1));
    context.translate(-x, -y);
    paint(context, item2);
    return new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
  }

  // playground/parents.ts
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
    counterAxisAlignContent: "AUTO",
    strokesIncludedInLayout: false
  };
  function defineChildren({ node, item: item2, property, sealed, changed, nodes }) {
    const { doc, fonts } = nodes;
    const below = (test) => walk(item2()).slice(1).filter(test).map((one) => nodes.of(one));
    const insert = (index, child) => {
      var _a, _b;
      if (sealed()) refuse("Cannot move node. New parent is an instance or is inside of an instance");
      const moved = (_a = doc.find(child.id)) != null ? _a : refuse("The node was removed");
      if (doc.ancestors(moved).some(({ type }) => type === "INSTANCE")) refuse("Cannot move node out of an instance");
      for (const one of walk(moved)) if (one.type === "TEXT" && !one.hasMissingFont) fonts.need(one.fontName);
      const [old, parent] = [doc.parent(moved), item2()];
      (_b = parent.children) != null ? _b : parent.children = [];
      if (index < 0 || index > parent.children.length) refuse("The index is out of range");
      doc.append(moved, parent, parent.children[index]);
      if (old && old !== parent && doc.find(old.id)) reflow(doc, old);
      changed();
    };
    property("children", () => {
      var _a;
      return ((_a = item2().children) != null ? _a : []).map((child) => nodes.of(child));
    });
    node.findAll = () => below(() => true);
    node.findAllWithCriteria = ({ types, pluginData }) => below(
      (one) => {
        var _a, _b;
        return ((_a = types == null ? void 0 : types.includes(one.type)) != null ? _a : true) && ((_b = pluginData == null ? void 0 : pluginData.keys.some((key) => key in one.pluginData)) != null ? _b : true);
      }
    );
    node.appendChild = (child) => {
      var _a, _b;
      return insert((_b = (_a = item2().children) == null ? void 0 : _a.length) != null ? _b : 0, child);
    };
    node.insertChild = insert;
  }
  function defineFlow({ item: item2, property, sealed }) {
    const fields = () => item2();
    property("layoutGrids", () => {
      var _a, _b;
      return (_b = (_a = item2().layoutGrids) == null ? void 0 : _a.map((grid) => {
        var _a2;
        return __spreadProps(__spreadValues({}, grid), { count: (_a2 = grid.count) != null ? _a2 : Infinity });
      })) != null ? _b : [];
    });
    for (const [name, fallback] of Object.entries(FLOW_DEFAULTS)) {
      property(
        name,
        () => {
          var _a;
          return (_a = fields()[name]) != null ? _a : fallback;
        },
        (value) => {
          if (name.startsWith("padding") && !(value >= 0)) refuse(`${name} must be at least 0`);
          if (name === "layoutMode" && sealed()) refuse("This property cannot be overridden in an instance: layoutMode");
          if (name === "layoutMode" && value !== fields()[name]) {
            const { layoutSizingHorizontal: across, layoutSizingVertical: down } = item2();
            Object.assign(item2(), { layoutSizingHorizontal: down, layoutSizingVertical: across });
          }
          fields()[name] = value;
        }
      );
    }
  }

  // playground/styles.ts
  function sharedApi({ kit: { textStyles = [], colours = [] } }) {
    const texts = textStyles.map(
      ({ id, name, fontFamily, fontStyle, fontSize, lineHeightPx, letterSpacing, upperCase }) => __spreadProps(__spreadValues({}, { type: "TEXT", id, name, fontSize, fontName: { family: fontFamily, style: fontStyle } }), {
        lineHeight: lineHeightPx ? { unit: "PIXELS", value: lineHeightPx } : { unit: "AUTO" },
        letterSpacing: { unit: "PIXELS", value: letterSpacing != null ? letterSpacing : 0 },
        textCase: upperCase ? "UPPER" : "ORIGINAL"
      })
    );
    const paints = colours.flatMap(
      ({ id, name, color, scopes }) => scopes ? [] : { type: "PAINT", id, name, paints: [{ type: "SOLID", color }] }
    );
    const variables = colours.flatMap(
      ({ id, name, color, scopes }) => scopes ? { id, name, scopes, resolveForConsumer: () => ({ value: color, resolvedType: "COLOR" }) } : []
    );
    return {
      getLocalTextStylesAsync: async () => texts,
      getLocalPaintStylesAsync: async () => paints,
      getStyleByIdAsync: async (wanted) => {
        var _a;
        return (_a = [...texts, ...paints].find(({ id }) => id === wanted)) != null ? _a : null;
      },
      variables: {
        getLocalVariablesAsync: async () => variables,
        setBoundVariableForPaint: (paint2, field, variable) => variables.includes(variable) ? __spreadProps(__spreadValues({}, paint2), { boundVariables: { [field]: { type: "VARIABLE_ALIAS", id: variable.id } } }) : refuse("Expected a Variable")
      }
    };
  }
  function defineStyles({ node, item: item2, property, changed, nodes: { doc } }) {
    for (const [setter, name, paints] of [
      ["setFillStyleIdAsync", "fillStyleId", "fills"],
      ["setStrokeStyleIdAsync", "strokeStyleId", "strokes"]
    ]) {
      property(name, () => {
        var _a;
        return (_a = item2()[name]) != null ? _a : "";
      });
      node[setter] = async (wanted) => {
        var _a, _b;
        const { color } = (_b = (_a = doc.kit.colours) == null ? void 0 : _a.find(({ id, scopes }) => id === wanted && !scopes)) != null ? _b : refuse("No such style");
        Object.assign(item2(), { [name]: wanted, [paints]: [{ type: "SOLID", color }] });
        changed();
      };
    }
  }

  // playground/text.ts
  var FONT = { family: "Inter", style: "Regular" };
  var WEIGHTS = { Regular: 400, Medium: 500, "Semi Bold": 600, Bold: 700 };
  var FAMILIES = { Inter: 1, Roboto: 0.96, "Roboto Mono": 1.2, Michroma: 1.7 };
  var advance = (letter) => letter >= "⺀" ? 0.92 : /[ .,:;!'’|ijlIft1r()/-]/.test(letter) ? 0.22 : /[mwMW@%]/.test(letter) ? 0.76 : 0.5;
  function rewrap(item2) {
    var _a, _b, _c, _d, _e, _f;
    const { fontSize = 16, lineHeightPx, textAutoResize } = (_a = item2.style) != null ? _a : {};
    if (item2.type !== "TEXT" || textAutoResize !== "HEIGHT" || item2.hasMissingFont) return;
    const room = item2.width / fontSize / ((_d = FAMILIES[(_c = (_b = item2.fontName) == null ? void 0 : _b.family) != null ? _c : "Inter"]) != null ? _d : 1);
    let lines = 0;
    for (const paragraph of ((_e = item2.characters) != null ? _e : "").trimEnd().split("\n")) {
      let used = Infinity;
      for (const word of (_f = paragraph.match(/ *(?:[\u2e80-\uffff]|[^ \u2e80-\uffff]+)/g)) != null ? _f : [""]) {
        const width = [...word].reduce((sum, letter) => sum + advance(letter), 0);
        if (used + width > room) [lines, used] = [lines + 1, 0];
        used += width;
      }
    }
    const step = lineHeightPx || Math.round(1.21 * fontSize);
    if (item2.fontName || lines * step > item2.height + step / 2) item2.height = lines * step;
  }
  var Fonts = class {
    constructor() {
      this.loaded = /* @__PURE__ */ new Set();
    }
    load({ family, style }) {
      if (!(style in WEIGHTS && family in FAMILIES)) refuse(`The font "${family} ${style}" could not be loaded`);
      this.loaded.add(`${family} ${style}`);
    }
    need({ family, style } = FONT) {
      if (!this.loaded.has(`${family} ${style}`)) refuse(`Cannot write to node with unloaded font "${family} ${style}"`);
    }
  };
  function defineText({ node, item: item2, property, changed, nodes: { fonts, doc } }) {
    const style = () => {
      var _a;
      return (_a = item2().style) != null ? _a : {};
    };
    const restyle = (change) => {
      if (item2().hasMissingFont) refuse("Cannot write to a node with a missing font");
      fonts.need(item2().fontName);
      item2().style = __spreadValues(__spreadValues({}, style()), change);
      rewrap(item2());
    };
    const lineHeight = () => style().lineHeightPx ? { unit: "PIXELS", value: style().lineHeightPx } : { unit: "AUTO" };
    property("hasMissingFont", () => {
      var _a;
      return (_a = item2().hasMissingFont) != null ? _a : false;
    });
    property(
      "characters",
      () => {
        var _a;
        return (_a = item2().characters) != null ? _a : "";
      },
      (characters) => {
        restyle({});
        item2().characters = characters;
        rewrap(item2());
      }
    );
    property(
      "fontName",
      () => {
        var _a;
        return (_a = item2().fontName) != null ? _a : FONT;
      },
      (fontName) => {
        fonts.need(fontName);
        item2().fontName = fontName;
        restyle({ fontWeight: WEIGHTS[fontName.style] });
      }
    );
    property("lineHeight", lineHeight, ({ value }) => restyle({ lineHeightPx: value }));
    for (const [name, fallback] of [
      ["fontSize", 16],
      ["textAlignHorizontal", "LEFT"],
      ["textAutoResize", "NONE"]
    ]) {
      property(
        name,
        () => {
          var _a;
          return (_a = style()[name]) != null ? _a : fallback;
        },
        (value) => restyle({ [name]: value })
      );
    }
    property("textStyleId", () => {
      var _a;
      return (_a = item2().textStyleId) != null ? _a : "";
    });
    node.setTextStyleIdAsync = async (textStyleId) => {
      var _a, _b;
      const shared = (_b = (_a = doc.kit.textStyles) == null ? void 0 : _a.find(({ id }) => id === textStyleId)) != null ? _b : refuse("No such text style");
      const { fontFamily: family, fontStyle, fontSize, lineHeightPx } = shared;
      Object.assign(item2(), { textStyleId, fontName: { family, style: fontStyle } });
      restyle({ fontSize, lineHeightPx, fontWeight: WEIGHTS[fontStyle] });
      changed();
    };
    node.getStyledTextSegments = () => {
      const { fontSize = 16, fontWeight = 400 } = style();
      return item2().characters ? [{ fontSize, fontWeight, lineHeight: lineHeight(), fills: node.fills }] : [];
    };
  }

  // playground/nodes.ts
  var MIXED = /* @__PURE__ */ Symbol("figma.mixed");
  var FRAMES = ["FRAME", "COMPONENT", "COMPONENT_SET", "INSTANCE", "SLOT"];
  var CONSTRAINTS = { LEFT: "MIN", TOP: "MIN", RIGHT: "MAX", BOTTOM: "MAX" };
  var Nodes = class {
    constructor(doc, page, onChange) {
      this.doc = doc;
      this.page = page;
      this.onChange = onChange;
      this.fonts = new Fonts();
      /** Called before each write to a property. A script can make it throw. */
      this.beforeWrite = (_name) => {
      };
      this.known = /* @__PURE__ */ new Map();
    }
    /** The same object for the same layer, across undo and redo. */
    of(item2) {
      var _a;
      const node = (_a = this.known.get(item2.id)) != null ? _a : this.create(item2);
      this.known.set(item2.id, node);
      return node;
    }
    create({ id, type, children }) {
      const { doc } = this;
      const node = { id, type };
      const item2 = () => {
        var _a;
        return (_a = doc.find(id)) != null ? _a : refuse(`The node with id "${id}" does not exist`);
      };
      const inInstance = () => doc.ancestors(item2()).some((ancestor) => ancestor.type === "INSTANCE");
      const sealed = () => type === "INSTANCE" || inInstance();
      const changed = () => {
        reflow(doc, item2());
        this.onChange();
      };
      const property = (name, get, write2) => {
        const set = (value) => {
          var _a;
          if (!write2) refuse(`no setter for property ${name}`);
          this.beforeWrite(name);
          write2 == null ? void 0 : write2(value);
          (_a = item2().boundVariables) == null ? true : delete _a[name];
          changed();
        };
        Object.defineProperty(node, name, { get: () => frozen(get()), set });
      };
      const stored = (name, fallback) => property(name, () => {
        var _a;
        return (_a = structuredClone(item2()[name])) != null ? _a : fallback;
      });
      const writable = (name, fallback) => property(
        name,
        () => {
          var _a;
          return (_a = structuredClone(item2()[name])) != null ? _a : fallback;
        },
        (value) => Object.assign(item2(), { [name]: structuredClone(value) })
      );
      for (const [name, fallback] of Object.entries({
        visible: true,
        locked: false,
        isMask: false,
        opacity: 1
      })) {
        stored(name, fallback);
      }
      writable("name", "");
      stored("boundVariables", {});
      stored("effects", []);
      stored("reactions", []);
      property("removed", () => !doc.find(id));
      property("parent", () => doc.parent(item2()) ? this.of(doc.parent(item2())) : this.page);
      property("absoluteBoundingBox", () => doc.absolute(item2()));
      const matrix = (at) => item2().matrix.map(([a, b], row) => [a, b, row ? at.y : at.x]);
      const corner = () => isGroup(item2()) ? bounds(item2()) : { x: item2().matrix[0][2], y: item2().matrix[1][2] };
      property("relativeTransform", () => matrix(corner()));
      property("absoluteTransform", () => matrix(doc.absolute(item2())));
      for (const [axis, name] of ["x", "y"].entries()) {
        property(
          name,
          () => corner()[name],
          (value) => {
            if (!Number.isFinite(value)) refuse(`Expected number for ${name}, received ${value}`);
            if (inInstance()) refuse("This property cannot be overridden in an instance: relative-transform");
            const by = inFlow(item2(), doc.parent(item2())) ? 0 : value - corner()[name];
            move(item2(), axis ? 0 : by, axis ? by : 0);
          }
        );
      }
      for (const name of ["width", "height"])
        property(name, () => (isGroup(item2()) ? bounds(item2()) : item2())[name]);
      const resizer = (constrain) => (width, height) => {
        var _a;
        if (!(width >= 0.01 && (type === "LINE" ? height === 0 : height >= 0.01))) refuse("Invalid size");
        if (inInstance()) return;
        const target = item2();
        if (flows(target) || target.layoutSizingHorizontal) {
          target.layoutSizingHorizontal = "FIXED";
          target.layoutSizingVertical = "FIXED";
        }
        resize(target, 0, width, constrain);
        resize(target, 1, height, constrain);
        for (const name of ["size", "width", "height"]) (_a = target.boundVariables) == null ? true : delete _a[name];
        if (target.style && type === "TEXT") target.style.textAutoResize = "NONE";
        for (const one of walk(target)) rewrap(one);
        changed();
      };
      node.resize = resizer(true);
      node.resizeWithoutConstraints = resizer(false);
      node.rescale = (scale) => {
        if (!(scale >= 0.01) || inInstance()) refuse("This node cannot be scaled so");
        rescale(item2(), scale);
        changed();
      };
      for (const name of ["layoutSizingHorizontal", "layoutSizingVertical"]) {
        property(
          name,
          () => {
            var _a;
            return (_a = item2()[name]) != null ? _a : "FIXED";
          },
          (value) => {
            if (value === "HUG" && !flows(item2()) && type !== "TEXT") refuse("HUG needs an auto layout frame or text");
            if (value === "FILL" && !flows(doc.parent(item2()))) refuse("FILL needs an auto layout parent");
            item2()[name] = value;
          }
        );
      }
      property(
        "layoutPositioning",
        () => {
          var _a;
          return (_a = item2().layoutPositioning) != null ? _a : "AUTO";
        },
        (value) => {
          if (!flows(doc.parent(item2()))) refuse("layoutPositioning needs an auto layout parent");
          item2().layoutPositioning = value;
          reflow(doc, doc.parent(item2()));
        }
      );
      node.remove = () => {
        if (inInstance()) refuse("Removing this node is not allowed");
        const parent = doc.parent(item2());
        doc.remove(item2());
        if (parent && doc.find(parent.id)) reflow(doc, parent);
        this.onChange();
      };
      node.clone = () => this.of(doc.add(structuredClone(item2())));
      writable("minWidth", null);
      writable("maxWidth", null);
      if (type === "INSTANCE") {
        node.detachInstance = () => this.of(doc.detach(item2()));
        node.getMainComponentAsync = async () => {
          var _a;
          const main = doc.find((_a = item2().componentId) != null ? _a : "");
          return main ? this.of(main) : null;
        };
      }
      node.getRelaunchData = () => __spreadValues({}, item2().relaunch);
      node.setRelaunchData = (data) => {
        if (Object.keys(data).length) item2().relaunch = __spreadValues({}, data);
        else delete item2().relaunch;
        this.onChange();
      };
      node.getPluginData = (key) => {
        var _a;
        return (_a = item2().pluginData[key]) != null ? _a : "";
      };
      node.setPluginData = (key, value) => {
        if (typeof value !== "string" || value.length > 1e5) refuse("Plugin data must be a string of at most 100 kB");
        if (value) item2().pluginData[key] = value;
        else delete item2().pluginData[key];
        this.onChange();
      };
      node.exportAsync = async (settings) => {
        var _a, _b;
        return exportPng(item2(), (_b = (_a = settings.constraint) == null ? void 0 : _a.value) != null ? _b : 1);
      };
      if (type !== "GROUP") {
        writable("fills", []);
        writable("strokes", []);
        const named = (rule) => {
          var _a;
          return (_a = CONSTRAINTS[String(rule != null ? rule : "LEFT")]) != null ? _a : String(rule).includes("_") ? "STRETCH" : rule;
        };
        property("constraints", () => {
          var _a, _b;
          return {
            horizontal: named((_a = item2().constraints) == null ? void 0 : _a.horizontal),
            vertical: named((_b = item2().constraints) == null ? void 0 : _b.vertical)
          };
        });
        if (type !== "TEXT")
          property(
            "cornerRadius",
            () => {
              var _a;
              return "rectangleCornerRadii" in item2() ? MIXED : (_a = item2().cornerRadius) != null ? _a : 0;
            },
            (cornerRadius) => Object.assign(item2(), { cornerRadius })
          );
      }
      if (type === "COMPONENT") {
        node.createInstance = () => this.of(doc.add(__spreadProps(__spreadValues({}, structuredClone(item2())), { type: "INSTANCE", componentId: id })));
      }
      const parts = { node, item: item2, property, sealed, changed, nodes: this };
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
  };
  var frozen = (value) => Array.isArray(value) ? Object.freeze(value) : value;

  // playground/theme.ts
  var COLOURS = {
    bg: ["#ffffff", "#2c2c2c"],
    "bg-secondary": ["#f5f5f5", "#383838"],
    "bg-brand": ["#0d99ff", "#0c8ce9"],
    text: ["#000000e5", "#ffffff"],
    "text-secondary": ["#00000080", "#ffffffb2"],
    "text-brand": ["#007be5", "#7cc4f8"],
    "text-onbrand": ["#ffffff", "#ffffff"],
    "text-danger": ["#dc3412", "#fca397"],
    "text-warning": ["#b86200", "#f7d15f"],
    border: ["#e6e6e6", "#444444"],
    "border-selected": ["#0d99ff", "#0c8ce9"]
  };
  var isDark = () => document.documentElement.classList.contains("dark");
  function themeStyle() {
    const lines = Object.entries(COLOURS).map(([name, pair]) => `--figma-color-${name}: ${pair[Number(isDark())]};`);
    return `<style>:root { ${lines.join(" ")} }</style>`;
  }

  // playground/host.ts
  var ABSENT_IN_SANDBOX = ["window", "self", "globalThis", "document", "parent", "WebSocket", "localStorage", "Blob"];
  var Host = class {
    /** `command` is that of the relaunch button which started it. */
    constructor(doc, files, holder, onChange, command = "") {
      this.listeners = [];
      this.stop = new AbortController();
      const manifest = JSON.parse(files["manifest.json"]);
      if (command && !manifest.relaunchButtons.some((button2) => button2.command === command))
        refuse("No such command");
      const selected = () => this.selectionChanged();
      const page = {
        id: "0:1",
        name: "Page",
        loadAsync: async () => {
        },
        findAllWithCriteria: ({ types }) => doc.page.flatMap(walk).flatMap((item2) => types.includes(item2.type) ? nodes.of(item2) : []),
        type: "PAGE",
        parent: null,
        get selection() {
          return doc.selection.flatMap((id) => {
            var _a;
            return (_a = doc.find(id)) != null ? _a : [];
          }).map((item2) => nodes.of(item2));
        },
        set selection(chosen) {
          doc.selection = chosen.map(({ id }) => id);
          onChange();
          selected();
        },
        get children() {
          return doc.page.map((item2) => nodes.of(item2));
        },
        appendChild: ({ id }) => doc.append(doc.find(id)),
        get guides() {
          return structuredClone(doc.pageGuides);
        }
      };
      const nodes = new Nodes(doc, page, onChange);
      this.nodes = nodes;
      const iframe = document.createElement("iframe");
      const ui = {
        onmessage: void 0,
        postMessage: (pluginMessage) => {
          var _a;
          return (_a = iframe.contentWindow) == null ? void 0 : _a.postMessage({ pluginMessage }, "*");
        },
        resize: (width, height) => Object.assign(iframe, { width, height })
      };
      const receive = ({ source, data }) => {
        var _a;
        if (source === iframe.contentWindow && (data == null ? void 0 : data.pluginMessage) !== void 0) (_a = ui.onmessage) == null ? void 0 : _a.call(ui, data.pluginMessage);
      };
      addEventListener("message", receive, { signal: this.stop.signal });
      this.figma = Object.freeze(__spreadProps(__spreadValues({
        mixed: MIXED,
        command,
        root: { children: [page] },
        currentPage: page
      }, sharedApi(doc)), {
        ui,
        showUI: (html, { width, height, themeColors }) => {
          const allowed = manifest.networkAccess.allowedDomains.join(" ");
          const policy = `default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src blob: data:; connect-src ${allowed}`;
          const head = `<meta http-equiv="Content-Security-Policy" content="${policy}">${themeColors ? themeStyle() : ""}`;
          const themed = html.replace("<html", `<html class="figma-${isDark() ? "dark" : "light"}"`);
          iframe.setAttribute("sandbox", "allow-scripts allow-downloads");
          Object.assign(iframe, {
            title: "Layoutsmith",
            width,
            height,
            srcdoc: themed.replace("<head>", `<head>${head}`)
          });
          holder.replaceChildren(iframe);
        },
        on: (event, listener) => {
          if (event === "selectionchange") this.listeners.push(listener);
          else if (event !== "currentpagechange") refuse(`Cannot register ${event} with documentAccess: dynamic-page`);
        },
        getNodeById: () => refuse("Cannot call getNodeById with documentAccess: dynamic-page"),
        getNodeByIdAsync: async (id) => {
          const item2 = doc.find(id);
          return item2 ? nodes.of(item2) : null;
        },
        loadFontAsync: async (font) => {
          await new Promise((resolve) => setTimeout(resolve));
          nodes.fonts.load(font);
        },
        // The stand-in has no store of images: a fill's hash is its file, in base64.
        getImageByHash: (hash) => ({
          getBytesAsync: async () => Uint8Array.from(atob(hash), (c) => c.charCodeAt(0))
        }),
        base64Encode: (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")),
        createFrame: () => nodes.of(doc.add(newFrame())),
        createText: () => nodes.of(doc.add(newText())),
        createNodeFromSvg: (svg) => nodes.of(doc.add(fromSvg(svg))),
        // The stage always shows the whole page.
        viewport: { scrollAndZoomIntoView: onChange },
        commitUndo: () => doc.commit()
      }));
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
  var RULER = 18;
  var Stage = class {
    constructor(canvas, doc, select, onDraw, onEdit) {
      this.canvas = canvas;
      this.doc = doc;
      this.select = select;
      this.onDraw = onDraw;
      this.onEdit = onEdit;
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
        this.onDraw();
      });
    }
    draw() {
      var _a;
      const { canvas } = this;
      const doc = this.doc();
      const frame = bounds(doc.root);
      const [width, height] = [canvas.clientWidth, canvas.clientHeight];
      Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
      const all = around(doc.page.map(bounds));
      this.zoom = Math.max(Math.min((width - 96) / all.width, (height - 96) / all.height, 2), 0.01);
      this.origin = {
        x: width / 2 + (frame.x - all.x - all.width / 2) * this.zoom,
        y: height / 2 + (frame.y - all.y - all.height / 2) * this.zoom
      };
      const context = canvas.getContext("2d");
      context.scale(devicePixelRatio, devicePixelRatio);
      context.save();
      context.translate(this.origin.x, this.origin.y);
      context.scale(this.zoom, this.zoom);
      context.translate(-frame.x, -frame.y);
      for (const item2 of doc.page) paint(context, item2);
      context.lineWidth = 1.5 / this.zoom;
      for (const item2 of doc.page.flatMap(walk)) {
        const pinned = "pin" in item2.pluginData;
        if (!pinned && !doc.selection.includes(item2.id)) continue;
        const box = doc.absolute(item2);
        context.strokeStyle = pinned ? PINNED : SELECTED;
        context.strokeRect(box.x, box.y, box.width, box.height);
      }
      context.fillStyle = GUIDE;
      for (const { axis, offset } of (_a = doc.root.guides) != null ? _a : []) {
        if (axis === "X") context.fillRect(frame.x + offset, frame.y, 1 / this.zoom, frame.height);
        else context.fillRect(frame.x, frame.y + offset, frame.width, 1 / this.zoom);
      }
      context.restore();
      this.drawRulers(context, width, height);
    }
    drawRulers(context, width, height) {
      var _a;
      const step = (_a = [50, 100, 200, 500, 1e3, 5e3].find((one) => one * this.zoom >= 44)) != null ? _a : 2e4;
      Object.assign(context, { font: "9px Inter, system-ui, sans-serif", textAlign: "center" });
      for (const [start, length, turned] of [
        [this.origin.x, width, false],
        [this.origin.y, height, true]
      ]) {
        context.save();
        if (turned) context.transform(0, -1, 1, 0, 0, 0);
        context.fillStyle = "#8882";
        context.fillRect(turned ? -length : 0, 0, length, RULER);
        context.fillStyle = "#888";
        for (let at = Math.ceil(-start / this.zoom / step + 0.5) * step; start + at * this.zoom < length; at += step) {
          context.fillText(String(at), (start + at * this.zoom) * (turned ? -1 : 1), 12);
        }
        context.restore();
      }
    }
    /** In whole pixels from the frame's corner. */
    point(event) {
      const along = (offset, origin) => Math.round((offset - origin) / this.zoom);
      return { X: along(event.offsetX, this.origin.x), Y: along(event.offsetY, this.origin.y) };
    }
    press(event) {
      var _a, _b, _c;
      const doc = this.doc();
      const frame = bounds(doc.root);
      let last = this.point(event);
      const ruled = event.offsetX < RULER ? "X" : event.offsetY < RULER ? "Y" : null;
      if (ruled) doc.root.guides = [{ axis: ruled, offset: last[ruled] }, ...(_a = doc.root.guides) != null ? _a : []];
      const guide = (_b = doc.root.guides) == null ? void 0 : _b.find(({ axis, offset }) => Math.abs(last[axis] - offset) * this.zoom < 5);
      const under = (item2) => {
        const { x, y, width, height } = doc.absolute(item2);
        const [across, down] = [frame.x + last.X - x, frame.y + last.Y - y];
        return item2.visible !== false && !item2.locked && across >= 0 && across <= width && down >= -2 && down <= height + 2;
      };
      const hit = (_c = [...doc.page, ...doc.page.flatMap((frame2) => {
        var _a2;
        return (_a2 = frame2.children) != null ? _a2 : [];
      })].filter(under).pop()) != null ? _c : doc.root;
      if (!guide && (event.shiftKey || !doc.selection.includes(hit.id))) this.select(hit, event.shiftKey);
      const dragged = doc.page.flatMap(
        (top) => {
          var _a2, _b2;
          return (_b2 = (_a2 = top.children) == null ? void 0 : _a2.filter((one) => doc.selection.includes(one.id) && !inFlow(one, top))) != null ? _b2 : [];
        }
      );
      this.canvas.setPointerCapture(event.pointerId);
      this.canvas.onpointermove = (moved) => {
        const now = this.point(moved);
        if (guide) guide.offset = now[guide.axis];
        else for (const item2 of dragged) move(item2, now.X - last.X, now.Y - last.Y);
        last = now;
        this.redraw();
      };
      this.canvas.onlostpointercapture = () => {
        var _a2;
        this.canvas.onpointermove = null;
        const inside = ({ axis, offset }) => offset > 0 && offset < (axis === "X" ? frame.width : frame.height);
        if (guide) doc.root.guides = (_a2 = doc.root.guides) == null ? void 0 : _a2.filter(inside);
        this.onEdit();
      };
    }
  };

  // playground/main.ts
  var MARKS = { VERTICAL: "↓ ", HORIZONTAL: "→ ", INSTANCE: "◇ ", COMPONENT: "❖ " };
  var MOST_ROWS = 400;
  var byId = (id) => document.getElementById(id);
  function button(label, pressed, onclick) {
    return Object.assign(document.createElement("button"), {
      textContent: label,
      ariaLabel: label,
      ariaPressed: String(pressed),
      onclick
    });
  }
  var Playground = class {
    constructor(plugin, samples, token) {
      this.plugin = plugin;
      this.token = token;
      this.select = (item2, add) => {
        const { doc } = this;
        const apart = (id) => {
          const other = doc.find(id);
          return other !== item2 && !doc.ancestors(item2).includes(other) && !doc.ancestors(other).includes(item2);
        };
        const others = add ? doc.selection.filter(apart) : [];
        doc.selection = add && doc.selection.includes(item2.id) ? others : [...others, item2.id];
        this.refresh();
      };
      this.docs = samples.map((sample) => new Document(sample));
      this.doc = this.docs[0];
      const canvas = document.querySelector("canvas");
      this.stage = new Stage(
        canvas,
        () => this.doc,
        this.select,
        () => this.listLayers(),
        () => this.edit(() => {
        })
      );
      byId("undo").onclick = () => this.edit(() => this.doc.undo());
      byId("redo").onclick = () => this.edit(() => this.doc.redo());
      byId("duplicate").onclick = () => this.edit(() => this.duplicate());
      byId("relaunch").onclick = () => this.show(this.doc, Object.keys(this.relaunches())[0]);
      byId("theme").onclick = () => {
        document.documentElement.classList.toggle("dark");
        this.show(this.doc);
      };
      byId("open").onclick = () => byId("file").click();
      byId("file").onchange = () => {
        var _a;
        return this.openFile((_a = byId("file").files) == null ? void 0 : _a[0]);
      };
      window.ondragover = (event) => event.preventDefault();
      window.ondrop = (event) => {
        var _a;
        event.preventDefault();
        this.openFile((_a = event.dataTransfer) == null ? void 0 : _a.files[0]);
      };
      window.onkeydown = (event) => {
        if ((event.metaKey || event.ctrlKey) && event.key.toLowerCase() === "z")
          byId(event.shiftKey ? "redo" : "undo").click();
        if (event.key === "Delete" || event.key === "Backspace") this.edit(() => this.deleteSelection());
      };
      document.documentElement.classList.toggle("dark", matchMedia("(prefers-color-scheme: dark)").matches);
      this.show(this.doc);
    }
    /** Adds frames, and shows the first. Scripts reach this as `playground.open`. */
    open(...snapshots) {
      const docs = snapshots.map((snapshot) => new Document(snapshot));
      this.docs.push(...docs);
      this.show(docs[0]);
    }
    /** Every layer's bounds on the page, for scripts. */
    boxes() {
      return Object.fromEntries(this.doc.page.flatMap(walk).map((item2) => [item2.id, this.doc.absolute(item2)]));
    }
    /** The daemon finds its frames, so that every shape of file reads as it does on the command line. */
    async openFile(file) {
      var _a;
      if (!file) return;
      const request = { method: "POST", headers: { "X-Token": this.token }, body: file };
      const reply = await fetch(`frames?name=${encodeURIComponent(file.name)}`, request).catch(() => null);
      byId("file").value = "";
      if (reply == null ? void 0 : reply.ok) this.open(...await reply.json());
      byId("hint").textContent = (reply == null ? void 0 : reply.ok) ? `Opened ${file.name}.` : (_a = await (reply == null ? void 0 : reply.text())) != null ? _a : "Layoutsmith is not running.";
    }
    show(doc, command) {
      var _a;
      this.doc = doc;
      (_a = this.host) == null ? void 0 : _a.close();
      this.host = new Host(doc, this.plugin, byId("plugin"), () => this.stage.redraw(), command);
      byId("frames").replaceChildren(
        ...this.docs.map((one) => {
          var _a2;
          return button((_a2 = one.root.name) != null ? _a2 : "", one === doc, () => this.show(one));
        })
      );
      byId("frames").children[this.docs.indexOf(doc)].scrollIntoView({ block: "nearest", inline: "nearest" });
      this.refresh();
    }
    relaunches() {
      var _a, _b;
      return (_b = (_a = this.doc.find(this.doc.selection[0])) == null ? void 0 : _a.relaunch) != null ? _b : {};
    }
    duplicate() {
      const { doc } = this;
      const all = around(doc.page.map(bounds));
      const copy = doc.add(structuredClone(doc.root));
      move(copy, all.x + all.width + 80 - bounds(copy).x, 0);
      doc.selection = [copy.id];
    }
    deleteSelection() {
      for (const item2 of this.doc.selection.flatMap((id) => {
        var _a;
        return (_a = this.doc.find(id)) != null ? _a : [];
      })) {
        const parent = this.doc.parent(item2);
        this.doc.remove(item2);
        if (parent && this.doc.find(parent.id)) reflow(this.doc, parent);
      }
    }
    edit(change) {
      change();
      this.doc.commit();
      this.refresh();
    }
    refresh() {
      var _a;
      this.stage.redraw();
      (_a = this.host) == null ? void 0 : _a.selectionChanged();
    }
    /** Frames with auto layout are shown open. */
    listLayers() {
      const rows = [];
      const list = (item2, depth) => {
        var _a, _b, _c, _d;
        if (depth > 1 && rows.length > MOST_ROWS) return;
        const row = button(
          (_a = item2.name) != null ? _a : "",
          this.doc.selection.includes(item2.id),
          (event) => this.select(item2, event.shiftKey)
        );
        const flow = MARKS[String(item2.layoutMode)];
        row.dataset.mark = (_c = (_b = MARKS[item2.type]) != null ? _b : flow) != null ? _c : "";
        row.style.paddingLeft = `${8 + 10 * depth}px`;
        rows.push(row);
        const children = !MARKS[item2.type] && (flow || !depth) ? (_d = item2.children) != null ? _d : [] : [];
        for (const child of flow ? children : [...children].reverse()) list(child, depth + 1);
      };
      for (const item2 of this.doc.page) list(item2, 0);
      byId("layers").replaceChildren(...rows);
      byId("relaunch").hidden = !Object.keys(this.relaunches()).length;
    }
  };
  fetch("playground.json").then((response) => response.json()).then(({ plugin, samples, token }) => Object.assign(window, { playground: new Playground(plugin, samples, token) }));
})();
