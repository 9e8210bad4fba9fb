/** Sets every control from the panel's state. */
import type { Selection } from "../common/messages";
import { applicationsInWords } from "./applications";
import { mode, showConditions } from "./conditions";
import { byId, element } from "./dom";
import { isOpen, open } from "./drawers";
import type { Entry } from "./history";
import type { Job } from "./job";
import { type Notice, READY, showNotice, UNSELECTED } from "./notice";

export interface State {
  selection: Selection;
  /** Why there is no daemon. */
  down: Notice | null;
  job: Job | null;
  applying: boolean;
  revertible: boolean;
  large: boolean;
}

function showHeader({ selection, down, job }: State, entry: Entry | undefined): void {
  const { frame, inner, selected, allPinned } = selection;
  byId("frame").textContent = frame?.name ?? "No frame";
  byId("pin").textContent = selected && allPinned ? "Unpin selection" : "Pin selection";
  for (const id of ["pin", "split"]) byId(id).disabled = !selected;
  byId("join").disabled = selected < 2;
  for (const id of ["save", "like-frame", "reset"]) byId(id).disabled = !frame;
  for (const name of ["applications", "units"] as const) {
    byId(`open-${name}`).hidden = mode() === "generate";
    if (isOpen(name) && mode() === "generate") open(null);
  }
  byId("scope").hidden = inner === null;
  byId("inner-name").textContent = `Only inside “${inner}”`;
  byId("suggest").textContent = job ? "Cancel" : "Suggest layout";
  byId("suggest").disabled = !job && Boolean(!frame || down);
  byId("suggest").className = job || (entry && entry.result.frame.id === frame?.id) ? "" : "primary";
  showConditions(selection, applicationsInWords());
}

function showFooter({ job, applying, revertible }: State, entry: Entry | undefined, marked: boolean): void {
  byId("footer").hidden = !entry;
  byId("footer").inert = Boolean(job);
  if (!entry) return;
  const { suggestion, picked, result } = entry;
  const { layers, format, copy_without, stacks } = suggestion;
  const adding = picked.size > 1 ? `Add ${picked.size} frames` : "Add frame";
  byId("apply").textContent = copy_without ? "Apply to a copy" : format ? adding : "Apply";
  byId("apply").className = byId("suggest").className ? "" : "primary";
  for (const id of ["apply", "apply-copy"]) byId(id).ariaDisabled = String(applying);
  byId("apply-copy").hidden = Boolean(copy_without || format);
  byId("stacking").hidden = !stacks;
  byId("revert").hidden = !revertible;
  byId("varying").hidden = Boolean(layers || format);
  byId("loop").hidden = !layers;
  for (const id of ["more", "take-counts", "take-guides"]) byId(id).hidden = marked;
  for (const id of ["keep", "redo"]) byId(id).hidden = !marked;
  byId("unmet").replaceChildren(
    ...[...suggestion.unmet, ...(result.notes ?? [])].map((words) => element("li", {}, words)),
  );
}

export function show(state: State, entry: Entry | undefined, marked: boolean): void {
  const { down, job, selection, large } = state;
  showHeader(state, entry);
  showFooter(state, entry, marked);
  const note = job?.preview?.note;
  const waiting = note
    ? { title: note.startsWith("Downloading") ? "Downloading" : "Loading", text: note, busy: true }
    : null;
  showNotice(down ?? waiting ?? (job || entry ? null : selection.frame ? READY : UNSELECTED));
  byId("tiles").hidden = Boolean(waiting) || !(job || entry);
  byId("results").hidden = !entry;
  byId("history").disabled = Boolean(job);
  byId("enlarge").textContent = large ? "Smaller" : "Larger";
  document.body.classList.toggle("large", large);
}
