"""The built wheel, in an environment of its own outside the checkout, with no Node and no Cairo."""

import json
import os
import re
import shutil
import site
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from frames import sample

from layoutsmith.bridge.client import Client

ROOT = Path(__file__).parents[1]


def test_serve_and_suggest_work_in_both_modes(tmp_path):
    source, environment = tmp_path / "source", tmp_path / "environment"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "node_modules", "runs", "build", "*.egg-info"))
    pip = [sys.executable, "-m", "pip", "--quiet"]
    subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, source], check=True)
    venv.create(environment)
    paths = sysconfig.get_paths("venv", {"base": environment, "platbase": environment})
    subprocess.run([*pip, "--python", environment, "install", "--no-deps", *tmp_path.glob("*.whl")], check=True)
    shutil.rmtree(source)
    # The dependencies are borrowed, to spare gigabytes. Those that only the extras bring are hidden.
    Path(paths["purelib"], "borrowed.pth").write_text("\n".join(site.getsitepackages()))
    for name in ("cairosvg", "playwright", "timm", "open_clip", "skimage", "pptx"):
        Path(paths["purelib"], f"{name}.py").write_text("raise ImportError")
    variables = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"} | {"PATH": paths["scripts"]}
    how = {"cwd": tmp_path, "env": variables, "stdout": subprocess.PIPE, "text": True}
    command = shutil.which("layoutsmith", path=paths["scripts"])

    (tmp_path / "phone.json").write_text(json.dumps(sample("phone")))
    for mode, arguments in (("arrange", ["phone.json"]), ("generate", ["--prompt", "login"])):
        done = subprocess.run([command, "suggest", *arguments, "--json", "--out", "sheet.svg"], check=True, **how)
        assert json.loads(done.stdout)["mode"] == mode
    with subprocess.Popen([command, "serve", "--port", "0"], **how) as daemon:
        try:
            address = next(found[0] for line in daemon.stdout if (found := re.search(r"http://\S+", line)))
            assert b"class" in build_opener(ProxyHandler({})).open(f"{address}playground.js").read()
            with Client() as client:
                assert [client.suggest(sample(name)).mode for name in ("web", "empty")] == ["arrange", "generate"]
        finally:
            daemon.terminate()
    assert Path(paths["purelib"], "layoutsmith/bridge/py.typed").exists()
