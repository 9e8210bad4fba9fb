/** Runs the unmodified plugin: its code with a `figma` global and no browser, its panel in an iframe with no origin. */
import { fromSvg, newFrame, newText } from "./create";
import type { Document, Item } from "./document";
import { MIXED, Nodes, type PluginNode } from "./nodes";
import { refuse } from "./refuse";
import type { FONT } from "./text";

export type PluginFiles = Record<"manifest.json" | "code.js" | "ui.html", string>;

const ABSENT_IN_SANDBOX = ["window", "self", "globalThis", "document", "parent", "WebSocket", "localStorage", "Blob"];
const THEME = `<style>:root {
  --figma-color-bg: #fff; --figma-color-bg-secondary: #f5f5f5; --figma-color-bg-brand: #0d99ff;
  --figma-color-text: #000000e5; --figma-color-text-secondary: #00000080; --figma-color-text-onbrand: #fff;
  --figma-color-text-danger: #dc3412; --figma-color-text-warning: #b86200;
  --figma-color-border: #e6e6e6; --figma-color-border-selected: #0d99ff;
}</style>`;

export class Host {
  /** The plugin's global. */
  readonly figma: object;
  private listeners: (() => void)[] = [];
  private stop = new AbortController();

  constructor(doc: Document, files: PluginFiles, holder: HTMLElement, onChange: () => void) {
    const page = {
      type: "PAGE",
      parent: null,
      get selection() {
        return doc.selection.flatMap((id) => doc.find(id) ?? []).map((item) => nodes.of(item));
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
    const iframe = document.createElement("iframe");
    const ui = {
      onmessage: undefined as ((message: unknown) => void) | undefined,
      postMessage: (pluginMessage: unknown) => iframe.contentWindow?.postMessage({ pluginMessage }, "*"),
    };
    const receive = ({ source, data }: MessageEvent) => {
      if (source === iframe.contentWindow && data?.pluginMessage !== undefined) ui.onmessage?.(data.pluginMessage);
    };
    addEventListener("message", receive, { signal: this.stop.signal });

    this.figma = Object.freeze({
      mixed: MIXED,
      currentPage: page,
      ui,
      showUI: (
        html: string,
        { width, height, themeColors }: { width: number; height: number; themeColors?: boolean },
      ) => {
        const allowed = JSON.parse(files["manifest.json"]).networkAccess.allowedDomains.join(" ");
        const policy = `default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src blob: data:; connect-src ${allowed}`;
        const head = `<meta http-equiv="Content-Security-Policy" content="${policy}">${themeColors ? THEME : ""}`;
        iframe.setAttribute("sandbox", "allow-scripts allow-downloads");
        Object.assign(iframe, { title: "Layoutsmith", width, height, srcdoc: html.replace("<head>", `<head>${head}`) });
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
