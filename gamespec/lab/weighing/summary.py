"""What a weighing says to people: first the answer, and then a table for each family."""

import itertools
import math
from collections.abc import Iterator, Sequence
from functools import cached_property

from attrs import frozen

from gamespec.lab.output.numbers import MISSING
from gamespec.lab.output.shell_commands import replaying_command
from gamespec.lab.output.summary import tell_conditions
from gamespec.lab.sweep_points import spell_settings
from gamespec.lab.weighing.record import WeighingRecord
from gamespec.lab.weighing.verdicts import by_family, is_flat, leaders, never_offered, surest
from gamespec.lab.weighing.worths import Estimate, Verdict, Worth
from gamespec.playouts.trials.subjects import Family
from gamespec.presentation.phrases import Phrases
from gamespec.seats.wording import Wording
from gamespec_compiler.graph.types import Sort
from gamespec_compiler.graph.words import ORIGINAL

_MOST_NAMED = 4  # in a sentence
_LONG = 20  # rows
_ENDS = 5  # rows at the top and at the bottom of a long table


@frozen
class WorthRow:
    name: str
    offered: str
    taken: str
    worth: str
    verdict: str
    estimate: Estimate | None
    stands_out: bool


@frozen
class WorthTable:
    title: str
    header: tuple[str, str, str]  # over `offered`, `taken` and `worth`
    rows: Sequence[WorthRow]
    shortened: Sequence[WorthRow | str]  # with a few words for each run of rows that is left out


