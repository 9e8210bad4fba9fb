/** What a text node adds, with Figma's rule that its font must be loaded before it is written to. */
import type { Item } from "./document";
import { refuse } from "./refuse";

export const FONT = { family: "Inter", style: "Regular" };
const WEIGHTS: Record<string, number> = { Regular: 400, Medium: 500, "Semi Bold": 600, Bold: 700 };

export type Property = <Value>(name: string, get: () => Value, write?: (value: Value) => void) => void;

export class Fonts {
  private loaded = new Set<string>();

  load({ family, style }: typeof FONT): void {
    if (!(style in WEIGHTS)) refuse(`The font "${family} ${style}" could not be loaded`);
    this.loaded.add(`${family} ${style}`);
  }

  need({ family, style } = FONT): void {
    if (!this.loaded.has(`${family} ${style}`)) refuse(`Cannot write to node with unloaded font "${family} ${style}"`);
  }
}

export function defineText(node: Record<string, unknown>, item: () => Item, property: Property, fonts: Fonts): void {
  const style = () => item().style ?? {};
  const restyle = (change: Item["style"]) => {
    if (item().hasMissingFont) refuse("Cannot write to a node with a missing font");
    fonts.need(item().fontName);
    item().style = { ...style(), ...change };
  };
  const lineHeight = () => (style().lineHeightPx ? { unit: "PIXELS", value: style().lineHeightPx } : { unit: "AUTO" });
  property("hasMissingFont", () => item().hasMissingFont ?? false);
  property(
    "characters",
    () => item().characters ?? "",
    (characters) => {
      restyle({});
      item().characters = characters;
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
  node.getStyledTextSegments = () => {
    const { fontSize = 16, fontWeight = 400 } = style();
    return item().characters ? [{ fontSize, fontWeight, lineHeight: lineHeight(), fills: node.fills }] : [];
  };
}
