"""The readings that several quantities share: who won, on which side, and in whose seat."""

from collections.abc import Sequence
from functools import cached_property, reduce

from gamespec.lab.endings import Ending
from gamespec.playouts.batch import whole_win
from gamespec.playouts.layout import RowLayout
from gamespec.playouts.readings import Reading, cell, constant, total
from gamespec_compiler.graph.rules import RuleGraph

BySeat = Sequence[Reading]


class GameReadings:
    """Of a game whose row begins at `start`. They mean nothing if it did not finish."""

    def __init__(self, graph: RuleGraph, start: int = 0) -> None:
        self.graph, self.layout, self._start = graph, RowLayout(graph), start
        self.seats, self.whole = range(graph.players), whole_win(graph.players)
        self.won = [self.cell(self.layout.winners).bit(seat) for seat in self.seats]
        self.lost = [won.equals(0) for won in self.won]
        self.winner_count = total(self.won)
        self.standings, self.teams = self.cells(self.layout.standings), self.cells(self.layout.teams)

    def cell(self, place: int) -> Reading:
        return cell(self._start + place)

    def cells(self, places: range) -> list[Reading]:
        return [*map(self.cell, places)]

    def part_of_whole(self, count: Reading) -> Reading:
        """What each gets, where so many share a whole win; 0 where none do."""
        return total(constant(self.whole // some).where(count.equals(some)) for some in range(1, len(self.seats) + 1))

    @cached_property
    def winning_teams(self) -> Reading:
        """How many there are. Without teams, each player is one."""
        if not self.teams:
            return self.winner_count
        earlier_mates = (total(self.teams[seat].equals(other) for other in self.teams[:seat]) for seat in self.seats)
        return total(won.where(mates.equals(0)) for won, mates in zip(self.won, earlier_mates, strict=True))

    @cached_property
    def shares(self) -> list[Reading]:
        """Of a whole win, which is split among all its winners."""
        return [self.part_of_whole(self.winner_count).where(won) for won in self.won]

    @cached_property
    def side_shares(self) -> list[Reading]:
        """Likewise, but teammates each have all that their team has."""
        return [self.part_of_whole(self.winning_teams).where(won) for won in self.won]

    def team_share(self, team: int) -> Reading:
        members = (share.where(own.equals(team)) for share, own in zip(self.side_shares, self.teams, strict=True))
        return reduce(Reading.at_least, members)

    def of_entrant(self, entrant: int, by_seat: BySeat) -> Reading:
        return self.of_entrants([entrant], by_seat, rotate=True)

    def of_entrants(self, entrants: Sequence[int], by_seat: BySeat, rotate: bool) -> Reading:
        """Together, wherever they sit."""
        if not rotate:
            return total(by_seat[entrant] for entrant in entrants)
        rotation, players = self.cell(self.layout.rotation), len(self.seats)
        when_seated = [sum(1 << (seat - entrant) % players for entrant in entrants) for seat in self.seats]
        return total(one.where(constant(turns).bit(rotation)) for one, turns in zip(by_seat, when_seated, strict=True))

    def mean_among(self, flags: BySeat, by_seat: BySeat) -> Reading:
        """Over the seats whose flag is set, times `whole` to keep it whole."""
        count, sum_of_them = total(flags), total(one.where(flag) for one, flag in zip(by_seat, flags, strict=True))
        return sum_of_them * self.part_of_whole(count)

    @cached_property
    def is_decided(self) -> Reading:
        """Whether there are both winners and losers."""
        return self.winner_count.exceeds(0).where(total(self.lost).exceeds(0))

    def margin(self) -> Reading:
        lowest = reduce(Reading.at_most, self.standings)
        winner, rival = (
            reduce(
                Reading.at_least, ((one - lowest).where(flag) for one, flag in zip(self.standings, flags, strict=True))
            )
            for flags in (self.won, self.lost)
        )
        return (winner - rival).where(self.is_decided)

    def duel(self, entrant: int, other: int) -> Reading:
        """2 if the one ends ahead of the other, and 1 if they are level. Standings tell only losers apart."""
        won, rival_won = (self.of_entrant(one, self.won) for one in (entrant, other))
        lead = won - rival_won
        if not self.teams:
            own, rivals = (self.of_entrant(one, self.standings) for one in (entrant, other))
            lead += (own.exceeds(rivals) - rivals.exceeds(own)).where((won + rival_won).equals(0))
        return lead + 1

    def passes(self, sites: Sequence[int]) -> Reading:
        return total(self.cell(self.layout.tally[site]) for site in sites)

    def ended(self, ending: Ending) -> Reading:
        reached = self.passes([ending.end]).exceeds(0)
        return reached.where(self.passes(ending.entries).exceeds(0)) if ending.entries else reached
