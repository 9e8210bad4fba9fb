/** What the sandbox and the panel say to each other. */
import type { Snapshot, Suggestion } from "./protocol";

export interface Selection {
  /** The frame that Suggest layout would arrange. */
  frame: { id: string; name: string } | null;
  /** A selected frame within it, which could be arranged instead. */
  inner: string | null;
  selected: number;
  allPinned: boolean;
  pins: { id: string; name: string }[];
}

export type ToSandbox =
  | { type: "started" }
  | { type: "scope"; inner: boolean }
  | { type: "pin"; pinned: boolean; id?: string }
  | { type: "read"; purpose: "suggest" | "save" }
  | { type: "pictures"; ids: string[] }
  | { type: "apply"; suggestion: Suggestion };

export type ToPanel =
  | ({ type: "selection" } & Selection)
  | { type: "snapshot"; purpose: "suggest" | "save"; snapshot: Snapshot }
  | { type: "picture"; id: string; png: Uint8Array }
  | { type: "applied"; copied: boolean }
  | { type: "problem"; message: string };
