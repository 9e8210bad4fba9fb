/** The list of what moves together, where units are split and joined. */
import type { ClientMessage, Failure, Snapshot, UnitInfo, Wanted } from "../common/protocol";
import { byId, element, plural, post } from "./dom";

let asked = 0;

export function unitsRequest(snapshot: Snapshot): ClientMessage {
  return { type: "survey", id: `units ${++asked}`, snapshot: { ...snapshot }, mode: "arrange" };
}

function row({ ids, name, kind, stays }: UnitInfo): HTMLElement {
  const about = [kind.replace("_", " "), ids.length > 1 && plural(ids.length, "layer"), stays && "stays"];
  const words = [element("span", {}, name), element("small", {}, about.filter(Boolean).join(", "))];
  const select = element(
    "button",
    { onclick: () => post({ type: "select", ids }), ariaLabel: `Select ${name}` },
    ...words,
  );
  const onclick = () => post({ type: "regroup", how: "split", ids });
  const split = element(
    "button",
    { onclick, ariaLabel: `Split ${name}`, className: "quiet", hidden: ids.length < 2 },
    "Split",
  );
  return element("li", {}, select, split);
}

export function showUnits(message: Wanted | Failure): void {
  if (message.id !== `units ${asked}`) return;
  const rows = "error" in message ? [element("li", {}, message.error.message)] : (message.units ?? []).map(row);
  const list = byId("unit-list");
  const key = JSON.stringify({ ...message, id: 0 });
  if (list.dataset.key !== key) list.replaceChildren(...rows);
  list.dataset.key = key;
}

export function watchUnits(): void {
  for (const how of ["join", "split", "reset"] as const) byId(how).onclick = () => post({ type: "regroup", how });
}
