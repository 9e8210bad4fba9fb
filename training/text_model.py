"""The prompt encoder at 8 bits a weight, inside a corpus, so that training needs no other file and no network."""

import tempfile
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save_file

from layoutsmith.core.colay.text import FILES, TextEncoder
from layoutsmith.core.weights import best_device

WEIGHTS = "model.safetensors"


def packed(name: str) -> dict[str, np.ndarray]:
    TextEncoder(name).load()
    folder = TextEncoder(name).folder
    assert folder is not None
    small = (folder / name for name in FILES if name != WEIGHTS)
    arrays = {f"text/file/{path.name}": np.frombuffer(path.read_bytes(), np.uint8) for path in small}
    for key, value in load_file(folder / WEIGHTS).items():
        if value.ndim == 2 and value.dtype == np.float32:
            arrays[f"text/scale/{key}"] = scale = np.abs(value).max(1, keepdims=True).clip(1e-9) / 127
            value = (value / scale).round().astype(np.int8)
        arrays[f"text/tensor/{key}"] = value
    return {**arrays, "text/name": np.array(name)}


def encoder_for(name: str, corpus_path: Path) -> TextEncoder:
    """From the corpus, if that holds this model, and on the best device."""
    encoder = _unpacked(name, corpus_path)
    encoder.load()[1].to(best_device())
    return encoder


def _unpacked(name: str, corpus_path: Path) -> TextEncoder:
    with np.load(corpus_path) as arrays, tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        if str(arrays.get("text/name")) != name:
            return TextEncoder(name)
        tensors = {}
        for key in arrays:
            if key.startswith("text/file/"):
                Path(folder, Path(key).name).write_bytes(arrays[key].tobytes())
            elif (own := key.removeprefix("text/tensor/")) != key:
                tensors[own] = arrays[key] * arrays.get(f"text/scale/{own}", 1)
        save_file(tensors, Path(folder, WEIGHTS), {"format": "pt"})
        (encoder := TextEncoder(folder)).load()
        return encoder
