// Runs the unmodified sandbox code on a .fig file in OpenPencil, an editor that is not ours.
// Each line of standard input is a JSON command, and gets one line in answer.
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { runInNewContext } from "node:vm";
import { BUILTIN_IO_FORMATS, computeAllLayouts, FigmaAPI, IORegistry } from "@open-pencil/core";
import { populateAllLazyFigImportRoots } from "@open-pencil/core/kiwi";

const code = readFileSync(new URL("../dist/code.js", import.meta.url), "utf8");
const SPACING = { unit: "PIXELS", value: 0 };
let figma;
let answer;

/** Only what OpenPencil lacks is added. */
function complete(node) {
  const raw = (one) => figma.graph.getNode(one.id);
  const getter = (get) => ({ get, configurable: true });
  Object.defineProperties(Object.getPrototypeOf(node), {
    guides: getter(function () {
      return (raw(this).source.fig.rawNodeFields.guides ?? []).map(({ axis, offset }) => ({ axis, offset }));
    }),
    layoutGrids: getter(() => []),
    hasMissingFont: getter(() => false),
  });
  Object.assign(Object.getPrototypeOf(node), {
    loadAsync: async () => {},
    exportAsync: async () => null,
    getRelaunchData: () => ({}),
    setRelaunchData() {},
    async getMainComponentAsync() {
      return this.mainComponent;
    },
    getStyledTextSegments() {
      const { fontSize, fontWeight, fills, lineHeight } = this;
      return [{ fontSize, fontWeight, fills: [...fills], lineHeight: { ...SPACING, value: Number(lineHeight) || 0 } }];
    },
    rescale(scale) {
      for (const one of this.findAll()) Object.assign(one, { x: one.x * scale, y: one.y * scale });
      for (const one of [this, ...this.findAll()]) one.resize(one.width * scale, one.height * scale);
    },
  });
}

async function open(path) {
  const data = new Uint8Array(readFileSync(path));
  const { graph } = await new IORegistry(BUILTIN_IO_FORMATS).readDocument({ name: "design.fig", data });
  populateAllLazyFigImportRoots(graph);
  figma = new FigmaAPI(graph);
  complete(figma.root);
  const none = async () => [];
  Object.assign(figma, {
    ui: { postMessage: (message) => answer(message) },
    showUI() {},
    on() {},
    getNodeByIdAsync: async (id) => figma.getNodeById(id),
    getLocalTextStylesAsync: none,
    getLocalPaintStylesAsync: none,
    variables: { getLocalVariablesAsync: none },
    createNodeFromSvg: () => figma.createFrame(),
  });
  runInNewContext(code, { figma, __html__: "" });
  const tops = figma.root.children.flatMap((page) =>
    page.children
      .flatMap((one) => (one.type === "SECTION" ? one.children : one))
      .filter(({ type }) => ["FRAME", "GROUP"].includes(type)),
  );
  return tops.map((node) => ({ id: node.id, layers: node.findAll().length }));
}

function blank([width, height]) {
  const frame = figma.createFrame();
  frame.resize(width, height);
  return frame.id;
}

function select(id) {
  const node = figma.getNodeById(id);
  figma.currentPage = node.parent.type === "SECTION" ? node.parent.parent : node.parent;
  figma.currentPage.selection = [node];
  return true;
}

/** Each layer's box in the frame. OpenPencil lays out only when asked to, and here only the frames in `reflow`. */
function boxes({ id, reflow = [] }) {
  for (const one of reflow) computeAllLayouts(figma.graph, one);
  const frame = figma.getNodeById(id);
  const origin = frame.absoluteBoundingBox;
  return frame.findAll().map(({ id, name, parent, absoluteBoundingBox: { x, y, width, height } }) => {
    return { id, name, parent: parent.id, box: [x - origin.x, y - origin.y, width, height] };
  });
}

function send(message) {
  return new Promise((resolve) => {
    answer = resolve;
    figma.ui.onmessage(message);
  });
}

for await (const line of createInterface({ input: process.stdin })) {
  const [name, argument] = JSON.parse(line);
  console.log(JSON.stringify(await { open, blank, select, boxes, send }[name](argument)));
}
