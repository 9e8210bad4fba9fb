/** The playground: a small editor around the real plugin. */
import type { Snapshot } from "../common/protocol";
import { bounds, Document, type Item, walk } from "./document";
import { reflow } from "./geometry";
import { Host, type PluginFiles } from "./host";
import { Stage } from "./stage";

const byId = (id: string) => document.getElementById(id) as HTMLElement;

function button(label: string, pressed: boolean, onclick: (event: MouseEvent) => void): HTMLButtonElement {
  const element = Object.assign(document.createElement("button"), { textContent: label, onclick });
  element.setAttribute("aria-pressed", String(pressed));
  return element;
}

class Playground {
  private docs: Document[];
  doc: Document;
  host?: Host;
  private stage: Stage;

  constructor(
    private plugin: PluginFiles,
    samples: Snapshot[],
  ) {
    this.docs = samples.map((sample) => new Document(sample));
    this.doc = this.docs[0];
    this.stage = new Stage(byId("canvas") as HTMLCanvasElement, () => this.doc, this.select);
    byId("undo").onclick = () => this.edit(() => this.doc.undo());
    byId("redo").onclick = () => this.edit(() => this.doc.redo());
    byId("guide-x").onclick = () => this.addGuide("X");
    byId("guide-y").onclick = () => this.addGuide("Y");
    window.onkeydown = (event) => {
      if ((event.metaKey || event.ctrlKey) && event.key.toLowerCase() === "z")
        byId(event.shiftKey ? "redo" : "undo").click();
      if (event.key === "Delete" || event.key === "Backspace") this.edit(() => this.deleteSelection());
    };
    this.show(this.doc);
  }

  /** Adds a frame. Scripts reach this as `playground.open`. */
  open(snapshot: Snapshot): void {
    const doc = new Document(snapshot);
    this.docs.push(doc);
    this.show(doc);
  }

  /** Every layer's bounds on the page, for scripts. */
  boxes(): object {
    return Object.fromEntries(this.doc.page.flatMap(walk).map((item) => [item.id, this.doc.absolute(item)]));
  }

  private show(doc: Document): void {
    this.doc = doc;
    this.host?.close();
    this.host = new Host(doc, this.plugin, byId("plugin"), () => this.redraw());
    byId("frames").replaceChildren(
      ...this.docs.map((one) => button(one.root.name ?? "", one === doc, () => this.show(one))),
    );
    this.refresh();
  }

  private select = (item: Item, add: boolean): void => {
    const { doc } = this;
    const others = add && item !== doc.root ? doc.selection.filter((id) => id !== item.id && id !== doc.root.id) : [];
    doc.selection = add && doc.selection.includes(item.id) ? others : [...others, item.id];
    this.refresh();
  };

  private addGuide(axis: "X" | "Y"): void {
    const { root } = this.doc;
    const guides = root.guides ?? [];
    const shares = axis === "X" ? [0.08, 0.92, 0.5] : [0.2, 0.8, 0.5];
    const share = shares[guides.filter((guide) => guide.axis === axis).length % shares.length];
    const offset = Math.round(share * bounds(root)[axis === "X" ? "width" : "height"]);
    this.edit(() => Object.assign(root, { guides: [...guides, { axis, offset }] }));
  }

  private deleteSelection(): void {
    for (const item of this.doc.selection.flatMap((id) => this.doc.find(id) ?? [])) this.doc.remove(item);
    reflow(this.doc, this.doc.root);
  }

  private edit(change: () => void): void {
    change();
    this.doc.commit();
    this.refresh();
  }

  private refresh(): void {
    this.redraw();
    this.host?.selectionChanged();
  }

  private redraw(): void {
    const { root, selection } = this.doc;
    const rows = [root, ...[...(root.children ?? [])].reverse()].map((item) =>
      button(item.name ?? "", selection.includes(item.id), (event) => this.select(item, event.shiftKey)),
    );
    byId("layers").replaceChildren(...rows);
    this.stage.redraw();
  }
}

fetch("playground.json")
  .then((response) => response.json())
  .then(({ plugin, samples }) => Object.assign(window, { playground: new Playground(plugin, samples) }));
