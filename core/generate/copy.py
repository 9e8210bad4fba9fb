"""Placeholder words for each text, button and field: suited to its role, and measured to fit."""

import tomllib
from collections import Counter
from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from layoutsmith.core.generate.element import WORDED
from layoutsmith.core.generate.roles import ACTIONS, FIELDS, labels, lines_of
from layoutsmith.core.generate.tree import COLUMN, FILL, ROW, Part
from layoutsmith.core.generate.vocabulary import Topic, Use
from layoutsmith.core.layout import Align, Kind
from layoutsmith.core.lettering import width_of, wrap

INSET = 12
"""Between a control's edge and its label."""
HEADING = 24
LAST_RESORT = ("Label", "Go")


@cache
def _book() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("phrases.toml").read_text(encoding="utf-8"))


@dataclass
class Wording:
    part: Part
    choices: list[str]  # best first
    lines: int  # as many as the model left room for
    flows: bool = False  # the choices are sentences of one paragraph
    shares_width: bool = False  # with its copies, so that the rows of a list line up

    def choose(self, room: float) -> bool:
        """Take the best words that fit this width, and size the part to them. False if none fit."""
        part, look = self.part, self.part.look
        inset = 0 if part.kind == Kind.TEXT else 2 * INSET
        most = 1 if inset else self.lines + 1 if self.lines > 1 or look.font >= HEADING else 1
        options = [" ".join(self.choices[:n]) for n in range(len(self.choices), 0, -1)] if self.flows else []
        tries = [*((text, self.lines) for text in options), *((text, most) for text in (*self.choices, *LAST_RESORT))]
        for text, allowed in tries:
            lines = wrap(text, room - inset, *look.measure)
            width = max(width_of(line, *look.measure) for line in lines)
            if len(lines) <= allowed and width <= room - inset:
                self._take(text, len(lines), width + inset, room)
                return True
        return False

    def _take(self, text: str, lines: int, width: float, room: float) -> None:
        part = self.part
        part.text = text
        if part.kind == Kind.TEXT:
            part.resize(COLUMN, lines * part.look.line)
        if part.size[0] != FILL:
            roomy = max(part.size[0], width + INSET) if part.kind != Kind.TEXT else width
            part.resize(ROW, min(roomy, room) if lines == 1 else room)

    @property
    def fits(self) -> bool:
        part, look = self.part, self.part.look
        room = part.box.width - (0 if part.kind == Kind.TEXT else 2 * INSET)
        lines = wrap(part.text, room, *look.measure)
        tall = len(lines) * look.line if part.kind == Kind.TEXT else len(lines) * part.box.height
        return bool(lines) and tall <= part.box.height and all(width_of(s, *look.measure) <= room for s in lines)


