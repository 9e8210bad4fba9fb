/** An icon's drawing, which the daemon gives as a path on a square of 24. */
export const outlineSvg = (path: string, stroke: string | null | undefined, side = 24): string =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="${side}" height="${side}" viewBox="0 0 24 24"><path d="${path}" ` +
  `fill="none" stroke="${stroke ?? "#000000"}" stroke-width="1.8" stroke-linecap="round" stroke-linejoin="round"/></svg>`;
