"""All that a weighing says to people: the answer, the tables, and what to bear in mind."""

from collections.abc import Iterator
from functools import cached_property

from gamespec.lab.output.summaries.base import FailureReport, Summary
from gamespec.lab.output.tables import Chapter
from gamespec.lab.sweep_points import spell_settings
from gamespec.lab.weighing.answer import Answer
from gamespec.lab.weighing.record import WeighingRecord
from gamespec.lab.weighing.spelling import Spelling
from gamespec.lab.weighing.tables import WorthTable, as_text, list_tables
from gamespec.seats.wording import translatable
from gamespec_compiler.graph.types import Sort


class WeighingSummary(Summary):
    """In the game's language, unless another is named."""

    def __init__(self, record: WeighingRecord, lang: str | None = None) -> None:
        super().__init__(record.conditions, lang or record.game.lang)
        self.record, self._spelling = record, Spelling(record, self.lang)
        self.answer = Answer(record, self._spelling)

    @cached_property
    def tables(self) -> list[WorthTable]:
        return [*list_tables(self.record, self._spelling, self.answer.cited)]

    def headline(self) -> str:
        return self.say("{game}: what each choice is worth", game=self.record.game.title)

    def byline(self) -> str:
        record, game = self.record, self.record.game
        trials = self.say_count("{count:,} trial", "{count:,} trials", record.trials)
        parts = self._games(record.games), trials, self._players(game.players), spell_settings(game.settings)
        return self._byline(parts, game.players)

    def partial_notice(self) -> str:
        return self._stopped_after(self.record.games) if self.record.partial else ""

    def answers(self) -> list[tuple[str, list[str]]]:
        return [("", self.answer.sentences)]

    def chapters(self) -> list[Chapter]:
        columns = max((len(table.header) for table in self.tables), default=0)
        return [Chapter("", (), [as_text(table, columns) for table in self.tables])]

    def rest_of_tables(self) -> str:
        is_shortened = any(table.is_long for table in self.tables)
        return self.say("For every row, add `-o report.html` or `-o worths.csv`.") if is_shortened else ""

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
        if not how.is_random and any(family.sort != "dealt" for family in record.families):
            yield self.say("`when taken` is its worth at only those moments when they chose it themselves.")
        kinds_chosen = {family.type.name for family in record.families if family.type and family.holds(Sort.PIECE)}
        if any(family.sort == "dealt" and family.name in kinds_chosen for family in record.families):
            yield self.say("Playing a card is weighed against keeping it. For the card's strength, see `Being dealt`.")
        yield self.say("± marks a 95% interval. The verdicts allow for how many things were compared.")
        if "random" in how.bots:
            yield self.say("Random players take part, and a card may be worth more or less to good ones.")
        elif "quick" in how.bots:
            yield self.say("A card that only pays in a plan that `quick` has not found will look weaker than it is.")
        if tallies.finished < tallies.played or tallies.broken_trials or tallies.endless_trials:
            yield self.say("Games and trials that did not finish are left out.")

    def failures(self) -> Iterator[FailureReport]:
        tallies, game = self.record.tallies, self.record.game
        broken = translatable("A rule failed in {games:,} of the games and {trials:,} of the trials.")
        endless = translatable("The move limit was reached in {games:,} of the games and {trials:,} of the trials.")
        sorts = ((broken, tallies.errors, tallies.broken_trials), (endless, tallies.too_long, tallies.endless_trials))
        counts = [self.say(phrase, games=games, trials=trials) for phrase, games, trials in sorts if games or trials]
        if counts:
            yield " ".join(counts), self._examples(game, self.record.failures)
