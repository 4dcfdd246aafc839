"""Where the host picks a game, its options and who sits where."""

from pathlib import Path
from threading import Lock

from gamespec.errors import UsageError
from gamespec.game import Game
from gamespec.play.seating import HUMAN
from gamespec.play.web import limits
from gamespec.play.web.refusal import NOT_UNDERSTOOD, Refusal
from gamespec.play.web.room import Room, bots_for, checked_name
from gamespec.play.web.room_state import HOST, Person, RoomState
from gamespec.play.web.specs import Offer, Reading, name_of, read_spec
from gamespec.play.web.store import Store
from gamespec.presentation.players import LONGEST_NAME
from gamespec.seats.values import Json
from gamespec.seats.wording import Wording, translatable

ME, GUEST = "me", "guest"  # what else a seat can be given to, besides a bot
_listing = Lock()  # so that a second request waits for the first one's compiles, and does not repeat them


def games_on_offer(offer: Offer, lang: str) -> list[dict[str, object]]:
    def described(path: Path) -> dict[str, object]:
        reading = read_spec(path)
        if not (game := reading.game):
            return {"name": name_of(path), "title": path.name, "mistakes": reading.mistakes}
        counts, doc = game.graph.player_counts, Wording(game.graph, lang).doc(game.graph.topics[0])
        file = "" if name_of(path) == path.stem else path.name
        return {"name": name_of(path), "title": game.title, "mistakes": "", "players": counts, "doc": doc, "file": file}

    with _listing:
        return [*map(described, offer.paths())]


def setup_form(offer: Offer, name: str, players: int | None, lang: str) -> dict[str, object]:
    _, _, game = _read(offer, name, players, {})
    wording = Wording(game.graph, lang)
    options = [
        {
            "name": option.name,
            "label": wording.label(option.name),
            "doc": wording.doc_of("option", option.name),
            "value": option.type.word(option.value),
            "choices": [(word, wording.label(word)) for word in option.type.words],
            "type": option.type,
        }
        for option in game.graph.options
    ]
    seats = [*map(wording.label, game.graph.player.words)]
    return {
        "name": name,
        "game": game,
        "options": options,
        "seats": seats,
        "bots": bots_for(game),
        "longest": LONGEST_NAME,
    }


def open_table(store: Store, offer: Offer, order: Json) -> Room:
    """With no seats in the order, the host plays against bots. Raises `Error`."""
    match {"seats": [], "options": {}, "name": "", **order} if isinstance(order, dict) else None:
        case {"game": str(name), "seats": list(seats), "options": dict(options), "name": str(typed)}:
            pass
        case _:
            raise Refusal(NOT_UNDERSTOOD)
    if len(store.tables()) >= limits.TABLES:
        raise Refusal(translatable("There are {most} tables, which is the limit. Close one."), most=limits.TABLES)
    path, reading, game = _read(offer, name, len(seats) or None, {key: str(value) for key, value in options.items()})
    bots = bots_for(game)
    seats = seats or [ME, *bots[:1] * (game.players - 1)]
    if seats.count(ME) > 1 or any(kind not in (ME, GUEST, *bots) for kind in seats):
        raise Refusal(translatable("Each seat takes a guest or a bot, and one can be yours."))
    host = Person(typed.strip() and checked_name(typed, game), seats.index(ME) if ME in seats else None)
    state = RoomState(str(path), [*map(str, reading.folders)], {HOST: host})
    room = Room.new(store, game, state, [HUMAN if kind in (ME, GUEST) else kind for kind in seats])
    room.keep()
    return room


def _read(offer: Offer, name: str, players: int | None, options: dict[str, str]) -> tuple[Path, Reading, Game]:
    if not (path := offer.find(name)):
        raise Refusal(translatable("That game is not on offer."))
    if not (reading := read_spec(path, players, options)).game:
        raise UsageError(reading.mistakes)
    return path, reading, reading.game
