/** What the designer has asked for: the mode, the prompt, counts, guides and pins, and how firmly. */
import type { Selection } from "../common/messages";
import type { Suggest, Suggestion } from "../common/protocol";
import { byId, element, plural, post } from "./dom";
import { open } from "./drawers";

const WEIGHED = ["prompt", "counts", "guides"] as const;

export const mode = () => document.querySelector<HTMLInputElement>("[name=mode]:checked")?.value as Suggest["mode"];
const strength = (name: string) => byId(`${name}-strength`).value;
const typed = (id: string, name = id) => (strength(name) === "off" ? "" : byId(id).value);

/** Guides and counts go as typed: the daemon reads them. */
export const always = (): Partial<Suggest> => ({
  mode: mode(),
  use_guides: strength("guides") !== "off",
  use_pins: strength("pins") !== "off",
  use_kit: byId("kit").checked,
  guides: typed("lines", "guides"),
  loose: WEIGHED.filter((name) => strength(name) === "loose") as Suggest["loose"],
  model: byId("model").value === "dual" ? "dual" : "vector",
  appearance: byId("model").value === "appearance",
  style: byId("style").value || undefined,
});

export const asked = (): Partial<Suggest> =>
  mode() === "arrange" ? always() : { ...always(), prompt: typed("prompt"), counts: typed("counts") };

/** The styles that were tuned on this computer. The choice stays as long as the daemon has it. */
export function listStyles(names: string[]): void {
  const chosen = byId("style").value;
  byId("style").replaceChildren(
    new Option("Standard", ""),
    ...names.map((name) => new Option(name, name, false, name === chosen)),
  );
  byId("styles").hidden = !names.length;
}

function take(id: string, name: string, entries: string[]): void {
  open("conditions");
  byId(`${name}-strength`).value = "firm";
  Object.assign(byId(id), { value: entries.join(", ") }).focus();
}

export const takeCounts = ({ counts }: Suggestion) =>
  take(
    "counts",
    "counts",
    Object.entries(counts ?? {}).map(([kind, count]) => `${kind}=${count}`),
  );

export const takeGuides = ({ guides }: Suggestion) =>
  take(
    "lines",
    "guides",
    (guides ?? []).map(({ axis, offset }) => `${axis}=${offset}`),
  );

/** A chip for each condition that the next press has, so that none acts unseen from a closed drawer. */
export function showConditions({ pins, guides }: Selection, more: string[]): void {
  const generates = mode() !== "arrange";
  for (const id of ["prompt", "prompt-row", "counts-row", "kit-row"]) byId(id).hidden = !generates;
  byId("prompt").className = strength("prompt");
  const chip = (words: string, className: string, onclick: () => void, ariaLabel: string | null = null) =>
    element("li", {}, element("button", { className, onclick, ariaLabel, title: words }, element("span", {}, words)));
  const [counts, lines, seed] = ["counts", "lines", "seed"].map((id) => byId(id).value.trim());
  const said = {
    guides: [guides ? plural(guides, "guide") : "", lines].filter(Boolean).join(", "),
    counts: generates ? counts : "",
  };
  const chips = [
    ...pins.map(({ id, name }) =>
      chip(name, `pin ${strength("pins")}`, () => post({ type: "pin", pinned: false, id }), `Unpin ${name}`),
    ),
    ...Object.entries(said).flatMap(([name, words]) =>
      words ? chip(words, strength(name), () => open("conditions")) : [],
    ),
    ...(seed ? [chip(`Seed ${seed}`, "", () => open("conditions"))] : []),
    ...more.map((words) => chip(words, "", () => open("applications"))),
  ];
  // Rebuilding them needlessly would take the keyboard's focus away, or a click that has begun.
  const key = JSON.stringify([pins, chips.map((one) => one.innerHTML)]);
  if (byId("chips").dataset.key !== key) byId("chips").replaceChildren(...chips);
  byId("chips").dataset.key = key;
}
