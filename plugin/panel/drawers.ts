/** The three drawers, of which at most one is open. */
import { byId } from "./dom";

const NAMES = ["conditions", "applications", "units"] as const;
export type Drawer = (typeof NAMES)[number];

export const isOpen = (name: Drawer): boolean => !byId(name).hidden;

export function open(wanted: Drawer | null): void {
  for (const name of NAMES) {
    byId(name).hidden = name !== wanted;
    byId(`open-${name}`).ariaExpanded = String(name === wanted);
  }
}

export function watchDrawers(onOpen: () => void): void {
  for (const name of NAMES) {
    byId(`open-${name}`).onclick = () => {
      open(isOpen(name) ? null : name);
      onOpen();
    };
  }
}
