"""The pretrained prompt encoder. It is downloaded once, on the first prompt."""

from collections.abc import Sequence
from pathlib import Path

import torch
from tokenizers import Tokenizer
from torch import Tensor

from layoutsmith.core import hub
from layoutsmith.core.colay.bert import Bert
from layoutsmith.core.errors import Refusal

MOST_TOKENS = 128
FILES = ("config.json", "model.safetensors", "tokenizer.json")


class TextEncoder:
    def __init__(self, name: str) -> None:
        """`name` is a BERT model on the Hugging Face hub, or a folder."""
        self.name = name
        self._parts: tuple[Tokenizer, Bert] | None = None

    @property
    def folder(self) -> Path | None:
        """Where it lies on this machine, if all of it does."""
        return hub.on_disk(self.name, FILES)

    def load(self, on_progress: hub.Progress = hub.to_terminal) -> tuple[Tokenizer, Bert]:
        """The tokenizer and the model."""
        self._parts = self._parts or self._read(on_progress)
        return self._parts

    def _read(self, on_progress: hub.Progress) -> tuple[Tokenizer, Bert]:
        try:
            folder = self.folder or hub.download(self.name, FILES, "text model", on_progress)
            tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
            tokenizer.enable_padding()
            tokenizer.enable_truncation(MOST_TOKENS)
            return tokenizer, Bert(folder)
        except Exception as error:  # The hub's client raises its HTTP library's errors as well as its own.
            cause, fix = ("read", f"Delete {self.folder}") if self.folder else ("downloaded", "Connect to the internet")
            raise Refusal(
                "no_text_model",
                f"A prompt needs the text model {self.name}, which could not be {cause} "
                f"({type(error).__name__}). {fix} and try again, or leave the prompt empty.",
            ) from error

    @torch.no_grad()
    def __call__(self, prompts: Sequence[str]) -> list[Tensor]:
        """For each prompt, (tokens, width). Its mean is the pooled embedding."""
        tokenizer, model = self.load()
        encoded = tokenizer.encode_batch([prompt.encode(errors="replace").decode() for prompt in prompts])
        tokens, real = (
            torch.tensor([one.ids for one in encoded]),
            torch.tensor([one.attention_mask for one in encoded]) > 0,
        )
        states = model(tokens.to(model.words.device), real.to(model.words.device)).cpu()
        return [state[mask] for state, mask in zip(states, real)]
