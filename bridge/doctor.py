"""`layoutsmith doctor`: each check says what it found, or what is wrong and the fix."""

from collections.abc import Callable

from layoutsmith.bridge import home
from layoutsmith.bridge.client import Client
from layoutsmith.core import render, weights
from layoutsmith.core.errors import Refusal


def examine() -> bool:
    """Print the findings. False if something that Suggest layout needs is broken."""
    checks: list[tuple[str, Callable[[], str], bool]] = [
        ("models", _models, True),
        ("pairing", _pairing, True),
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
    return f"loaded on {weights.load().device.type}"


def _pairing() -> str:
    home.pairing()
    return str(home.directory())


def _daemon() -> str:
    with Client() as client:
        return f"version {client.ready.version} accepts this user's token"


def _png() -> str:
    render.png(render.sheet([], 1, 16))
    return "available"
