/** Figma's theme colours, light and dark. */
const COLOURS = {
  bg: ["#ffffff", "#2c2c2c"],
  "bg-secondary": ["#f5f5f5", "#383838"],
  "bg-brand": ["#0d99ff", "#0c8ce9"],
  text: ["#000000e5", "#ffffff"],
  "text-secondary": ["#00000080", "#ffffffb2"],
  "text-brand": ["#007be5", "#7cc4f8"],
  "text-onbrand": ["#ffffff", "#ffffff"],
  "text-danger": ["#dc3412", "#fca397"],
  "text-warning": ["#b86200", "#f7d15f"],
  border: ["#e6e6e6", "#444444"],
  "border-selected": ["#0d99ff", "#0c8ce9"],
};

export const isDark = (): boolean => document.documentElement.classList.contains("dark");

export function themeStyle(): string {
  const lines = Object.entries(COLOURS).map(([name, pair]) => `--figma-color-${name}: ${pair[Number(isDark())]};`);
  return `<style>:root { ${lines.join(" ")} }</style>`;
}
