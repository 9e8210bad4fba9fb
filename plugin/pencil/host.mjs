// Runs the unmodified sandbox code on a .fig file in OpenPencil, an editor that is not ours.
// Each line of standard input is a JSON command, and gets one line in answer.
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { runInNewContext } from "node:vm";
import { FigmaAPI } from "@open-pencil/core/figma-api";
import { BUILTIN_IO_FORMATS, IORegistry } from "@open-pencil/core/io";
import { populateAllFigPages } from "@open-pencil/core/io/formats/fig";
import { computeAllLayouts } from "@open-pencil/core/layout";
import { fontManager, WEB_FONT_PROVIDER_IDS } from "@open-pencil/core/text";

fontManager.setOnlineFontProviders(Object.fromEntries(WEB_FONT_PROVIDER_IDS.map((id) => [id, false])));
const code = readFileSync(new URL("../dist/code.js", import.meta.url), "utf8");
let figma;
let graph;
let answer;

/** Only what OpenPencil lacks is added. */
function complete(node) {
  Object.defineProperty(Object.getPrototypeOf(node), "hasMissingFont", {
    configurable: true,
    get() {
      return this.getRangeAllFontNames(0, this.characters.length).some(({ family }) => family !== "Inter");
    },
  });
  Object.assign(Object.getPrototypeOf(node), {
    exportAsync: async () => null,
    getRelaunchData: () => ({}),
    setRelaunchData() {},
  });
}

async function open(path) {
  const data = new Uint8Array(readFileSync(path));
  ({ graph } = await new IORegistry(BUILTIN_IO_FORMATS).readDocument({ name: "design.fig", data }));
  populateAllFigPages(graph);
  // Figma's API has no such type, and OpenPencil will not rescale it.
  for (const node of graph.getAllNodes()) if (node.type === "ROUNDED_RECTANGLE") node.type = "RECTANGLE";
  figma = new FigmaAPI(graph);
  complete(figma.root);
  // Any write to a component makes OpenPencil refit the rotated layers of the instances in it, once.
  for (const component of figma.root.findAll(({ type }) => type === "COMPONENT")) {
    component.x += 1;
    component.x -= 1;
  }
  Object.assign(figma, { ui: { postMessage: (message) => answer(message) }, showUI() {}, on() {} });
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
  for (const one of reflow) computeAllLayouts(graph, one);
  const frame = figma.getNodeById(id);
  const origin = frame.absoluteBoundingBox;
  return frame.findAll().map(({ id, name, type, parent, absoluteBoundingBox: { x, y, width, height } }) => {
    return { id, name, type, parent: parent.id, box: [x - origin.x, y - origin.y, width, height] };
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
