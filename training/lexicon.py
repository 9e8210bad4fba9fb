"""Makes the sequencer's lexicon: the text model's view of each word alone, cut to its main axes."""

from collections import Counter
from collections.abc import Sequence

import torch
from torch.nn import functional

from layoutsmith.core.colay.text import TextEncoder
from layoutsmith.core.sequencer.cues import key_of, words_of
from layoutsmith.core.sequencer.lexicon import MEANING, Lexicon
from layoutsmith.training.corpus import Record

COMMONEST = 10_000
"""Of the tokenizer's words, which it lists by frequency."""


def lexicon_of(records: Sequence[Record], encoder: TextEncoder) -> Lexicon:
    uses = {(one.group, word) for one in records for detail in one.details for word in words_of(detail.text)}
    groups, vocabulary = Counter(word for _, word in uses), encoder.load()[0].get_vocab()
    listed = [word for word in sorted(vocabulary, key=vocabulary.__getitem__) if word.isascii() and word.isalpha()]
    by_key = {key_of(word): word for word in sorted({*listed[:COMMONEST], *(w for w, n in groups.items() if n > 1)})}
    words = [by_key[key] for key in sorted(by_key)]
    vectors = torch.stack(
        [state.mean(0) for at in range(0, len(words), 512) for state in encoder(words[at : at + 512])]
    )

    # The axes are those along which the words of interfaces differ.
    counts = torch.tensor([groups[word] for word in words]).float()
    share = (counts + 0.05).sqrt() / (counts + 0.05).sqrt().sum()
    vectors = (vectors := functional.normalize(vectors)) - share @ vectors
    variances, axes = torch.linalg.eigh(vectors.T @ (vectors * share[:, None]))
    lexicon = Lexicon(len(words))
    lexicon.keys[:] = torch.tensor(sorted(by_key))
    lexicon.meanings[:] = vectors @ (axes[:, -MEANING:] / variances[-MEANING:] ** 0.25)
    lexicon.meanings *= torch.tensor([0.3 if len(word) <= 2 or word in ("the", "and") else 1 for word in words])[
        :, None
    ]
    return lexicon
