/** What the sandbox and the panel say to each other. */
import type { Export, Snapshot, Suggestion } from "./protocol";

export interface Selection {
  /** The frame that Suggest layout would arrange. */
  frame: { id: string; name: string } | null;
  /** A selected frame within it, which could be arranged instead. */
  inner: string | null;
  selected: number;
  allPinned: boolean;
  pins: { id: string; name: string }[];
}

export type Purpose = "suggest" | "save" | "follow";

export type ToSandbox =
  | { type: "started" }
  | { type: "scope"; inner: boolean }
  | { type: "pin"; pinned: boolean; id?: string }
  | { type: "read"; purpose: Purpose }
  | { type: "pictures"; ids: string[] }
  | { type: "export"; job: number; layers: Export[] }
  | { type: "apply"; suggestions: Suggestion[] };

export type ToPanel =
  | ({ type: "selection" } & Selection)
  | { type: "snapshot"; purpose: Purpose; snapshot: Snapshot }
  | { type: "picture"; id: string; png: Uint8Array }
  | { type: "exported"; job: number; pictures: Record<string, string> }
  | { type: "applied"; copies: number }
  | { type: "problem"; message: string };
