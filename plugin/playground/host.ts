/** Runs the unmodified plugin: its code with a `figma` global and no browser, its panel in an iframe with no origin. */
import { fromSvg, newFrame, newText } from "./create";
import { type Document, type Item, walk } from "./document";
import { MIXED, Nodes, type PluginNode } from "./nodes";
import { refuse } from "./refuse";
import { sharedApi } from "./styles";
import type { FONT } from "./text";
import { isDark, themeStyle } from "./theme";

export type PluginFiles = Record<"manifest.json" | "code.js" | "ui.html", string>;

const ABSENT_IN_SANDBOX = ["window", "self", "globalThis", "document", "parent", "WebSocket", "localStorage", "Blob"];

export class Host {
  /** The plugin's global. */
  readonly figma: object;
  readonly nodes: Nodes;
  private listeners: (() => void)[] = [];
  private stop = new AbortController();

  /** `command` is that of the relaunch button which started it. */
  constructor(doc: Document, files: PluginFiles, holder: HTMLElement, onChange: () => void, command = "") {
    const manifest = JSON.parse(files["manifest.json"]);
    if (command && !manifest.relaunchButtons.some((button: { command: string }) => button.command === command))
      refuse("No such command");
    const selected = () => this.selectionChanged();
    const page = {
      id: "0:1",
      name: "Page",
      loadAsync: async () => {},
      findAllWithCriteria: ({ types }: { types: string[] }) =>
        doc.page.flatMap(walk).flatMap((item) => (types.includes(item.type) ? nodes.of(item) : [])),
      type: "PAGE",
      parent: null,
      get selection() {
        return doc.selection.flatMap((id) => doc.find(id) ?? []).map((item) => nodes.of(item));
      },
      set selection(chosen: PluginNode[]) {
        doc.selection = chosen.map(({ id }) => id);
        onChange();
        selected();
      },
      get children() {
        return doc.page.map((item) => nodes.of(item));
      },
      appendChild: ({ id }: PluginNode) => doc.append(doc.find(id) as Item),
      get guides() {
        return structuredClone(doc.pageGuides);
      },
    };
    const nodes: Nodes = new Nodes(doc, page, onChange);
    this.nodes = nodes;
    const iframe = document.createElement("iframe");
    const ui = {
      onmessage: undefined as ((message: unknown) => void) | undefined,
      postMessage: (pluginMessage: unknown) => iframe.contentWindow?.postMessage({ pluginMessage }, "*"),
      resize: (width: number, height: number) => Object.assign(iframe, { width, height }),
    };
    const receive = ({ source, data }: MessageEvent) => {
      if (source === iframe.contentWindow && data?.pluginMessage !== undefined) ui.onmessage?.(data.pluginMessage);
    };
    addEventListener("message", receive, { signal: this.stop.signal });

    this.figma = Object.freeze({
      mixed: MIXED,
      command,
      root: { children: [page] },
      currentPage: page,
      ...sharedApi(doc),
      ui,
      showUI: (
        html: string,
        { width, height, themeColors }: { width: number; height: number; themeColors?: boolean },
      ) => {
        const allowed = manifest.networkAccess.allowedDomains.join(" ");
        const policy = `default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src blob: data:; connect-src ${allowed}`;
        const head = `<meta http-equiv="Content-Security-Policy" content="${policy}">${themeColors ? themeStyle() : ""}`;
        const themed = html.replace("<html", `<html class="figma-${isDark() ? "dark" : "light"}"`);
        iframe.setAttribute("sandbox", "allow-scripts allow-downloads");
        Object.assign(iframe, {
          title: "Layoutsmith",
          width,
          height,
          srcdoc: themed.replace("<head>", `<head>${head}`),
        });
        holder.replaceChildren(iframe);
      },
      on: (event: string, listener: () => void) => {
        if (event === "selectionchange") this.listeners.push(listener);
        else if (event !== "currentpagechange") refuse(`Cannot register ${event} with documentAccess: dynamic-page`);
      },
      getNodeById: () => refuse("Cannot call getNodeById with documentAccess: dynamic-page"),
      getNodeByIdAsync: async (id: string) => {
        const item = doc.find(id);
        return item ? nodes.of(item) : null;
      },
      loadFontAsync: async (font: typeof FONT) => {
        await new Promise((resolve) => setTimeout(resolve));
        nodes.fonts.load(font);
      },
      // The stand-in has no store of images: a fill's hash is its file, in base64.
      getImageByHash: (hash: string) => ({
        getBytesAsync: async () => Uint8Array.from(atob(hash), (c) => c.charCodeAt(0)),
      }),
      base64Encode: (bytes: Uint8Array) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")),
      createFrame: () => nodes.of(doc.add(newFrame())),
      createText: () => nodes.of(doc.add(newText())),
      createNodeFromSvg: (svg: string) => nodes.of(doc.add(fromSvg(svg))),
      // The stage always shows the whole page.
      viewport: { scrollAndZoomIntoView: onChange },
      commitUndo: () => doc.commit(),
    });
    new Function("figma", "__html__", ...ABSENT_IN_SANDBOX, `"use strict";${files["code.js"]}`)(
      this.figma,
      files["ui.html"],
    );
  }

  selectionChanged(): void {
    for (const listener of this.listeners) listener();
  }

  close(): void {
    this.stop.abort();
  }
}
