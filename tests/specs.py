"""The specs that many tests run on, and the tier in which each has its turn."""

from functools import cache
from pathlib import Path

import pytest

import gamespec
from gamespec.files.library import BUNDLED, bundled_games

GAMES = bundled_games()
SKETCHES = sorted((Path(__file__).parent / "games" / "sketches").glob("*.game"))
VARIANTS = [name for name in GAMES if '" extends ' in (BUNDLED / f"{name}.game").read_text(encoding="utf-8")]
# A late position of these takes seconds to follow or imagine, so a test that looks at many stops after so many moves.
HEAVY = {"battleship": 20, "dominion": 20, "dominion_fairground": 8, "gin_rummy": 20, "six_nimmt": 24}
LIGHT = [name for name in GAMES if name not in (*VARIANTS, *HEAVY)]


def load(spec, players=None, lang=None):
    """One game for all the tests of a process. A test that breaks the product on purpose must load its own."""
    return _loaded(spec, players, lang)


@cache
def _loaded(spec, players, lang):
    if players and players == load(spec).players:
        return load(spec, lang=lang)
    return gamespec.load(spec, players, lang=lang)


def stem(spec):
    """Of a bundled game's name or a path."""
    return getattr(spec, "stem", spec)


def tiered(specs, quick=(), slow=None):
    """Parameters for a test. Those that are not `quick` are slow; if `slow` is given, those in neither are long."""
    quick, slow = ({*map(stem, some)} for some in (quick, specs if slow is None else slow))

    def marks(name):
        return [] if name in quick else [pytest.mark.slow if name in slow else pytest.mark.long]

    return [pytest.param(spec, id=stem(spec), marks=marks(stem(spec))) for spec in specs]


EVERY_GAME = pytest.mark.parametrize("name", tiered(GAMES, quick=LIGHT))