class Writer:
    """Words one suggestion, without saying the same thing twice where it can help it."""

    def __init__(self, topic: Topic, headed: bool = False, said: Iterable[str] = ()) -> None:
        """`headed` says that the frame has its heading already, and `said` gives its words."""
        self.topic = topic
        self.phrases = _book()["topics"]["other"] | _book()["topics"].get(topic.name.lower(), {})
        self.turns: Counter[str] = Counter(heading=int(headed))
        self.said = set(said)

    def fork(self) -> "Writer":
        twin = copy(self)
        twin.turns, twin.said = self.turns.copy(), self.said.copy()
        return twin

    def wordings(self, root: Part) -> list[Wording]:
        """For an expanded tree."""
        found: list[Wording] = []
        self.copies, self.starts = Counter(part.model for part in root.walk()), dict[Part, int]()
        plain = [p.look.font for p in root.walk() if p.kind == Kind.TEXT and p.use == Use.PLAIN]
        self._visit(root, [], found, max(plain, default=0))
        return found

    def _visit(self, parent: Part, above: list[Part], found: list[Wording], largest: float) -> None:
        above = [*above, parent]
        for index, part in enumerate(parent.children):
            before = parent.children[index - 1] if index else None
            after = parent.children[index + 1] if index + 1 < len(parent.children) else None
            if part.kind == Kind.TEXT:
                if parent.axis == COLUMN and lines_of(part) == 1 and part.size[0] != FILL:
                    part.look = replace(part.look, align=Align(Align.LEFT + part.place))
                elif parent.axis == ROW and before and not after and part.gap < 0:
                    part.look = replace(part.look, align=Align.RIGHT)
            if part.kind in WORDED:
                choices, flows = self._choices(part, before, after, above, largest)
                listed = any(map(_repeats, above)) and parent.axis == ROW
                alone = part.kind != Kind.TEXT and _repeats(part)
                found.append(Wording(part, choices, lines_of(part), flows, listed or alone))
                self.said.add(choices[0])
            self._visit(part, above, found, largest)

    def _choices(
        self, part: Part, before: Part | None, after: Part | None, above: list[Part], largest: float
    ) -> tuple[list[str], bool]:
        book, use = _book(), part.use.name.lower()
        repeated = any(map(_repeats, above))
        if part.kind == Kind.INPUT:
            name, example = book["fields"].get(use, book["fields"]["plain"])
            if before and labels(before, part) and before.use == part.use:
                return example.split("|"), False
            return self._in_turn("field", self.phrases["field"]) if part.use == Use.PLAIN else name.split("|"), False
        if after and labels(part, after) and part.use == after.use == Use.PLAIN:
            return self._in_turn("field", self.phrases["field"]), False
        role = self._role(part, before, above, largest, repeated)
        named = role in ("title", "brand") or (role == "heading" and part.use in ACTIONS | {Use.PLAN})
        use = "price" if self.topic == Topic.PRICING and part.use == Use.NUMBER else use
        if before and before.kind == Kind.TEXT and before.use == part.use:
            use = {"person": "job", "time": "plain", "date": "plain"}.get(use, use)
        if use == "total" and part.nth + 1 == self.copies[part.model] > 1:
            return ["Total"], False
        if use in book["series"] and not named:
            return self._in_turn(use, book["series"][use], part), False
        if use in book["uses"] and not named:
            choices = self._by_length(book["uses"][use], part)
            return choices if repeated and part.use != Use.SOCIAL else self._fresh(choices), False
        asks = any(one.kind == Kind.INPUT for one in above[-1].walk()) or (part.use in CONTACTS and not repeated)
        if part.use in FIELDS and not named and asks:
            return book["fields"][use][0].split("|"), False
        if role in book["series"]:
            return self._in_turn(role, book["series"][role], part), False
        if role in ("item", "detail", "body", "choice"):
            return self._in_turn(role, self.phrases[role], part), role == "body" and lines_of(part) > 1
        self.turns[role] += 1
        choices = (
            self.phrases[role].split("|") if part.kind == Kind.BUTTON else self._by_length(self.phrases[role], part)
        )
        return choices if repeated else self._fresh(choices), False

    def _role(self, part: Part, before: Part | None, above: list[Part], largest: float, repeated: bool) -> str:
        font, in_run = part.look.font, _repeats(part)
        if part.kind == Kind.BUTTON:
            in_bar = any(one.kind == Kind.TOOLBAR for one in above)
            return "choice" if part.model and part.model.times > 2 else "action" if in_bar else "button"
        beside = above[-1].kind == Kind.CONTAINER and above[-1].box.width <= 300 < above[0].box.width / 2
        if beside and before is None and font >= 18 and not (repeated or in_run or self.turns["brand"]):
            return "brand"
        if any(one.kind in (Kind.TOOLBAR, Kind.NAV_BAR) for one in above) and lines_of(part) == 1:
            opens = part.box.top < above[0].box.top + 100 and part.box.left < above[0].box.middle(0)
            if opens and not (in_run or repeated or self.turns["title"] or self.turns["brand"]):
                return "title" if above[0].box.width < 700 else "brand"
            return "link"
        if (
            font >= 24
            and 0 < part.size[0] < 3.2 * font
            and (repeated or self.topic in (Topic.PRICING, Topic.DASHBOARD))
        ):
            return "price" if self.topic == Topic.PRICING else "number"
        if font >= max(largest, 18) and not (repeated or in_run or self.turns["heading"]):
            return "heading"
        if lines_of(part) > 1 and font < (18 if repeated and self.topic != Topic.TESTIMONIALS else HEADING):
            return "body"
        follows_heading = before is not None and before.kind == Kind.TEXT and before.look.font > font
        if follows_heading and not (repeated or in_run or self.turns["lead"]) and self.turns["heading"]:
            return "lead"
        if in_run and above[-1].axis == ROW and not repeated:
            return "link"
        unit = next((one for one in reversed(above) if _repeats(one) or one.kind == Kind.LIST_ITEM), above[-1])
        texts = [one for one in unit.walk() if one.kind == Kind.TEXT and one.use in NAMING]
        leads = max(texts, key=lambda one: (one.look.font, one.look.weight), default=part) is part
        ticked = (
            before is not None and before.kind == Kind.ICON and (before.use == Use.CHECK or self.topic == Topic.PRICING)
        )
        if font >= 20 or lines_of(part) > 1 or (leads and not ticked and (not in_run or self.topic in LISTS)):
            return "item"
        return "body" if part.size[0] > 17 * font else "detail"

    def _in_turn(self, name: str, phrases: str, part: Part | None = None) -> list[str]:
        """The phrases from the next one on. Copies of one part go through them together, from where the first began."""
        choices = phrases.split("|")
        if part is not None and part.model is not None and name != "body":
            start = (self.starts.setdefault(part.model, self.turns[name]) + part.nth) % len(choices)
            self.turns[name] += 0 if part.nth else self.copies[part.model]
            return choices[start:] + choices[:start]
        start = self.turns[name] % len(choices)
        self.turns[name] += 1
        return choices[start:] + choices[:start]

    def _fresh(self, choices: list[str]) -> list[str]:
        return sorted(choices, key=lambda choice: choice in self.said)

    @staticmethod
    def _by_length(phrases: str, part: Part) -> list[str]:
        if part.kind != Kind.TEXT or part.size[0] <= 0:
            return phrases.split("|")
        wish = 1.2 * part.size[0] * lines_of(part)
        return sorted(phrases.split("|"), key=lambda text: abs(width_of(text, part.look.font) - wish))


CONTACTS = (Use.EMAIL, Use.PHONE, Use.ADDRESS, Use.SEARCH)
LISTS = (Topic.LIST, Topic.MENU, Topic.SETTINGS, Topic.SEARCH)
NAMING = (Use.PLAIN, Use.PERSON, Use.PLAN, Use.QUESTION)


def _repeats(part: Part) -> bool:
    return part.model is not None and part.model.times > 1


def share_widths(wordings: list[Wording]) -> None:
    widest: dict[Part | None, float] = {}
    shared = [one.part for one in wordings if one.shares_width and one.part.size[0] != FILL]
    for part in shared:
        widest[part.model] = max(widest.get(part.model, 0), part.size[0])
    for part in shared:
        part.resize(ROW, widest[part.model])
