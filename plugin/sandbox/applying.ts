/** Apply and Revert: one undo step each, all or nothing, and never over the designer's later work. */
import type { Choice } from "../common/messages";
import type { Snapshot, Suggestion } from "../common/protocol";
import { copyOf, finder } from "./copies";
import { addLayers } from "./create";
import { Writer } from "./edits";
import { loadFonts } from "./fonts";
import type { Parent } from "./selection";
import { snapshotOf } from "./snapshot";
import { addStack } from "./stacks";

const MOST_KEPT = 24;

interface Step {
  choice: Choice;
  frame: Parent;
  /** Of the frame, when it was read. */
  before: string;
  copies: Parent[];
  /** Of the copies, or else of the frame. */
  after: string;
  writer: Writer;
  cramped: string[];
}

const offers = new Map<number, { frame: Parent; state: string }>();
let offered = 0;
let steps: Step[] = [];

/** Scaling a layer and scaling it back leaves rounding errors. The odd offset keeps round numbers off the boundaries. */
const coarse = (_: string, value: unknown) => (typeof value === "number" ? Math.round(value * 300 + 0.137) : value);

/** All that a suggestion depends on, and what else a designer may have added to a layer that would be taken away. */
function stateOf(frame: Parent, snapshot?: Snapshot): string {
  if (frame.removed) return "";
  const added = frame
    .findAll()
    .map((node) => ["effects" in node && node.effects, "reactions" in node && node.reactions]);
  return JSON.stringify([snapshot ?? snapshotOf(frame), added], coarse);
}

const touched = ({ copies, frame }: Pick<Step, "copies" | "frame">): string =>
  (copies.length ? copies : [frame]).map((one) => stateOf(one)).join();

/** Remembers the frame as it is, under a new number. */
export function offer(frame: Parent, snapshot: Snapshot): number {
  offers.set(++offered, { frame, state: stateOf(frame, snapshot) });
  offers.delete(offered - MOST_KEPT);
  return offered;
}

export function frameOf(number: number): Parent | undefined {
  const frame = offers.get(number)?.frame;
  return frame?.removed ? undefined : frame;
}

export async function apply(choice: Choice): Promise<{ copies: number; cramped: string[] }> {
  const [frame, before] = [frameOf(choice.offer), offers.get(choice.offer)?.state];
  if (!frame || !before) throw new Error("The frame is gone. Select one and suggest again.");
  await loadFonts(frame, choice);
  // Edits are relative to the frame as it was read, so an earlier try is first taken back.
  const state = stateOf(frame);
  const last = steps.filter((step) => step.frame === frame && !step.copies.length).pop();
  const tried = state !== before && last?.before === before && last.after === state ? last : undefined;
  if (state !== before && !tried) {
    throw new Error("The frame changed after these suggestions were made, so nothing was applied. Suggest again.");
  }
  figma.commitUndo();
  let step: Step | undefined;
  try {
    tried?.writer.revert();
    step = await make(choice, frame, before);
    steps = [...steps.filter((one) => one !== tried || step?.copies.length), step].slice(-MOST_KEPT);
    if (step.copies.length) figma.viewport.scrollAndZoomIntoView([frame, ...step.copies]);
    return { copies: step.copies.length, cramped: step.cramped };
  } finally {
    if (tried && (!step || step.copies.length)) Object.assign(tried, await make(tried.choice, frame, before));
    figma.commitUndo();
  }
}

async function make(choice: Choice, frame: Parent, before: string): Promise<Step> {
  const writer = new Writer();
  const copies: Parent[] = [];
  const cramped: string[] = [];
  try {
    for (const suggestion of choice.suggestions) {
      const apart = choice.copy || suggestion.format || suggestion.copy_without;
      const target = apart ? copyOf(frame, suggestion, writer) : frame;
      if (apart) copies.push(target);
      const edits = apart ? new Writer() : writer; // A copy is taken back whole.
      cramped.push(...(await write(suggestion, choice.stack, target, finder(frame, target, suggestion), edits)));
      edits.offerRelaunch(target);
    }
  } catch (error) {
    writer.revert();
    throw new Error(`Nothing was applied. ${error instanceof Error ? error.message : error}`);
  }
  return { choice, frame, before, copies, after: touched({ copies, frame }), writer, cramped };
}

/** Returns the names of the texts that the editor made taller than the suggestion has them. */
async function write(
  suggestion: Suggestion,
  stack: boolean,
  target: Parent,
  layer: (id: string) => SceneNode,
  writer: Writer,
): Promise<string[]> {
  const { edits, nodes, format } = suggestion;
  const stacks = stack ? (suggestion.stacks ?? []) : [];
  const texts = nodes.filter(({ id, text }) => id && text && edits.length);
  for (const edit of edits) writer.edit(edit, layer, target);
  const cramped = texts.filter(
    ({ id, height }) => (layer(id as string).absoluteBoundingBox?.height ?? 0) > height + 1.5,
  );
  if (cramped.length && !format)
    throw new Error(`“${cramped[0].name}” would wrap to more lines. Choose another suggestion.`);
  for (const one of stacks) await addStack(target, one, layer, writer);
  return [...cramped.map(({ name }) => name), ...(await addLayers(target, suggestion.layers ?? [], writer))];
}

/** Takes back the last Apply. Returns whether there is one before it. */
export async function revert(): Promise<boolean> {
  const undone = (step: Step) =>
    step.copies.length
      ? step.copies.every((copy) => copy.removed)
      : step.frame.removed || stateOf(step.frame) === step.before;
  while (steps.length && undone(steps[steps.length - 1])) steps.pop();
  const step = steps[steps.length - 1];
  if (!step) throw new Error("There is nothing to revert.");
  if (touched(step) !== step.after)
    throw new Error("The frame changed after Apply, so nothing was reverted. Use Undo.");
  figma.commitUndo();
  steps.pop()?.writer.revert();
  figma.commitUndo();
  return steps.length > 0;
}
