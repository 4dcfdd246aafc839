"""What a page can ask of its table. Who asks is known from the connection, and never from the message."""

from contextlib import suppress
from functools import partial
from html import escape

from gamespec.errors import Error, IllegalMove, RuleError
from gamespec.play.web import jobs
from gamespec.play.web.jobs import Snapshot
from gamespec.play.web.live import LiveTable
from gamespec.play.web.refusal import HOST_ONLY, NOT_UNDERSTOOD, Refusal
from gamespec.play.web.room_state import HOST
from gamespec.play.web.screens import screen_for
from gamespec.play.web.updates import Page, draw
from gamespec.presentation.phrases import Phrases
from gamespec.seats.values import Json
from gamespec_compiler.analysis.aims import points_played_for


async def obey(table: LiveTable, page: Page, message: Json) -> None:
    """A `Request` of messages.d.ts, or any other JSON, which is refused."""
    phrases = Phrases(page.lang)
    try:
        await _obey(table, page, message)
        return
    except Refusal as refusal:
        reason = refusal.worded(phrases)
    except IllegalMove as refusal:
        reason = phrases.refusal(refusal)
    except RuleError:  # whose message may tell a secret
        reason = phrases.say("A rule of the game fails if that is played.")
    about = message.get("do") if isinstance(message, dict) else None
    table.send(page, {"refusal": reason, "isOfMove": about in ("play", "draft")})


async def _obey(table: LiveTable, page: Page, message: Json) -> None:
    room = table.room

    def seat() -> int:
        """It is looked up in the table's turn, as the seat may change hands until then."""
        return room.viewpoint(page.who)

    def draft(turn: str, steps: list[int]) -> Json:
        room.check_turn(seat(), turn)
        return {"draft": screen_for(room.host, seat(), page.lang, steps)}

    def hint(turn: str) -> tuple[Snapshot, int]:
        room.check_turn(seat(), turn)
        return Snapshot.of(room.host), seat()

    match message:
        case {"do": "play", "turn": str(turn), "steps": list(steps)} if _are_indexes(steps):
            await table.change(lambda: room.play(seat(), turn, tuple(steps)))
        case {"do": "draft", "turn": str(turn), "steps": list(steps)} if _are_indexes(steps):
            table.send(page, await table.look(partial(draft, turn, steps)))
        case {"do": "join", "name": str(name), "toPlay": bool(to_play)} if page.who:
            await table.change(lambda: room.join(page.who, name, to_play))
        case {"do": "sit", "seat": int(number)} if _are_indexes([number]):
            await table.change(lambda: room.sit(page.who, number))
        case {"do": "leave"}:
            await table.change(lambda: room.leave_seat(page.who))
        case {"do": "undo", "turn": str(turn)}:
            await table.change(lambda: room.ask_undo(seat(), turn))
        case {"do": "answer", "agrees": bool(agrees)}:
            await table.change(lambda: room.answer_undo(seat(), agrees))
        case {"do": "remark", "move": int(move), "text": str(text)}:
            await table.change(lambda: room.remark(page.who, move, text))
        case {"do": "again", "era": int(era)}:
            await table.change(lambda: room.play_again(page.who, era))
        case {"do": "rules"}:
            await table.look(seat)
            table.start_task(partial(_rules, table, page), ("rules", page.who, page.lang))
        case {"do": "ping"}:
            table.send(page, {})
        case {"do": "hint", "turn": str(turn)}:
            snapshot, own = await table.look(partial(hint, turn))
            table.start_task(partial(_hint, table, page, turn, snapshot, own), ("hint", own, turn))
        case {"do": "reseat" | "dismiss" | "resume" | "design" | "agree"} if page.who != HOST:
            raise Refusal(HOST_ONLY)
        case {"do": "reseat", "seat": int(number), "kind": str(kind)} if _are_indexes([number]):
            await table.change(partial(room.reseat, number, kind))
        case {"do": "dismiss", "name": str(name)}:
            await table.change(partial(room.send_away, name))
        case {"do": "resume"}:
            await table.change(room.carry_on)
        case {"do": "design", "isOpen": bool(is_open)}:
            page.is_designing = is_open
            await table.refresh()
        case {"do": "agree", "edit": int(number)}:
            await table.change(partial(table.designer.agree, room, number))
        case _:
            raise Refusal(NOT_UNDERSTOOD)


async def _hint(table: LiveTable, page: Page, turn: str, snapshot: Snapshot, seat: int) -> None:
    graph, best = table.room.match.game.graph, list[tuple[str, float]]()
    with suppress(Error):
        await table.bots.wait_for_lesson()
        best = await table.workers.run("other", jobs.hints, snapshot, seat, page.lang)
    aim = ("payoff" if graph.payoff else "score") if points_played_for(graph) else "win"
    table.send_to_person(page.who, {"hint": {"turn": turn, "html": draw("hint", page.lang, best=best, aim=aim)}})


async def _rules(table: LiveTable, page: Page) -> None:
    try:
        html = await table.workers.run("other", jobs.rules, table.room.match.game, page.lang)
    except Error:
        html = escape(Phrases(page.lang).say("The rules could not be written out."))
    table.send_to_person(page.who, {"parts": {"rules": html}})


def _are_indexes(steps: list[Json]) -> bool:
    return all(type(step) is int for step in steps)
