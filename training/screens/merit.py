"""How often training draws each screen."""

import math
from collections import defaultdict
from collections.abc import Sequence

from layoutsmith.core.generate.tree import ROW
from layoutsmith.core.generate.vocabulary import Topic
from layoutsmith.training.screens.collection import VERDICTS, Screen

GOOD, RELATED, POOR = 20.0, 3.0, 0.2


def outline(screen: Screen) -> tuple[object, ...]:
    """What one design keeps at every width, and on every screen of an app that repeats it."""
    page = screen.key.rsplit("@", 1)[0] if screen.styled else screen.group
    return page, screen.topic, *(part.kind for part in screen.tree.walk() if part.kind is not None)


def merit_of(screen: Screen) -> float:
    """Favours screens that were read whole, and are not faulty or sprawling."""
    parts = list(screen.tree.walk())
    crowded = sum(len(part.children) > 4 for part in parts if part.axis == ROW)
    merit = screen.whole**3 * math.exp(-len(parts) / 35 - 0.4 * crowded - 0.9 * min(screen.faults, 4))
    return merit * (1 if screen.styled else 0.4) * (0.3 if "email" in screen.group else 1)


def is_good(screen: Screen) -> bool:
    return VERDICTS.get(screen.key, "poor") != "poor"


def odds_of(screens: Sequence[Screen]) -> list[float]:
    """By merit and verdict, with a lift for rare topics and small families. A verdict passes to a screen's likes."""
    verdicts = {outline(screen): is_good(screen) for screen in screens if screen.key in VERDICTS}
    related = {outline(screen)[:2] for screen in screens if is_good(screen)}
    weights = []
    for screen in screens:
        merit, verdict = merit_of(screen), is_good(screen) or verdicts.get(outline(screen))
        if verdict is None:
            weights.append(merit * (RELATED if outline(screen)[:2] in related else 1))
        else:
            weights.append(GOOD * max(merit, 0.25) if verdict else POOR * merit)
    families: list[object] = [(screen.topic, screen.group) for screen in screens]
    topics: list[object] = [(screen.topic, screen.width < 600) for screen in screens]
    for power, sorts in ((0.25, families), (0.55, topics)):
        totals: dict[object, float] = defaultdict(float)
        for sort, weight in zip(sorts, weights):
            totals[sort] += weight
        weights = [weight / (totals[sort] + 2) ** power for sort, weight in zip(sorts, weights)]
    return [weight * (0.5 if screen.topic == Topic.OTHER else 1) for screen, weight in zip(screens, weights)]
