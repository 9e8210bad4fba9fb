/** Every font that an Apply could need is loaded before its first write. */
import type { Choice } from "../common/messages";
import type { NewLayer } from "../common/protocol";
import { shared } from "./kit";
import type { Parent } from "./selection";

const REGULAR = { family: "Inter", style: "Regular" };

export function fontOf({ style }: NewLayer): FontName {
  const weight = style.font_weight ?? 400;
  return { ...REGULAR, style: weight >= 700 ? "Bold" : weight >= 600 ? "Semi Bold" : "Regular" };
}

function usedIn(parent: Parent | undefined): FontName[] {
  const fonts: FontName[] = [];
  for (const text of parent?.findAllWithCriteria({ types: ["TEXT"] }) ?? []) {
    if (text.hasMissingFont) continue;
    const { fontName, characters } = text;
    fonts.push(...(fontName === figma.mixed ? text.getRangeAllFontNames(0, characters.length) : [fontName]));
  }
  return fonts;
}

export async function loadFonts(frame: Parent, { suggestions }: Choice): Promise<void> {
  const fonts = usedIn(frame);
  for (const layer of suggestions[0].layers ?? []) {
    if (layer.component) fonts.push(...usedIn(shared.components.get(layer.component)));
    // A new text starts in Inter, whatever it is given then.
    if (typeof layer.text === "string")
      fonts.push(REGULAR, shared.texts.get(layer.text_style ?? "")?.fontName ?? fontOf(layer));
  }
  const load = (font: FontName) =>
    figma.loadFontAsync(font).catch(() => {
      throw new Error(`Nothing was applied. The font ${font.family} ${font.style} could not be loaded.`);
    });
  await Promise.all([...new Map(fonts.map((font) => [JSON.stringify(font), font])).values()].map(load));
}
