import os
from pathlib import Path

import pytest

from layoutsmith.bridge.engine import Engine
from layoutsmith.training.bench import serving


@pytest.fixture(scope="session")
def engine():
    return Engine()


@pytest.fixture(scope="session")
def daemon_home(tmp_path_factory):
    return tmp_path_factory.mktemp("home")


@pytest.fixture(scope="session")
def daemon(daemon_home):
    """The real `layoutsmith serve`, with the shipped weights: its port and token."""
    with serving.daemon(daemon_home) as (port, token, _):
        yield port, token


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    monkeypatch.setenv("LAYOUTSMITH_HOME", str(tmp_path / "home"))


def folder_from(variable):
    if not os.environ.get(variable):
        pytest.skip(f"{variable} is not set")
    return Path(os.environ[variable])


@pytest.fixture(scope="session")
def figma_files():
    return folder_from("LAYOUTSMITH_FIGMA_FILES")


@pytest.fixture(scope="session")
def data():
    return folder_from("LAYOUTSMITH_DATA")
