"""What a weighing found, as plain data."""

from collections.abc import Sequence
from functools import cached_property

from attrs import field, fields, frozen

from gamespec.game import Game
from gamespec.lab.conditions import Conditions
from gamespec.lab.failures import Failure
from gamespec.lab.weighing.tallies import Tallies
from gamespec.lab.weighing.verdicts import NOTABLE_SHARE, by_family, judge, notable_points
from gamespec.lab.weighing.worths import Worth, WorthVerdict, list_worths
from gamespec.playouts.trials.subjects import Family, Subjects
from gamespec_compiler.analysis.aims import points_played_for


@frozen(eq=False, slots=False)
class WeighingRecord:
    game: Game
    games: int  # played, with those that failed
    partial: bool
    failures: tuple[Failure, ...] = field(repr=False)

    conditions: Conditions = field(repr=False)
    tallies: Tallies = field(repr=False)

    @cached_property
    def subjects(self) -> Subjects:
        return Subjects(self.game.program)

    @cached_property
    def worths(self) -> Sequence[Worth]:
        return list_worths(self.game.graph, self.subjects, self.tallies)

    @cached_property
    def families(self) -> dict[Family, list[Worth]]:
        return by_family(self.worths)

    @cached_property
    def verdicts(self) -> dict[Worth, list[WorthVerdict]]:
        notable = NOTABLE_SHARE if self.is_share else notable_points(self.tallies.gains)
        return judge(self.worths, notable, self.conditions.is_random)

    @property
    def is_share(self) -> bool:
        """Whether worths are shares of the win, and not points."""
        return not points_played_for(self.game.graph)

    @property
    def trials(self) -> int:
        return sum(tally.edges.trials for tally in self.tallies.subjects.values())

    def __getstate__(self) -> dict[str, object]:
        """A game's program cannot be pickled, so nothing that is cached here goes along."""
        return {one.name: getattr(self, one.name) for one in fields(WeighingRecord)}
