"""`layoutsmith doctor`: each check says what it found, or what is wrong and the fix."""

from collections.abc import Callable

from layoutsmith.bridge import home, styles
from layoutsmith.bridge.client import Client
from layoutsmith.bridge.engine import Engine
from layoutsmith.core import render
from layoutsmith.core.errors import Refusal
from layoutsmith.fixtures import sample


def examine() -> bool:
    """Print the findings. False if something that Suggest layout needs is broken."""
    checks: list[tuple[str, Callable[[], str], bool]] = [
        ("models", _models, True),
        ("pairing", _pairing, True),
        ("styles", _styles, False),
        ("text model", _text_model, False),
        ("daemon", _daemon, False),
        ("PNG output", _png, False),
    ]
    healthy = True
    for name, check, needed in checks:
        try:
            print(f"ok    {name}: {check()}")
        except (Refusal, OSError) as error:
            print(f"{'FAIL' if needed else 'note'}  {name}: {error}")
            healthy = healthy and not needed
    return healthy


def _models() -> str:
    engine = Engine()
    _ = engine.generators
    return f"loaded on {engine.dual.ground.device.type}"


def _text_model() -> str:
    text = Engine().generators.text
    if text.folder is None:
        raise Refusal("no_text_model", f"{text.name} will be downloaded with the first prompt.")
    text.load()
    return text.name


def _styles() -> str:
    for name in styles.names():
        Engine().suggest(sample("phone"), style=name, n=1)
        Engine().suggest(counts="1 text", style=name, n=1)
    return ", ".join(styles.names()) or "none"


def _pairing() -> str:
    home.pairing()
    return str(home.directory())


def _daemon() -> str:
    with Client() as client:
        return f"version {client.ready.version} accepts this user's token"


def _png() -> str:
    render.png(render.sheet([], 1, 16))
    return "available"
