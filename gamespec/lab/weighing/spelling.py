"""Writing the names and the figures of a weighing for people."""

import math
from collections.abc import Sequence
from functools import cached_property

from gamespec.lab.output.numbers import MISSING
from gamespec.lab.weighing.record import WeighingRecord
from gamespec.lab.weighing.worths import Estimate, Worth
from gamespec.playouts.trials.subjects import Family
from gamespec.presentation.phrases import Phrases
from gamespec.seats.wording import Wording
from gamespec_compiler.graph.words import ORIGINAL

MOST_NAMED = 4  # in a sentence, unless just one would be left over


class Spelling:
    def __init__(self, record: WeighingRecord, lang: str | None) -> None:
        self._record, self._subjects, self.phrases = record, record.subjects, Phrases(lang)
        self._wording = Wording(record.game.graph, None if lang == ORIGINAL else lang)

    def name(self, subject: int) -> str:
        return self._wording.readable(self._subjects.word(subject, self._wording))

    def moves(self, subjects: Sequence[int]) -> str:
        """Like "`buy gem`, `trade _ gold` and 3 more"."""
        names = [f"`{self._move(subject)}`" for subject in subjects[: MOST_NAMED + 1]]
        if len(names) == len(subjects):
            return self.phrases.listed(names)
        more = self.phrases.say("and {count} more", count=len(subjects) - MOST_NAMED)
        return f"{', '.join(names[:MOST_NAMED])} {more}"

    def title(self, family: Family) -> str:
        match family.sort:
            case "verbs":
                return self.phrases.say("Moves")
            case "argument":
                return self._form(family, self._wording.word(family.name).upper())
            case "dealt":
                return self.phrases.say("Being dealt: {kind}", kind=self._wording.label(family.name))

    def value(self, value: float) -> str:
        return f"{value * (100 if self._record.is_share else 1):+z,.{self._places}f}"

    def estimate(self, estimate: Estimate | None) -> str:
        if not estimate:
            return MISSING
        low, high = estimate.interval
        return f"{self.value(estimate.value)} ±{self.value((high - low) / 2)[1:]}"

    def amount(self, *estimates: Estimate | None) -> str:
        """With its unit. Of several, it gives the range."""
        say, amount = self.phrases.say, self.estimate(estimates[0])
        if estimates[1:]:
            values = [estimate.value for estimate in estimates if estimate]
            low, high = self.value(min(values)), self.value(max(values))
            amount = self.phrases.say_in("interval", "{low} to {high}", low=low, high=high) if low != high else low
        if self._record.is_share:
            return say("{amount} points of win share", amount=amount)
        if self._record.game.graph.payoff:
            return say("{amount} in payoff", amount=amount)
        return say("{amount} in score", amount=amount)

    def share_taken(self, worth: Worth) -> str:
        return f"{worth.free_takes / worth.free_offers:.1%}"

    @cached_property
    def _places(self) -> int:
        """After the point, for all worths alike."""
        widths = sorted(own.interval[1] - own.interval[0] for worth in self._record.worths if (own := worth.estimate))
        usual = [width for width in widths if width][len(widths) // 4 :][:1]
        return 1 if self._record.is_share or not usual else min(max(math.ceil(-math.log10(usual[0] / 3)), 1), 3)

    def _move(self, subject: int) -> str:
        family, name = self._subjects.family_of(subject), self.name(subject)
        return self._form(family, name) if family.sort == "argument" else name

    def _form(self, family: Family, word: str) -> str:
        """The move, with that word for this argument and a blank for each other."""
        places = [one.place for one in self._subjects.families if one.sort == "argument" and one.verb == family.verb]
        blanks = (word if place == family.place else "_" for place in range(max(places) + 1))
        return " ".join([self._wording.readable(self._wording.word(family.verb)), *blanks])
