/** The document's styles and variables, as a plugin sees them. */
import type { Document } from "./document";
import type { Parts } from "./nodes";
import { refuse } from "./refuse";

export function sharedApi({ kit: { textStyles = [], colours = [] } }: Document): object {
  const texts = textStyles.map(
    ({ id, name, fontFamily, fontStyle, fontSize, lineHeightPx, letterSpacing, upperCase }) => ({
      ...{ type: "TEXT", id, name, fontSize, fontName: { family: fontFamily, style: fontStyle } },
      lineHeight: lineHeightPx ? { unit: "PIXELS", value: lineHeightPx } : { unit: "AUTO" },
      letterSpacing: { unit: "PIXELS", value: letterSpacing ?? 0 },
      textCase: upperCase ? "UPPER" : "ORIGINAL",
    }),
  );
  const paints = colours.flatMap(({ id, name, color, scopes }) =>
    scopes ? [] : { type: "PAINT", id, name, paints: [{ type: "SOLID", color }] },
  );
  const variables = colours.flatMap(({ id, name, color, scopes }) =>
    scopes ? { id, name, scopes, resolveForConsumer: () => ({ value: color, resolvedType: "COLOR" }) } : [],
  );
  return {
    getLocalTextStylesAsync: async () => texts,
    getLocalPaintStylesAsync: async () => paints,
    getStyleByIdAsync: async (wanted: string) => [...texts, ...paints].find(({ id }) => id === wanted) ?? null,
    variables: {
      getLocalVariablesAsync: async () => variables,
      setBoundVariableForPaint: (paint: object, field: string, variable: (typeof variables)[0]) =>
        variables.includes(variable)
          ? { ...paint, boundVariables: { [field]: { type: "VARIABLE_ALIAS", id: variable.id } } }
          : refuse("Expected a Variable"),
    },
  };
}

export function defineStyles({ node, item, property, changed, nodes: { doc } }: Parts): void {
  for (const [setter, name, paints] of [
    ["setFillStyleIdAsync", "fillStyleId", "fills"],
    ["setStrokeStyleIdAsync", "strokeStyleId", "strokes"],
  ] as const) {
    property(name, () => item()[name] ?? "");
    node[setter] = async (wanted: string) => {
      const { color } = doc.kit.colours?.find(({ id, scopes }) => id === wanted && !scopes) ?? refuse("No such style");
      Object.assign(item(), { [name]: wanted, [paints]: [{ type: "SOLID", color }] });
      changed();
    };
  }
}
