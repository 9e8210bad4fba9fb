"""One unpicked example of each of VLC's applications, on the sample frames at seed 0."""

from dataclasses import replace
from typing import Any, cast

from PIL import Image
from skimage.data import camera

from layoutsmith.bridge.arranging import Answer, input_tile
from layoutsmith.bridge.engine import Engine
from layoutsmith.bridge.figma.files import select
from layoutsmith.bridge.figma.translate import to_frame
from layoutsmith.bridge.protocol import Options
from layoutsmith.core import render
from layoutsmith.core.changes import Placed
from layoutsmith.core.vision.pictures import SIDE, encoded, pixels_of
from layoutsmith.core.vision.svg import rasterised
from layoutsmith.fixtures import make_samples as make
from layoutsmith.fixtures import sample
from layoutsmith.training.evaluation.posters import SIZES, poster
from layoutsmith.training.evaluation.report import Section


def _flyer() -> dict[str, Any]:
    """A design to follow, with fewer layers than the sample poster."""
    parts = [
        make.rect("Picture", 48, 48, 300, 300, "#2f6f5e", radius=24),
        make.text("Garden\nMarket", 212, 420, 340, 76, "#17261f", 700, "RIGHT"),
        make.text("Plants, seeds and tools\nevery Sunday", 272, 660, 280, 24, "#17261f", 400, "RIGHT"),
    ]
    return {"frame": make.frame("Flyer", 0, 0, 600, 800, "#f6f1e4", parts=parts)}


def _png(body: str, window: tuple[float, ...], side: int) -> bytes:
    box = " ".join(f"{one:g}" for one in window)
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}" font-family="Inter, sans-serif">{body}</svg>'
    return rasterised(svg.encode(), pixels_of((window[2], window[3]), side))


def pictures_of(document: dict[str, Any]) -> dict[str, bytes]:
    """Stand-ins for an editor's exports, from our own sketch of each layer."""
    layers = list(to_frame(select(document)).root.walk())[1:]
    return {
        one.id: _png(render.draw_piece(Placed(one, one.box)), (*one.box[:2], *one.box.size), SIDE) for one in layers
    }


def draw(engine: Engine, section: Section) -> None:
    def asked(document: dict[str, Any], **options: Any) -> list[render.Tile]:
        return engine.answer(document, Options(**{"pictures": pictures_of(document), **options})).tiles()

    def named(tiles: list[render.Tile], caption: str) -> list[render.Tile]:
        return [replace(tile, caption=caption) for tile in tiles]

    def shown(images: list[Image.Image], caption: str) -> list[render.Tile]:
        return [render.draw_picture(encoded(image), image.size, caption) for image in images]

    phone, web, jazz = map(sample, ("phone", "web", "poster"))
    resizes = ((phone, ("tablet", "desktop")), (web, ("phone", "tablet")), (jazz, ("story", "banner")))
    sheets = {"resize": ([tile for one, sizes in resizes for tile in asked(one, sizes=sizes, n=2)], 5)}

    model = input_tile(to_frame(select(_flyer())))
    flat = _png(model.body, (0, 0, model.width, model.height), 512)
    followed = [*named([model], "the design to follow"), *asked(jazz, like=_flyer())]
    sheets["transfer"] = [*followed, *named([model], "as a flat picture"), *asked(jazz, like_picture=flat)], 6

    first = engine.suggest(jazz, pictures=pictures_of(jazz)).suggestions[0].nodes
    varied = [
        named(asked(jazz, start_from=first, boldness=bold, n=2)[1:], f"boldness {bold}") for bold in (0.1, 0.5, 1)
    ]
    pinned = asked(
        jazz, model="dual", pins=[max(jazz["frame"]["children"], key=lambda one: len(one.get("children", ())))["id"]]
    )
    sheets["variations"] = (
        [
            *asked(jazz)[1:2],
            *(tile for pair in varied for tile in pair),
            *named(pinned[:1], "the record pinned, dual"),
            *pinned[1:],
        ],
        7,
    )

    photo = Image.fromarray(camera())
    document, pictures = poster(photo, SIZES[1])
    behind = render.draw_picture(next(iter(pictures.values())), SIZES[1]).body
    tiles = []
    for name, on in (("off", False), ("on", True)):
        answer = cast(Answer, engine.answer(document, Options(pictures=pictures, legibility=on)))
        for one in answer.suggestions:
            words = "".join(render.draw_piece(piece) for piece in one.placed.children or () if piece.layer.text)
            tiles.append(render.Tile(*SIZES[1], behind + words, f"legibility {name}"))
    sheets["legibility"] = tiles, 4

    made = engine.paint(phone, pictures=pictures_of(phone))
    tiles = [*shown([made.picture], "picture"), *shown(list(made.attention.values()), "attention")]
    sheets["painting"] = [*tiles, *shown(made.layers, "layers"), *shown(made.styles, "style")], len(tiles)
    for name, (tiles, across) in sheets.items():
        section.picture(name, render.sheet(tiles, across))
