/** What else Arrange can be asked for: other sizes, or the layout of another frame or picture. */
import type { Snapshot, Suggest } from "../common/protocol";
import { mode } from "./conditions";
import { byId, post, say } from "./dom";

const MOST_BYTES = 12 * 2 ** 20;

let reference: Pick<Suggest, "like" | "like_picture"> = {};

/** Sizes go as typed: the daemon reads them. */
export const applications = (): Partial<Suggest> =>
  mode() === "generate" ? {} : { sizes: byId("sizes").value, ...reference };

export function applicationsInWords(): string[] {
  const { sizes, like, like_picture } = applications();
  const words = [
    String(sizes ?? "").trim() && `Resize to ${sizes}`,
    (like || like_picture) && byId("reference-name").textContent,
  ];
  return words.filter((one): one is string => Boolean(one));
}

function follow(name: string | null, chosen: typeof reference): void {
  reference = chosen;
  byId("reference").hidden = name === null;
  byId("choose-reference").hidden = name !== null;
  byId("reference-name").textContent = `Like “${name}”`;
  byId("applications").dispatchEvent(new Event("input", { bubbles: true }));
}

export function followFrame({ frame }: Snapshot): void {
  follow(frame.name ?? "frame", { like: { frame } });
  say("Now select the frame to arrange like it.");
}

export function watchApplications(): void {
  byId("reference").onclick = () => follow(null, {});
  byId("like-frame").onclick = () => post({ type: "read", purpose: "follow" });
  byId("like-picture").onclick = () => byId("picture-file").click();
  byId("picture-file").onchange = () => {
    const file = byId("picture-file").files?.[0];
    byId("picture-file").value = "";
    if (!file) return;
    if (file.size > MOST_BYTES) return say(`“${file.name}” is over 12 MB. Choose a smaller picture.`, "problem");
    const reader = new FileReader();
    reader.onload = () => follow(file.name, { like_picture: String(reader.result).split(",")[1] ?? "" });
    reader.readAsDataURL(file);
  };
}
