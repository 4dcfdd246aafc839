"""A game for every number of players that one box is to serve."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from os import PathLike
from pathlib import Path

from gamespec.errors import SpecError, UsageError
from gamespec.files.library import Shelf
from gamespec.game import Game, compiled, from_bundle, warn_about_tables
from gamespec.presentation.faces import Faces
from gamespec.presentation.phrases import Phrases
from gamespec.presentation.prose.english import is_english
from gamespec.printing.document import RULING
from gamespec.seats.wording import Wording
from gamespec_compiler.graph.rules import Option
from gamespec_compiler.graph.words import ORIGINAL, Topic
from gamespec_compiler.semantics.tree import Declaration, Written
from gamespec_compiler.settings import Setting
from gamespec_compiler.sources import Span


class Edition:
    def __init__(self, games: Sequence[Game], folders: Sequence[Path] = ()) -> None:
        """The games differ only in their players, the fewest first. The folders are where their pictures lie."""
        self.games, self.game, self.folders = tuple(games), games[0], tuple(folders)
        self.graph, self.rules, self.phrases = self.game.graph, self.game.tree, Phrases(self.game.lang)
        self.faces, self.wording = Faces(games[-1].wording), _WordingForAll(self.games)
        self.is_english = is_english(self.game.lang)
        translation = self.graph.languages.get(self.game.lang) if self.game.lang != ORIGINAL else None
        self.is_translated = bool(translation and translation.docs)
        self.warnings: dict[str, None] = {}
        self.reworked: set[Span] = set()  # the names of rules that have changed under the same doc comment

    def is_told_by_doc(self, rule: Declaration) -> bool:
        return bool(rule.doc) and rule.name_span not in self.reworked

    def warn(self, message: str) -> None:
        self.warnings[message] = None

    def name(self, name: str) -> str:
        return self.faces.name(name).text

    def doc(self, about: Declaration | Topic) -> str:
        return self.marked(self.wording.doc(about), about.assumed)

    def own_words(self, about: Written) -> str:
        """The doc comment of a single line or of a test. No `about` can name these, so a translation does without."""
        return "" if self.is_translated else self.marked(self.wording.with_options(about.doc))

    def marked(self, text: str, is_assumed: bool = False) -> str:
        """With the mark of a ruling where it says "(assumed)", or at its end if all of it is one."""
        text = self._assumed.sub(RULING, text)
        return text + RULING if text and is_assumed and RULING not in text else text

    @cached_property
    def _assumed(self) -> re.Pattern[str]:
        return re.compile(rf" ?\((?:assumed|{re.escape(self.phrases.say('assumed'))})\)")


def load_edition(
    game: str | PathLike[str],
    players: int | None = None,
    options: Mapping[str, Setting] | None = None,
    lang: str | None = None,
) -> Edition:
    """Without a number of players, it is for all that the rules allow with these options."""
    shelf = Shelf()
    source = shelf.find(game)
    compilation = compiled(source, shelf, players, options)
    warn_about_tables(compilation)
    games = [first := Game(shelf.bundle(source), compilation, options or {}, lang)]
    for count in first.graph.player_counts[1:] if players is None else ():
        with suppress(SpecError, UsageError):
            games.append(from_bundle(first.bundle, count, options, lang))
    edition = Edition(games, shelf.folders_of(compilation))
    for count in sorted({*first.graph.player_counts} - {game.players for game in games}) if players is None else ():
        edition.warn(f"The rules have a mistake with {count} players, so that is left out. Try `--players {count}`.")
    return edition


class _WordingForAll(Wording):
    """An option that depends on the players reads as all its values."""

    def __init__(self, games: Sequence[Game]) -> None:
        super().__init__(games[0].graph, games[0].lang)
        self._graphs, self._faces = [game.graph for game in games], Faces(games[0].wording)
        self.told: set[str] = set()  # the options whose values the text has given so far

    def option(self, option: Option) -> str:
        self.told.add(option.name)
        alike = (one for graph in self._graphs for one in graph.options if one.name == option.name)
        values = list(dict.fromkeys(self._faces.name(one.type.word(one.value)).text for one in alike))
        phrases = self._faces.phrases
        if len(values) == 1:
            return values[0]
        return phrases.say("{values} (by the number of players)", values=phrases.listed(values, alternatives=True))
