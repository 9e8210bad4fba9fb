"""`layoutsmith-train tune`: each model learns from most frames, and is kept only if it gains on the rest."""

import hashlib
import tempfile
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from layoutsmith.bridge import styles
from layoutsmith.core import weights
from layoutsmith.core.errors import Refusal
from layoutsmith.training import corpus
from layoutsmith.training.corpus import Record
from layoutsmith.training.fit import fit, held_out_loss
from layoutsmith.training.recipe import RECIPES
from layoutsmith.training.screens.collection import screens_of
from layoutsmith.training.tuning import frames

MINUTES, LEAST_FRAMES, MOST_FRAMES = 8, 8, 500
LEAST_GAIN = 0.02
"""The share by which held-out loss must fall."""
SHARES = {"arrange": 0.36, "colay": 0.2, "composer": 0.44}
"""Of the time."""
TUNING = {
    "arrange": replace(
        RECIPES["arrange"], steps=400, tokens=512, learning_rate=5e-4, augmented=0.4, studies=0, specimens=0
    ),
    "colay": replace(RECIPES["colay"], steps=300, tokens=1280, learning_rate=5e-4, studies=0),
    "composer": replace(RECIPES["composer"], steps=400, tokens=450, learning_rate=4e-4, studies=0.2),
}


def _split(records: list[Record]) -> list[Record]:
    """A fifth decide whether a model is kept, and an eighth at which step. Frames of one name go together."""
    names = sorted(
        {one.key for one in records}, key=lambda name: hashlib.sha256(name.encode(errors="replace")).digest()
    )
    by_name = len(names) >= LEAST_FRAMES
    total = len(names) if by_name else len(records)
    splits = []
    for number, record in enumerate(records):
        share = (names.index(record.key) if by_name else number) / total
        split = "test" if share < 0.2 else "validation" if share < 0.325 else "train"
        splits.append(replace(record, key=f"frame/{number}", split=split))
    return splits


def tune(paths: Sequence[Path], name: str, minutes: float = MINUTES, replacing: bool = False) -> bool:
    """Whether a style was kept."""
    began, name = time.monotonic(), styles.tidy(name)
    if not (0 < len(name) <= styles.LONGEST_NAME and name.isprintable()):
        raise Refusal("bad_request", f"A style's name has 1 to {styles.LONGEST_NAME} printable characters.")
    if styles.folder_of(name).exists() and not replacing:
        raise Refusal("bad_request", f"There is a style “{name}” already. Choose another name, or add --replace.")
    records = list(frames.read(paths))
    with tempfile.TemporaryDirectory() as scratch:
        losses = tuned(records, Path(scratch), max(minutes - (time.monotonic() - began) / 60, minutes / 2))
        if losses:
            about = {"losses": losses, "accent": frames.accent(records)}
            stored = styles.store(name, list(Path(scratch).glob("*.safetensors")), about)
            print(f"The style “{name}” is in {stored}. Reopen the plugin to choose it, or use `suggest --style`.")
    return bool(losses)


def tuned(records: list[Record], folder: Path, minutes: float) -> dict[str, tuple[float, float]]:
    """Leaves the weights that gained in `folder`, and gives their held-out losses before and after."""
    deadline, records = time.monotonic() + 60 * minutes, corpus.without_leaks(records)
    if len(records) < LEAST_FRAMES:
        raise Refusal("bad_data", f"Tuning needs {LEAST_FRAMES} different frames, and found {len(records)}.")
    if len(records) > MOST_FRAMES:
        print(f"Taking {MOST_FRAMES} of the {len(records)} frames, evenly.")
        records = [records[index * len(records) // MOST_FRAMES] for index in range(MOST_FRAMES)]
    records, judged = _split(records), {"train": "train", "test": "validation"}
    held_out = sum(record.split == "test" for record in records)
    print(f"Learning from {len(records) - held_out} frames, and holding out {held_out}.", flush=True)
    corpus.write(records, folder / "corpus.npz")
    corpus.write([replace(r, split=judged[r.split]) for r in records if r.split in judged], folder / "judged.npz")
    losses, left = dict[str, tuple[float, float]](), 1.0
    for model, share in SHARES.items():
        budget, left = (deadline - time.monotonic()) / 60 * share / left, left - share
        try:
            before, after = _trained(model, folder, budget)
            better = after < before - LEAST_GAIN * abs(before)
            print(
                f"{model}: held-out loss {before:.3f}, now {after:.3f}. {'Kept' if better else 'Not kept'}.", flush=True
            )
            losses |= {model: (before, after)} if better else {}
        except Refusal as refusal:
            print(f"{model}: not tuned. {refusal.message}", flush=True)
        if model not in losses:
            (folder / f"{model}.safetensors").unlink(missing_ok=True)
    return losses


def _trained(model: str, folder: Path, minutes: float) -> tuple[float, float]:
    """The loss on the held-out frames, before and after."""
    base, path = weights.locate(model, None), folder / "corpus.npz"
    if model != "arrange" and not screens_of(path, "test"):
        raise Refusal("bad_data", "None of the held-out frames is a screen of rows and columns.")
    # Nearly a third of the time goes on preparing and checking.
    recipe = replace(TUNING[model], start=str(base), budget=max(0.7 * minutes, 0.01), report_every=50, keep="best")
    recipe = replace(recipe, weight_decay=0, warm_up=15)
    fit(path, folder, recipe, tell=lambda _: None)
    before, after = held_out_loss(folder / "judged.npz", folder, recipe, [base, folder / base.name])
    return before, after
