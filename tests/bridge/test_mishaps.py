"""What goes wrong around the daemon ends well."""

import http.client
import os
import signal
import socket
import subprocess
import sys

import pytest
import torch
from frames import page, sample, text
from safetensors import safe_open
from safetensors.torch import load_file, save_file

from layoutsmith.bridge import home, styles
from layoutsmith.bridge.cli import main
from layoutsmith.bridge.client import Client
from layoutsmith.bridge.engine import Engine
from layoutsmith.core import hub, weights
from layoutsmith.core.colay.text import TextEncoder
from layoutsmith.core.errors import Refusal
from layoutsmith.training.bench.serving import COMMAND


@pytest.mark.parametrize("request_", [{"document": sample("phone")}, {"counts": "1 button"}])
def test_out_of_gpu_memory_falls_back_to_the_cpu_and_says_so(engine, monkeypatch, request_):
    def full(*_, **__):
        raise torch.OutOfMemoryError("CUDA out of memory. Tried to allocate 2.00 MiB")

    crowded = Engine()
    monkeypatch.setattr(crowded.models.denoiser, "read", full)
    monkeypatch.setattr(crowded.generators.colay, "encode", full)
    crowded.device = torch.device("cuda")
    reply = crowded.suggest(**request_)
    assert (crowded.device.type, "CPU" in reply.notes[0]) == ("cpu", True)
    assert reply.suggestions == engine.suggest(**request_).suggestions


def test_a_device_that_is_not_there_is_named(monkeypatch):
    monkeypatch.setenv("LAYOUTSMITH_DEVICE", "tpu")
    with pytest.raises(Refusal, match=r"tpu.*Use cpu"):
        Engine()


def test_a_busy_port():
    with socket.create_server(("127.0.0.1", 0)) as other, pytest.raises(SystemExit, match="Choose another with --port"):
        main(["serve", "--port", str(other.getsockname()[1])])


@pytest.mark.parametrize("damage", ["cut short", "not numbers"])
def test_damaged_weights_are_named_with_the_fix(tmp_path, capsys, damage):
    path = tmp_path / "arrange.safetensors"
    path.write_bytes(weights.SHIPPED.read_bytes()[:99_999])
    if damage == "not numbers":
        with safe_open(weights.SHIPPED, "pt") as file:
            save_file({k: v * torch.nan for k, v in load_file(weights.SHIPPED).items()}, path, file.metadata())
    with pytest.raises(SystemExit, match=r"arrange.safetensors is not a readable.*again"):
        main(["serve", "--port", "0", "--weights", str(path)])
    styles.store("Ours", [path], {})
    with socket.create_server(("127.0.0.1", 0)) as unused:
        home.remember_port(unused.getsockname()[1])
    with pytest.raises(SystemExit):
        main(["doctor"])
    assert "styles: " + str(styles.locate("Ours") / path.name) in capsys.readouterr().out


def test_an_interrupted_download_is_tried_again(engine, monkeypatch, tmp_path):
    whole, answers = engine.generators.text.load() and engine.generators.text.folder, []

    def download(*_):
        if not answers:
            answers.append("cut")
            raise ConnectionResetError
        return whole

    monkeypatch.setattr(hub, "on_disk", lambda *_: None)
    monkeypatch.setattr(hub, "download", download)
    encoder = TextEncoder("some/model")
    with pytest.raises(Refusal, match="Connect to the internet and try again"):
        encoder.load()
    assert len(encoder(["login"])) == 1
    monkeypatch.undo()
    (tmp_path / "config.json").write_text("{")
    with pytest.raises(Refusal, match=f"Delete {tmp_path}"):
        TextEncoder(str(tmp_path)).load()


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C is sent as a signal")
def test_ctrl_c_in_a_job_ends_cleanly_and_no_log_holds_the_token_or_the_design():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    restored = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.default_int_handler)}
    with subprocess.Popen([*COMMAND, "serve", "--port", "0"], **pipes, **restored) as process:
        log = process.stdout.readline()
        with Client() as client:
            secret = page(text("Project Nightjar", 20, 20, 200, 20, "#000000"), height=6000)
            with pytest.raises(Refusal):
                client.suggest(secret, pins=["Nightjar"])
            next(client.messages(client.submit(secret, prompt="Nightjar", n=16)))
            process.send_signal(signal.SIGINT)
            log += process.stdout.read()
    assert process.returncode == 0
    assert not any(word in log for word in (home.pairing()["token"], "Nightjar", "Traceback"))
    assert os.stat(home.directory() / "pairing.json").st_mode & 0o077 == 0


@pytest.mark.parametrize("origin", ["null", "http://other.test"])
def test_another_origin_gets_no_token_and_opens_no_file(daemon, origin):
    for method, path in (("GET", "/playground.json"), ("POST", "/frames")):
        link = http.client.HTTPConnection("localhost", daemon[0])
        link.request(method, path, headers={"Origin": origin, "Sec-Fetch-Site": "same-origin"})
        reply = link.getresponse()
        assert (reply.status, reply.getheader("Access-Control-Allow-Origin")) == (403, None)
