"""Telling a move that is never legal from one that is only rare.

A few hundred random matches will not deal four aces or roll five sixes. So before a move is reported, it is
tried on made-up positions: real ones from its state, with like pieces gathered together, and with variables
mixed from what play has shown there. If any of them allows the move, it gets the benefit of the doubt.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Any, TypeVar

from gamespec.game import Game
from gamespec.interpreter.chance import Chance
from gamespec.interpreter.choices import MoveLister
from gamespec.interpreter.position import Position
from gamespec.interpreter.program import Program
from gamespec_compiler import limits
from gamespec_compiler.analysis.access import reads
from gamespec_compiler.analysis.inventory import as_written, conditions_of
from gamespec_compiler.graph.expressions import Contents, FieldOf, OptionValue
from gamespec_compiler.graph.rules import MoveRule
from gamespec_compiler.graph.types import Sort
from gamespec_compiler.graph.walk import Part, walk
from gamespec_compiler.semantics import tree

_TRIES = 400
_WORK = 1_000_000
_Item = TypeVar("_Item")


def is_switched_off(game: Game, rule: MoveRule) -> bool:
    """Whether an option or the number of players may be what rules the move out."""
    move, rule = game.tree.move(rule.span), as_written(game.graph, rule)
    lowered = [*(one.test for one in conditions_of(rule)), *(parameter.source for parameter in rule.parameters)]
    for test, written in zip(lowered, [*move.conditions, *(source for _, source in move.arguments)], strict=True):
        options = [game.graph.options[part.option] for part in walk(test) if isinstance(part, OptionValue)]
        counts_players = any(isinstance(part, tree.PlayerCount) for part in tree.walk(written))
        if any(option.type.sort is not Sort.NUMBER or option.value == 0 for option in options):
            return True
        if not reads(test) and test.type.sort is Sort.FLAG and (options or counts_players):
            return True
    return False


def could_be_legal(program: Program, lister: MoveLister, samples: Sequence[Position]) -> bool:
    """The samples are positions in which the move's decision was put."""
    chance, work = Chance(0), _WORK
    heading: list[Part] = [*lister.rule.conditions, *lister.rule.parameters]
    variables = sorted(store.number for store in reads(*heading) if store.sort == "variable")
    written = (variable for variable in variables if not program.graph.variables[variable].is_internal)
    pools = {variable: _plausible_values(program, variable, samples) for variable in written}
    has_pieces = any(isinstance(part, Contents | FieldOf) for part in walk(*heading))
    for _ in range(_TRIES):
        p = _one_of(samples, chance).copy()
        _mix_variables(program, p, pools, chance)
        if has_pieces:
            _gather_pieces(program, p, chance)
        choices = lister.try_choices(p)
        work -= limits.WORK - p.work + 10 * len(p.where)
        if choices or work < 0:
            return bool(choices)
    return False


def _one_of(items: Sequence[_Item], chance: Chance) -> _Item:
    return items[chance.pick(len(items))]


def _cells(program: Program, variable: int) -> range:
    return range(*program.layout.first_cell[variable : variable + 2])


def _plausible_values(program: Program, variable: int, samples: Sequence[Position]) -> list[Any]:
    """Those seen. A number that seldom reached its highest or lowest value may well go some way further."""
    seen = Counter(p.cells[cell] for p in samples for cell in _cells(program, variable))
    values, held = sorted(seen), program.graph.variables[variable].type
    numbers = [value for value in values if not (held.optional and value == held.none)]
    if held.sort is not Sort.NUMBER or held.many or not numbers:
        return values
    reach = min(numbers[-1] - numbers[0], 100)
    for end, way in ((numbers[0], -1), (numbers[-1], 1)):
        if seen[end] * 50 < seen.total():
            values += [end + way * step for step in range(1, reach + 1) if end + way * step in held.values]
    return values


def _mix_variables(program: Program, p: Position, pools: dict[int, list[Any]], chance: Chance) -> None:
    """Half the time one value goes everywhere that it fits, as in five of a kind."""
    if not pools:
        return
    favourite, is_uniform = _one_of(_one_of(list(pools.values()), chance), chance), chance.pick(2)
    for variable, pool in pools.items():
        is_kept = program.graph.variables[variable].type.sort is Sort.PLAYER and chance.pick(2)
        for cell in () if is_kept else _cells(program, variable):
            p.cells[cell] = favourite if is_uniform and favourite in pool else _one_of(pool, chance)


def _gather_pieces(program: Program, p: Position, chance: Chance) -> None:
    """Sorts the faces by some of their fields, and lays them out from a random place on. Each pile keeps its size."""
    for index, kind in enumerate(program.graph.kinds):
        places = [piece for pile in p.piles for piece in pile if program.knowledge.kind_of[piece] == index]
        if not places:
            continue
        faces, fields = [p.faces[piece] for piece in places], list(range(len(kind.fields)))
        chance.shuffle(faces)
        chance.shuffle(fields)
        keys = fields[: chance.pick(len(fields) + 1)]
        faces.sort(key=lambda face: [face[field] for field in keys])
        start, model = chance.pick(len(faces)), _one_of(faces, chance)
        alike = [field for field in keys if kind.fields[field].changes]
        for piece, face in zip(places, faces[start:] + faces[:start], strict=True):
            p.faces[piece] = tuple(model[at] if at in alike else value for at, value in enumerate(face))
