"""The answer, in plain sentences: what matters, how large it is, and what did not change."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from attrs import evolve

from gamespec.lab.conditions import QUICK_GAMES
from gamespec.lab.figures import Difference, Figure, Verdict
from gamespec.lab.output.cross_tables import notable_edges
from gamespec.lab.output.numbers import spell_change, spell_points, spell_roughly, spell_size
from gamespec.lab.output.relevance import (
    gap,
    is_telling,
    of_sort,
    rotating_bots,
    sides,
    subject_of,
    telling_differences,
)
from gamespec.lab.output.shell_commands import reproducing_command
from gamespec.lab.quantities import Section
from gamespec.lab.records import PointRecord, SimulationRecord
from gamespec.lab.rehearsal import rehearse
from gamespec.lab.sweep_points import spell_settings
from gamespec.lab.targets import FAIR_GAP, NUMBER_SLACK, SHARE_SLACK
from gamespec.presentation.phrases import Phrases, capitalised
from gamespec.seats.wording import translatable
from gamespec_compiler.analysis.exits import standing_sign

_COUNTED = (Section.ENDINGS, Section.MOVES, Section.STATES)
_COMMON = 0.05  # a share of the games that deserves a sentence
_TOO_MANY = 0.01  # likewise, for games that do not finish
_MUCH_SKILL = 0.25
_MOST_EDGES = 2
_MOST_CHANGES = 3
_MOST_NAMED = 8  # in a sentence


class AnswerWriter:
    def __init__(self, phrases: Phrases) -> None:
        self._phrases, self.say = phrases, phrases.say

    def of_simulation(self, played: SimulationRecord) -> Iterator[str]:
        say, figures = self.say, played.figures
        yield from tell_unfinished(played.games, played.errors, played.too_long, self._phrases)
        if not played.finished:
            return
        yield from self._who_wins(played)
        low, high = _spread(choices := figures["choices"])
        if low == high:
            yield say("A game takes {choices} choices.", choices=spell_roughly(choices))
        else:
            blanks = {"choices": spell_roughly(choices), "low": low, "high": high}
            yield say("A game takes {choices} choices, and nine in ten take {low:,} to {high:,}.", **blanks)
        if is_telling(played, ties := figures["ties"]) and _value(ties) >= _COMMON:
            yield say("{share} of games are ties.", share=spell_roughly(ties))
        if is_telling(played, lost := figures["no_winner"]) and _value(lost) >= _COMMON:
            yield say("Nobody wins {share} of games.", share=spell_roughly(lost))
        edges = {(winners.value, losers.value): (winners, losers) for winners, losers in notable_edges(played)[::-1]}
        for winners, losers in [*edges.values()][::-1][:_MOST_EDGES]:  # one of any that always come together
            blanks = {
                "name": winners.label,
                "won": spell_roughly(winners, losers),
                "lost": spell_roughly(losers, winners),
            }
            if subject_of(winners).startswith("move:"):
                yield say("Winners make the move `{name}` {won} times a game, and losers {lost} times.", **blanks)
            else:
                yield say("In `{name}`, winners have {won} and losers {lost}.", **blanks)
        if unseen := [figure for figure in figures.values() if figure.section in _COUNTED and figure.value == 0]:
            yield say("Never seen: {figures}.", figures=self.names(unseen))
        if (skill := figures.get("skill_share")) and skill.games:
            yield say("A searching bot among random ones wins {share} of games.", share=spell_roughly(skill))
        yield from self.doubts(played)

    def doubts(self, played: SimulationRecord) -> Iterator[str]:
        """Whether its random play is clearly unlike sensible play, as far as that shows without learning the game."""
        if played.conditions.is_random and played.games and (sign := self._sign_of_nonsense(played)):
            conditions = replace(played.conditions, seats="quick", skill=False)
            command = reproducing_command(evolve(played, conditions=conditions, games=min(played.games, QUICK_GAMES)))
            yield self.say("Random play is unlike sensible play here: {sign}.", sign=sign)
            yield self.say("For figures that you can trust, run `{command}`", command=command)

    def of_variant(
        self, first: SimulationRecord, other: SimulationRecord, differences: Mapping[str, Difference]
    ) -> Iterator[str]:
        say = self.say
        if not (first.finished and other.finished):
            yield say("There is nothing to compare, since one of the two finished no game.")
            return
        if first.game.players != other.game.players:
            yield say("Players: {after} in place of {before}.", before=first.game.players, after=other.game.players)
        if all(one.verdict is Verdict.IDENTICAL for one in differences.values()):
            yield say("Nothing changed: every game went the same way.")
            return
        differences = telling_differences(first, other, differences)
        yield self._length_change(differences["choices"])
        yield from self._winner_change(first, other, differences)
        rest = [one for one in differences.values() if one.verdict.is_clear and _is_of_interest(one.figure)]
        for one in sorted(rest, key=_weight, reverse=True)[:_MOST_CHANGES]:
            before, after, _ = spell_change(one, absent="0%" if one.figure.is_share else "0")
            name = self.names([one.figure])
            yield say("{figure}: from {before} to {after}.", figure=capitalised(name), before=before, after=after)

    def of_points(self, points: Sequence[PointRecord], example: Figure) -> Iterator[str]:
        """How one figure moves over a sweep."""
        found = ((point.simulation.figures.get(example.name), spell_settings(point.settings)) for point in points)
        ordered = sorted(((one, at) for one, at in found if one and one.interval), key=lambda pair: _value(pair[0]))
        if len(ordered) < 2:
            return
        (least, least_at), (most, most_at) = ordered[0], ordered[-1]
        blanks = {"figure": capitalised(example.label), "least": spell_roughly(least), "most": spell_roughly(most)}
        if _is_above(most, least):
            yield self.say(
                "{figure}: from {least} at {low} up to {most} at {high}.", low=least_at, high=most_at, **blanks
            )
        else:
            yield self.say("{figure}: no clear change, from {least} to {most}.", **blanks)

    def names(self, figures: Sequence[Figure]) -> str:
        sorts = {
            Section.MOVES: self._phrases.say_in("before a name", "move "),
            Section.STATES: self._phrases.say_in("before a name", "state "),
            Section.ENDINGS: self._phrases.say_in("before a name", "ending "),
        }
        names = [f"{sorts[one.section]}`{one.label}`" if one.section in sorts else one.label for one in figures]
        rest = names[_MOST_NAMED:]
        return "; ".join(names[:_MOST_NAMED] + [self.say("and {count} more", count=len(rest))] * bool(rest))

    def _who_wins(self, played: SimulationRecord) -> Iterator[str]:
        say, figures, spread = self.say, played.figures, gap(played)
        if won := figures.get("win_rate"):
            scores = of_sort(played, "score")
            if is_telling(played, won):
                yield say("{share} of games are won.", share=spell_roughly(won))
            yield from [self._mean_score(scores[0])] if len(scores) == 1 else ()
            return
        if len(bots := rotating_bots(played)) > 1:
            best, second = sorted(bots, key=_value, reverse=True)[:2]
            if _is_above(best, second):
                yield say(
                    "`{best}` is the strongest: it wins {most} of games, and `{worst}` {least}.", **_both(best, second)
                )
            else:
                yield say(
                    "No bot is clearly the strongest: `{best}` wins {most}, and `{worst}` {least}.",
                    **_both(best, second),
                )
        if not (spread and spread.interval):
            return
        worst, *_, best = sorted(sides(played), key=_value)
        (low, high), blanks = spread.interval, _both(best, worst)
        if len(set(played.bots)) > 1 and not played.conditions.rotate:
            yield say(
                "{best} wins {most} of games, and {worst} {least}. To tell bots from seats, add `--rotate`.", **blanks
            )
        elif high <= FAIR_GAP:
            yield say("The game is even: {best} wins {most} of games, and {worst} {least}.", **blanks)
        elif low > 0:
            yield say("{best} has the edge: it wins {most} of games, and {worst} {least}.", **blanks)
        else:
            yield say(
                "No clear edge: {best} wins {most} of games, and {worst} {least}. The gap may reach {points} points.",
                points=spell_points(high),
                **blanks,
            )

    def _mean_score(self, score: Figure) -> str:
        (low, high), mean = _spread(score), spell_roughly(score)
        if low == high:
            return self.say("The mean score is {score}.", score=mean)
        return self.say(
            "The mean score is {score}, and nine in ten are {low:,} to {high:,}.", score=mean, low=low, high=high
        )

    def _sign_of_nonsense(self, played: SimulationRecord) -> str:
        say, figures = self.say, played.figures
        if _value(figures["too_long"]) >= _COMMON:
            return say("{share} of games never end", share=spell_roughly(figures["too_long"]))
        if _value(figures["no_winner"]) >= 1 - _COMMON:
            return say("{share} of games are lost by all", share=spell_roughly(figures["no_winner"]))
        if (gain := figures.get("skill_gain")) and gain.interval and gain.interval[0] >= _MUCH_SKILL:
            return say("a little thought wins {points} points more", points=spell_points(_value(gain)))
        if not (played.finished and (sensible := rehearse(played.game))):
            return ""
        (shortest, longest), (lowest, highest) = _spread(figures["choices"]), _spread(figures["score:P1"])
        if not sensible.strategy:  # being hasty proves nothing, unless it pays
            score = sensible.first_score
            pays = score > highest if standing_sign(played.game.graph) > 0 else score < lowest
            return say("just grabbing points scores about {number:,.0f}", number=score) if pays else ""
        if not shortest <= sensible.choices <= longest:
            return say(
                "with `{bot}`, a game takes about {number:,.0f} choices", bot=sensible.strategy, number=sensible.choices
            )
        if not lowest <= sensible.first_score <= highest:
            return say("`{bot}` scores about {number:,.0f}", bot=sensible.strategy, number=sensible.first_score)
        return ""

    def _length_change(self, change: Difference) -> str:
        before, after, _ = spell_change(change)
        blanks = {"size": spell_size(change), "before": before, "after": after}
        if change.verdict is Verdict.HIGHER:
            return self.say("Games last {size} choices longer: {after} in place of {before}.", **blanks)
        if change.verdict is Verdict.LOWER:
            return self.say("Games are {size} choices shorter: {after} in place of {before}.", **blanks)
        if _could_be(change) <= NUMBER_SLACK * _value(change.figure):
            if before != after:
                return self.say("Games are about as long as before: {after} choices in place of {before}.", **blanks)
            return self.say("Games are as long as before: {after} choices.", after=after)
        return self.say("Games are not clearly longer or shorter: {after} choices in place of {before}.", **blanks)

    def _winner_change(
        self, first: SimulationRecord, other: SimulationRecord, differences: Mapping[str, Difference]
    ) -> Iterator[str]:
        say, old_gap, new_gap = self.say, gap(first), gap(other)
        changes = [
            differences[side.name] for side in (*sides(other), *rotating_bots(other)) if side.name in differences
        ]
        if old_gap and new_gap and (first.game.players != other.game.players or not changes):  # so shares must differ
            blanks = {"before": spell_points(_value(old_gap)), "after": spell_points(_value(new_gap))}
            if _is_above(old_gap, new_gap) or _is_above(new_gap, old_gap):
                yield say("The gap between the sides is {after} points, where it was {before}.", **blanks)
            else:
                yield say(
                    "The gap between the sides has not clearly changed: from {before} to {after} points.", **blanks
                )
        elif not changes:
            yield from self._who_wins(other)
        elif clear := [one for one in changes if one.verdict.is_clear]:
            largest = max(clear, key=lambda one: round(abs(one.value or 0), 9))
            before, after, _ = spell_change(largest)
            if largest.name == "win_rate":
                yield say("{after} of games are won, in place of {before}.", before=before, after=after)
            else:
                who = subject_of(largest.figure)
                yield say("{who} wins {after} of games, in place of {before}.", who=who, before=before, after=after)
        elif (most := max(map(_could_be, changes))) > SHARE_SLACK:
            hidden = spell_points(min(most, 1))
            yield say("No change shows in who wins, but one of up to {points} points could hide.", points=hidden)
        else:
            is_by_seat = changes[0].name.startswith("win_share:")
            yield say("The first player's edge is the same.") if is_by_seat else say("Who wins is the same.")


def tell_unfinished(games: int, errors: int, too_long: int, phrases: Phrases) -> Iterator[str]:
    """Where they are many, that is the main finding, and all the others rest on the games that are left."""
    for count, phrase in (
        (too_long, translatable("{share} of games never end. All that follows leaves them out.")),
        (errors, translatable("A rule fails in {share} of games. All that follows leaves them out.")),
    ):
        if count and count >= _TOO_MANY * games:
            yield phrases.say(phrase, share=f"{count / games:.1%}")


def _is_of_interest(figure: Figure) -> bool:
    """Beside the length and the winners. States mostly repeat what the moves say."""
    is_told_apart = figure.section in (Section.WINNERS, Section.DUELS, Section.LENGTH, Section.STATES)
    return not is_told_apart or figure.name in ("ties", "no_winner")


def _weight(change: Difference) -> float:
    """A share counts by its points, so that a rare event that doubles is not taken for the news."""
    sizes = (abs(_value(figure)) for figure in (change.first, change.other) if figure)
    return abs(change.value or 0) * (2 if change.figure.is_share else 1 / max(1, *sizes))


def _could_be(change: Difference) -> float:
    if change.verdict is Verdict.IDENTICAL:
        return 0
    return max(map(abs, change.interval)) if change.interval else float("inf")


def _is_above(figure: Figure, other: Figure) -> bool:
    return bool(figure.interval and other.interval and figure.interval[0] > other.interval[1])


def _both(best: Figure, worst: Figure) -> dict[str, str]:
    return {
        "best": subject_of(best),
        "most": spell_roughly(best),
        "worst": subject_of(worst),
        "least": spell_roughly(worst),
    }


def _spread(figure: Figure) -> tuple[int, int]:
    assert figure.spread
    return figure.spread["low"], figure.spread["high"]


def _value(figure: Figure) -> float:
    return figure.value or 0
