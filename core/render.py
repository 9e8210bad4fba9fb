"""SVG pictures of layouts and frames."""

import colorsys
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

from layoutsmith.core.layout import Kind, Layout


@dataclass(frozen=True)
class Tile:
    width: float
    height: float
    body: str
    caption: str


def draw_layout(layout: Layout, caption: str = "") -> Tile:
    """Colour blocks by kind."""
    parts = [f'<rect width="{layout.width:g}" height="{layout.height:g}" fill="#fff"/>']
    for (left, top, right, bottom), kind in zip(layout.boxes.tolist(), layout.kinds):
        colour = "#" + bytes(round(255 * v) for v in colorsys.hsv_to_rgb(kind * 7 / len(Kind) % 1, 0.8, 0.8)).hex()
        parts.append(
            f'<rect x="{left:.1f}" y="{top:.1f}" width="{right - left:.1f}" height="{bottom - top:.1f}" '
            f'fill="{colour}" fill-opacity=".4" stroke="{colour}"/>'
        )
    return Tile(layout.width, layout.height, "".join(parts), caption)


def sheet(tiles: Sequence[Tile], across: int, width: float = 1600) -> str:
    """Tiles in rows of `across`, each under its caption."""
    gap, caption = 14, 20
    cell = (width - gap) / across - gap
    parts, top = [], float(gap)
    for start in range(0, len(tiles), across):
        row = tiles[start : start + across]
        zooms = [min(cell / tile.width, 2.3 * cell / tile.height) for tile in row]
        for column, (tile, zoom) in enumerate(zip(row, zooms)):
            clip = f"tile{start + column}"
            parts.append(
                f'<g transform="translate({gap + column * (cell + gap):.1f} {top + caption:.1f})">'
                f'<text y="-7" font-size="13" fill="#444">{escape(tile.caption)}</text>'
                f'<g transform="scale({zoom:.5f})"><clipPath id="{clip}">'
                f'<rect width="{tile.width:g}" height="{tile.height:g}"/></clipPath>'
                f'<g clip-path="url(#{clip})">{tile.body}</g></g></g>'
            )
        top += max(tile.height * zoom for tile, zoom in zip(row, zooms)) + caption + gap
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:g}" height="{top:.0f}" font-family="Inter, sans-serif">'
        f'<rect width="100%" height="100%" fill="#e6e7eb"/>{"".join(parts)}</svg>'
    )
