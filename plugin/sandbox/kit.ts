/** Reads the file's design system: its local styles, variables and components, and those that the frame uses. */
import type { DesignSystem, SharedColour, SharedText } from "../common/protocol";
import type { Parent } from "./selection";
import { describe, pixelsOf } from "./snapshot";

const MOST = 2000;
const MOST_COMPONENTS = 600;
/** Larger components are sections or screens, which nothing generated is an instance of. */
const SMALL = { height: 96, layers: 24 };
/** Loading every page of a large file takes too long. */
const KIT_PAGE = /component|design system|\bkit\b|library|symbol/i;

/** What was read, by id, for Apply to use. */
export const shared = {
  texts: new Map<string, TextStyle>(),
  variables: new Map<string, Variable>(),
  components: new Map<string, ComponentNode>(),
};

const distinct = <One extends { id: string }>(all: (One | null)[]): One[] => [
  ...new Map(all.filter((one): one is One => one !== null).map((one) => [one.id, one])).values(),
];

function usedStyles(layers: SceneNode[]): Promise<(BaseStyle | null)[]> {
  const ids = new Set<unknown>();
  for (const node of layers)
    ids.add("textStyleId" in node && node.textStyleId).add("fillStyleId" in node && node.fillStyleId);
  return Promise.all(
    [...ids].filter((id): id is string => typeof id === "string" && id !== "").map((id) => figma.getStyleByIdAsync(id)),
  );
}

/** Those whose font is missing are left out. */
async function texts(styles: TextStyle[]): Promise<SharedText[]> {
  const loaded = await Promise.all(
    styles.map((style) =>
      figma.loadFontAsync(style.fontName).then(
        () => style,
        () => null,
      ),
    ),
  );
  return distinct(loaded).map((style) => {
    const { id, name, fontName, fontSize, lineHeight, letterSpacing, textCase } = style;
    shared.texts.set(id, style);
    const lengths = { lineHeightPx: pixelsOf(lineHeight, fontSize), letterSpacing: pixelsOf(letterSpacing, fontSize) };
    return {
      id,
      name,
      fontFamily: fontName.family,
      fontStyle: fontName.style,
      fontSize,
      upperCase: textCase === "UPPER",
      ...lengths,
    };
  });
}

async function colours(frame: Parent, styles: PaintStyle[]): Promise<SharedColour[]> {
  const found: SharedColour[] = [];
  for (const variable of await figma.variables.getLocalVariablesAsync("COLOR")) {
    const { value } = variable.resolveForConsumer(frame);
    shared.variables.set(variable.id, variable);
    if (typeof value === "object" && "r" in value)
      found.push({ id: variable.id, name: variable.name, color: value, scopes: [...variable.scopes] });
  }
  for (const { id, name, paints } of styles) {
    const [paint] = paints;
    if (paints.length === 1 && paint.type === "SOLID")
      found.push({ id, name, color: { ...paint.color, a: paint.opacity ?? 1 } });
  }
  return found;
}

async function components(layers: SceneNode[]): Promise<ComponentNode[]> {
  const pages = distinct([
    figma.currentPage,
    ...figma.root.children.filter(({ name }) => KIT_PAGE.test(name)).slice(0, 3),
  ]);
  await Promise.all(pages.map((page) => page.loadAsync()));
  const instances = layers.filter(
    (node): node is InstanceNode => node.type === "INSTANCE" && node.height <= SMALL.height,
  );
  const found = await Promise.all(instances.slice(0, 200).map((node) => node.getMainComponentAsync()));
  for (const page of pages) found.push(...page.findAllWithCriteria({ types: ["COMPONENT"] }));
  return distinct(found)
    .filter((one) => one.height <= SMALL.height)
    .slice(0, MOST_COMPONENTS)
    .filter((one) => one.findAll().length <= SMALL.layers);
}

export async function readKit(frame: Parent): Promise<DesignSystem> {
  const layers = frame.findAll();
  const local = [...(await figma.getLocalTextStylesAsync()), ...(await figma.getLocalPaintStylesAsync())];
  const styles = distinct([...(await usedStyles(layers)), ...local]);
  return {
    textStyles: await texts(styles.filter((style): style is TextStyle => style.type === "TEXT").slice(0, MOST)),
    colours: (
      await colours(
        frame,
        styles.filter((style): style is PaintStyle => style.type === "PAINT"),
      )
    ).slice(0, MOST),
    components: (await components(layers)).map((one) => {
      shared.components.set(one.id, one);
      return {
        ...describe(one),
        name: one.parent?.type === "COMPONENT_SET" ? `${one.parent.name}, ${one.name}` : one.name,
      };
    }),
  };
}
