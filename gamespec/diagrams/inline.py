"""A game's diagram for a notebook or a report."""

from gamespec.diagrams.heat import Heat, with_heat
from gamespec.diagrams.pictures import to_svg
from gamespec.diagrams.tracing import trace
from gamespec.game import Game


def inline_svg(game: Game, heat: Heat | None = None, themed: bool = False) -> str:
    """With `themed` it turns dark when the reader's screen does. Otherwise it is always on white paper."""
    flow = trace(game)
    return to_svg(with_heat(flow, game, heat) if heat else flow, themed)
