"""The words of one specimen, drawn from the pools of words.toml."""

import re
import tomllib
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from random import Random

POOLS = tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))
HEADINGS = ("title", "eyebrow", "feature", "story", "ware", "section", "screen", "example", "group", "link", "setting")
"""Some pages mix these up, so that a heading is known by its place in the pattern and not by its words."""


class Words:
    def __init__(self, random: Random) -> None:
        self.random, self.last = random, ""
        self.runs: dict[str, Iterator[str]] = {}
        self.vagueness = random.choice((0, 0, 0.4, 0.8))

    def say(self, pool: str) -> str:
        words = self._next(pool)
        self.last = words[:1].upper() + words[1:] if " " in words or words.isalpha() else words
        return self.last

    def _next(self, pool: str) -> str:
        if pool == "last":
            return self.last.lower()
        if pool not in self.runs:
            vague = pool in HEADINGS and self.random.random() < self.vagueness
            if isinstance(entries := POOLS[self.random.choice(HEADINGS) if vague else pool], list):
                self.runs[pool] = cycle(self.random.choice(entries).split("|"))
            else:
                self.runs[pool] = cycle(self.random.sample(entries := entries.split("|"), len(entries)))
        words = re.sub("#", lambda _: str(self.random.randint(1, 9)), next(self.runs[pool]))
        return re.sub(r"\{(\w+)\}", lambda found: self._next(found[1]), words)
