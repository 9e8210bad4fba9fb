"""The pretrained prompt encoder. It is downloaded once, on the first prompt."""

import io
import sys
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from layoutsmith.core.errors import Refusal

MOST_TOKENS = 128
FILES = ["config.json", "model.safetensors", "tokenizer*.json", "vocab.txt", "special_tokens_map.json"]

Progress = Callable[[str], None]


def _to_terminal(note: str) -> None:
    print(note, file=sys.stderr)


class TextEncoder:
    def __init__(self, name: str) -> None:
        """`name` is a model on the Hugging Face hub, or a folder."""
        self.name = name
        self._parts: tuple[Any, Any] | None = None

    @cached_property
    def folder(self) -> Path | None:
        """Where it lies on this machine, if all of it does."""
        from huggingface_hub import try_to_load_from_cache

        if Path(self.name).is_dir():
            return Path(self.name)
        found = [
            try_to_load_from_cache(self.name, file) for file in ("config.json", "model.safetensors", "tokenizer.json")
        ]
        return Path(str(found[0])).parent if all(isinstance(path, str) for path in found) else None

    def _download(self, report: Progress) -> Path:
        from huggingface_hub import snapshot_download
        from tqdm.auto import tqdm

        told: set[int] = set()

        class Bar(tqdm):  # type: ignore[type-arg]
            def __init__(self, *args: Any, **options: Any) -> None:
                super().__init__(*args, **{**options, "file": io.StringIO()})

            def display(self, *_: Any, **__: Any) -> bool:
                done, total = self.n / 1e6, (self.total or 0) / 1e6
                if self.unit == "B" and total > 1 and (tenth := int(10 * done / total)) not in told:
                    told.add(tenth)
                    report(f"Downloading the text model, once: {done:.0f} of {total:.0f} MB")
                return True

        report("Downloading the text model, once")
        return Path(snapshot_download(self.name, allow_patterns=FILES, tqdm_class=Bar))

    def load(self, on_progress: Progress = _to_terminal) -> tuple[Any, Any]:
        """The tokenizer and the model."""
        self._parts = self._parts or self._read(on_progress)
        return self._parts

    def _read(self, on_progress: Progress) -> tuple[Any, Any]:
        try:
            folder = self.folder or self._download(on_progress)
            from transformers import AutoModel, AutoTokenizer
            from transformers.utils import logging

            logging.disable_progress_bar()
            return AutoTokenizer.from_pretrained(folder), AutoModel.from_pretrained(folder).eval()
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
        states = model(**tokens).last_hidden_state
        return [state[mask.bool()] for state, mask in zip(states, tokens["attention_mask"])]
