/** What fills the panel when there are no thumbnails, and the banner that covers a lost daemon when there are. */
import { byId } from "./dom";

export interface Notice {
  title: string;
  text: string;
  command?: string;
  busy?: boolean;
}

export const CONNECTING: Notice = {
  title: "Connecting…",
  text: "Looking for Layoutsmith on this computer.",
  busy: true,
};
export const UNSELECTED: Notice = { title: "Select a frame", text: "Or a layer in one. An empty frame works too." };
export const READY: Notice = {
  title: "Ready",
  text: "Pin what should stay, then press Suggest layout. Describe a screen to get new layers.",
};

export function downNotice(refusal: { code: string; message: string } | null): Notice {
  if (!refusal) {
    const text = "Run this in a terminal. The panel then connects by itself.";
    return { title: "Layoutsmith is not running", text, command: "layoutsmith serve" };
  }
  const title = refusal.code === "version_mismatch" ? "The versions differ" : "Layoutsmith refused the plugin";
  return { title, text: refusal.message };
}

export function showNotice(notice: Notice | null): void {
  byId("notice").hidden = !notice;
  byId("notice-title").textContent = notice?.title ?? "";
  byId("notice-text").textContent = notice?.text ?? "";
  Object.assign(byId("command"), { value: notice?.command ?? "", hidden: !notice?.command });
  byId("waiting").hidden = !notice?.busy;
}
