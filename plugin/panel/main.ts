/** The panel: carries snapshots to the daemon, shows what comes back, and hands the chosen edits to the sandbox. */
import type { ToPanel } from "../common/messages";
import type { ServerMessage, Snapshot, Suggest, Suggestion } from "../common/protocol";
import { applications, followFrame, watchApplications } from "./applications";
import { always, asked, listStyles, takeCounts, takeGuides } from "./conditions";
import { Daemon } from "./daemon";
import { byId, element, post, say } from "./dom";
import { isOpen, open, watchDrawers } from "./drawers";
import { type Entry, History, type Source } from "./history";
import { Job } from "./job";
import { watchKeys } from "./keys";
import { Marquee } from "./marquee";
import { CONNECTING, downNotice } from "./notice";
import { Pictures } from "./pictures";
import { Tiles } from "./tiles";
import { showUnits, unitsRequest, watchUnits } from "./units";
import { type State, show } from "./view";

const selection = { frame: null, inner: null, selected: 0, allPinned: true, pins: [], guides: 0 };
const state: State = { selection, down: CONNECTING, job: null, applying: false, revertible: false, large: false };
/** The frame's relaunch button was pressed, and waits for the daemon. */
let relaunched = false;

const history = new History(redraw);
const tiles = new Tiles(byId("tiles"), choose);
const marquee = new Marquee(byId("tiles"), (index) => !state.job && Boolean(choose(index)?.layers), refresh);
const daemon = new Daemon(JSON.parse(byId("pairing").textContent ?? ""), fromDaemon, (refusal) => {
  state.down = downNotice(refusal);
  if (state.job) finish("The connection was lost. Your design is unchanged.", "problem");
  refresh();
});

function refresh(): void {
  const entry = history.current;
  show(state, entry, Boolean(entry && marquee.within(entry.suggestion)));
  if (relaunched && !state.down) {
    relaunched = false;
    byId("suggest").click();
  }
}

function redraw(): void {
  const entry = history.current;
  marquee.clear();
  if (entry) tiles.showResult(entry);
  refresh();
}

function choose(index: number): Suggestion | undefined {
  const entry = history.current;
  if (entry && entry.chosen !== index) {
    entry.choose(index);
    redraw();
  }
  return entry?.suggestion;
}

function start(source: Source, options: Partial<Suggest>, what = ""): void {
  state.job?.cancel();
  state.job = new Job(daemon, source, options, what);
  tiles.showDrafts([], 0, source.pictures);
  open(null);
  say("Drafting…");
  marquee.clear();
}

/** After a job that gave nothing, the suggestions from before it come back. */
function finish(words: string, tone?: "problem"): void {
  state.job = null;
  say(words, tone);
  redraw();
}

function goOn(what: string, more: (suggestion: Suggestion) => Partial<Suggest> | null): void {
  const { source, suggestion } = history.current as Entry;
  const options = more(suggestion);
  const base = suggestion.layers
    ? { ...asked(), mode: "generate" as const }
    : { ...always(), mode: "arrange" as const };
  if (state.down) say("Layoutsmith is not connected.", "problem");
  else if (options) start(source, { ...base, start_from: suggestion.nodes, ...options }, what);
  else say("Drag around the whole of what you want to keep.", "problem");
}

function apply(copy: boolean): void {
  const { source, picked, result } = history.current as Entry;
  if (state.applying) return;
  state.applying = true;
  const suggestions = [...picked.values()].map((index) => ({ ...result.suggestions[index], thumbnail: null }));
  post({ type: "apply", offer: source.offer, suggestions, copy, stack: byId("stack").checked });
  refresh();
}

function enlarge(large: boolean): void {
  state.large = large;
  post({ type: "enlarge", large });
  refresh();
}

function save(snapshot: Snapshot): void {
  const href = URL.createObjectURL(new Blob([JSON.stringify(snapshot)], { type: "application/json" }));
  element("a", { href, download: `${snapshot.frame.name}.json` }).click();
}

function listUnits(): void {
  byId("unit-list").hidden = Boolean(!state.selection.frame || state.down);
  if (isOpen("units") && !byId("unit-list").hidden) post({ type: "read", purpose: "units" });
}

