/** The panel's elements, and its line to the sandbox. */
import type { ToSandbox } from "../common/messages";

export const byId = (id: string) => document.getElementById(id) as HTMLInputElement;
export const post = (pluginMessage: ToSandbox) => parent.postMessage({ pluginMessage }, "*");
export const plural = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** Words go in as text, never as markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function say(text: string, tone: "" | "problem" | "warning" = ""): void {
  Object.assign(byId("status"), { textContent: text, className: tone });
}
