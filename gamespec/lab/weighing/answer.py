"""The few sentences with which a weighing begins."""

import itertools
from collections.abc import Iterator, Sequence

from gamespec.lab.output.answers import tell_unfinished
from gamespec.lab.weighing.record import WeighingRecord
from gamespec.lab.weighing.spelling import MOST_NAMED, Spelling
from gamespec.lab.weighing.verdicts import leaders, never_offered, surest
from gamespec.lab.weighing.worths import Worth, WorthVerdict
from gamespec_compiler.graph.types import Sort


class Answer:
    """What dominates comes first. Cards come before verbs, since `buy` is hardly news for beating `pass`."""

    def __init__(self, record: WeighingRecord, spelling: Spelling) -> None:
        self._record, self._spelling = record, spelling
        self.say, self.say_count = spelling.phrases.say, spelling.phrases.say_count
        self.cited = set[Worth]()  # those whose worth it states, which a table must not leave out
        rated = [worth for worth in record.worths if worth.estimate and worth.free_offers]
        rated = [worth for worth in rated if not worth.family.holds(Sort.PLAYER)] or rated
        arguments, verbs, dealt = (
            [worth for worth in rated if worth.family.sort == sort] for sort in ("argument", "verbs", "dealt")
        )
        if self._judged(WorthVerdict.DOMINATES, dealt) and not self._judged(WorthVerdict.DOMINATES, arguments):
            parts = [
                self._of_deals(dealt),
                self._outliers(WorthVerdict.DOMINATES, verbs),
                self._of_worst(arguments or verbs),
            ]
        else:
            parts = [self._of_best(arguments or verbs), self._of_worst(arguments or verbs), self._of_deals(dealt)]
            parts += [self._outliers(WorthVerdict.DOMINATES, verbs)] if arguments else []
        parts += [self._traps(verbs)] if arguments else []
        tallies = record.tallies
        unfinished = tell_unfinished(tallies.played, tallies.errors, tallies.too_long, spelling.phrases)
        self.sentences = [*unfinished, *itertools.chain(*parts), *self._of_unused()]

    def _of_best(self, rated: Sequence[Worth]) -> Iterator[str]:
        if self._judged(WorthVerdict.DOMINATES, rated):
            yield from self._outliers(WorthVerdict.DOMINATES, rated)
        elif rated:
            yield self.say("No choice clearly dominates.")
            if best := leaders(rated, is_best=True):
                yield self.say_count(
                    "The best is {name}, worth {amount}.",
                    "The best are {name}, worth {amount}, and too close to rank.",
                    len(best),
                    **self._cite(best),
                )
        elif any(family.sort != "dealt" for family in self._record.families):
            yield self.say("Too few games were played to weigh any choice.")
        elif self._record.tallies.finished:
            yield self.say("Nobody ever had a choice to make.")

    def _of_worst(self, rated: Sequence[Worth]) -> Iterator[str]:
        yield from self._traps(rated)
        if self._judged(WorthVerdict.WEAK, rated):
            yield from self._outliers(WorthVerdict.WEAK, rated)
        elif worst := leaders([worth for worth in rated if not worth.has_its_use], is_best=False):
            yield self.say_count(
                "The weakest is {name}, worth {amount}.",
                "The weakest are {name}, worth {amount}, and too close to rank.",
                len(worst),
                **self._cite(worst),
            )

    def _traps(self, rated: Sequence[Worth]) -> Iterator[str]:
        for trap in self._judged(WorthVerdict.TRAP, rated)[::-1][:MOST_NAMED]:
            yield self.say(
                "{name} is a trap: players take it {share} of the time, and it is then worth {amount}.",
                name=self._spelling.moves([trap.subject]),
                share=self._spelling.share_taken(trap),
                amount=self._spelling.amount(trap.when_taken),
            )

    def _of_deals(self, rated: Sequence[Worth]) -> Iterator[str]:
        yield from self._outliers(WorthVerdict.DOMINATES, rated)
        if not self._judged(WorthVerdict.DOMINATES, rated) and (best := leaders(rated, is_best=True)):
            yield self.say_count(
                "The best to be dealt is {name}, worth {amount}.",
                "The best to be dealt are {name}, worth {amount}, and too close to rank.",
                len(best),
                **self._cite(best),
            )
        yield from self._outliers(WorthVerdict.WEAK, rated)

    def _of_unused(self) -> Iterator[str]:
        record, moves = self._record, self._spelling.moves
        unused = self._judged(WorthVerdict.UNUSED, record.worths)
        if overlooked := [worth for worth in unused if worth.estimate and worth.estimate.joint[0] > 0]:
            yield self.say("The bots overlook {name}, worth {amount}.", **self._cite(overlooked))
        if left := [worth.subject for worth in reversed(unused) if worth not in overlooked]:
            yield self.say("Hardly ever taken: {names}.", names=moves(left))
        if record.tallies.finished and (missing := [*never_offered(record.subjects, record.worths)]):
            yield self.say("Never offered in these games: {names}.", names=moves(missing))

    def _outliers(self, verdict: WorthVerdict, rated: Sequence[Worth]) -> Iterator[str]:
        """A sentence for each family that has any, the most extreme first."""
        is_strong, say, spelling = verdict is WorthVerdict.DOMINATES, self.say, self._spelling
        judged = self._judged(verdict, rated)[:: 1 if is_strong else -1]
        for family in [*dict.fromkeys(worth.family for worth in judged)][:MOST_NAMED]:
            group = [worth for worth in judged if worth.family == family]
            facts = self._cite(group)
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
            following = surest([worth for worth in self._record.families[family] if worth not in group], is_strong)
            name, amount = spelling.moves([following.subject]), spelling.estimate(following.estimate)
            yield f"{told} " + say("Next comes {name}, at {amount}.", name=name, amount=amount)

    def _judged(self, verdict: WorthVerdict, worths: Sequence[Worth]) -> list[Worth]:
        return [worth for worth in worths if verdict in self._record.verdicts[worth]]

    def _cite(self, group: Sequence[Worth]) -> dict[str, str]:
        self.cited.update(group[: MOST_NAMED + 1])
        amount = self._spelling.amount(*(worth.estimate for worth in group))
        return {"name": self._spelling.moves([worth.subject for worth in group]), "amount": amount}
