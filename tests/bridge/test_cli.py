import json
import os
import subprocess
from xml.etree import ElementTree

import pytest
from frames import named, sample

from layoutsmith.bridge import home
from layoutsmith.bridge.cli import main
from layoutsmith.training.bench.speed import COMMAND


@pytest.fixture
def phone(tmp_path):
    snapshot = sample("phone")
    named(snapshot, "Welcome back")["characters"] = "</text><script>\x03&"
    (tmp_path / "phone.json").write_text(json.dumps(snapshot))
    return str(tmp_path / "phone.json")


def test_suggest_prints_the_contract_and_draws_a_sheet(phone, tmp_path, capsys):
    pin = named(sample("phone"), "Landscape")["id"]
    main(["suggest", phone, "--pin", pin, "--guide", "X = 40", "-n", "2", "--json", "--out", str(tmp_path / "a.svg")])
    reply = json.loads(capsys.readouterr().out)
    assert (reply["mode"], reply["frame"]["width"], len(reply["suggestions"])) == ("arrange", 390, 2)
    for suggestion in reply["suggestions"]:
        nodes = suggestion["nodes"]
        assert [node["id"] for node in nodes] == [child["id"] for child in sample("phone")["frame"]["children"]]
        assert [(node["x"], node["y"]) for node in nodes if node["id"] == pin] == [(24, 72)]
        assert any(40 in (node["x"], node["x"] + node["width"]) for node in nodes)
    assert "</text><script> &" in "".join(ElementTree.parse(tmp_path / "a.svg").getroot().itertext())


def test_suggest_reports_an_error_as_json(tmp_path, capsys):
    (tmp_path / "broken.json").write_text('{"frame": ')
    with pytest.raises(SystemExit, match="not valid JSON"):
        main(["suggest", str(tmp_path / "broken.json"), "--json"])
    assert json.loads(capsys.readouterr().out)["error"]["code"] == "bad_json"


def test_batch_answers_each_line_as_it_comes(phone):
    lines = [{"file": phone, "n": 1}, "{oops", {"file": "missing.json"}, {"pin": []}, {"file": phone, "raw": True}]
    answers = []
    with subprocess.Popen([*COMMAND, "batch"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as batch:
        for line in lines:
            print(line if isinstance(line, str) else json.dumps(line), file=batch.stdin, flush=True)
            answer = json.loads(batch.stdout.readline())
            answers.append(answer["error"]["code"] if "error" in answer else len(answer["suggestions"]))
    assert answers == [1, "bad_json", "bad_file", "bad_request", 4]


def test_plugin_is_paired_and_private(tmp_path):
    for _ in range(2):
        main(["plugin", "--out", str(tmp_path / "out")])
    manifest = json.loads((tmp_path / "out/manifest.json").read_text())
    assert manifest["networkAccess"]["allowedDomains"] == [f"ws://localhost:{port}" for port in home.PORTS]
    assert home.pairing()["token"] in (tmp_path / "out" / manifest["ui"]).read_text(encoding="utf-8")
    if os.name == "posix":
        assert not any(p.stat().st_mode & 0o077 for p in (tmp_path / "out/ui.html", home.directory() / "pairing.json"))


def test_plugin_overwrites_no_other_plugin(tmp_path):
    (tmp_path / "code.js").write_text("mine")
    with pytest.raises(SystemExit, match="another plugin"):
        main(["plugin", "--out", str(tmp_path)])
    assert (tmp_path / "code.js").read_text() == "mine"


def test_status_and_a_second_serve_find_the_daemon(daemon, capsys):
    home.remember_port(daemon[0])
    main(["status"])
    main(["serve"])
    status, serve = capsys.readouterr().out.splitlines()
    assert "is running" in status
    assert "already running" in serve


def test_doctor_names_a_damaged_pairing(capsys):
    home.directory().mkdir()
    (home.directory() / "pairing.json").write_text("{")
    with pytest.raises(SystemExit, match="1"):
        main(["doctor"])
    assert "FAIL  pairing" in capsys.readouterr().out
