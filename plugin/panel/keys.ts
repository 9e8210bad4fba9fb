/** Keyboard shortcuts. Each presses a control that Tab also reaches. */
import { byId } from "./dom";
import { open } from "./drawers";
import type { Entry } from "./history";
import type { State } from "./view";

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

export function watchKeys(state: State, current: () => Entry | undefined, choose: (index: number) => void): void {
  document.onkeydown = (event) => {
    const target = event.target as HTMLElement;
    const typing = target.matches("input:not([type=checkbox], [type=radio], [type=range])");
    const command = event.metaKey || event.ctrlKey;
    const entry = state.job ? undefined : current();
    if (event.isComposing) return;
    if (event.key === "Escape") {
      if (state.job) byId("suggest").click();
      else if (state.large) byId("enlarge").click();
      else open(null);
    } else if (event.key === "Enter" && command && entry) byId("apply").click();
    else if (event.key === "Enter" && (typing || target === document.body) && !state.job) byId("suggest").click();
    // The editor's own undo does not reach it while the panel has the focus.
    else if (event.key.toLowerCase() === "z" && command && !event.shiftKey && !typing) byId("revert").click();
    else if (event.key in STEPS && entry && !target.matches("input, select")) {
      const { length } = entry.result.suggestions;
      choose((entry.chosen + STEPS[event.key] + length) % length);
      (byId("tiles").children[entry.chosen] as HTMLElement).focus();
    } else return;
    event.preventDefault();
  };
}
