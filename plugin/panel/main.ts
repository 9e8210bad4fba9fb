/** The panel: carries snapshots to the daemon, shows what comes back, and hands the chosen edits to the sandbox. */
import type { Selection, ToPanel, ToSandbox } from "../common/messages";
import type { Placement, ServerMessage, Snapshot, Suggest, Suggestion } from "../common/protocol";
import { applications, followFrame, watchApplications } from "./applications";
import { always, asked, listStyles, takeCounts, takeGuides, watchConditions } from "./conditions";
import { Daemon } from "./daemon";
import { Marquee } from "./marquee";
import { Tiles } from "./tiles";

const byId = <Type extends HTMLElement = HTMLButtonElement>(id: string) => document.getElementById(id) as Type;
const post = (pluginMessage: ToSandbox) => parent.postMessage({ pluginMessage }, "*");

let selection: Selection = { frame: null, inner: null, selected: 0, allPinned: true, pins: [] };
let suggestions: Suggestion[] = [];
let chosen = 0;
/** Of a resize, the suggestion that is chosen for each size. Otherwise just the one. */
const picked = new Map<unknown, number>();
let notes: string[] = [];
/** The frame as it was read for these suggestions. Going on from one of them starts here too, even after Apply. */
let original: Snapshot | null = null;
/** Each press is a new job, and its number is its seed, so that pressing again gives other suggestions. */
let presses = 0;
let running: number | null = null;
/** The request, while the daemon says which pictures it wants and the sandbox exports them. */
let request: Suggest | null = null;

const tiles = new Tiles(byId("tiles"), (ids) => post({ type: "pictures", ids }), choose);
const marquee = new Marquee(
  byId("tiles"),
  (index) => {
    if (suggestions[index]) choose(index);
    return Boolean(suggestions[index]?.layers);
  },
  refresh,
);
const daemon = new Daemon(JSON.parse(byId("pairing").textContent ?? ""), fromDaemon, fail);

function say(text: string, problem = false): void {
  byId("status").textContent = text;
  byId("status").classList.toggle("problem", problem);
}

/** After a job that gave nothing, the suggestions that it started from come back. */
function restore(): void {
  running = null;
  if (suggestions.length) choose(chosen);
  else tiles.clear();
}

function fail(message: string): void {
  if (running !== null) restore();
  say(message, true);
  refresh();
}

function refresh(): void {
  const { frame, inner, selected, allPinned } = selection;
  byId("frame").textContent = frame?.name ?? "Select a frame";
  byId("pin").textContent = selected && allPinned ? "Unpin selection" : "Pin selection";
  byId("pin").disabled = !selected;
  byId("scope").hidden = inner === null;
  byId("inner-name").textContent = `Only inside “${inner}”`;
  byId("suggest").textContent = running === null ? "Suggest layout" : "Cancel";
  byId("suggest").disabled = running === null && !(frame && daemon.ready);
  byId("save").disabled = !frame;
  const suggestion = running === null ? suggestions[chosen] : undefined;
  byId("apply").disabled = !suggestion;
  byId("apply").textContent = suggestion?.copy_without
    ? "Apply to a copy"
    : picked.size > 1
      ? `Add ${picked.size} frames`
      : suggestion?.format
        ? "Add frame"
        : "Apply";
  byId("like-frame").disabled = !frame;
  byId("varying").hidden = !suggestion || Boolean(suggestion.layers || suggestion.format);
  byId("loop").hidden = !suggestion?.layers;
  const marked = Boolean(suggestion && marquee.within(suggestion));
  for (const id of ["more", "take-counts", "take-guides"]) byId(id).hidden = marked;
  for (const id of ["keep", "redo"]) byId(id).hidden = !marked;
  const remarks = suggestion ? [...suggestion.unmet, ...notes] : [];
  byId("unmet").replaceChildren(
    ...remarks.map((textContent) => Object.assign(document.createElement("li"), { textContent })),
  );
}

function showPins(): void {
  const chips = selection.pins.map(({ id, name }) => {
    const item = document.createElement("li");
    const button = item.appendChild(document.createElement("button"));
    button.appendChild(document.createElement("span")).textContent = name;
    button.setAttribute("aria-label", `Unpin ${name}`);
    button.onclick = () => post({ type: "pin", pinned: false, id });
    return item;
  });
  byId("pins").replaceChildren(...chips);
}

function choose(index: number): void {
  if (index !== chosen) marquee.clear();
  chosen = index;
  picked.set(suggestions[index].format, index);
  tiles.show(
    suggestions.flatMap(({ thumbnail }) => thumbnail ?? []),
    [...picked.values()],
  );
  refresh();
}

