from dataclasses import dataclass
from types import SimpleNamespace

from layoutsmith.core.composer.race import Race


@dataclass(eq=False)
class Runner:
    steps: int
    done: bool = False
    root = SimpleNamespace(children=[1])


def test_the_least_likely_fall_in_a_heat_and_none_between_heats():
    pens = [Runner(4) for _ in range(8)]
    race, likelihoods = Race(pens, 0.25), {pen: -n for n, pen in enumerate(pens)}
    assert race.fallen(likelihoods, 4) == pens[4:]
    assert race.fallen(likelihoods, 5) == []


def test_the_rest_are_given_up_once_enough_are_done():
    pens = [Runner(20, done=n < 2) for n in range(8)]
    assert Race(pens, 0.25).fallen(dict.fromkeys(pens, -1), 20) == pens[2:]
    assert Race(pens, 0.5).fallen(dict.fromkeys(pens, -1), 20) == []
