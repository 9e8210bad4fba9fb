"""The studies as records with words, for the models that arrange."""

from collections.abc import Iterator

from layoutsmith.core.frame import Box
from layoutsmith.core.generate.copy import Writer
from layoutsmith.core.generate.fitting import fit
from layoutsmith.core.generate.tree import Part
from layoutsmith.core.generate.vocabulary import Tone
from layoutsmith.core.layout import Domain, Kind, Layout
from layoutsmith.training.corpus import Detail, Record
from layoutsmith.training.screens.collection import STUDIES
from layoutsmith.training.screens.studies import studies


def worded_studies() -> Iterator[Record]:
    for screen, _ in studies():
        root = fit(screen.tree.clone(), Box(0, 0, screen.width, screen.height), Writer(screen.topic)).root
        parts = [part for part in root.walk() if part.kind is not None and not _is_unseen(part)]
        rows = [
            [*part.box, part.kind or 0, part.look.font, part.look.align * (part.kind == Kind.TEXT)] for part in parts
        ]
        details = [Detail(part.use, part.text, weight=round(part.look.weight)) for part in parts]
        layout = Layout.of(screen.width, screen.height, rows, Domain.WEB)
        yield Record(layout, STUDIES, STUDIES, screen.key, "train", screen.height, details)


def _is_unseen(part: Part) -> bool:
    """A row with no fill may as well be loose layers."""
    return part.kind == Kind.LIST_ITEM and part.tone == Tone.CLEAR and bool(part.children)
