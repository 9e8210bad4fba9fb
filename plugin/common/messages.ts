/** What the sandbox and the panel say to each other. */
import type { DesignSystem, Export, Snapshot, Suggestion } from "./protocol";

export interface Selection {
  /** The frame that Suggest layout would arrange. */
  frame: { id: string; name: string } | null;
  /** A selected frame within it, which could be arranged instead. */
  inner: string | null;
  selected: number;
  allPinned: boolean;
  pins: { id: string; name: string }[];
  /** Ruler guides of the frame and its page, and column grids. */
  guides: number;
}

export type Purpose = "suggest" | "save" | "follow" | "units";

export interface Choice {
  /** The number under which the frame was read. */
  offer: number;
  /** One, or one for each size of a resize. */
  suggestions: Suggestion[];
  copy: boolean;
  stack: boolean;
}

export type ToSandbox =
  | { type: "started" }
  | { type: "scope"; inner: boolean }
  | { type: "pin"; pinned: boolean; id?: string }
  | { type: "regroup"; how: "join" | "split" | "reset"; ids?: string[] }
  | { type: "select"; ids: string[] }
  | { type: "read"; purpose: Purpose }
  | { type: "pictures"; offer: number; ids: string[] }
  | { type: "gather"; job: number; offer: number; layers: Export[]; kit: boolean }
  | ({ type: "apply" } & Choice)
  | { type: "revert" }
  | { type: "enlarge"; large: boolean };

export type ToPanel =
  | ({ type: "selection" } & Selection)
  | { type: "relaunched" }
  | { type: "snapshot"; purpose: Purpose; offer: number; snapshot: Snapshot }
  | { type: "picture"; offer: number; id: string; png: Uint8Array }
  | { type: "gathered"; job: number; pictures: Record<string, string>; kit?: DesignSystem }
  | { type: "applied"; copies: number; cramped: string[] }
  | { type: "reverted"; more: boolean }
  | { type: "problem"; message: string };
