"""Damaged documents and messages get an answer or a refusal, and never anything else."""

import json
from random import Random

import msgpack
import pytest
from frames import SAMPLES, sample

from layoutsmith.bridge.figma import files
from layoutsmith.bridge.protocol import ClientMessage, Suggest, Survey, decode, encode
from layoutsmith.bridge.validation import validate
from layoutsmith.core.errors import Refusal

ODD = [
    None,
    True,
    0,
    -1,
    1,
    1e-9,
    0.5,
    1e4,
    1e9,
    -1e9,
    1e308,
    2**70,
    "",
    "x" * 300,
    "\ud800",
    "\0",
    [],
    {},
    [[]],
    [None],
]
ODD += ["TEXT", "GROUP", "INSTANCE", "HORIZONTAL", "GRID", "WRAP", "FILL", "HUG", "1:8", float("nan"), {"x": 1}]
OPTIONS = [
    {"pins": ["1:8"], "guides": [{"axis": "x", "offset": 24}], "seed": 1},
    {"size": [600, 400]},
    {"boldness": 0.5},
    {"like": sample("poster")},
    {"counts": {"button": 1}, "loose": ["counts", "guides"], "region": {"x": 0, "y": 0, "width": 300, "height": 300}},
    {"prompt": "login", "mode": "generate"},
]
FIELDS = "rotation isMask layoutMode layoutWrap visible locked opacity itemSpacing paddingLeft cornerRadius".split()  # noqa: SIM905


def damaged(data, random):
    data, places, pending = json.loads(json.dumps(data)), [], []
    pending.append(data)
    while pending:
        holder = pending.pop()
        for key in holder if isinstance(holder, dict) else range(len(holder)):
            places.append((holder, key))
            pending += [holder[key]] * isinstance(holder[key], dict | list)
    for holder, key in random.sample(places, random.randint(1, 4)):
        numeric = isinstance(holder[key], int | float) and random.random() < 0.8
        value = random.choice(ODD[2:10] if numeric else ODD)
        holder[
            random.choice(FIELDS) if isinstance(holder, dict) and "type" in holder and random.random() < 0.5 else key
        ] = value
    return data


def served(engine, data):
    """Whether it got an answer that can be sent, and not a refusal."""
    try:
        request = validate(ClientMessage, decode(data)).root
        if isinstance(request, Survey):
            return bool(encode(engine.survey(request.snapshot, request), True))
        if not isinstance(request, Suggest):
            return False
        reply = engine.answer(request.snapshot, request).reply(thumbnails=True)
    except Refusal as refusal:
        assert refusal.message
        return False
    json.loads(encode(reply, False), parse_constant=pytest.fail)
    return bool(encode(reply, True))


@pytest.mark.parametrize("seed", range(4))
def test_damaged_requests(engine, seed):
    random, answers = Random(seed), 0
    for _ in range(60):
        name = random.choice([*SAMPLES, "kit"])
        options = random.choice(OPTIONS[-2:] if name == "kit" else OPTIONS)
        message = {
            "type": random.choice(["suggest"] * 3 + ["survey"]),
            "id": 1,
            "n": 1,
            "snapshot": sample(name),
            **options,
        }
        answers += served(engine, json.dumps(damaged(message, random)))
    assert 5 < answers < 55


def test_damaged_bytes(engine):
    random, message = Random(0), {"type": "survey", "id": 1, "snapshot": sample("plans")}
    answers = 0
    for turn in range(1500):
        data = bytearray(json.dumps(message).encode() if turn % 2 else msgpack.packb(message))
        for _ in range(random.randint(1, 3)):
            at = random.randrange(len(data))
            data[at : at + random.choice((0, 1, 1, 9))] = random.randbytes(random.choice((0, 1, 1, 4)))
        answers += served(engine, data.decode(errors="replace") if turn % 2 else bytes(data))
    assert 50 < answers < 1400


def test_damaged_rest_files(engine):
    random, answers = Random(0), 0
    for _ in range(1500):
        node = sample(random.choice(SAMPLES))["frame"]
        canvas = {"type": "DOCUMENT", "id": "0:0", "children": [{"type": "CANVAS", "id": "0:1", "children": [node]}]}
        document = damaged(random.choice([node, {"nodes": {"1": {"document": node}}}, {"document": canvas}]), random)
        message = {"type": "survey", "id": 1, "snapshot": document, "frame": random.choice([None, "Phone", "1:7"])}
        answers += served(engine, json.dumps(message))
    assert 100 < answers < 1400
    with pytest.raises(Refusal, match="not a plugin snapshot"):
        files.select([[]])
