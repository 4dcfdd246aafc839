"""Where each number lies in the row that a game leaves behind."""

from gamespec_compiler.analysis.inventory import written_moves
from gamespec_compiler.graph.rules import Measure, RuleGraph

STAGES = 3  # early, middle and late


def stage_ends(length: int) -> list[int]:
    """How many moves of a game have been made by the end of each stage."""
    return [(length * stage + 1) // STAGES for stage in range(1, STAGES + 1)]


class RowLayout:
    """Each attribute is the place of one number, or a range of places. Without `details`, most ranges are empty."""

    def __init__(self, graph: RuleGraph, details: bool = True) -> None:
        self.graph, self.has_details, self.size = graph, details, 0
        players = graph.players
        self.verbs = list(dict.fromkeys(rule.name for rule in written_moves(graph)))
        # These are followed through the game. One that names the winners has no value before the end.
        self.followed = [one for one in graph.measures if one.per == (graph.player,) and one.winners is None]
        self.moment_size = (len(self.verbs) + len(self.followed)) * players

        self.result, self.length, self.choices, self.winners = self._take(4)
        self.scores = self._take(players)
        # The rotation is the game's number modulo the players, which says where the bots of a rotating plan sit.
        self.rotation, self.lead_changes = self._take(2)
        self.deficit = self._take(2)  # to be added up, since it can be twice as large as any number of the rules
        self.standings = self._take(players * details)
        self.teams = self._take(players * details * bool(graph.teams))
        self.measures = self._take(details * sum(measure.size for measure in graph.measures))
        self.stages = [self._take(details * self.moment_size) for _ in range(STAGES)]  # the moment when each ends
        self.tally = self._take(details * graph.sites)

    def cells_of(self, measure: Measure) -> range:
        before = self.graph.measures[: self.graph.measures.index(measure)]
        return self.measures[sum(one.size for one in before) :][: measure.size]

    def in_moment(self, what: str | Measure) -> int:
        """A moment has a number for each seat: how often it has used each verb, and then each followed measure."""
        return [*self.verbs, *self.followed].index(what) * self.graph.players

    def _take(self, count: int) -> range:
        self.size += count
        return range(self.size - count, self.size)
