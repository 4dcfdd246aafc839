"""Which figures fit a game and its sides. People are shown only those; JSON and CSV have every one."""

from collections.abc import Mapping

from gamespec.lab.figures import Difference, Figure
from gamespec.lab.records import SimulationRecord

SHOWN_ONLY_IF_SEEN = ("no_winner", "errors", "too_long")
_OF_LONE_PLAYERS = ("win_share", "seat_gap", "bot_share")  # these split a team's win among its players
_OF_RIVALS = (
    *_OF_LONE_PLAYERS, "team_share", "side_share", "bot_side_share", "ties", "no_winner", "margin", "lead_changes",
    "comebacks", "deficit",
)  # fmt: skip


def is_telling(simulation: SimulationRecord, figure: Figure | None) -> bool:
    if not (figure and _fits(simulation, figure)):
        return False
    if figure.name == "win_rate" and figure.value == 1 and simulation.game.graph.score:  # it is played for its score
        return False
    return bool(figure.value) or figure.name not in SHOWN_ONLY_IF_SEEN


def telling_differences(
    first: SimulationRecord, other: SimulationRecord, differences: Mapping[str, Difference]
) -> dict[str, Difference]:
    """Those that mean the same in both games. A lone player's wins and a partner's half of their team's do not."""
    return {
        name: one
        for name, one in differences.items()
        if (is_telling(first, one.first) or is_telling(other, one.other))
        and all(_fits(played, figure) for played, figure in ((first, one.first), (other, one.other)) if figure)
    }


def _fits(simulation: SimulationRecord, figure: Figure) -> bool:
    graph, figures, sort = simulation.game.graph, simulation.figures, figure.name.partition(":")[0]
    if sort == "score" and not graph.score:
        return False
    if "win_rate" in figures:
        first = figures.get(f"{sort}:P1") if sort in ("score", "payoff") else None
        return not (sort in _OF_RIVALS or (first and first is not figure and first.sample == figure.sample))
    return not (graph.teams and (sort in _OF_LONE_PLAYERS or (sort == "side_share" and graph.teams.lineups)))


def of_sort(simulation: SimulationRecord, *sorts: str) -> list[Figure]:
    """The telling figures of the first of those sorts that has any. The sort of `win_share:P1` is `win_share`."""
    for sort in sorts:
        named = (figure for name, figure in simulation.figures.items() if name.partition(":")[0] == sort)
        if found := [figure for figure in named if is_telling(simulation, figure)]:
            return found
    return []


def sides(simulation: SimulationRecord) -> list[Figure]:
    """How often each team, role or seat wins."""
    return of_sort(simulation, "win_rate", "team_share", "side_share", "win_share")


def gap(simulation: SimulationRecord) -> Figure | None:
    return next(iter(of_sort(simulation, "team_gap", "seat_gap")), None)


def rotating_bots(simulation: SimulationRecord) -> list[Figure]:
    return of_sort(simulation, "bot_side_share", "bot_share")


def subject_of(figure: Figure) -> str:
    """`P1`, of `win_share:P1`."""
    return figure.name.partition(":")[2]
