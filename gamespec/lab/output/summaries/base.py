"""The parts that the summary of every study has, in the order in which they are shown."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence

from gamespec.game import Game
from gamespec.lab.conditions import Conditions
from gamespec.lab.failures import Failure
from gamespec.lab.output.shell_commands import replaying_command
from gamespec.lab.output.tables import Chapter
from gamespec.presentation.phrases import Phrases

FailureExample = tuple[str, str | None]  # a message, and the command that shows its game
FailureReport = tuple[str, list[FailureExample]]  # how many games failed, and some of them


class Summary(ABC):
    def __init__(self, how: Conditions, lang: str) -> None:
        self._how, self.lang, self.phrases = how, lang, Phrases(lang)
        self.say, self.say_count = self.phrases.say, self.phrases.say_count

    @abstractmethod
    def headline(self) -> str: ...

    @abstractmethod
    def byline(self) -> str: ...

    @abstractmethod
    def partial_notice(self) -> str:
        """Empty if the study ran to its end."""

    @abstractmethod
    def answers(self) -> list[tuple[str, list[str]]]:
        """Sentences, and where a comparison has several variants, the name that they are about."""

    @abstractmethod
    def chapters(self) -> list[Chapter]: ...

    @abstractmethod
    def failures(self) -> Iterator[FailureReport]: ...

    @abstractmethod
    def caveats(self) -> Iterator[str]: ...

    def rest_of_tables(self) -> str:
        """Where to find the rows that the terminal leaves out, if it does."""
        return ""

    def _byline(self, parts: Iterable[str], players: int) -> str:
        """After those parts come who played, and with what luck."""
        bots, versus = self._how.names(players), self.phrases.say_in("between two bots", " v ")
        who = self.say("all {bot}", bot=bots[0]) if len(set(bots)) == 1 else versus.join(bots)
        rotation, seed = self.say("seats rotated") * self._how.rotate, self.say("seed {seed}", seed=self._how.seed)
        return ", ".join(filter(None, (*parts, who, rotation, seed))) + "."

    def _games(self, count: int) -> str:
        return self.say_count("{count:,} game", "{count:,} games", count)

    def _players(self, count: int) -> str:
        return self.say_count("{count:,} player", "{count:,} players", count)

    def _stopped_after(self, played: int) -> str:
        return self.say(
            "PARTIAL: stopped after {played:,} of {asked:,} games.", played=played, asked=self._how.game_count
        )

    def _examples(self, game: Game, failures: Sequence[Failure]) -> list[FailureExample]:
        return [(one.told(self.phrases, self._how.move_limit), replaying_command(game, one)) for one in failures]
