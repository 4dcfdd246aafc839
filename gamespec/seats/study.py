"""What the witnesses of one game share, since it follows from the rules alone."""

from functools import cached_property

from gamespec.interpreter.program import Program
from gamespec.seats.foresight import Onward, ways_onward
from gamespec.seats.memory import Box, Memory
from gamespec.seats.pools import Pools
from gamespec.seats.reckoning import Reckoner
from gamespec.seats.sight import Sight
from gamespec.seats.trials import TrialRules
from gamespec.seats.variables import Variables
from gamespec_compiler.analysis.inventory import moves_of
from gamespec_compiler.analysis.outlook import Outlook
from gamespec_compiler.graph.effects import Effect, RollVariable, Say, Shuffle
from gamespec_compiler.graph.expressions import Contents, Expression, FieldOf, Find, Fold, Item, Local, Read, Slice
from gamespec_compiler.graph.rules import RuleGraph
from gamespec_compiler.graph.types import Sort
from gamespec_compiler.graph.walk import Part, parts_of, walk


class Study:
    def __init__(self, program: Program) -> None:
        self.program, self.box, self.reckoner = program, Box(program.layout), Reckoner(program)
        self._guesswork: dict[int, list[Expression]] = {}
        self._variables: dict[int, Variables] = {}
        self._sights: dict[int, Sight] = {}

    @cached_property
    def has_secrets(self) -> bool:
        """If not, everyone is told what the referee is. A piece that a variable holds is no secret by itself."""
        graph = self.program.graph
        values = (held for held in graph.variables if held.type.sort is not Sort.PIECE)
        return (
            any(zone.visibility != "open" for zone in graph.zones)
            or any(held.visibility != "open" for held in values)
            or bool(graph.gathered)
            or self.has_unseen_choices
            or any(isinstance(part, Say) and part.audience for part in walk(*graph.states))
        )

    @cached_property
    def has_unseen_choices(self) -> bool:
        """Secret arguments, or secret variables that chance sets. A deal says nothing of those."""
        graph = self.program.graph
        drawn = (part.target for part in walk(*graph.states) if isinstance(part, RollVariable | Shuffle))
        rules = [*(rule for _, rule in moves_of(graph)), *(move.rule for move in graph.gathered)]
        return any(parameter.is_secret for rule in rules for parameter in rule.parameters) or any(
            isinstance(target, Read) and graph.variables[target.variable].visibility != "open" for target in drawn
        )

    @cached_property
    def has_episodes(self) -> bool:
        """Whether a world needs more than a deal."""
        graph = self.program.graph
        has_values = any(held.visibility != "open" for held in graph.variables)
        return has_values or self.has_unseen_choices or any(zone.hides_count for zone in graph.zones)

    @cached_property
    def trial_rules(self) -> TrialRules:
        return TrialRules(self.program)

    @cached_property
    def ways_onward(self) -> dict[int, Onward]:
        return ways_onward(self.program.graph)

    @cached_property
    def outlook(self) -> Outlook:
        return Outlook(self.program.graph)

    def variables(self, seat: int) -> Variables:
        if seat not in self._variables:
            self._variables[seat] = Variables(self.program.layout, seat)
        return self._variables[seat]

    def sight(self, seat: int) -> Sight:
        """With an empty memory of its own."""
        if seat not in self._sights:
            self._sights[seat] = Sight(self.program, seat, Memory(self.box, Pools(self.program.layout, seat)))
        return (blank := self._sights[seat]).with_memory(blank.memory.copy())

    def guesswork(self, effect: Effect) -> list[Expression]:
        """Those of its expressions that a seat may be unable to work out."""
        if id(effect) not in self._guesswork:
            graph, parts = self.program.graph, (one for one in parts_of(effect) if isinstance(one, Expression))
            self._guesswork[id(effect)] = [one for one in parts if any(_may_be_unknown(graph, x) for x in walk(one))]
        return self._guesswork[id(effect)]


def _may_be_unknown(graph: RuleGraph, part: Part) -> bool:
    match part:
        case Read():
            return graph.variables[part.variable].visibility != "open"
        case Contents():
            return graph.zones[part.zone].hides_count
        case Fold():
            return part.operator != "count"
        case _:
            return isinstance(part, FieldOf | Local | Find | Item | Slice)