class WeighingSummary:
    """In the game's language, unless another is named."""

    def __init__(self, record: WeighingRecord, lang: str | None = None) -> None:
        self.record, self.lang = record, lang or record.game.lang
        self.phrases = Phrases(self.lang)
        self.say, self.say_count = self.phrases.say, self.phrases.say_count
        self._wording = Wording(record.game.graph, None if lang == ORIGINAL else self.lang)
        self._families = by_family(record.worths)

    def headline(self) -> str:
        return self.say("{game}: what each choice is worth", game=self.record.game.title)

    def byline(self) -> str:
        record = self.record
        parts = [
            self.say_count("{count:,} game", "{count:,} games", record.games),
            self.say_count("{count:,} trial", "{count:,} trials", record.trials),
            self.say_count("{count:,} player", "{count:,} players", record.game.players),
            spell_settings(record.game.settings),
            *tell_conditions(record.conditions, record.game.players, self.phrases),
        ]
        return ", ".join(filter(None, parts)) + "."

    def partial_notice(self) -> str:
        played, asked = self.record.games, self.record.conditions.game_count
        notice = self.say("PARTIAL: stopped after {played:,} of {asked:,} games.", played=played, asked=asked)
        return notice if self.record.partial else ""

    def answers(self) -> list[tuple[str, list[str]]]:
        """As `Summary` has them."""
        return [("", self.answer())]

    def answer(self) -> list[str]:
        """What dominates comes first. Cards come before verbs, since `buy` is hardly news for beating `pass`."""
        rated = [worth for peers in self._families.values() for worth in peers if worth.estimate]
        rated = [worth for worth in rated if not worth.family.holds(Sort.PLAYER)] or rated
        arguments, verbs, dealt = (
            [worth for worth in rated if worth.family.sort == sort] for sort in ("argument", "verbs", "dealt")
        )
        parts = [[*self._of_choices(arguments or verbs)], [*self._of_deals(dealt)]]
        if self._judged(Verdict.DOMINATES, dealt) and not self._judged(Verdict.DOMINATES, arguments):
            parts.reverse()
        if arguments:
            parts.append([*self._outliers(Verdict.DOMINATES, verbs), *self._traps(verbs)])
        return [*itertools.chain(*parts), *self._of_unused()]

    def tables(self) -> Iterator[WorthTable]:
        say_in = self.phrases.say_in
        for family, peers in self._families.items():
            if (family.sort == "dealt" and len(peers) == 1) or (family.holds(Sort.PLAYER) and is_flat(peers)):
                continue
            counts = (say_in("column", "offered"), say_in("column", "taken"))
            counts = (say_in("column", "dealt"), "") if family.sort == "dealt" else counts
            header, rows = (*counts, say_in("column", "worth")), [*map(self._row, peers)]
            yield WorthTable(self._title(family), header, rows, [*self._shortened(peers, rows)])

    def caveats(self) -> Iterator[str]:
        record, tallies, how = self.record, self.record.tallies, self.record.conditions
        if record.is_share:
            yield self.say(
                "Worth is what a choice adds to its player's share of the win, in percentage points,"
                " against what they would otherwise have done."
            )
        else:
            yield self.say(
                "Worth is what a choice adds to the points that its player plays for,"
                " against what they would otherwise have done."
            )
        yield self.say("± marks a 95% interval. The verdicts allow for how many things were compared.")
        if "random" in how.bots:
            yield self.say("Random players take part, and a card may be worth more or less to good ones.")
        elif "quick" in how.bots:
            yield self.say("A card that only pays in a plan that `quick` has not found will look weaker than it is.")
        if tallies.finished < tallies.played or tallies.broken_trials or tallies.endless_trials:
            yield self.say("Games and trials that did not finish are left out.")

    def failures(self) -> Iterator[tuple[str, list[tuple[str, str | None]]]]:
        """A count, and examples with the commands that show them."""
        tallies, game = self.record.tallies, self.record.game
        counts = []
        if tallies.errors or tallies.broken_trials:
            counts.append(
                self.say(
                    "A rule failed in {games:,} of the games and {trials:,} of the trials.",
                    games=tallies.errors,
                    trials=tallies.broken_trials,
                )
            )
        if tallies.too_long or tallies.endless_trials:
            counts.append(
                self.say(
                    "The move limit was reached in {games:,} of the games and {trials:,} of the trials.",
                    games=tallies.too_long,
                    trials=tallies.endless_trials,
                )
            )
        if counts:
            yield " ".join(counts), [(one.message, replaying_command(game, one)) for one in self.record.failures]

    @cached_property
    def places(self) -> int:
        """After the point, for all worths alike."""
        widths = sorted(own.interval[1] - own.interval[0] for worth in self.record.worths if (own := worth.estimate))
        usual = [width for width in widths if width][len(widths) // 4 :][:1]
        return 1 if self.record.is_share or not usual else min(max(math.ceil(-math.log10(usual[0] / 3)), 1), 3)

    def spell(self, value: float) -> str:
        return f"{value * (100 if self.record.is_share else 1):+z,.{self.places}f}"

    def _of_choices(self, rated: Sequence[Worth]) -> Iterator[str]:
        say = self.say
        if not rated:
            if self._families.keys() - set(self.record.subjects.dealt):
                yield say("Too few games were played to weigh any choice.")
            elif self.record.tallies.finished:
                yield say("Nobody ever had a choice to make.")
            return
        if self._judged(Verdict.DOMINATES, rated):
            yield from self._outliers(Verdict.DOMINATES, rated)
        else:
            yield say("No choice clearly dominates.")
            if best := leaders(rated, is_best=True):
                yield self.say_count(
                    "The best is {name}, worth {amount}.",
                    "The best are {name}, worth {amount}, and too close to rank.",
                    len(best),
                    **self._facts(best),
                )
        yield from self._traps(rated)
        if self._judged(Verdict.WEAK, rated):
            yield from self._outliers(Verdict.WEAK, rated)
        elif worst := leaders(rated, is_best=False):
            yield self.say_count(
                "The worst is {name}, worth {amount}.",
                "The worst are {name}, worth {amount}, and too close to rank.",
                len(worst),
                **self._facts(worst),
            )

    def _traps(self, rated: Sequence[Worth]) -> Iterator[str]:
        for trap in self._judged(Verdict.TRAP, rated)[::-1][:_MOST_NAMED]:
            yield self.say(
                "{name} is a trap: players take it {share} of the time, and it is then worth {amount}.",
                name=self._names([trap.subject]),
                share=_share(trap),
                amount=self._amount(trap.where_taken),
            )

    def _of_deals(self, rated: Sequence[Worth]) -> Iterator[str]:
        yield from self._outliers(Verdict.DOMINATES, rated)
        if not self._judged(Verdict.DOMINATES, rated) and (best := leaders(rated, is_best=True)):
            yield self.say_count(
                "The best to be dealt is {name}, worth {amount}.",
                "The best to be dealt are {name}, worth {amount}, and too close to rank.",
                len(best),
                **self._facts(best),
            )
        yield from self._outliers(Verdict.WEAK, rated)

    def _of_unused(self) -> Iterator[str]:
        unused = self._judged(Verdict.UNUSED, self.record.worths)
        if overlooked := [worth for worth in unused if worth.estimate and worth.estimate.joint[0] > 0]:
            yield self.say("The bots overlook {name}, worth {amount}.", **self._facts(overlooked))
        if unused := [worth for worth in unused if worth not in overlooked]:
            yield self.say("Hardly ever taken: {names}.", names=self._names([one.subject for one in unused[::-1]]))
        if self.record.tallies.finished and (missing := [*never_offered(self.record.subjects, self.record.worths)]):
            yield self.say("Never offered in these games: {names}.", names=self._names(missing))

    def _outliers(self, verdict: Verdict, rated: Sequence[Worth]) -> Iterator[str]:
        """A sentence for each family that has any, the most extreme first."""
        is_strong, say = verdict is Verdict.DOMINATES, self.say
        judged = self._judged(verdict, rated)[:: 1 if is_strong else -1]
        for family in [*dict.fromkeys(worth.family for worth in judged)][:_MOST_NAMED]:
            group = [worth for worth in judged if worth.family == family]
            rest = [worth for worth in self._families[family] if worth.estimate and worth not in group]
            facts, following = self._facts(group), surest(rest, is_strong)
            if family.sort == "dealt" and is_strong:
                told = say("By far the best to be dealt: {name}, worth {amount}.", **facts)
            elif family.sort == "dealt":
                told = say("By far the worst to be dealt: {name}, worth {amount}.", **facts)
            elif is_strong:
                told = self.say_count(
                    "{name} dominates, worth {amount}.", "{name} dominate, worth {amount}.", len(group), **facts
                )
            else:
                told = say("Far worse than the rest: {name}, worth {amount}.", **facts)
            name, amount = self._names([following.subject]), self._estimate(following.estimate)
            yield f"{told} " + say("Next comes {name}, at {amount}.", name=name, amount=amount)

    def _judged(self, verdict: Verdict, worths: Sequence[Worth]) -> list[Worth]:
        return [worth for worth in worths if verdict in self.record.verdicts[worth]]

    def _facts(self, group: Sequence[Worth]) -> dict[str, str]:
        amount = self._amount(*(worth.estimate for worth in group))
        return {"name": self._names([worth.subject for worth in group]), "amount": amount}

    def _amount(self, *estimates: Estimate | None) -> str:
        """Of several, it gives the range."""
        amount = self._estimate(estimates[0])
        if estimates[1:]:
            values = [estimate.value for estimate in estimates if estimate]
            low, high = self.spell(min(values)), self.spell(max(values))
            amount = self.phrases.say_in("interval", "{low} to {high}", low=low, high=high) if low != high else low
        if self.record.is_share:
            return self.say("{amount} points of win share", amount=amount)
        if self.record.game.graph.payoff:
            return self.say("{amount} in payoff", amount=amount)
        return self.say("{amount} in score", amount=amount)

    def _estimate(self, estimate: Estimate | None) -> str:
        if not estimate:
            return MISSING
        reach = (estimate.interval[1] - estimate.interval[0]) / 2
        return f"{self.spell(estimate.value)} ±{self.spell(reach)[1:]}"

    def _names(self, subjects: Sequence[int]) -> str:
        def name(subject: int) -> str:
            family, word = self.record.subjects.family_of(subject), self.record.subjects.word(subject, self._wording)
            return self._form(family, word) if family.sort == "argument" else word

        return self._listed([f"`{self._wording.readable(name(subject))}`" for subject in subjects])

    def _listed(self, words: Sequence[str]) -> str:
        if len(words) <= _MOST_NAMED + 1:
            return self.phrases.listed(words)
        return ", ".join(words[:_MOST_NAMED]) + " " + self.say("and {count} more", count=len(words) - _MOST_NAMED)

    def _form(self, family: Family, word: str) -> str:
        """The move, with that word for this argument and a blank for each other."""
        places = [
            one.place for one in self.record.subjects.families if one.sort == "argument" and one.verb == family.verb
        ]
        blanks = (word if place == family.place else "_" for place in range(max(places) + 1))
        return " ".join([self._wording.word(family.verb), *blanks])

    def _title(self, family: Family) -> str:
        if family.sort == "argument":
            return self._form(family, self._wording.word(family.name).upper())
        if family.sort == "dealt":
            return self.say("Being dealt: {kind}", kind=self._wording.label(family.name))
        return self.say("Moves")

    def _shortened(self, peers: Sequence[Worth], rows: Sequence[WorthRow]) -> Iterator[WorthRow | str]:
        """The ends of a long table, and what stands out. The ends of a hundred numbers that are alike are noise."""
        if len(rows) > _LONG and peers[0].family.holds(Sort.NUMBER) and is_flat(peers):
            yield self.say("({count:,} that are too close to rank)", count=len(rows))
            return
        rated = [row for row in rows if row.estimate]
        ends = {*rows[:_ENDS], *rated[-_ENDS:]} if len(rows) > _LONG else set(rows)
        for is_shown, run in itertools.groupby(rows, key=lambda row: row.stands_out or row in ends):
            own = list(run)
            yield from own if is_shown else [self.say("({count:,} more)", count=len(own))]

    def _row(self, worth: Worth) -> WorthRow:
        say_in, verdicts = self.phrases.say_in, self.record.verdicts[worth]
        words = {
            Verdict.DOMINATES: say_in("verdict", "far better")
            if worth.family.sort == "dealt"
            else say_in("verdict", "dominates"),
            Verdict.TRAP: say_in("verdict", "a trap"),
            Verdict.WEAK: say_in("verdict", "far worse"),
            Verdict.UNUSED: say_in("verdict", "hardly taken"),
        }
        return WorthRow(
            self._wording.readable(self.record.subjects.word(worth.subject, self._wording)),
            f"{worth.free_offers:,}",
            "" if worth.family.sort == "dealt" else _share(worth),
            self._estimate(worth.estimate),
            ", ".join(words[verdict] for verdict in verdicts),
            worth.estimate,
            stands_out=bool(set(verdicts) - {Verdict.UNUSED}),
        )


def _share(worth: Worth) -> str:
    """Of the offers at which there was an alternative."""
    return f"{worth.free_takes / worth.free_offers:.1%}"