function fromDaemon(message: ServerMessage): void {
  const { job } = state;
  if (message.type === "ready") {
    state.down = null;
    listStyles(message.styles ?? []);
  } else if ((message.type === "wanted" || message.type === "error") && typeof message.id === "string")
    showUnits(message);
  else if (!job || ("id" in message && message.id !== job.id)) return;
  else if (message.type === "error") finish(message.error.message, "problem");
  else if (message.type === "wanted") job.gather(message);
  else if (message.type === "preview") {
    job.preview = message;
    tiles.showDrafts(message.drafts, message.step / message.steps, job.source.pictures);
  } else if (message.type === "result") {
    const entry = job.entry(message);
    history.add(entry);
    const hint =
      message.mode === "generate"
        ? " Drag over a part to keep or redo it."
        : entry.picked.size > 1
          ? " Choose one of each size."
          : "";
    finish(`Choose a layout for “${message.frame.name}”.${hint}`);
  }
  refresh();
}

function fromSandbox(message: ToPanel): void {
  if (message.type === "selection") {
    state.selection = message;
    listUnits();
  } else if (message.type === "relaunched") relaunched = true;
  else if (message.type === "snapshot") {
    const { offer, snapshot, purpose } = message;
    if (purpose === "suggest")
      start({ offer, snapshot, pictures: new Pictures(offer) }, { ...asked(), ...applications() });
    else if (purpose === "units") daemon.send(unitsRequest(snapshot));
    else ({ save, follow: followFrame })[purpose](snapshot);
  } else if (message.type === "gathered" && message.job === state.job?.id) state.job.submit(message);
  else if (message.type === "applied") {
    const { copies, cramped } = message;
    const where = copies > 1 ? ` to ${copies} copies` : copies ? " to a copy" : "";
    const check = cramped.length
      ? ` In its font, ${cramped
          .slice(0, 3)
          .map((name) => `“${name}”`)
          .join(", ")} took more room than planned.`
      : "";
    say(`Applied${where}.${check}`, check ? "warning" : "");
    Object.assign(state, { applying: false, revertible: true });
  } else if (message.type === "reverted") {
    say("Reverted.");
    state.revertible = message.more;
  } else if (message.type === "problem") {
    state.applying = false;
    state.job?.cancel();
    finish(message.message, "problem");
  }
  refresh();
}

window.onmessage = ({ data: { pluginMessage: message } }: MessageEvent<{ pluginMessage?: ToPanel }>) => {
  if (message?.type === "picture") tiles.addPicture(message.offer, message.id, message.png);
  else if (message) fromSandbox(message);
};

const actions: Record<string, () => void> = {
  suggest() {
    if (!state.job) return post({ type: "read", purpose: "suggest" });
    state.job.cancel();
    finish("Cancelled.");
  },
  pin: () => post({ type: "pin", pinned: !state.selection.allPinned }),
  inner: () => post({ type: "scope", inner: byId("inner").checked }),
  save: () => post({ type: "read", purpose: "save" }),
  apply: () => apply(false),
  "apply-copy": () => apply(true),
  revert: () => post({ type: "revert" }),
  enlarge: () => enlarge(!state.large),
  vary: () => goOn("Variations", () => ({ boldness: byId("boldness").valueAsNumber })),
  more: () => goOn("More like this", () => ({})),
  keep: () => goOn("A part kept", (one) => (marquee.covered(one).length ? { keep: marquee.covered(one) } : null)),
  redo: () => goOn("A part redone", (one) => ({ region: marquee.within(one) })),
  "take-counts": () => takeCounts((history.current as Entry).suggestion),
  "take-guides": () => takeGuides((history.current as Entry).suggestion),
  command: () => byId("command").select(),
};
for (const [id, action] of Object.entries(actions)) byId(id).onclick = action;
for (const event of ["input", "focusin"]) byId("header").addEventListener(event, refresh);
byId("tiles").ondblclick = () => history.current && enlarge(!state.large);
watchApplications();
watchDrawers(listUnits);
watchUnits();
watchKeys(state, () => history.current, choose);
refresh();
post({ type: "started" });
