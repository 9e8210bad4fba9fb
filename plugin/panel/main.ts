/** The panel: carries snapshots to the daemon, shows what comes back, and hands the chosen edits to the sandbox. */
import type { Selection, ToPanel, ToSandbox } from "../common/messages";
import type { ServerMessage, Snapshot, Suggestion } from "../common/protocol";
import { Daemon } from "./daemon";
import { Tiles } from "./tiles";

const byId = <Type extends HTMLElement = HTMLButtonElement>(id: string) => document.getElementById(id) as Type;
const post = (pluginMessage: ToSandbox) => parent.postMessage({ pluginMessage }, "*");

let selection: Selection = { frame: null, inner: null, selected: 0, allPinned: true, pins: [] };
let suggestions: Suggestion[] = [];
let chosen = 0;
/** Each press is a new job, and its number is its seed, so that pressing again gives other suggestions. */
let presses = 0;
let running: number | null = null;

const tiles = new Tiles(byId("tiles"), (ids) => post({ type: "pictures", ids }), choose);
const daemon = new Daemon(JSON.parse(byId("pairing").textContent ?? ""), fromDaemon, fail);

function say(text: string, problem = false): void {
  byId("status").textContent = text;
  byId("status").classList.toggle("problem", problem);
}

function fail(message: string): void {
  if (running !== null) tiles.clear();
  running = null;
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
  byId("apply").disabled = !suggestions.length;
  const notes = suggestions[chosen]?.unmet ?? [];
  byId("unmet").replaceChildren(
    ...notes.map((textContent) => Object.assign(document.createElement("li"), { textContent })),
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
  chosen = index;
  tiles.show(
    suggestions.flatMap(({ thumbnail }) => thumbnail ?? []),
    index,
  );
  refresh();
}

function suggest(snapshot: Snapshot): void {
  if (running !== null) daemon.send({ type: "cancel", id: running });
  running = presses++;
  suggestions = [];
  tiles.clear();
  const use_guides = byId<HTMLInputElement>("guides").checked;
  daemon.send({ type: "suggest", id: running, snapshot: { ...snapshot }, seed: running, use_guides });
  say("Drafting…");
  refresh();
}

function save(snapshot: Snapshot): void {
  const href = URL.createObjectURL(new Blob([JSON.stringify(snapshot)], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: `${snapshot.frame.name}.json` }).click();
}

function fromDaemon(message: ServerMessage): void {
  if (message.type === "ready") say("Pin what should stay, then press Suggest layout.");
  else if (message.type === "error" && (message.id ?? running) === running) fail(message.error.message);
  else if (message.type === "preview" && message.id === running) tiles.show(message.drafts);
  else if (message.type === "result" && message.id === running) {
    running = null;
    suggestions = message.suggestions;
    say(`Choose a layout for “${message.frame.name}”.`);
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
  } else if (message?.type === "snapshot") (message.purpose === "save" ? save : suggest)(message.snapshot);
  else if (message?.type === "picture") tiles.addPicture(message.id, message.png);
  else if (message?.type === "applied") say("Applied. Undo takes it back in one step.");
  else if (message?.type === "problem") say(message.message, true);
};

byId("suggest").onclick = () => {
  if (running === null) return post({ type: "read", purpose: "suggest" });
  daemon.send({ type: "cancel", id: running });
  running = null;
  tiles.clear();
  say("Cancelled.");
  refresh();
};
byId("pin").onclick = () => post({ type: "pin", pinned: !selection.allPinned });
byId("inner").onchange = () => post({ type: "scope", inner: byId<HTMLInputElement>("inner").checked });
byId("save").onclick = () => post({ type: "read", purpose: "save" });
byId("apply").onclick = () => post({ type: "apply", edits: suggestions[chosen].edits });
say("Connecting…");
post({ type: "started" });
