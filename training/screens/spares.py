"""Parts of good screens, to put on others. A model that sees each part in many settings cannot recite a template."""

from collections import defaultdict
from collections.abc import Sequence
from random import Random

from layoutsmith.core.generate.flex import natural
from layoutsmith.core.generate.tree import COLUMN, FILL, ROW, Part
from layoutsmith.core.layout import Kind
from layoutsmith.training.screens.collection import Screen
from layoutsmith.training.screens.merit import is_good
from layoutsmith.training.screens.parsing import is_sidebar


def device_of(width: float) -> int:
    """Phone, tablet or desktop."""
    return 0 if width < 600 else 1 if width < 1100 else 2


def _is_tidy_header(part: Part) -> bool:
    """A bar that has a title, a logo or links, and little else."""
    kinds = [one.kind for one in part.walk()]
    plain = len(kinds) <= 7 and Kind.TEXT in kinds and part.counts()[Kind.ICON] <= 3 and natural(part, COLUMN) <= 100
    return part.kind == Kind.TOOLBAR and part.axis == ROW and len(part.children) >= 2 and plain


def _main_block(tree: Part) -> tuple[Part, Part] | None:
    """The largest card or row that repeats and fills its place, and its parent."""
    runs = [(child, part) for part in tree.walk() for child in part.children if child.times > 1]
    runs = [run for run in runs if run[0].size[0] == FILL and 2 <= run[0].counts().total() <= 14]
    runs = [run for run in runs if not (run[0].axis == ROW and len(run[0].children) == 1)]
    return max(runs, key=lambda run: run[0].counts().total(), default=None)


class Spares:
    def __init__(self, screens: Sequence[Screen]) -> None:
        headers: list[dict[object, Part]] = [{}, {}, {}]
        self.sidebars: list[Part] = []
        self.blocks: dict[object, list[Part]] = defaultdict(list)
        for screen in screens:
            first = screen.tree.children[0]
            if _is_tidy_header(first) and (screen.styled or is_good(screen)):
                headers[device_of(screen.width)][(screen.group, *(part.kind for part in first.walk()))] = first
            if is_good(screen):
                if is_sidebar(first) and sum(1 for _ in first.walk()) <= 16:
                    self.sidebars.append(first)
                if found := _main_block(screen.tree):
                    self.blocks[self._slot(screen, found[1])].append(found[0])
        self.headers = [list(found.values()) for found in headers]

    @staticmethod
    def _slot(screen: Screen, parent: Part) -> object:
        return screen.topic, screen.width < 600, parent.axis

    def exchange(self, tree: Part, screen: Screen, random: Random) -> None:
        """Put another screen's repeated block in place of this tree's."""
        if (found := _main_block(tree)) and (others := self.blocks.get(self._slot(screen, found[1]))):
            (old, parent), new = found, random.choice(others).clone()
            new.times, new.gap, new.place = old.times, old.gap, old.place
            parent.children[parent.children.index(old)] = new
