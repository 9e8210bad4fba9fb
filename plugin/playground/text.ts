/** What a text node adds, with Figma's rule that its font must be loaded before it is written to. */
import type { Item } from "./document";
import type { Parts } from "./nodes";
import { refuse } from "./refuse";

export const FONT = { family: "Inter", style: "Regular" };
const WEIGHTS: Record<string, number> = { Regular: 400, Medium: 500, "Semi Bold": 600, Bold: 700 };
/** How wide each font that is installed here sets, against Inter. */
const FAMILIES: Record<string, number> = { Inter: 1, Roboto: 0.96, "Roboto Mono": 1.2, Michroma: 1.7 };

/** In ems. A rough table, so that it is the same on every computer. */
const advance = (letter: string) =>
  letter >= "\u2e80" ? 0.92 : /[ .,:;!'’|ijlIft1r()/-]/.test(letter) ? 0.22 : /[mwMW@%]/.test(letter) ? 0.76 : 0.5;

/** Gives a text whose height follows its words that height. One from a file keeps its own unless it is far short. */
export function rewrap(item: Item): void {
  const { fontSize = 16, lineHeightPx, textAutoResize } = item.style ?? {};
  if (item.type !== "TEXT" || textAutoResize !== "HEIGHT" || item.hasMissingFont) return;
  const room = item.width / fontSize / (FAMILIES[item.fontName?.family ?? "Inter"] ?? 1);
  let lines = 0;
  for (const paragraph of (item.characters ?? "").trimEnd().split("\n")) {
    let used = Infinity;
    for (const word of paragraph.match(/ *(?:[\u2e80-\uffff]|[^ \u2e80-\uffff]+)/g) ?? [""]) {
      const width = [...word].reduce((sum, letter) => sum + advance(letter), 0);
      if (used + width > room) [lines, used] = [lines + 1, 0];
      used += width;
    }
  }
  const step = lineHeightPx || Math.round(1.21 * fontSize);
  if (item.fontName || lines * step > item.height + step / 2) item.height = lines * step;
}

export class Fonts {
  private loaded = new Set<string>();

  load({ family, style }: typeof FONT): void {
    if (!(style in WEIGHTS && family in FAMILIES)) refuse(`The font "${family} ${style}" could not be loaded`);
    this.loaded.add(`${family} ${style}`);
  }

  need({ family, style } = FONT): void {
    if (!this.loaded.has(`${family} ${style}`)) refuse(`Cannot write to node with unloaded font "${family} ${style}"`);
  }
}

export function defineText({ node, item, property, changed, nodes: { fonts, doc } }: Parts): void {
  const style = () => item().style ?? {};
  const restyle = (change: Item["style"]) => {
    if (item().hasMissingFont) refuse("Cannot write to a node with a missing font");
    fonts.need(item().fontName);
    item().style = { ...style(), ...change };
    rewrap(item());
  };
  const lineHeight = () => (style().lineHeightPx ? { unit: "PIXELS", value: style().lineHeightPx } : { unit: "AUTO" });
  property("hasMissingFont", () => item().hasMissingFont ?? false);
  property(
    "characters",
    () => item().characters ?? "",
    (characters) => {
      restyle({});
      item().characters = characters;
      rewrap(item());
    },
  );
  property(
    "fontName",
    () => item().fontName ?? FONT,
    (fontName) => {
      fonts.need(fontName);
      item().fontName = fontName;
      restyle({ fontWeight: WEIGHTS[fontName.style] });
    },
  );
  property("lineHeight", lineHeight, ({ value }) => restyle({ lineHeightPx: value }));
  for (const [name, fallback] of [
    ["fontSize", 16],
    ["textAlignHorizontal", "LEFT"],
    ["textAutoResize", "NONE"],
  ] as const) {
    property(
      name,
      () => style()[name] ?? fallback,
      (value) => restyle({ [name]: value }),
    );
  }
  property("textStyleId", () => item().textStyleId ?? "");
  node.setTextStyleIdAsync = async (textStyleId: string) => {
    const shared = doc.kit.textStyles?.find(({ id }) => id === textStyleId) ?? refuse("No such text style");
    const { fontFamily: family, fontStyle, fontSize, lineHeightPx } = shared;
    Object.assign(item(), { textStyleId, fontName: { family, style: fontStyle } });
    restyle({ fontSize, lineHeightPx, fontWeight: WEIGHTS[fontStyle] });
    changed();
  };
  node.getStyledTextSegments = () => {
    const { fontSize = 16, fontWeight = 400 } = style();
    return item().characters ? [{ fontSize, fontWeight, lineHeight: lineHeight(), fills: node.fills }] : [];
  };
}
