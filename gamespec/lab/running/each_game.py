"""A line of CSV for each game. Workers make the lines, and they are written as they come, in the games' order."""

from collections.abc import Sequence

from gamespec.files.writing import DraftFile
from gamespec.game import Game
from gamespec.lab.csv_text import EXCEL_MARK, csv_text
from gamespec.lab.quantities import Quantity, Section
from gamespec.lab.running.totals import PlayedGames, Totals
from gamespec.playouts.batch import Plan, Result


def game_lines(game: Game, plan: Plan, bots: Sequence[str], quantities: Sequence[Quantity], games: PlayedGames) -> str:
    """After a heading, if they begin with the first game. One that failed has no figures but its length."""
    batch, players, teams = games.batch, game.graph.player.words, game.graph.teams
    numbers, finished = batch.numbers.tolist(), games.finished.tolist()
    columns: dict[str, Sequence[object]] = {
        "game": numbers,
        "seed": [*map(plan.match_seed, numbers)],
        "result": [Result(result).name.lower() for result in batch.results.tolist()],
        "winners": ["+".join(who for at, who in enumerate(players) if won >> at & 1) for won in batch.winners.tolist()],
    }

    def if_finished(values: Sequence[object]) -> list[object]:
        return [value if is_finished else None for value, is_finished in zip(values, finished, strict=True)]

    for seat, player in enumerate(players):
        columns[f"bot:{player}"] = [bots[plan.entrant(number, seat)] for number in numbers]
    for seat, player in enumerate(players if teams and teams.names and not teams.lineups else ()):
        assert teams and batch.details
        names = dict(enumerate(teams.names))
        columns[f"team:{player}"] = if_finished([*map(names.get, batch.details.teams[:, seat].tolist())])
    for one in (one for one in quantities if not (one.section.is_split or one.section is Section.FAILURES)):
        column = games.columns[one.reading]
        values = (column if one.whole == 1 else column / one.whole).tolist()
        columns[one.name] = values if one.section is Section.LENGTH else if_finished(values)
    heading = EXCEL_MARK + csv_text([columns]) if numbers[0] == 0 else ""
    return heading + csv_text(zip(*columns.values(), strict=True))


class GameList:
    def __init__(self, draft: DraftFile) -> None:
        self._draft = draft
        self._ends = [(0, 0)]  # of the last two chunks: how many games and how many bytes

    def add(self, chunk: Totals) -> None:
        games, size = self._ends[-1]
        data = chunk.lines.encode("utf-8", errors="replace")
        self._draft.write(data)
        self._ends = [(games, size), (games + chunk.played, size + len(data))]

    def end_after(self, games: int) -> None:
        """Ctrl-C may have come between writing a chunk and counting it."""
        self._draft.cut(dict(self._ends)[games])
