/** What the designer has asked for: the mode, and Generate's prompt, counts and extra guides. */
import type { Suggest, Suggestion } from "../common/protocol";

const field = (id: string) => document.getElementById(id) as HTMLInputElement;
const mode = () => document.querySelector<HTMLInputElement>("[name=mode]:checked")?.value as Suggest["mode"];

export const always = (): Partial<Suggest> => ({
  mode: mode(),
  use_guides: field("guides").checked,
  model: field("model").value === "dual" ? "dual" : "vector",
  appearance: field("model").value === "appearance",
  style: field("style").value || undefined,
});

/** The styles that were tuned on this computer. The choice stays as long as the daemon has it. */
export function listStyles(names: string[]): void {
  const chosen = field("style").value;
  const options = names.map((name) => new Option(name, name, false, name === chosen));
  field("style").replaceChildren(new Option("Standard", ""), ...options);
  field("styles").hidden = !names.length;
}

/** Counts and guides go as typed: the daemon reads them. */
export function asked(): Partial<Suggest> {
  if (mode() === "arrange") return always();
  return { ...always(), prompt: field("prompt").value, counts: field("counts").value, guides: field("lines").value };
}

export function takeCounts({ counts }: Suggestion): void {
  const entries = Object.entries(counts ?? {}).map(([kind, count]) => `${kind}=${count}`);
  Object.assign(field("counts"), { value: entries.join(", ") }).focus();
}

export function takeGuides({ guides }: Suggestion): void {
  const entries = (guides ?? []).map(({ axis, offset }) => `${axis}=${offset}`);
  Object.assign(field("lines"), { value: entries.join(", ") }).focus();
}

export function watchConditions(onEnter: () => void): void {
  field("modes").onchange = () => {
    field("conditions").hidden = mode() === "arrange";
    field("applications").hidden = mode() === "generate";
  };
  for (const id of ["conditions", "sizes"]) {
    field(id).onkeydown = (event) => {
      if (event.key === "Enter" && !event.isComposing) onEnter();
    };
  }
}
