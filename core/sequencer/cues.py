"""What a unit says, as a few numbers. Weights depend on how they are made."""

import math
import re
import zlib
from collections.abc import Sequence

import numpy as np

from layoutsmith.core.frame import Text
from layoutsmith.core.generate.uses import use_of
from layoutsmith.core.layout import Ints, Kind

BUCKETS, TRAITS, STEMS, WORDS = 4096, 6, 8, 8
HASHED = TRAITS + STEMS
CUES = HASHED + WORDS
"""A unit's traits come first, then its words' stems, then their keys in the lexicon. 0 is none."""
LETTERS = 60


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+|[©@$%]", text[:LETTERS].casefold())


def key_of(word: str) -> int:
    return zlib.crc32(word.encode(errors="replace")) >> 1


def cues_of(texts: Sequence[Text], kind: Kind) -> Ints:
    """(CUES,) from a unit's texts, top first."""
    cues, said = np.zeros(CUES, int), [one.characters[:LETTERS].strip() for one in texts[:3]]
    if not any(said):
        return cues
    first, sort = said[0], kind if kind in (Kind.BUTTON, Kind.INPUT) else Kind.TEXT
    end = "long" if len(first) > 50 else "word" if first[-1:].isalnum() else first[-1:]
    traits = [
        f"use {use_of(sort, first).name}",
        f"last use {use_of(sort, said[-1]).name}",
        f"end {end}",
        f"case {first.isupper()} {first.istitle()} {first[:1].islower()}",
        f"weight {texts[0].weight >= 500}",
        f"texts {round(math.log2(len(texts)))} {min(len(first.split()), 5)}",
    ]
    stems = re.findall(r"[^\W\d_]{2,}|\d|[©@$%]", re.sub(r"(\w{5})\w+", r"\1", " ".join(said).casefold()))
    for index, cue in enumerate([*traits, *list(dict.fromkeys(stems))[:STEMS]]):
        cues[index] = 1 + zlib.crc32(cue.encode(errors="replace")) % (BUCKETS - 1)
    for index, word in enumerate(words_of(" ".join(said))[:WORDS], HASHED):
        cues[index] = key_of(word)
    return cues
