"""A team's Figma frames as records of a corpus."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from layoutsmith.bridge.figma import files
from layoutsmith.bridge.figma.translate import to_frame
from layoutsmith.core import limits
from layoutsmith.core.colour import WHITE
from layoutsmith.core.errors import Refusal
from layoutsmith.core.frame import Box, Frame, Layer, Role
from layoutsmith.core.generate.element import Element
from layoutsmith.core.generate.given import elements_of
from layoutsmith.core.generate.palette import accent_of
from layoutsmith.core.generate.site import fold_of
from layoutsmith.core.generate.uses import use_of
from layoutsmith.core.layout import Align, Domain, Kind, Layout
from layoutsmith.core.read.kinds import CONTROLS, is_plate, kind_of
from layoutsmith.core.read.scenery import is_system_bar
from layoutsmith.core.read.stages import medium
from layoutsmith.training.corpus import Detail, Record
from layoutsmith.training.screens import cutting

LEAST_ELEMENTS, LEAST_SIDE = 4, 200


def json_files(paths: Sequence[Path]) -> list[Path]:
    """The files that are named, and those in the folders that are, but for hidden ones."""
    found = []
    for path in (path.expanduser() for path in paths):
        inside = (one for one in sorted(path.rglob("*")) if not one.name.startswith(".") and one.is_file())
        found += (
            [one for one in inside if one.name.lower().endswith((".json", ".json.gz"))] if path.is_dir() else [path]
        )
    return list(dict.fromkeys(found))


def read(paths: Sequence[Path]) -> Iterator[Record]:
    """Says what it passes over. A file that was named must be readable; one that merely lies in a folder need not."""
    for path in json_files(paths):
        try:
            nodes = files.top_frames(files.read_json(path))
        except Refusal as refusal:
            if path in (named.expanduser() for named in paths):
                raise Refusal(refusal.code, f"{path}: {refusal.message}") from refusal
            print(f"Passed over {path}: {refusal.message}")
            continue
        for node in nodes:
            try:
                yield record_of(to_frame(files.select(node)))
            except Refusal as refusal:
                print(f"Passed over a frame of {path.name}: {refusal.message!r}")


def record_of(frame: Frame) -> Record:
    root, (domain, scale) = frame.root, medium(frame.root)
    layers = [layer for layer in root.children if not is_system_bar(layer, root.box)]
    elements = [one for one in _elements(layers, root.box, scale) if one.box.share_in(root.box) > 0.5]
    if not LEAST_ELEMENTS <= len(elements) <= limits.LOOSE_LAYERS or min(root.box.size) < LEAST_SIDE:
        raise Refusal("bad_data", f"“{root.name[:40]}” is too small, too bare or too crowded to learn from.")
    rows, details = [], []
    for one in elements:
        look, box = one.look, [edge / scale for edge in one.box.clipped(root.box)]
        rows.append([*box, one.kind, look.font / scale, look.align if one.kind == Kind.TEXT else Align.ANY])
        styles = look.color, look.fill, look.stroke, round(look.weight), round(look.radius / scale)
        details.append(Detail(use_of(one.kind, one.text[:200]), one.text[:200], *styles))
    width, height = (length / scale for length in root.box.size)
    fold = height if height < 1.4 * fold_of(width) else fold_of(width)
    # Like web pages, and unlike RICO's screens, frames have styles and boxes that hug their content.
    layout = Layout.of(width, height, rows, Domain.GRAPHIC if domain == Domain.GRAPHIC else Domain.WEB)
    return Record(layout, "web", "own", root.name, "train", fold, details, root.fill or WHITE)


def accent(records: Sequence[Record]) -> str | None:
    """Counted and not learned, since CoLay's latent space holds few hues."""
    return accent_of([element for record in records for element in cutting.elements_of(record)])


def _elements(layers: Sequence[Layer], canvas: Box, scale: float) -> Iterator[Element]:
    """Down to single texts and controls, with a loose plate and its label as one."""
    joined: list[Layer] = []
    for layer in layers:
        on_plate = joined and layer.text and is_plate(joined[-1]) and layer.box.share_in(joined[-1].box) > 0.8
        if on_plate and kind_of([joined[-1], layer], joined[-1].box, canvas, scale) in CONTROLS:
            joined[-1] = replace(joined[-1], role=Role.FRAME, children=(layer,))
        else:
            joined.append(layer)
    for layer in joined:
        kind = kind_of([layer], layer.box, canvas, scale)
        if layer.children and not layer.texts:
            yield Element(kind, layer.box)  # A drawing, however many its parts.
            continue
        if not layer.children or kind in CONTROLS:
            yield from elements_of(layer, canvas)
            continue
        for own in elements_of(replace(layer, children=()), canvas):
            yield replace(own, kind=kind) if kind in (Kind.TOOLBAR, Kind.NAV_BAR, Kind.LIST_ITEM, Kind.CARD) else own
        yield from _elements(layer.children, canvas, scale)
