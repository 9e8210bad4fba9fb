"""SVG pictures of layouts and frames."""

import colorsys
import re
import zlib
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass, replace
from html import escape
from pathlib import Path

from layoutsmith.core.changes import Placed
from layoutsmith.core.colour import from_channels
from layoutsmith.core.errors import Refusal
from layoutsmith.core.frame import Box, Layer, Role, Text
from layoutsmith.core.layout import Align, Kind, Layout, Lines
from layoutsmith.core.lettering import wrap

PICTURE = "#a9b4c6"
NOT_XML = re.compile(r"[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Tile:
    width: float
    height: float
    body: str
    caption: str


def colour_of(kind: int) -> str:
    return from_channels(colorsys.hsv_to_rgb(kind * 7 / len(Kind) % 1, 0.8, 0.8))


def draw_layout(layout: Layout, caption: str = "") -> Tile:
    """Colour blocks by kind."""
    parts = [f'<rect width="{layout.width:g}" height="{layout.height:g}" fill="#fff"/>']
    for (left, top, right, bottom), kind in zip(layout.boxes.tolist(), layout.kinds):
        colour = colour_of(kind)
        parts.append(
            f'<rect x="{left:.1f}" y="{top:.1f}" width="{right - left:.1f}" height="{bottom - top:.1f}" '
            f'fill="{colour}" fill-opacity=".4" stroke="{colour}"/>'
        )
    return Tile(layout.width, layout.height, "".join(parts), caption)


def draw_frame(placed: Placed, guides: Lines = ((), ()), caption: str = "", new: Sequence[Layer] = ()) -> Tile:
    """A sketch of the real layers. Figma's JSON holds no pixels or outlines, so pictures and vectors are blocks."""
    width, height = placed.box.size
    lines = [f"M{x:g} 0V{height:g}" for x in guides[0]] + [f"M0 {y:g}H{width:g}" for y in guides[1]]
    ruled = f'<path d="{"".join(lines)}" stroke="#f24822" stroke-width="{width / 300:.2f}"/>' if lines else ""
    body = draw_piece(placed) + "".join(map(_whole, new))
    return Tile(width, height, f'<rect width="{width:g}" height="{height:g}" fill="#fff"/>{body}{ruled}', caption)


def draw_picture(png: bytes, size: tuple[float, float], caption: str = "") -> Tile:
    source = f"data:image/png;base64,{b64encode(png).decode()}"
    return Tile(
        *size, f'<image width="{size[0]:g}" height="{size[1]:g}" preserveAspectRatio="none" href="{source}"/>', caption
    )


def draw_piece(placed: Placed) -> str:
    layer, box, zoom = placed.layer, placed.box, placed.change.zoom
    if layer.text:
        text = replace(layer.text, size=layer.text.size * zoom, line_height=layer.text.line_height * zoom)
        layer = replace(layer, text=replace(text, hugs=text.hugs and not placed.change.size))
    elif placed.children is None and (layer.children or zoom != 1):
        shift = box.left - layer.box.left * zoom, box.top - layer.box.top * zoom
        return f'<g transform="matrix({zoom:g} 0 0 {zoom:g} {shift[0]:g} {shift[1]:g})">{_whole(layer)}</g>'
    inside = [(child.layer.mask, child.box, draw_piece(child)) for child in placed.children or ()]
    return _layer(layer, box, inside, placed.change.align)


def _whole(layer: Layer) -> str:
    return _layer(layer, layer.box, [(child.mask, child.box, _whole(child)) for child in layer.children])


def _layer(layer: Layer, box: Box, inside: list[tuple[bool, Box, str]], align: Align | None = None) -> str:
    body = ""
    for masks, mask_box, drawing in reversed(inside):
        body = _clipped(body, mask_box) if masks else drawing + body
    if layer.clips and body:
        body = _clipped(body, box)
    own = _text(layer.text, box, layer.fill, align) if layer.text else _shape(layer, box)
    return own + body if layer.opacity >= 1 else f'<g opacity="{layer.opacity:.2f}">{own}{body}</g>'


def _place(box: Box) -> str:
    return f'x="{box.left:.1f}" y="{box.top:.1f}" width="{max(box.width, 0.5):.1f}" height="{max(box.height, 0.5):.1f}"'


def _clipped(body: str, box: Box) -> str:
    name = f"clip{zlib.crc32(_place(box).encode()):x}"  # The same name always stands for the same box.
    return f'<clipPath id="{name}"><rect {_place(box)}/></clipPath><g clip-path="url(#{name})">{body}</g>'


def _shape(layer: Layer, box: Box) -> str:
    if not layer.painted:
        return ""
    if layer.outline:
        move = f'transform="translate({box.left:g} {box.top:g}) scale({box.width / 24:.3f})"'
        pen = f'stroke="{layer.stroke}" stroke-width="1.8" stroke-linecap="round" stroke-linejoin="round"'
        return f'<path d="{layer.outline}" {move} fill="none" {pen}/>'
    paint = f'fill="{PICTURE if layer.picture else layer.fill or "none"}" stroke="{layer.stroke or "none"}"'
    if layer.role == Role.ELLIPSE:
        centre = f'cx="{box.middle(0):.1f}" cy="{box.middle(1):.1f}"'
        return f'<ellipse {centre} rx="{box.width / 2:.1f}" ry="{box.height / 2:.1f}" {paint}/>'
    radius = min(box.size) / 4 if layer.role == Role.VECTOR else layer.radius
    return f'<rect {_place(box)} rx="{min(radius, min(box.size) / 2, 200):.1f}" {paint}/>'


def _text(text: Text, box: Box, colour: str | None, align: Align | None) -> str:
    step = text.line_height or 1.2 * text.size
    room = max(round(box.height / step), 1)
    lines = text.characters.splitlines()
    if not text.hugs and room > len(lines):
        lines = [line for paragraph in lines for line in wrap(paragraph[:2000], box.width, text.size, text.weight)]
    side = (align or text.align) - Align.LEFT
    x, anchor = box.left + box.width * side / 2, ("start", "middle", "end")[side]
    style = f'font-size="{text.size:g}" font-weight="{round(text.weight, -2):.0f}" fill="{colour or "#000"}"'
    return "".join(
        f'<text x="{x:.1f}" y="{box.top + (row + 0.5) * step + 0.35 * text.size:.1f}" text-anchor="{anchor}" {style}>'
        f"{_words(line)}</text>"
        for row, line in enumerate(lines[: room + 1])
    )


def _words(text: str) -> str:
    return escape(NOT_XML.sub(" ", text))


def sheet(tiles: Sequence[Tile], across: int, width: float = 1600) -> str:
    """Tiles in rows of `across`, each under its caption."""
    gap, caption = 14, 20
    cell = (width - gap) / across - gap
    parts, top = [], float(gap)
    for start in range(0, len(tiles), across):
        row = tiles[start : start + across]
        zooms = [min(cell / tile.width, 2.3 * cell / tile.height) for tile in row]
        for column, (tile, zoom) in enumerate(zip(row, zooms)):
            parts.append(
                f'<g transform="translate({gap + column * (cell + gap):.1f} {top + caption:.1f})">'
                f'<text y="-7" font-size="13" fill="#444">{_words(tile.caption)}</text>'
                f'<g transform="scale({zoom:.5f})">{_clipped(tile.body, Box(0, 0, tile.width, tile.height))}</g></g>'
            )
        top += max(tile.height * zoom for tile, zoom in zip(row, zooms)) + caption + gap
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:g}" height="{top:.0f}" font-family="Inter, sans-serif">'
        f'<rect width="100%" height="100%" fill="#e6e7eb"/>{"".join(parts)}</svg>'
    )


def png(svg: str) -> bytes:
    try:
        import cairosvg  # It needs a system library that most designers lack, so nothing else may import it.
    except (ImportError, OSError) as error:
        raise Refusal("no_png", "PNG needs the `png` extra and the Cairo library. SVG needs neither.") from error
    return cairosvg.svg2png(svg.encode(), scale=2)  # Cairo rounds letters to whole pixels, which widens small text.


def save(svg: str, path: Path) -> None:
    """As PNG if the name ends so."""
    path.write_bytes(png(svg) if path.suffix.lower() == ".png" else svg.encode())
