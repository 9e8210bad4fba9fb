"""Layers' pictures on their way in: which ones are wanted, and what arrives."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping

from PIL import Image

from layoutsmith.bridge.protocol import Export, Options
from layoutsmith.core.frame import Box, Frame, Layer, Role
from layoutsmith.core.read.stages import Reading
from layoutsmith.core.resize.sections import Page
from layoutsmith.core.vision import svg
from layoutsmith.core.vision.pictures import SIDE, decode, pixels_of

MOST_EXPORTS, LARGEST_PARTS = 400, 6


def wanted(source: Reading | Page, options: Options) -> list[Export]:
    """The backdrops, for legibility, and then the main layers of each unit, for appearance."""
    if isinstance(source, Page):
        backdrops, holders = [source.frame.root, *source.backdrops], {source.frame.root, *source.shells}
        units = [one.layers for section in source.sections if not section.bar for one in section.groups]
    else:
        backdrops = [layer for stage in source.stages for layer in stage.backdrops]
        holders = {one for stage in source.stages for one in (stage.anchor, *source.frame.ancestors(stage.anchor.id))}
        units = [unit.seen for stage in source.stages for unit in stage.units]
    # A plain rectangle is known without a picture.
    shaped = [one for one in backdrops if one.picture or not (one in holders or one.role == Role.RECTANGLE)]
    behind = dict.fromkeys(shaped if options.legibility else ())
    parts = (layer for layers in units for layer in sorted(layers, key=lambda one: -one.box.area)[:LARGEST_PARTS])
    layers = list(behind | dict.fromkeys(parts if options.sees else ()))[:MOST_EXPORTS]
    return [
        Export(id=one.id, scale=min(SIDE / max(*one.box.size, 1), 1), fill_only=one in behind and one in holders)
        for one in layers
    ]


def opened(
    files: Iterable[tuple[bytes, Box]], checkpoint: Callable[[], None] = lambda: None
) -> list[Image.Image | None]:
    """Each file with the box that it fills. None where it is of no use."""
    files = list(files)
    drawn = {n: (data, pixels_of(box.size, SIDE)) for n, (data, box) in enumerate(files) if svg.is_svg(data)}
    rasters = dict(zip(drawn, svg.rasterised_apart(list(drawn.values()))))
    images = []
    for number, (data, _) in enumerate(files):
        checkpoint()
        images.append(decode(rasters.get(number, data)))
    return images


def pictures_of(
    frame: Frame, exports: list[Export], files: Mapping[str, bytes], checkpoint: Callable[[], None]
) -> tuple[dict[str, Image.Image], list[Layer]]:
    """The pictures by layer id, and the layers whose files were of no use. A file goes by its layer's id or name."""

    def plain(name: str) -> str:
        return re.sub(r"[\W_]+", "-", name.strip().casefold())

    layers, named = {layer.id: layer for layer in frame.root.walk()}, {plain(key): data for key, data in files.items()}
    names, found = Counter(plain(layer.name) for layer in layers.values()), {}
    for layer in (layers[export.id] for export in exports):
        by_name = named.get(plain(layer.name)) if names[plain(layer.name)] == 1 else None
        if (data := files.get(layer.id, named.get(plain(layer.id), by_name))) is not None:
            found[layer] = data
    images = dict(zip(found, opened(((data, layer.box) for layer, data in found.items()), checkpoint)))
    return {one.id: image for one, image in images.items() if image}, [
        one for one, image in images.items() if not image
    ]
