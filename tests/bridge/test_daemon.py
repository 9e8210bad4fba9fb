import http.client
import json
import socket

import psutil
import pytest
from frames import named, page, rect, sample
from websockets.sync.client import connect

from layoutsmith.bridge.client import Client
from layoutsmith.bridge.protocol import Cancelled, Preview, Result
from layoutsmith.core.errors import Refusal
from layoutsmith.training.bench import serving


@pytest.fixture
def client(daemon):
    with Client(*daemon) as client:
        yield client


def first_answer(port, message):
    with connect(f"ws://localhost:{port}/v1", proxy=None) as link:
        link.send(json.dumps(message))
        return json.loads(link.recv(10))


def get(port, path, **headers):
    link = http.client.HTTPConnection("localhost", port)
    link.request("GET", path, headers={name.replace("_", "-"): value for name, value in headers.items()})
    reply = link.getresponse()
    return reply.status, reply.read()


def test_previews_come_before_the_result_and_change(client, engine):
    *previews, result = client.messages(client.submit(sample("phone"), seed=3))
    assert [(preview.step, preview.steps) for preview in previews] == [(1, 3), (2, 3), (3, 3)]
    assert all(len(preview.drafts) == 4 for preview in previews)
    assert previews[0].drafts != previews[-1].drafts
    direct = engine.suggest(sample("phone"), seed=3)
    assert [one.nodes for one in result.suggestions] == [one.nodes for one in direct.suggestions]


def test_generate_streams_drafts_and_can_be_cancelled(client, engine):
    *previews, result = client.messages(client.submit(page(), prompt="login screen", seed=3))
    drafts = [preview.drafts for preview in previews if preview.step]
    assert len(drafts) == previews[-1].steps >= 2
    assert drafts[0] != drafts[-1]
    direct = engine.suggest(page(), prompt="login screen", seed=3)
    assert [one.nodes for one in result.suggestions] == [one.nodes for one in direct.suggestions]
    messages = client.messages(job := client.submit(page(height=6000), n=16))
    next(messages)
    client.cancel(job)
    assert isinstance(list(messages)[-1], Cancelled)


def test_cancel_a_running_job_and_a_waiting_one(client):
    running, waiting, kept = (client.submit(sample("web"), n=16) for _ in range(3))
    client.cancel(waiting)
    messages = client.messages(running)
    assert isinstance(next(messages), Preview)
    client.cancel(running)
    assert isinstance(list(messages)[-1], Cancelled)
    assert list(client.messages(waiting)) == [Cancelled(id=waiting)]
    assert isinstance(list(client.messages(kept))[-1], Result)


def with_box(**box):
    snapshot = sample("phone")
    named(snapshot, "Landscape")["absoluteBoundingBox"].update(box)
    return snapshot


@pytest.mark.parametrize(
    ("document", "options", "code", "cause"),
    [
        (sample("phone"), {"pins": ["9:99"]}, "unknown_layer", "9:99"),
        (sample("phone"), {"frame": "Nowhere"}, "unknown_frame", "Nowhere"),
        (with_box(x=float("nan")), {}, "bad_request", "Landscape.*x.*finite"),
        (with_box(width=-4), {}, "bad_request", "Landscape.*width"),
        (page(width=0), {}, "bad_size", "no width"),
        (page(), {"mode": "arrange"}, "nothing_to_move", "no visible layers"),
        (page(rect("A", 9, 9, 50, 50, "#000000", locked=True)), {"mode": "arrange"}, "nothing_to_move", "locked"),
        ({"hello": 1}, {}, "bad_file", "not a plugin snapshot"),
        (sample("phone"), {"prompt": "login", "mode": "arrange"}, "bad_request", "prompt"),
        (page(), {"counts": {"widgets": 2}}, "unknown_kind", "widgets.*button"),
        (page(), {"counts": {"text": 65}}, "too_large", "64"),
        (page(), {"counts": "lots"}, "bad_request", "button=2"),
        (page(), {"prompt": "a" * 2001}, "too_large", "prompt"),
    ],
)
def test_bad_input_names_its_cause_and_the_daemon_lives(client, document, options, code, cause):
    with pytest.raises(Refusal, match=cause) as refusal:
        client.suggest(document, **options)
    assert refusal.value.code == code
    assert len(client.suggest(sample("poster"), n=1).suggestions) == 1


def test_malformed_messages_get_errors_on_a_connection_that_stays_open(daemon):
    port, token = daemon
    with connect(f"ws://localhost:{port}/v1", proxy=None) as link:
        link.send(json.dumps({"type": "hello", "token": token, "protocol": 1}))
        assert json.loads(link.recv(10))["type"] == "ready"
        for sent, code, job in [
            ("{broken", "bad_json", None),
            ("[" * 100_000, "bad_json", None),
            ("[1]", "bad_request", None),
            ('{"type": "dance", "id": [1]}', "bad_request", None),
            ('{"type": "suggest", "id": "a", "file": "a.json"}', "bad_request", "a"),
            ('{"type": "suggest", "id": 7, "n": 17}', "bad_request", 7),
            ('{"type": "suggest", "id": 8, "size": [0, 10]}', "bad_request", 8),
            (" " * (2**25 + 1), "too_large", None),
        ]:
            link.send(sent)
            answer = json.loads(link.recv(10))
            assert (answer["error"]["code"], answer.get("id")) == (code, job)


def test_nothing_works_without_the_token(daemon):
    port, token = daemon
    assert first_answer(port, {"type": "hello", "token": "wröng"})["error"]["code"] == "unauthorized"
    assert first_answer(port, {"type": "suggest", "id": 1, "token": token})["error"]["code"] == "unauthorized"
    assert (
        "Update Layoutsmith" in first_answer(port, {"type": "hello", "token": token, "protocol": 2})["error"]["message"]
    )


def test_the_playground_gives_no_token_to_other_sites(daemon):
    port, token = daemon
    status, body = get(port, "/playground.json", Sec_Fetch_Site="same-origin")
    assert status == 200
    assert token.encode() not in body
    assert get(port, "/playground.json", Sec_Fetch_Site="cross-site")[0] == 403
    assert get(port, "/playground.json", Sec_Fetch_Site="same-origin", Host=f"other.test:{port}")[0] == 403


def test_it_listens_on_loopback_only(daemon):
    listening = [c for child in psutil.Process().children() for c in child.net_connections() if c.status == "LISTEN"]
    expected = {"127.0.0.1"}
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
        expected.add("::1")
    except OSError:
        pass
    assert {c.laddr.ip for c in listening if c.laddr.port == daemon[0]} == expected


def test_a_prompt_sent_while_the_models_load_is_answered(tmp_path):
    with serving.daemon(tmp_path) as (port, token, _), Client(port, token) as client:
        assert client.suggest(page(), prompt="login", n=1).mode == "generate"
