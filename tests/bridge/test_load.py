"""The daemon under excess, crowds and slow readers."""

import json
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from random import Random

import pytest
from frames import page, rect, sample
from websockets.sync.client import connect

from layoutsmith.bridge.client import Client
from layoutsmith.bridge.jobs import MOST_WAITING
from layoutsmith.bridge.protocol import Failure, Result
from layoutsmith.training.bench import excesses, serving


@pytest.fixture(scope="module")
def capped(tmp_path_factory):
    """A daemon that may take only 512 MiB more than it has once loaded."""
    with serving.daemon(tmp_path_factory.mktemp("home")) as (port, token, process):
        with Client(port, token) as client:
            client.suggest(prompt="login", n=1)
        serving.cap(process, 2**29)
        yield port, token, process


@contextmanager
def greeted(port, token, **more):
    with connect(f"ws://localhost:{port}/v1", proxy=None, compression=None, **more) as link:
        link.send(json.dumps({"type": "hello", "token": token}))
        assert json.loads(link.recv(60))["type"] == "ready"
        yield link


def test_each_limit_is_refused_in_words_under_a_memory_cap(capped):
    said = {"Units": "256", "New elements": "64", "Layers": "20,000", "Nesting": "100 deep", "Guides": "512"}
    said |= {"Suggestions": "16", "Prompt": "2000", "Message": "32 MiB", "PNG bomb": "picture to follow"}
    with greeted(*capped[:2]) as link:
        for name, fields in excesses.messages().items():
            link.send(json.dumps({"type": "suggest", "id": 1, **fields}))
            assert said[name] in json.loads(link.recv(60))["error"]["message"]


@pytest.mark.skipif(sys.platform != "linux", reason="The cap is Linux's")
def test_a_zip_bomb_is_refused_under_a_memory_cap(tmp_path):
    command = [*serving.COMMAND, "suggest", excesses.zip_bomb(tmp_path / "bomb.json.gz")]
    done = subprocess.run(["sh", "-c", 'ulimit -d 800000; exec "$@"', "sh", *command], capture_output=True, text=True)
    assert "is over 256 MiB" in done.stderr


def crowd(port, token, number, requests):
    """One client's mixed requests. Returns how many results it got, each checked to be its own."""
    random, results = Random(number), 0
    for visit in range(requests // 10):
        with greeted(port, token) as link:
            for job in range(10):
                name, fate = f"{number}/{visit}/{job}", "abandon" if job == 9 else random.choice(FATES)
                document = page(
                    rect("A", 20, 20, 90 + job, 90, "#000000"), rect("B", 20, 300, 200, 40 + visit, "#ff0000")
                )
                document["frame"]["name"] = name
                fields = {
                    "generate": {"counts": "1 text", "raw": True},
                    "wrong": {"pins": ["9:9"]},
                    "misspelt": {"sead": 1},
                }
                message = json.dumps(
                    {"type": "suggest", "id": job, "snapshot": document, "n": 1, **fields.get(fate, {})}
                )
                link.send(message[:-9] if fate == "broken" else message)
                if fate == "cancel":
                    link.send(json.dumps({"type": "cancel", "id": job}))
                if fate == "abandon":
                    break
                while (answer := json.loads(link.recv(120)))["type"] == "preview":
                    assert answer["id"] == job
                assert answer.get("id") == (None if fate == "broken" else job)
                assert answer["type"] in ENDS.get(fate, ("error",))
                assert answer.get("frame", {"name": name})["name"] == name
                results += answer["type"] == "result"
    return results


FATES = ("arrange", "generate", "cancel", "cancel", "wrong", "misspelt", "broken")
ENDS = {"arrange": ("result",), "generate": ("result",), "cancel": ("cancelled", "result")}


def test_eight_clients_get_their_own_answers_and_memory_stays_flat(capped):
    port, token, process = capped
    held, results = [], 0
    for first, requests in ((0, 50), (8, 200)):
        with ThreadPoolExecutor(8) as clients:
            results += sum(clients.map(crowd, [port] * 8, [token] * 8, range(first, first + 8), [requests] * 8))
        held.append(process.memory_info().rss / 1e6)
    print(f"{results} results; {held[0]:.0f} MB after 400 requests and {held[1]:.0f} MB after 2,000")
    assert results > 400
    assert held[1] - held[0] < 25


def test_a_client_that_reads_nothing_blocks_nobody(daemon):
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    narrow.connect(("127.0.0.1", daemon[0]))
    with greeted(*daemon, sock=narrow, max_queue=1, close_timeout=0) as slow, Client(*daemon) as other:
        for job in range(24):
            slow.send(json.dumps({"type": "suggest", "id": job, "raw": True, "n": 16, "size": [1440, 900]}))
        for _ in range(3):
            assert other.suggest(sample("poster"), n=1).suggestions


def test_a_full_queue_says_so(daemon):
    with Client(*daemon) as client:
        jobs = [client.submit(page(height=3000))] + [
            client.submit(sample("poster"), n=1) for _ in range(2 * MOST_WAITING)
        ]
        *_, last = client.messages(jobs[MOST_WAITING + 5])
        assert isinstance(last, Failure)
        assert (last.error.code, "waiting" in last.error.message) == ("busy", True)
        assert isinstance(list(client.messages(jobs[1]))[-1], Result)


def test_without_the_token_a_socket_cannot_fill_the_memory(capped):
    port, _, process = capped
    before = process.memory_info().rss
    with connect(f"ws://localhost:{port}/v1", proxy=None, close_timeout=0) as link:
        link.socket.settimeout(1)
        with pytest.raises(TimeoutError):
            link.socket.sendall(b"\x82\xff" + (60 * 2**20).to_bytes(8) + bytes(4 + 50 * 2**20))
        assert process.memory_info().rss - before < 8 * 2**20


def test_a_large_request_may_follow_hello_at_once(daemon):
    with connect(f"ws://localhost:{daemon[0]}/v1", proxy=None) as link:
        link.send(json.dumps({"type": "hello", "token": daemon[1]}))
        link.send(json.dumps({"type": "survey", "id": 1, "snapshot": sample("phone")}) + " " * 2**23)
        assert [json.loads(link.recv(60))["type"] for _ in range(2)] == ["ready", "wanted"]
