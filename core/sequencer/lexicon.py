"""A meaning for each common word, distilled from the text model, so that reading a heap needs no download."""

import torch
from torch import Tensor, nn
from torch.nn import functional

MEANING = 40


class Lexicon(nn.Module):
    keys: Tensor
    meanings: Tensor

    def __init__(self, size: int) -> None:
        super().__init__()
        self.register_buffer("keys", torch.zeros(size, dtype=torch.int32))  # of the words, sorted
        self.register_buffer("meanings", torch.zeros(size, MEANING))  # longer for words that say more

    def forward(self, words: Tensor) -> tuple[Tensor, Tensor]:
        """For the keys (..., W) of each text's words, the directions of the whole and of its first word."""
        rows = torch.searchsorted(self.keys, words.int().contiguous()).clamp(max=len(self.keys) - 1)
        meanings = self.meanings[rows] * (self.keys[rows] == words)[..., None]
        return functional.normalize(meanings.sum(-2), dim=-1), functional.normalize(meanings[..., 0, :], dim=-1)
