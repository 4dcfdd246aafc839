"""Saved matches: JSON that holds the rules, the seed, and every move with the picks of chance after it."""

import json
import warnings
from functools import cache, lru_cache
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from attrs import NOTHING, Factory, asdict, field, frozen

from gamespec.errors import FileError, IllegalMove, RuleError, SpecError, UsageError
from gamespec.files.library import Bundle
from gamespec.files.reading import read_text
from gamespec.files.writing import write_atomically
from gamespec.game import Game, from_bundle
from gamespec.interpreter.chance import BadPick
from gamespec.interpreter.position import Position
from gamespec.match import Match
from gamespec.seats.redealing import deal_of
from gamespec.seats.refusals import refuse
from gamespec.seats.typed_moves import find_move
from gamespec_compiler import limits
from gamespec_compiler.sources import Source

if TYPE_CHECKING:
    from cattrs import Converter

# It rises with every release whose rules or moves an earlier one could not read, which then asks for an upgrade.
# The card tables of format 1 are read as release 1.0.0 read them, so such a match stays in that format.
FORMAT = 2
MOST_BYTES = 50_000_000


@frozen
class _File:
    name: str
    text: str
    links: dict[str, str] = field(factory=dict, hash=False)  # from each reference in the text to the name of a file


@frozen
class _Turn:
    move: str
    picks: list[int] = Factory(list)
    early: str = ""  # who gave this answer out of turn, if it is still waiting for the others


@frozen
class _Saved:
    format: int
    game: str  # the title, for whoever opens the file
    players: int
    options: dict[str, str]
    lang: str
    seed: int
    picks: list[int]
    moves: list[_Turn]
    files: list[_File]  # the first is the spec
    notes: dict[str, Any] = Factory(dict)


@frozen
class Opened:
    """A saved match, played as far as it goes."""

    match: Match
    problem: str = ""  # why it stops before the last saved move

    def with_warning(self) -> Match:
        if self.problem:
            warnings.warn(self.problem, stacklevel=3)
        return self.match


def write_match(match: Match, path: str | PathLike[str]) -> None:
    write_atomically(Path(path), dump_match(match).encode("utf-8"))


def dump_match(match: Match) -> str:
    game, bundle = match.game, match.game.bundle
    sources = {source.name: source for source in (bundle.main, *bundle.links.values())}
    files = [
        _File(name, source.text, {link: to.name for (origin, link), to in bundle.links.items() if origin == name})
        for name, source in sources.items()
    ]
    options = {name: str(value) for name, value in game.settings.items()}
    turns, picks = _turns(match, 0), list(match.opening_picks)
    version = 1 if bundle.is_from_first_release else FORMAT
    saved = _Saved(version, game.title, game.players, options, game.lang, match.seed, picks, turns, files, match.notes)
    return _one_entry_a_line(_without_defaults(saved))


def dump_moves(match: Match, start: int) -> list[str]:
    """For saving a match bit by bit: its turns from that one on, and then the answers that wait for others."""
    return [json.dumps(_without_defaults(turn)) for turn in _turns(match, start)]


def with_moves(dumped: str, moves: list[str], notes: dict[str, Any]) -> str:
    """A dumped match, with these in place of its own."""
    return _one_entry_a_line(json.loads(dumped) | {"moves": [*map(json.loads, moves)], "notes": notes})


def _turns(match: Match, start: int) -> list[_Turn]:
    played = [_Turn(str(turn.move), list(turn.picks)) for turn in match.turns[start:]]
    return played + [_Turn(str(move), early=match.game.graph.player.words[seat]) for seat, move in match.early.moves()]


def _without_defaults(record: _Saved | _Turn) -> dict[str, Any]:
    return asdict(record, filter=lambda one, value: bool(value) or one.default is NOTHING)


def resume(path: str | PathLike[str]) -> Match:
    """A saved match, under the rules that it was played by. It reads no other file.

    If a saved move is no longer legal, the match opens up to that move, and a warning says why.
    """
    return open_match(path).with_warning()


def open_match(path: str | PathLike[str], lang: str | None = None) -> Opened:
    return parse_match(read_text(Path(path), MOST_BYTES), str(path), lang)


def open_pickled(state: str | dict[str, Any]) -> Opened:
    """Release 1.0.0 pickled every attribute. We read few of them, so that positions and graphs are free to change."""
    if isinstance(state, str):
        return parse_match(state, "The pickle")
    dealt, real, seat = state["_dream"] or (None, None, None)
    seed, turns = state["seed"], [_Turn(str(turn.move), turn.picks) for turn in state["turns"]]
    dealt = deal_of(dealt) if isinstance(dealt, Position) else dealt
    match = real._imagine(seat, seed, dealt) if real else Match(state["game"], seed, state["opening_picks"])
    return _played_on(match, turns, state["notes"], "The pickle")


