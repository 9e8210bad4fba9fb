/** One press: ask what the daemon needs, have the sandbox gather it, then stream drafts until the result. */
import type { ToPanel } from "../common/messages";
import type { Preview, Result, Suggest, Wanted } from "../common/protocol";
import type { Daemon } from "./daemon";
import { byId, post } from "./dom";
import { Entry, type Source } from "./history";

let presses = 0;

export class Job {
  readonly id = presses++;
  /** The latest. */
  preview: Preview | null = null;
  private request: Suggest;

  /** Unless a seed is typed, each press has its own, so that pressing again gives other suggestions. */
  constructor(
    private daemon: Daemon,
    readonly source: Source,
    options: Partial<Suggest>,
    private what: string,
  ) {
    const seed = byId("seed").value ? byId("seed").valueAsNumber : this.id;
    this.request = { ...options, type: "suggest", id: this.id, snapshot: { ...source.snapshot }, seed };
    daemon.send({ ...this.request, type: "survey" });
  }

  gather({ layers = [], kit = false }: Wanted): void {
    post({ type: "gather", job: this.id, offer: this.source.offer, layers, kit });
  }

  submit({ pictures, kit }: Extract<ToPanel, { type: "gathered" }>): void {
    Object.assign(this.source.pictures.fills, pictures);
    this.daemon.send({ ...this.request, pictures, snapshot: { ...this.source.snapshot, kit } });
  }

  cancel(): void {
    this.daemon.send({ type: "cancel", id: this.id });
  }

  entry(result: Result): Entry {
    const what = this.what || this.request.prompt?.trim() || result.frame.name;
    return new Entry(this.source, result, `Seed ${this.request.seed} · ${what.slice(0, 60)}`);
  }
}
