"""The pretrained prompt encoder. It is downloaded once, on the first prompt."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from layoutsmith.core import hub
from layoutsmith.core.errors import Refusal

MOST_TOKENS = 128
FILES = ["config.json", "model.safetensors", "tokenizer*.json", "vocab.txt", "special_tokens_map.json"]


class TextEncoder:
    def __init__(self, name: str) -> None:
        """`name` is a model on the Hugging Face hub, or a folder."""
        self.name = name
        self._parts: tuple[Any, Any] | None = None

    @cached_property
    def folder(self) -> Path | None:
        """Where it lies on this machine, if all of it does."""
        return hub.on_disk(self.name, ("config.json", "model.safetensors", "tokenizer.json"))

    def load(self, on_progress: hub.Progress = hub.to_terminal) -> tuple[Any, Any]:
        """The tokenizer and the model."""
        self._parts = self._parts or self._read(on_progress)
        return self._parts

    def _read(self, on_progress: hub.Progress) -> tuple[Any, Any]:
        try:
            folder = self.folder or hub.download(self.name, FILES, "text model", on_progress)
            from transformers import AutoTokenizer

            return AutoTokenizer.from_pretrained(folder), hub.transformer(folder)
        except Exception as error:  # The hub's client raises its HTTP library's errors as well as its own.
            raise Refusal(
                "no_text_model",
                f"A prompt needs the text model {self.name}, which could not be downloaded or read "
                f"({type(error).__name__}). Connect to the internet and try again, or leave the prompt empty.",
            ) from error

    @torch.no_grad()
    def __call__(self, prompts: Sequence[str]) -> list[Tensor]:
        """For each prompt, (tokens, width). Its mean is the pooled embedding."""
        tokenizer, model = self.load()
        prompts = [prompt.encode(errors="replace").decode() for prompt in prompts]
        tokens = tokenizer(prompts, padding=True, truncation=True, max_length=MOST_TOKENS, return_tensors="pt")
        masks, states = tokens["attention_mask"].bool(), model(**tokens.to(model.device)).last_hidden_state.cpu()
        return [state[mask] for state, mask in zip(states, masks)]
