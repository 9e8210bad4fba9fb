/** What else Arrange can be asked for: other sizes, or the layout of another frame or picture. */
import type { Snapshot, Suggest } from "../common/protocol";

const field = (id: string) => document.getElementById(id) as HTMLInputElement;
const MOST_BYTES = 12 * 2 ** 20;

let reference: Pick<Suggest, "like" | "like_picture"> = {};

/** Sizes go as typed: the daemon reads them. */
export const applications = (): Partial<Suggest> =>
  field("applications").hidden ? {} : { sizes: field("sizes").value, ...reference };

function follow(name: string, chosen: typeof reference): void {
  reference = chosen;
  field("reference").hidden = !name;
  field("choose-reference").hidden = Boolean(name);
  field("reference-name").textContent = `Like “${name}”`;
}

export const followFrame = (snapshot: Snapshot): void =>
  follow(snapshot.frame.name ?? "frame", { like: { ...snapshot } });

export function watchApplications(onProblem: (message: string) => void): void {
  field("reference").onclick = () => follow("", {});
  field("like-picture").onclick = () => field("picture-file").click();
  field("picture-file").onchange = () => {
    const file = field("picture-file").files?.[0];
    field("picture-file").value = "";
    if (!file) return;
    if (file.size > MOST_BYTES) return onProblem(`“${file.name}” is over 12 MB. Choose a smaller picture.`);
    const reader = new FileReader();
    reader.onload = () => follow(file.name, { like_picture: String(reader.result).split(",")[1] ?? "" });
    reader.readAsDataURL(file);
  };
}