def parse_match(text: str, name: str, lang: str | None = None) -> Opened:
    saved = _structured(_parsed(text, name), name)
    try:
        game = _game(saved.format, tuple(saved.files), saved.players, tuple(saved.options.items()), saved.lang, name)
    except UsageError as problem:
        raise FileError(f"{name} is damaged. {problem}") from None
    except SpecError as problem:
        raise FileError(f"The rules stored in {name} are damaged.\n{problem}") from None
    try:
        match = Match(
            Game(game.bundle, game.compilation, game.settings, lang) if lang else game, saved.seed, saved.picks
        )
    except BadPick:
        raise FileError(f"{name} is damaged: its first picks of chance do not fit its rules.") from None
    return _played_on(match, saved.moves, saved.notes, name)


def _played_on(match: Match, turns: list[_Turn], notes: dict[str, Any], name: str) -> Opened:
    match.position.chance.supplied.clear()
    match.notes = notes
    for number, turn in enumerate(turns, 1):
        try:
            if turn.early:
                match.play(turn.move, _seat_of(match, turn.early))
                continue
            match.play_index(find_move(match.game.namer, match.position, match.moves(), turn.move), turn.picks)
            match.position.chance.supplied.clear()
        except (IllegalMove, RuleError, BadPick) as problem:
            why = "Its picks of chance do not fit the rules." if isinstance(problem, BadPick) else str(problem)
            return Opened(match, str(FileError(f"{name} opens only up to move {number}, `{turn.move[:60]}`. {why}")))
    return Opened(match)


def _seat_of(match: Match, player: str) -> int:
    if player not in match.game.graph.player.words:
        raise refuse("turn")
    return match.game.graph.player.words.index(player)


def _parsed(text: str, name: str) -> Any:
    if not text.strip():
        raise FileError(f"{name} is empty, so it holds no match.")
    if not text.lstrip().startswith("{"):
        raise FileError(f"{name} is not a saved match. Those are made by `gamespec play --save`.")
    try:
        return json.loads(text.replace("\u00a0", " "))  # we write none, but mail and web pages indent with them
    except json.JSONDecodeError as problem:
        rest = text[problem.pos :].strip()
        at_the_end = problem.msg.startswith("Unterminated") or not (set(rest) & set("]}") or "\n" in rest)
        cause = "is cut short: the end of the file is missing" if at_the_end else f"is damaged here ({problem.msg})"
        raise FileError(f"{name}:{problem.lineno}:{problem.colno}: This saved match {cause}.") from None
    except (RecursionError, ValueError):
        raise FileError(f"{name} is not a saved match: it is nested too deep, or a number is too long.") from None


def _structured(data: Any, name: str) -> _Saved:
    version = data.get("format")
    if type(version) is not int or version < 1:
        raise FileError(f"{name} is not a saved match: it has no format number.")
    if version > FORMAT:
        raise FileError(f"{name} was saved by a newer release (format {version}). Upgrade gamespec to open it.")
    if isinstance(data.get("moves"), list) and len(data["moves"]) > limits.MATCH_LENGTH:
        raise FileError(f"{name} has more than {limits.MATCH_LENGTH:,} moves, which is the limit.")
    import cattrs  # a match that is only written need not wait for it

    try:
        return _converter().structure(data, _Saved)
    except cattrs.BaseValidationError as problem:
        raise FileError(f"{name} is damaged: {cattrs.transform_error(problem)[0][:200]}.") from None


@lru_cache(maxsize=8)  # pickled matches come by the thousand, all of one game
def _game(
    version: int, files: tuple[_File, ...], players: int, options: tuple[tuple[str, str], ...], lang: str, name: str
) -> Game:
    if any(len(file.text) > limits.FILE_BYTES for file in files):
        raise FileError(f"{name} holds a file of more than {limits.FILE_BYTES:,} bytes, which is the limit.")
    sources = {file.name: Source(file.name, file.text) for file in files}
    links = {(file.name, link): to for file in files for link, to in file.links.items()}
    if not sources or not set(links.values()) <= set(sources):
        raise FileError(f"{name} is damaged: some of its rules are missing.")
    bundle = Bundle(sources[files[0].name], {link: sources[to] for link, to in links.items()}, version == 1)
    return from_bundle(bundle, players, dict(options), lang)


def _one_entry_a_line(data: dict[str, Any]) -> str:
    def spell(key: str, value: Any) -> str:
        if key in ("moves", "files") and value:
            return "[\n" + ",\n".join(f"    {json.dumps(item)}" for item in value) + "\n  ]"
        return json.dumps(value)

    return "{\n" + ",\n".join(f'  "{key}": {spell(key, value)}' for key, value in data.items()) + "\n}\n"


def _exactly(value: object, wanted: type) -> object:
    if type(value) is not wanted:
        raise TypeError(wanted)
    return value


@cache
def _converter() -> "Converter":
    from cattrs import Converter

    converter = Converter()
    converter.register_structure_hook(int, _exactly)
    converter.register_structure_hook(str, _exactly)
    return converter
