"""The names that the language gives a meaning. A spec may use them for its own things, which then win."""

from typing import NamedTuple


class Function(NamedTuple):
    forms: tuple[str, ...]  # the ways to call it; the commas give the number of arguments
    meaning: str


FUNCTIONS = {
    "count": Function(("list",), "How many items there are."),
    "sum": Function(("numbers",), "The total."),
    "any": Function(("answers",), "Whether some item is yes."),
    "all": Function(("answers",), "Whether every item is yes."),
    "min": Function(("list", "a, b"), "The lowest."),
    "max": Function(("list", "a, b"), "The highest."),
    "abs": Function(("number",), "The number without its sign."),
    "first": Function(("list", "list, how_many"), "The item at the start, or a list of that many."),
    "last": Function(("list", "list, how_many"), "The item at the end, or a list of that many."),
    "top": Function(("list", "list, how_many"), "The piece on top, or a list of that many."),
    "bottom": Function(("list", "list, how_many"), "The piece at the bottom, or a list of that many."),
    "position": Function(("item", "item, list"), "Its place, counted from 1."),
    "after": Function(("item", "item, list"), "The next player or value, going round."),
    "before": Function(("item", "item, list"), "The previous player or value, going round."),
    "around": Function(("item", "item, list"), "All of them, starting with this one."),
    "others": Function(("item",), "All the other players or values, going round from the next."),
    "ranked": Function(("list",), "Highest first. With `by`, later keys break ties."),
    "row": Function(("cell",), "The row of a cell, counted from 1 at the bottom."),
    "column": Function(("cell",), "The column of a cell, counted from 1 at the left."),
    "neighbours": Function(("place",), "The cells that share a side with it, or the places one route away."),
    "distance": Function(("place, other",), "The fewest steps between them, from neighbour to neighbour."),
    "group": Function(
        ("place, places",), "The place and all that are joined to it through those places. Nearest first."
    ),
    "step": Function(("cell, direction",), "The next cell that way, or `none` at the edge."),
    "ray": Function(("cell, direction",), "The cells beyond it that way, up to the edge."),
    "line": Function(("cell, direction, length",), "That many cells, starting with it. Empty if they do not fit."),
    "lines": Function(("Cell, length",), "After `for`: every straight line of that many cells, diagonals too."),
    "knows": Function(("piece", "piece.field"), "In a strategy: whether the player who chooses knows it."),
    "team": Function(("player", "side"), "The players on that player's team, or on that side."),
    "times": Function(("state", "move"), "In a measure: how often it happened in the match."),
}
VALUES = ("yes", "no", "none", "nobody", "everyone", "players", "player", "each")
TYPES = ("Number", "Flag", "Player")
DIRECTION = "Direction"  # a type, in a game with a grid
DIRECTIONS = ("north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest")
COMPASS = (DIRECTION, *DIRECTIONS)
VISIBILITIES = ("open", "private", "hidden")
SPECIAL_DEFS = ("score", "payoff")  # the engines use these by name
BUILT_IN = frozenset((*FUNCTIONS, *VALUES, *TYPES, *COMPASS, *SPECIAL_DEFS, *VISIBILITIES, "game"))

TYPE_DECLARATIONS = ("enum", "grid", "map", "piece")
DECLARATIONS = ("option", *TYPE_DECLARATIONS, "zone", "var", "def", "action", "state")  # by their keywords
WITH_STATEMENTS = ("state", "action", "when")  # the declarations that moves and arrows can stand in


def usage(function: str) -> list[str]:
    return [f"{function}({form})" for form in FUNCTIONS[function].forms]
