"""How many play each game of a comparison."""

from collections.abc import Sequence

from gamespec.game import Game


def players_to_compare(games: Sequence[Game], chosen: Sequence[int | None]) -> list[int]:
    """As chosen. The others come as near as they can to those, or else to the fewest that all would allow."""
    aim = max([*filter(None, chosen)] or [game.graph.player_counts[0] for game in games])
    nearest = (min(game.graph.player_counts, key=lambda count: abs(count - aim)) for game in games)
    return [own or near for own, near in zip(chosen, nearest, strict=True)]
