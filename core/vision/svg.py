"""SVG assets as pictures. An SVG reads no file and no URL."""

from layoutsmith.core import limits
from layoutsmith.core.vision.pictures import SIDE


def rasterised(svg: bytes, size: tuple[int, int] = (SIDE, SIDE)) -> bytes:
    """A PNG of this size, or nothing if the SVG is broken or Cairo is missing."""
    try:
        from cairosvg.surface import PNGSurface

        # Without `unsafe`, cairosvg fetches only data: URLs and refuses XML entities.
        png = PNGSurface.convert(bytestring=svg[: limits.SVG_BYTES], output_width=size[0], output_height=size[1])
    except Exception:
        return b""
    return png
