/** Every result so far, each with its seed and what was chosen of it. */
import type { Result, Snapshot, Suggestion } from "../common/protocol";
import { byId } from "./dom";
import type { Pictures } from "./pictures";

const MOST = 20;

/** The frame as it was read. Going on from a suggestion starts here too, even after Apply. */
export interface Source {
  offer: number;
  snapshot: Snapshot;
  pictures: Pictures;
}

export class Entry {
  chosen = 0;
  /** Of a resize, the suggestion that is chosen for each size. Otherwise just the one. */
  readonly picked = new Map<unknown, number>();

  constructor(
    readonly source: Source,
    readonly result: Result,
    readonly label: string,
  ) {
    for (const [index, { format }] of result.suggestions.entries())
      if (!this.picked.has(format)) this.picked.set(format, index);
  }

  get suggestion(): Suggestion {
    return this.result.suggestions[this.chosen];
  }

  choose(index: number): void {
    this.chosen = index;
    this.picked.set(this.suggestion.format, index);
  }
}

export class History {
  private entries: Entry[] = [];

  constructor(onChange: () => void) {
    byId("history").onchange = onChange;
  }

  get current(): Entry | undefined {
    return this.entries[Number(byId("history").value)];
  }

  add(entry: Entry): void {
    const dropped = this.entries[MOST - 1]?.source;
    this.entries = [entry, ...this.entries].slice(0, MOST);
    if (dropped && this.entries.every(({ source }) => source !== dropped)) dropped.pictures.free();
    byId("history").replaceChildren(...this.entries.map(({ label }, index) => new Option(label, String(index))));
  }
}
