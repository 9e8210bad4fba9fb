/** The sandbox: reads layers and applies edits when the panel asks. It decides nothing about layout. */
import type { Purpose, ToPanel, ToSandbox } from "../common/messages";
import type { Suggestion } from "../common/protocol";
import { addLayers, copyWithout, loadFonts } from "./create";
import { prepare, Writer } from "./edits";
import { exported, pngOf } from "./pictures";
import { isPinned, pinsIn, setPinned } from "./pins";
import { resizedCopy } from "./resize";
import { snapshotOf } from "./snapshot";

type Container = FrameNode | ComponentNode | InstanceNode | GroupNode;
const CONTAINERS = ["FRAME", "COMPONENT", "INSTANCE", "GROUP"];
const PICTURE_PIXELS = 320;

/** The frame that the panel's suggestions are for, as it was then, and as the last Apply left it. */
let offer: { frame: Container; original: string; applied?: { state: string; writer: Writer } } | null = null;
let innerOnly = false;

const post = (message: ToPanel) => figma.ui.postMessage(message);
const isContainer = (node: BaseNode): node is Container => CONTAINERS.includes(node.type);
const stateOf = (frame: Container) => JSON.stringify(snapshotOf(frame));

function outermost(node: BaseNode): Container | null {
  const above = node.parent && outermost(node.parent);
  return above ?? (isContainer(node) ? node : null);
}

function targets(): { frame: Container | null; inner: Container | null } {
  const { selection } = figma.currentPage;
  const frames = new Set(selection.map(outermost));
  const outer = frames.size === 1 ? [...frames][0] : null;
  const only = selection.length === 1 ? selection[0] : null;
  const inner = only && only !== outer && isContainer(only) && only.type !== "GROUP" ? only : null;
  return { frame: innerOnly && inner ? inner : outer, inner };
}

const pinnable = (frame: Container | null) => (frame ? figma.currentPage.selection.filter((n) => n !== frame) : []);

function report(): void {
  const { frame, inner } = targets();
  const named = ({ id, name }: SceneNode) => ({ id, name });
  post({
    type: "selection",
    frame: frame && named(frame),
    inner: inner?.name ?? null,
    selected: pinnable(frame).length,
    allPinned: pinnable(frame).every(isPinned),
    pins: frame ? pinsIn(frame).map(named) : [],
  });
}

async function pin(pinned: boolean, id?: string): Promise<void> {
  const nodes = id ? [(await figma.getNodeByIdAsync(id)) as SceneNode | null] : pinnable(targets().frame);
  for (const node of nodes) if (node) setPinned(node, pinned);
  figma.commitUndo();
  report();
}

function read(purpose: Purpose): void {
  const { frame } = targets();
  if (!frame) throw new Error("Select a frame, or a layer in one.");
  const snapshot = snapshotOf(frame);
  if (purpose === "suggest") offer = { frame, original: JSON.stringify(snapshot) };
  post({ type: "snapshot", purpose, snapshot });
}

async function pictures(ids: string[]): Promise<void> {
  const longest = offer ? Math.max(offer.frame.width, Math.min(offer.frame.height, offer.frame.width)) : 1;
  for (const id of ids) {
    const png = await pngOf(id, Math.min(Math.max(PICTURE_PIXELS / longest, 0.05), 2));
    if (png) post({ type: "picture", id, png });
  }
}

/** One suggestion, or one for each size of a resize. */
async function apply(suggestions: Suggestion[]): Promise<void> {
  const [{ layers, copy_without, format }] = suggestions;
  const plans = await Promise.all(suggestions.map(({ edits }) => prepare(edits)));
  await loadFonts(layers ?? []);
  if (!offer || offer.frame.removed) throw new Error("The frame is gone. Select one and suggest again.");
  const { frame, original, applied } = offer;
  const state = stateOf(frame);
  if (state !== original && state !== applied?.state) {
    throw new Error("The frame changed after these suggestions were made, so nothing was applied. Suggest again.");
  }
  figma.commitUndo();
  // Edits are relative to the original, so trying a second suggestion first takes back the one before.
  if (state !== original) applied?.writer.revert();
  const writer = new Writer();
  const copies: (SceneNode & ChildrenMixin)[] = [];
  try {
    writer.apply(format ? [] : plans[0], frame, (made) => {
      if (format) copies.push(...suggestions.map((one, index) => resizedCopy(frame, one, plans[index], made)));
      if (copy_without) copies.push(copyWithout(frame, copy_without, made));
      addLayers(copies[0] ?? frame, layers ?? [], made);
      if (copies.length) figma.viewport.scrollAndZoomIntoView([frame, ...copies]);
    });
  } finally {
    offer.applied = { state: stateOf(frame), writer };
    figma.commitUndo();
  }
  post({ type: "applied", copies: copies.length });
}

async function handle(message: ToSandbox): Promise<void> {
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
// One at a time, so that Apply waits for the pictures of the layers as they were.
let queue = Promise.resolve();
figma.ui.onmessage = (message: ToSandbox) => {
  queue = queue
    .then(() => handle(message))
    .catch((error) => post({ type: "problem", message: error instanceof Error ? error.message : String(error) }));
};