function start(more: Partial<Suggest>): void {
  if (running !== null) daemon.send({ type: "cancel", id: running });
  running = presses++;
  request = { ...more, type: "suggest", id: running, snapshot: { ...original }, seed: running };
  daemon.send({ ...request, type: "survey" });
  say("Drafting…");
  marquee.clear();
}

function suggest(snapshot: Snapshot): void {
  original = snapshot;
  suggestions = [];
  picked.clear();
  tiles.clear();
  start({ ...asked(), ...applications() });
}

const goOn = (more: Partial<Suggest> = {}) =>
  start({ ...asked(), mode: "generate", start_from: suggestions[chosen].nodes, ...more });

const vary = () =>
  start({
    ...always(),
    mode: "arrange",
    start_from: suggestions[chosen].nodes,
    boldness: byId<HTMLInputElement>("boldness").valueAsNumber,
  });

function keep(area: Placement): void {
  const share = (at: number, length: number, start: number, room: number) =>
    Math.max(Math.min(at + length, start + room) - Math.max(at, start), 0) / Math.max(length, 1);
  const indices = suggestions[chosen].nodes.flatMap(({ id, x, y, width, height }, index) =>
    id === null && share(x, width, area.x, area.width) * share(y, height, area.y, area.height) > 0.6 ? [index] : [],
  );
  if (indices.length) goOn({ keep: indices });
  else say("Drag around the whole of what you want to keep.", true);
}

function save(snapshot: Snapshot): void {
  const href = URL.createObjectURL(new Blob([JSON.stringify(snapshot)], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: `${snapshot.frame.name}.json` }).click();
}

function follow(snapshot: Snapshot): void {
  followFrame(snapshot);
  say("Now select the frame to arrange like it.");
}

function fromDaemon(message: ServerMessage): void {
  if (message.type === "ready") {
    listStyles(message.styles ?? []);
    say("Pin what should stay, then press Suggest layout.");
  } else if (message.type === "error" && (message.id ?? running) === running) fail(message.error.message);
  else if (message.type === "wanted" && message.id === running)
    post({ type: "export", job: running, layers: message.layers });
  else if (message.type === "preview" && message.id === running) {
    say(message.note ?? "Drafting…");
    tiles.show(message.drafts);
  } else if (message.type === "result" && message.id === running) {
    running = null;
    suggestions = message.suggestions;
    notes = message.notes ?? [];
    picked.clear();
    for (const [index, { format }] of suggestions.entries()) if (!picked.has(format)) picked.set(format, index);
    const hint =
      message.mode === "generate"
        ? " Drag over a part to keep or redo it."
        : picked.size > 1
          ? " Choose one of each size."
          : "";
    say(`Choose a layout for “${message.frame.name}”.${hint}`);
    choose(0);
  }
  refresh();
}

window.onmessage = ({ data }: MessageEvent<{ pluginMessage?: ToPanel }>) => {
  const message = data.pluginMessage;
  if (message?.type === "selection") {
    selection = message;
    showPins();
    refresh();
  } else if (message?.type === "snapshot") ({ save, suggest, follow })[message.purpose](message.snapshot);
  else if (message?.type === "exported" && request && message.job === running) {
    tiles.fills = message.pictures;
    daemon.send({ ...request, pictures: message.pictures });
  } else if (message?.type === "picture") tiles.addPicture(message.id, message.png);
  else if (message?.type === "applied")
    say(
      `Applied${message.copies > 1 ? ` to ${message.copies} copies` : message.copies ? " to a copy" : ""}. Undo takes it back in one step.`,
    );
  else if (message?.type === "problem") say(message.message, true);
};

byId("suggest").onclick = () => {
  if (running === null) return post({ type: "read", purpose: "suggest" });
  daemon.send({ type: "cancel", id: running });
  restore();
  say("Cancelled.");
  refresh();
};
byId("pin").onclick = () => post({ type: "pin", pinned: !selection.allPinned });
byId("inner").onchange = () => post({ type: "scope", inner: byId<HTMLInputElement>("inner").checked });
byId("save").onclick = () => post({ type: "read", purpose: "save" });
byId("apply").onclick = () =>
  post({ type: "apply", suggestions: [...picked.values()].map((index) => suggestions[index]) });
byId("vary").onclick = vary;
byId("like-frame").onclick = () => post({ type: "read", purpose: "follow" });
watchApplications((message) => say(message, true));
byId("more").onclick = () => goOn();
byId("take-counts").onclick = () => takeCounts(suggestions[chosen]);
byId("take-guides").onclick = () => takeGuides(suggestions[chosen]);
byId("keep").onclick = () => keep(marquee.within(suggestions[chosen]) as Placement);
byId("redo").onclick = () => goOn({ region: marquee.within(suggestions[chosen]) });
watchConditions(() => running === null && byId("suggest").click());
say("Connecting…");
post({ type: "started" });
