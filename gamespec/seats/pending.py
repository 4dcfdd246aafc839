"""Where several choose at once, giving those who have answered an answer that the seat cannot rule out."""

from collections.abc import Sequence
from contextlib import suppress

from gamespec.interpreter.chance import Chance
from gamespec.interpreter.position import Choice, Fault, Position
from gamespec.interpreter.program import Program
from gamespec.seats.directing import any_step
from gamespec_compiler import limits
from gamespec_compiler.graph.effects import Jump


def answer_at_random(program: Program, world: Position, seats: Sequence[int], chance: Chance) -> None:
    """Each takes steps as if it were their turn to be asked. Those change nothing but their own notes."""
    decision = program.graph.states[world.state].decision
    if not (seats and decision and decision.together):
        return
    asked = program.evaluator.cell(decision.together.seat)(world)
    for seat in seats:
        p = world.copy()
        p.cells[asked], p.chooser, p.state = seat, seat, decision.together.state
        _clear_notes(program, p)
        with suppress(Fault):
            while _take_a_step(program, p, chance):
                pass
        p.cells[asked] = world.cells[asked]
        world.cells = p.cells


def _clear_notes(program: Program, p: Position) -> None:
    """A world that was played out has an answer already."""
    rules = (lister.rule for lister in program.stages[p.state].listers)
    for noted in (read for rule in rules for read in program.graph.gathered[rule.gathers].arguments):
        held = program.graph.variables[noted.variable]
        p.cells[program.evaluator.cell(noted)(p)] = held.initial


def _take_a_step(program: Program, p: Position, chance: Chance) -> bool:
    """Returns whether there are more to take."""
    stage, choices, p.work = program.stages[p.state], list[Choice](), limits.WORK
    for lister in stage.listers:
        lister.add_choices(p, choices)
    if not choices:
        return False
    index, arguments = any_step([lister.rule for lister in stage.listers], choices, chance)
    rule = stage.listers[index].rule
    for parameter, value in zip(rule.parameters, arguments, strict=True):
        p.locals[parameter.slot] = value
    if isinstance(way_on := stage.bodies[index](p), Jump):
        p.state = way_on.state
    return rule.is_partial
