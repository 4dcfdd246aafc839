"""The runner's own commands, and how they keep out of the way of a game's words."""

from typing import NamedTuple

from gamespec.play.terminal.spelling import begins
from gamespec.presentation.phrases import Phrases
from gamespec.seats.spelling import loosely
from gamespec.seats.wording import Wording, translatable

COMMANDS = {
    translatable("help"): translatable("this page"),
    translatable("rules"): translatable("the rules of the game"),
    translatable("look"): translatable("explain a card, by its name or its place"),
    translatable("hint"): translatable("the best few moves"),
    translatable("log"): translatable("all that has happened"),
    translatable("undo"): translatable("take back the last typed move"),
    translatable("save"): translatable("say where the match is saved, or name another file"),
    translatable("quit"): translatable("save and leave"),
}
_SYNONYMS = {"?": "help", "exit": "quit"}


class TypedCommand(NamedTuple):
    name: str
    argument: str = ""


class Commands:
    """Where a game has a move of the same name, the word is the game's, and `/save` is ours."""

    def __init__(self, wording: Wording) -> None:
        graph, phrases = wording.graph, Phrases(wording.lang)
        self._words = {command: phrases.say(command) for command in COMMANDS}
        spellings = {**_SYNONYMS, **{command: command for command in COMMANDS}}
        spellings |= {word: command for command, word in self._words.items()}
        self._meanings = {loosely(word): command for word, command in spellings.items()}
        verbs = [topic.name for topic in graph.topics if topic.kind == "move"]
        self._verbs = {loosely(word) for verb in verbs for word in (verb, wording.word(verb))}
        self._values = {wording.word(word) for enum in graph.enums for word in enum.words}
        # Before there was `look`, a move could be made by typing just such a value.
        self._verbs |= {word for word in map(loosely, self._values) if self._meanings.get(word) == "look"}

    def spelling(self, command: str) -> str:
        word = self._words[command]
        return f"/{word}" if loosely(word) in self._verbs else word

    def completions(self, text: str) -> list[str]:
        words = [f"/{word}" for word in self._words.values()] if text[:1] == "/" else map(self.spelling, COMMANDS)
        return [word for word in words if text and loosely(word).startswith(loosely(text))]

    def read(self, text: str, shortened: bool = False) -> TypedCommand | None:
        """With `shortened`, its first letters are enough, unless they also begin a word of the game."""
        word, _, argument = text.strip().partition(" ")
        is_marked, word = word.startswith("/"), loosely(word.removeprefix("/"))
        if not word or (word in self._verbs and not is_marked):
            return None
        found = {self._meanings[word]} if word in self._meanings else set()
        if not found and (
            is_marked or (shortened and not any(begins(word, own) for own in self._verbs | self._values))
        ):
            found = {command for command, ours in self._words.items() if begins(word, ours)}
            found = found - {"look"} or found  # `l` is short for `log`
        if len(found) != 1 or (argument and not found <= {"save", "look"} and not is_marked):
            return None
        return TypedCommand(found.pop(), argument.strip())
