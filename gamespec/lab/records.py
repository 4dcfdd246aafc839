"""What a study found, as plain data. `output` reads these, and `results` adds the public methods."""

from collections.abc import Sequence, Set

from attrs import field, frozen

from gamespec.game import Game
from gamespec.lab.conditions import Conditions
from gamespec.lab.failures import Failure
from gamespec.lab.figures import Difference, Figure
from gamespec.lab.sweep_points import Settings
from gamespec.lab.targets import Target

REPLAYED_POINTS = 3  # whose failed games a sweep keeps, since it may have a thousand that fail alike


@frozen(eq=False)
class SimulationRecord:
    game: Game
    games: int  # played, with those that failed
    partial: bool
    engine: str = field(repr=False)
    figures: dict[str, Figure] = field(repr=False)
    failures: tuple[Failure, ...] = field(repr=False)

    name: str = field(repr=False)  # tells it from the others of a comparison or a sweep
    conditions: Conditions = field(repr=False)
    tally: Sequence[int] = field(repr=False)  # by site, over the finished games
    skill_games: int = field(repr=False)  # played besides

    @property
    def simulations(self) -> tuple["SimulationRecord", ...]:
        return (self,)

    @property
    def bots(self) -> tuple[str, ...]:
        return self.conditions.names(self.game.players)

    @property
    def errors(self) -> int:
        return self.figures["errors"].sample.total

    @property
    def too_long(self) -> int:
        return self.figures["too_long"].sample.total

    @property
    def finished(self) -> int:
        return self.games - self.errors - self.too_long


@frozen(eq=False)
class ComparisonRecord:
    simulations: tuple[SimulationRecord, ...]
    differences: tuple[dict[str, Difference], ...] = field(repr=False)  # of each simulation after the first

    @property
    def partial(self) -> bool:
        return self.simulations[0].partial


@frozen(eq=False)
class PointRecord:
    settings: Settings
    simulation: SimulationRecord = field(repr=False)


@frozen(eq=False)
class SweepRecord:
    game: Game
    points: tuple[PointRecord, ...] = field(repr=False)
    best: tuple[PointRecord, ...]  # played again on fresh seeds, and the best of those first
    partial: bool

    targets: tuple[Target, ...] = field(repr=False)
    can_resume: bool = field(repr=False)

    @property
    def simulations(self) -> tuple[SimulationRecord, ...]:
        return tuple(point.simulation for point in self.points)


StudyRecord = SimulationRecord | ComparisonRecord | SweepRecord


def name_engines(engines: Set[str]) -> str:
    """Those that a study's games ran on."""
    return " and ".join(sorted(engines)) or "none"
