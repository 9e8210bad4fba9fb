/** The sandbox: reads layers and applies edits when the panel asks. It decides nothing about layout. */
import type { Purpose, ToPanel, ToSandbox } from "../common/messages";
import { apply, frameOf, offer, revert } from "./applying";
import { readKit } from "./kit";
import { regroup, regrouped, setPinned } from "./marks";
import { exported, pngOf } from "./pictures";
import { describeSelection, nodesOf, scope, targets } from "./selection";
import { snapshotOf } from "./snapshot";

const PICTURE_PIXELS = 640;
const SIZES = { small: [340, 680], large: [720, 860] } as const;

const post = (message: ToPanel) => figma.ui.postMessage(message);
const report = () => post({ type: "selection", ...describeSelection() });

async function mark(ids: string[] | undefined, write: (nodes: SceneNode[]) => void): Promise<void> {
  write(ids ? await nodesOf(ids) : targets().layers);
  figma.commitUndo();
  report();
}

async function read(purpose: Purpose): Promise<void> {
  const { frame } = targets();
  if (!frame) throw new Error("Select a frame, or a layer in one.");
  const snapshot = snapshotOf(frame);
  if (purpose === "save") snapshot.kit = await readKit(frame);
  post({ type: "snapshot", purpose, snapshot, offer: purpose === "suggest" ? offer(frame, snapshot) : -1 });
}

async function pictures(offer: number, ids: string[]): Promise<void> {
  const scale = Math.min(Math.max(PICTURE_PIXELS / (frameOf(offer)?.width ?? 1), 0.05), 1);
  for (const id of ids) {
    const png = await pngOf(id, scale);
    if (png) post({ type: "picture", offer, id, png });
  }
}

async function handle(message: ToSandbox): Promise<void> {
  switch (message.type) {
    case "started":
      report();
      return figma.command === "suggest" ? post({ type: "relaunched" }) : undefined;
    case "scope":
      scope.innerOnly = message.inner;
      return report();
    case "pin":
      return mark(message.id ? [message.id] : undefined, (nodes) => {
        for (const node of nodes) setPinned(node, message.pinned);
      });
    case "regroup": {
      const { frame } = targets();
      return mark(message.ids, (nodes) =>
        regroup(message.how === "reset" && frame ? regrouped(frame) : nodes, message.how),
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
      const kit = message.kit && frame ? await readKit(frame) : undefined;
      return post({ type: "gathered", job: message.job, pictures: await exported(message.layers), kit });
    }
    case "apply":
      return post({ type: "applied", ...(await apply(message)) });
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
// One at a time, so that Apply waits for the pictures of the layers as they were.
let queue = Promise.resolve();
figma.ui.onmessage = (message: ToSandbox) => {
  queue = queue
    .then(() => handle(message))
    .catch((error) => post({ type: "problem", message: error instanceof Error ? error.message : String(error) }));
};
