"""All that a weighing says to people: the answer, the tables, and what to bear in mind."""

from collections.abc import Iterator
from functools import cached_property

from gamespec.lab.output.shell_commands import replaying_command
from gamespec.lab.output.summary import tell_conditions
from gamespec.lab.sweep_points import spell_settings
from gamespec.lab.weighing.answer import Answer
from gamespec.lab.weighing.record import WeighingRecord
from gamespec.lab.weighing.spelling import Spelling
from gamespec.lab.weighing.tables import WorthTable, list_tables
from gamespec.seats.wording import translatable
from gamespec_compiler.graph.types import Sort


class WeighingSummary:
    """In the game's language, unless another is named."""

    def __init__(self, record: WeighingRecord, lang: str | None = None) -> None:
        self.record, self.lang = record, lang or record.game.lang
        self._spelling = Spelling(record, self.lang)
        self.phrases, self.answer = self._spelling.phrases, Answer(record, self._spelling)
        self.say, self.say_count = self.phrases.say, self.phrases.say_count

    @cached_property
    def tables(self) -> list[WorthTable]:
        return [*list_tables(self.record, self._spelling, self.answer.cited)]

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
        return [("", self.answer.sentences)]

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

    def failures(self) -> Iterator[tuple[str, list[tuple[str, str | None]]]]:
        """A count, and examples with the commands that show them."""
        tallies, game = self.record.tallies, self.record.game
        broken = translatable("A rule failed in {games:,} of the games and {trials:,} of the trials.")
        endless = translatable("The move limit was reached in {games:,} of the games and {trials:,} of the trials.")
        sorts = ((broken, tallies.errors, tallies.broken_trials), (endless, tallies.too_long, tallies.endless_trials))
        counts = [self.say(phrase, games=games, trials=trials) for phrase, games, trials in sorts if games or trials]
        if counts:
            yield " ".join(counts), [(one.message, replaying_command(game, one)) for one in self.record.failures]
