"""Moves that are never legal, as against those that are only rare.

A few hundred random matches will not deal four aces or roll five sixes. So before a move is reported, it is
tried on made-up positions: real ones from its state, with like pieces gathered together, and with variables
mixed from what play has shown there. If any of them allows the move, it gets the benefit of the doubt.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from gamespec.authoring.checks.findings import Finding, warning
from gamespec.authoring.checks.survey import Survey
from gamespec.authoring.testing.running import run_scenario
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
from gamespec_compiler.graph.scenarios import Scenario
from gamespec_compiler.graph.types import Sort
from gamespec_compiler.graph.walk import Part, walk
from gamespec_compiler.semantics import tree
from gamespec_compiler.sources import Source, Span

_FEWEST_VISITS = 30  # to a decision, before one of its moves is called never legal
_TRIES = 400
_WORK = 1_000_000
_Item = TypeVar("_Item")


def find_illegal_moves(surveys: Sequence[Survey], source: Source, scenarios: Sequence[Scenario]) -> Iterator[Finding]:
    """Moves of this file that no match offers, at any number of players, and no test either."""
    places: dict[Span, list[tuple[Survey, int, MoveLister]]] = {}  # an action can be in the graph more than once
    for survey in surveys:
        for index, stage in enumerate(survey.game.program.stages):
            if stage.state.decision and not stage.state.decision.is_midway:
                for lister in stage.listers:
                    places.setdefault(lister.rule.span, []).append((survey, index, lister))
    suspects = {
        span: [(survey, index, lister) for survey, index, lister in own if survey.visits[index]]
        for span, own in places.items()
        if span.source == source and all(lister.index in survey.unoffered[index] for survey, index, lister in own)
        if sum(survey.visits[index] for survey, index, _ in own) >= _FEWEST_VISITS
    }
    tested = {span for scenario in scenarios for span in run_scenario(scenario).offered} if suspects else set()
    for span, visited in suspects.items():
        first, state, rule = visited[0][0], visited[0][1], visited[0][2].rule
        if span in tested or _is_switched_off(first.game, rule):
            continue
        if not any(_could_be_legal(one.game.program, lister, one.samples[index]) for one, index, lister in visited):
            visits, name = sum(one.visits[index] for one, index, _ in visited), first.game.graph.states[state].name
            message = f"The move `{rule.name}` was never legal, in {visits:,} decisions in `{name}`."
            hint = "Check its `if` and its arguments. If it is only rare, write a test that plays it."
            yield first.finding("never_legal", warning(span, message, hint), first.first_visits[state])


def _is_switched_off(game: Game, rule: MoveRule) -> bool:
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


def _could_be_legal(program: Program, lister: MoveLister, samples: Sequence[Position]) -> bool:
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


def _plausible_values(program: Program, variable: int, samples: Sequence[Position]) -> list[Any]:
    """Those seen. A number that seldom reached its highest or lowest value may well go some way further."""
    seen = Counter(p.cells[cell] for p in samples for cell in program.layout.cells_of(variable))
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
        for cell in () if is_kept else program.layout.cells_of(variable):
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
