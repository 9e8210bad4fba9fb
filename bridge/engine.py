"""One request, from Figma JSON and options to suggestions. The daemon, the command line and Python all come here."""

from collections.abc import Callable
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path
from threading import Lock
from typing import Any

import torch

from layoutsmith.bridge import arranging, generating, local, replies, seeing, styles
from layoutsmith.bridge.arranging import Answer, input_tile
from layoutsmith.bridge.eyes import NO_PICTURES, Eyes, left_out
from layoutsmith.bridge.figma.kit import kit_of
from layoutsmith.bridge.framing import frame_of, snapshot_of
from layoutsmith.bridge.local import Document
from layoutsmith.bridge.models import Shelf
from layoutsmith.bridge.painted import Painted, painted
from layoutsmith.bridge.protocol import Needs, Options, Progress, Reply, Thumbnail
from layoutsmith.bridge.validation import validate
from layoutsmith.core import hub, render, weights
from layoutsmith.core.errors import Refusal
from layoutsmith.core.frame import Frame
from layoutsmith.core.generate.pipeline import Design, generate
from layoutsmith.core.read.stages import Reading, read
from layoutsmith.core.resize.sections import Page
from layoutsmith.core.studio import Studio
from layoutsmith.core.threads import one_numpy_thread, one_thread
from layoutsmith.core.vlc.sampler import STEPS

ON_THE_CPU = "The GPU ran out of memory, so Layoutsmith has gone over to the CPU."


@dataclass(frozen=True)
class Generated:
    frame: Frame
    order: generating.Order
    designs: list[Design]
    notes: list[str] = field(default_factory=list)

    def reply(self, thumbnails: bool = False) -> Reply:
        return self.order.reply(self.designs, thumbnails).model_copy(update={"notes": self.notes or None})

    def tiles(self) -> list[render.Tile]:
        """The input unless it is empty, then each suggestion."""
        drawn = [self.order.tile(design, str(n)) for n, design in enumerate(self.designs, 1)]
        return [input_tile(self.frame), *drawn] if self.frame.root.children else drawn


class Engine(Shelf):
    def __init__(self, path: Path | None = None) -> None:
        """`path` is a weights file for Arrange, or a folder of weights files."""
        super().__init__(path, weights.serving_device())
        _ = self.models, self.sequencer
        self._loading = Lock()  # so that a job waits for the warm-up, and loads nothing twice
        self.eyes = Eyes()
        self._style: tuple[object, Shelf] | None = None  # the last that was used

    def _shelf(self, style: str | None) -> Shelf:
        if not style:
            return self
        folder = styles.locate(style)
        stamp = folder, (folder / "style.json").stat().st_mtime_ns, self.device
        if self._style is None or self._style[0] != stamp:
            self._style = stamp, Shelf(folder, self.device, self, styles.accent(style))
        return self._style[1]

    def warm_up(self) -> None:
        """Load what Generate needs, short of downloading anything."""
        with self._loading:
            if self.generators.text.folder:
                self.generators.text.load()

    def suggest(self, document: Document = None, **options: Any) -> Reply:
        """`document` is Figma JSON, the path of a file of it, or None. `options` are those of a `batch` line."""
        return self.answer(local.document(document), validate(Options, local.with_files(options))).reply()

    def survey(self, document: Any, options: Options) -> Needs:
        if (source := arranging.source_of(*frame_of(document, options), options)) is None:
            return Needs(kit=options.use_kit)
        return Needs(
            layers=seeing.wanted(source, options), units=replies.units(source) if isinstance(source, Reading) else []
        )

    @torch.inference_mode()
    def paint(self, document: Document, styles: int = 4, fixed: bool = False, **options: Any) -> Painted:
        """What the image branch makes of the frame's main units: laid out anew, or with `fixed` as they lie."""
        asked = validate(Options, {**local.with_files(options), "mode": "arrange", "model": "dual"})
        reading = read(*frame_of(local.document(document), asked))
        return painted(self._studio(reading, asked, hub.to_terminal, lambda: None)[0], reading, styles, fixed)

    def _studio(
        self, source: Reading | Page, options: Options, tell: hub.Progress, checkpoint: Callable[[], None]
    ) -> tuple[Studio, list[str]]:
        shelf, wanted = self._shelf(options.style), seeing.wanted(source, options)
        pictures, useless = seeing.pictures_of(source.frame, wanted, options.pictures, checkpoint)
        paints = options.model == "dual" or options.like_picture is not None
        with self._loading if paints or options.sees else nullcontext():
            dual = self.dual if paints else None
            lenses = [model.lens for model in (shelf.models, dual) if model] if pictures and options.sees else []
            encoders, notes = self.eyes.opened(lenses, tell)
        notes += left_out(useless) + [NO_PICTURES] * (options.sees and not pictures and not useless)
        generator = torch.Generator().manual_seed(options.seed)
        return Studio(
            shelf.models, self.sequencer, generator, dual, pictures, encoders, options.legibility, checkpoint
        ), notes

    def answer(
        self,
        document: Any,
        options: Options,
        on_progress: Callable[[Progress], None] | None = None,
        checkpoint: Callable[[], None] = lambda: None,
    ) -> Answer | Generated:
        try:
            return self._answer(document, options, on_progress, checkpoint)
        except RuntimeError as error:  # Only CUDA has a class of its own for this.
            if self.device.type == "cpu" or "out of memory" not in str(error):
                raise
        self.move_to_cpu()
        answer = self._answer(document, options, on_progress, checkpoint)
        return replace(answer, notes=[*answer.notes, ON_THE_CPU])

    @torch.inference_mode()
    def _answer(
        self,
        document: Any,
        options: Options,
        on_progress: Callable[[Progress], None] | None,
        checkpoint: Callable[[], None],
    ) -> Answer | Generated:
        snapshot = snapshot_of(document, options)
        frame, pins = frame_of(snapshot, options)
        steps = count(1)

        def previewing(draw: Callable[[Any], Thumbnail]) -> Callable[[list[Any], int], None] | None:
            def preview(drafts: list[Any], total: int) -> None:
                assert on_progress
                on_progress(Progress(step=next(steps), steps=total, drafts=list(map(draw, drafts))))

            return preview if on_progress else None

        def tell(note: str) -> None:
            on_progress(Progress(step=0, steps=STEPS, drafts=[], note=note)) if on_progress else hub.to_terminal(note)

        if source := arranging.source_of(frame, pins, options):
            studio, notes = self._studio(source, options, tell, checkpoint)
            with one_numpy_thread() if studio.dual else one_thread():
                return replace(arranging.answer(studio, source, options, previewing(replies.thumbnail)), notes=notes)
        order = generating.order_of(
            frame, pins, options, kit_of(snapshot.kit if snapshot and options.use_kit else None)
        )
        if self._loading.locked() and on_progress:
            tell("Loading the models")
        with self._loading:
            models = self._shelf(options.style).generators
        if order.site.ask.prompt:
            models.text.load(tell)
        elif order.given.words and not order.like:
            with suppress(Refusal):
                models.text.load(tell)
                order = order.prompted_by_frame()
        preview = previewing(order.thumbnail)
        found = generate(models, order.site, options.n, options.seed, options.raw, order.like, preview, checkpoint)
        return Generated(frame, order, [order.whole(design) for design in found])
