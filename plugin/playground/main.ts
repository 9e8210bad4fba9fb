/** The playground: a small editor around the real plugin. */
import type { Snapshot } from "../common/protocol";
import { around, bounds, Document, type Item, move, walk } from "./document";
import { reflow } from "./geometry";
import { Host, type PluginFiles } from "./host";
import { Stage } from "./stage";

const MARKS: Record<string, string> = { VERTICAL: "↓ ", HORIZONTAL: "→ ", INSTANCE: "◇ ", COMPONENT: "❖ " };
const MOST_ROWS = 400;

const byId = (id: string) => document.getElementById(id) as HTMLInputElement;

function button(label: string, pressed: boolean, onclick: (event: MouseEvent) => void): HTMLButtonElement {
  return Object.assign(document.createElement("button"), {
    textContent: label,
    ariaLabel: label,
    ariaPressed: String(pressed),
    onclick,
  });
}

class Playground {
  private docs: Document[];
  doc: Document;
  host?: Host;
  private stage: Stage;

  constructor(
    private plugin: PluginFiles,
    samples: Snapshot[],
    private token: string,
  ) {
    this.docs = samples.map((sample) => new Document(sample));
    this.doc = this.docs[0];
    const canvas = document.querySelector("canvas") as HTMLCanvasElement;
    this.stage = new Stage(
      canvas,
      () => this.doc,
      this.select,
      () => this.listLayers(),
      () => this.edit(() => {}),
    );
    byId("undo").onclick = () => this.edit(() => this.doc.undo());
    byId("redo").onclick = () => this.edit(() => this.doc.redo());
    byId("duplicate").onclick = () => this.edit(() => this.duplicate());
    byId("relaunch").onclick = () => this.show(this.doc, Object.keys(this.relaunches())[0]);
    byId("theme").onclick = () => {
      document.documentElement.classList.toggle("dark");
      this.show(this.doc);
    };
    byId("open").onclick = () => byId("file").click();
    byId("file").onchange = () => this.openFile(byId("file").files?.[0]);
    window.ondragover = (event) => event.preventDefault();
    window.ondrop = (event) => {
      event.preventDefault();
      this.openFile(event.dataTransfer?.files[0]);
    };
    window.onkeydown = (event) => {
      if ((event.metaKey || event.ctrlKey) && event.key.toLowerCase() === "z")
        byId(event.shiftKey ? "redo" : "undo").click();
      if (event.key === "Delete" || event.key === "Backspace") this.edit(() => this.deleteSelection());
    };
    document.documentElement.classList.toggle("dark", matchMedia("(prefers-color-scheme: dark)").matches);
    this.show(this.doc);
  }

  /** Adds frames, and shows the first. Scripts reach this as `playground.open`. */
  open(...snapshots: Snapshot[]): void {
    const docs = snapshots.map((snapshot) => new Document(snapshot));
    this.docs.push(...docs);
    this.show(docs[0]);
  }

  /** Every layer's bounds on the page, for scripts. */
  boxes(): object {
    return Object.fromEntries(this.doc.page.flatMap(walk).map((item) => [item.id, this.doc.absolute(item)]));
  }

  /** The daemon finds its frames, so that every shape of file reads as it does on the command line. */
  private async openFile(file?: File): Promise<void> {
    if (!file) return;
    const request = { method: "POST", headers: { "X-Token": this.token }, body: file };
    const reply = await fetch(`frames?name=${encodeURIComponent(file.name)}`, request).catch(() => null);
    byId("file").value = "";
    if (reply?.ok) this.open(...(await reply.json()));
    byId("hint").textContent = reply?.ok
      ? `Opened ${file.name}.`
      : ((await reply?.text()) ?? "Layoutsmith is not running.");
  }

  private show(doc: Document, command?: string): void {
    this.doc = doc;
    this.host?.close();
    this.host = new Host(doc, this.plugin, byId("plugin"), () => this.stage.redraw(), command);
    byId("frames").replaceChildren(
      ...this.docs.map((one) => button(one.root.name ?? "", one === doc, () => this.show(one))),
    );
    byId("frames").children[this.docs.indexOf(doc)].scrollIntoView({ block: "nearest", inline: "nearest" });
    this.refresh();
  }

  private select = (item: Item, add: boolean): void => {
    const { doc } = this;
    const apart = (id: string) => {
      const other = doc.find(id) as Item;
      return other !== item && !doc.ancestors(item).includes(other) && !doc.ancestors(other).includes(item);
    };
    const others = add ? doc.selection.filter(apart) : [];
    doc.selection = add && doc.selection.includes(item.id) ? others : [...others, item.id];
    this.refresh();
  };

  private relaunches(): Record<string, string> {
    return this.doc.find(this.doc.selection[0])?.relaunch ?? {};
  }

  private duplicate(): void {
    const { doc } = this;
    const all = around(doc.page.map(bounds));
    const copy = doc.add(structuredClone(doc.root));
    move(copy, all.x + all.width + 80 - bounds(copy).x, 0);
    doc.selection = [copy.id];
  }

  private deleteSelection(): void {
    for (const item of this.doc.selection.flatMap((id) => this.doc.find(id) ?? [])) {
      const parent = this.doc.parent(item);
      this.doc.remove(item);
      if (parent && this.doc.find(parent.id)) reflow(this.doc, parent);
    }
  }

  private edit(change: () => void): void {
    change();
    this.doc.commit();
    this.refresh();
  }

  private refresh(): void {
    this.stage.redraw();
    this.host?.selectionChanged();
  }

  /** Frames with auto layout are shown open. */
  private listLayers(): void {
    const rows: HTMLElement[] = [];
    const list = (item: Item, depth: number): void => {
      if (depth > 1 && rows.length > MOST_ROWS) return;
      const row = button(item.name ?? "", this.doc.selection.includes(item.id), (event) =>
        this.select(item, event.shiftKey),
      );
      const flow = MARKS[String(item.layoutMode)];
      row.dataset.mark = MARKS[item.type] ?? flow ?? "";
      row.style.paddingLeft = `${8 + 10 * depth}px`;
      rows.push(row);
      const children = !MARKS[item.type] && (flow || !depth) ? (item.children ?? []) : [];
      for (const child of flow ? children : [...children].reverse()) list(child, depth + 1);
    };
    for (const item of this.doc.page) list(item, 0);
    byId("layers").replaceChildren(...rows);
    byId("relaunch").hidden = !Object.keys(this.relaunches()).length;
  }
}

fetch("playground.json")
  .then((response) => response.json())
  .then(({ plugin, samples, token }) => Object.assign(window, { playground: new Playground(plugin, samples, token) }));
