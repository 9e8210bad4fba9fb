"""`layoutsmith-train evaluate`: each part writes a section of the report."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from layoutsmith.bridge.engine import Engine
from layoutsmith.bridge.protocol import Options
from layoutsmith.core import render
from layoutsmith.core.errors import Refusal
from layoutsmith.core.layout import Domain
from layoutsmith.training import corpus
from layoutsmith.training.album.store import Album
from layoutsmith.training.corpus import Record
from layoutsmith.training.evaluation import (
    applications,
    arranging,
    blind,
    conditions,
    copies,
    drafting,
    generating,
    posters,
    prompting,
    publaynet,
    steering,
    tuning,
)
from layoutsmith.training.evaluation.report import Section
from layoutsmith.training.harvest.sources import Packages
from layoutsmith.training.screens.collection import Screen, screens_of, usable
from layoutsmith.training.screens.studies import studies
from layoutsmith.training.screens.whole import whole_layouts

SHEETS = {
    "phone": ("login screen", "settings", "user profile", "photo gallery", "onboarding", "chat inbox"),
    "desktop": ("pricing, three tiers", "landing page", "analytics dashboard", "sign up", "blog", "contact us"),
}
SETS = ("rico", "web", "graphic")


@dataclass(frozen=True)
class Evaluation:
    engine: Engine
    corpus: Path
    split: str
    count: int  # of requests for each data set
    rounds: int
    sets: Sequence[str]
    compared: Sequence[Path]
    album: Path
    data: Path | None
    verdicts: Path | None

    def run(self, part: str, out: Path) -> None:
        method: Callable[[Section], None] = getattr(self, f"_{part}")
        name = "-".join([part, *self.sets]) if part in ("generate", "arrange") and self.sets != SETS else part
        method(Section(out, name, f"{method.__doc__} The {self.split} split."))

    @cached_property
    def screens(self) -> tuple[list[Screen], list[Screen]]:
        return screens_of(self.corpus, "train"), usable(screens_of(self.corpus, self.split))

    @cached_property
    def records(self) -> tuple[list[Record], list[Record]]:
        records = corpus.read(self.corpus)
        return [one for one in records if one.split == "train"], [one for one in records if one.split == self.split]

    def _generate(self, section: Section) -> None:
        """Generate, given counts."""
        training, held_out = self.screens
        sets = {
            name: ([one for one in usable(training) if one.source == name], [s for s in held_out if s.source == name])
            for name in self.sets
        }
        able = {name: pair for name, pair in sets.items() if pair[0] and len(pair[1]) >= 4}
        generating.run(section, self.engine.generators, able, self.count, self.compared)

    def _arrange(self, section: Section) -> None:
        """Arrange, from a heap."""

        def of(name: str, records: list[Record]) -> list[Record]:
            return [
                one for one in records if name == ("graphic" if one.layout.domain == Domain.GRAPHIC else one.source)
            ]

        sets = {name: (of(name, self.records[0]), of(name, self.records[1])) for name in self.sets}
        able = {name: pair for name, pair in sets.items() if pair[0] and len(pair[1]) >= 4}
        arranging.run(section, arranging.studio_of(self.engine), able, self.count)

    def _steering(self, section: Section) -> None:
        """Guidance and condition dropout."""
        steering.run(
            section, self.engine.generators, usable(self.screens[0]), self.screens[1], self.count, self.compared
        )

    def _publaynet(self, section: Section) -> None:
        """PubLayNet, given classes."""
        training, held_out = (whole_layouts(self.corpus, split).get("publaynet") for split in ("train", self.split))
        if not (training and held_out and self.compared):
            raise Refusal(
                "bad_data", "This needs a corpus packed with `--only publaynet`, and --compare a flow's folder."
            )
        publaynet.run(section, self.compared[0] / "flow.safetensors", training, held_out, self.count)

    def _blind(self, section: Section) -> None:
        """Side by side with the real design."""
        if self.verdicts:
            blind.score(section, self.verdicts)
        else:
            blind.draw(section, self.engine, self.records[1], self.screens[1], min(self.count, blind.PAIRS))

    def _tuning(self, section: Section) -> None:
        """Tuning on one template family."""
        tuning.run(section, self.engine, self.records[1], self.count)

    def _sheets(self, section: Section) -> None:
        """Unpicked results of Generate."""
        for device, prompts in SHEETS.items():
            tiles = []
            for prompt in prompts:
                answer = self.engine.answer(None, Options(size=prompting.SIZES[device], prompt=prompt))
                tiles += [replace(tile, caption=prompt) for tile in answer.tiles()]
            section.picture(device, render.sheet(tiles, 8 if device == "phone" else 4))

    def _prompts(self, section: Section) -> None:
        """Prompts."""
        scores, made = prompting.run(self.engine, self.split)
        section.means(scores | copies.run(made, [*self.screens[0], *(screen for screen, _ in studies())]))

    def _enrico(self, section: Section) -> None:
        """Enrico's topics."""
        if not self.data:
            raise Refusal("bad_data", "The Enrico check needs --data, a folder with rico/ in it.")
        section.means(prompting.against_enrico(self.engine, self.data / "rico"))

    def _conditions(self, section: Section) -> None:
        """Every combination of conditions."""
        section.means(conditions.run(self.engine, self.screens[1], self.rounds))

    def _vlc(self, section: Section) -> None:
        """Kinds, appearance and both domains."""
        drafting.run(section, self.engine.models, self.engine.dual, Album.read(self.album), self.split, self.rounds)

    def _legibility(self, section: Section) -> None:
        """Legibility."""
        section.means(posters.run(self.engine, self.split, Packages(section.folder / "packages")))

    def _applications(self, section: Section) -> None:
        """Unpicked examples of VLC's applications."""
        applications.draw(self.engine, section)
