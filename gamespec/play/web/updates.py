"""What a page is sent. It is all made here, from that page's viewpoint, and only what has changed goes out."""

from collections.abc import Sequence
from functools import lru_cache

from attrs import Factory, define, frozen

from gamespec.bots import thinks_natively
from gamespec.notes import remarks_of
from gamespec.play.drafts import count_moves
from gamespec.play.host import WATCHER
from gamespec.play.seating import HUMAN
from gamespec.play.web import limits
from gamespec.play.web.designer import DesignerView
from gamespec.play.web.room import Room, bots_for
from gamespec.play.web.room_state import HOST
from gamespec.play.web.screens import screen_for
from gamespec.play.web.story import draw_story
from gamespec.presentation.memo import Memo
from gamespec.presentation.pages import render_page
from gamespec.seats.values import Json
from gamespec.seats.wording import translatable

NOTICES = {
    "undone": translatable("{name} takes back a move."),
    "declined": translatable("{name} does not agree to take the move back."),
    "rules": translatable("The host has changed the rules. The match was played again, as far as they allow."),
}


@define(eq=False)
class Page:
    """One that is open on a table, with what it has been sent."""

    who: str  # a key of `RoomState.people`, unless they have yet to join
    lang: str
    invitation: str = ""  # the link, if it is the host's
    is_local: bool = False  # the link works only on this computer
    is_designing: bool = False
    sent: dict[str, object] = Factory(dict)
    has_had_a_screen: bool = False
    looks: set[str] = Factory(set)  # their keys
    told: int = 0  # beats of the story
    moves_told: int = 0  # of those


@frozen
class Status:
    """What a running server knows of a table, and does not store."""

    present: frozenset[str] = frozenset()
    is_unstored: bool = False  # the last change could not be stored
    is_teaching: bool = False  # the bots are learning the game
    lacks_native_code: bool = False


def prepare(room: Room, pages: Sequence[Page]) -> None:
    """Only for speed. The same work for one seat after another is quicker than all of it for one seat at a time."""
    readers = [(room.viewpoint(page.who), page.lang) for page in pages if page.who in room.state.people]
    for seat, _ in readers:
        room.match.witness_if_needed(seat)
    for seat, lang in readers:
        room.host.story(seat, lang)


def update_for(page: Page, room: Room, status: Status, designer: DesignerView, memo: Memo) -> dict[str, Json]:
    """An `Update` of messages.d.ts, which is empty if the page is up to date. Pages share the memo."""
    update: dict[str, Json] = {}

    def is_new(key: str, value: object) -> bool:
        is_known, page.sent[key] = key in page.sent and page.sent[key] == value, value
        return not is_known

    def put(key: str, value: Json) -> None:
        if is_new(key, value):
            update[key] = value

    def put_part(name: str, **values: object) -> None:
        """It is drawn only if its values have changed, and sent only if that shows to this page."""
        if is_new(f"values of {name}", values) and is_new(name, html := draw(name, page.lang, **values)):
            update.setdefault("parts", {})[name] = html

    host, state, match = room.host, room.state, room.match
    if page.who not in state.people:
        put_part("entrance", seats=_seats(room, status, page))
        return update
    seat = room.viewpoint(page.who)
    put("isHost", page.who == HOST)
    put("isSeated", seat != WATCHER)
    put("turn", room.turn(seat))
    teller, outcome = (seat, host.wording_in(page.lang), state.era), (page.sent["turn"], bool(state.failure))
    if is_new("basis of screen", (teller, outcome, len(match.turns), match.early)):
        screen = screen_for(host, seat, page.lang)
        if is_new("screen", (screen, outcome)):  # a page that has moved waits for one, even if it is the same
            update["screen"] = _with_new_parts(screen, page)
    is_retold = is_new("teller", teller)  # as after an undo, or with a new name
    page.told, page.moves_told = (0, 0) if is_retold else (page.told, page.moves_told)
    if (beats := host.story(seat, page.lang)[page.told :]) or is_retold:
        html = memo.made(page.lang, draw_story, beats, page.moves_told)
        update["story"] = {"keep": page.told, "html": html}
        page.told += len(beats)
        page.moves_told += sum(beat.seat is not None for beat in beats)
    if is_new("basis of parts", (room.stored_state, host.seating, match.over, status, match.notes.get("remarks"))):
        put_part("banners", **_banners(room, status, page))
        put_part("people", **_people(room, status, page))
        put_part("remarks", **_remarks(room, page))
    if page.who == HOST:
        put_part("invitation", link=page.invitation, is_local=page.is_local, code=_qr_code(page.invitation))
    if page.is_designing:
        drawn = designer.diagram_of(match.game)
        failure = state.failure or (drawn.problem if drawn else "")
        put_part("edit", edit=designer.edit, failure=failure)
        put_part("figures", figures=designer.figures)
        if drawn:
            put("diagram", drawn.svg)
            put("lit", "" if match.over else drawn.boxes.get(match.position.state, ""))
    return update


def _with_new_parts(screen: Json, page: Page) -> Json:
    """Half of a screen is the looks of its pieces and what never changes, and a page keeps those."""
    looks, is_first = screen["looks"], not page.has_had_a_screen
    new = {} if looks.keys() <= page.looks else {key: look for key, look in looks.items() if key not in page.looks}
    page.looks.update(new)
    page.has_had_a_screen, screen = True, screen | {"looks": new}
    if not is_first:
        del screen["words"], screen["swatches"]
    return screen


def draw(part: str, lang: str, **values: object) -> str:
    return render_page(__package__, f"parts/{part}.html", lang, **values)


def _seats(room: Room, status: Status, page: Page) -> list[dict[str, object]]:
    faces, mine = room.host.faces_in(page.lang), room.open_seats(page.who)
    return [
        {
            "number": seat,
            "name": faces.player(seat),
            "kind": kind,
            "is_bot": kind != HUMAN,
            "is_learning": status.is_teaching and thinks_natively(kind),
            "is_open": kind == HUMAN and not (who := room.state.at(seat)),
            "is_away": kind == HUMAN and bool(who) and who not in status.present,
            "is_mine": kind == HUMAN and who == page.who,
            "is_for_me": seat in mine,
        }
        for seat, kind in enumerate(room.host.seating.kinds)
    ]


def _people(room: Room, status: Status, page: Page) -> dict[str, object]:
    people, is_host = room.state.people.items(), page.who == HOST
    watchers = [
        (who == HOST, one.name) for who, one in people if one.seat is None and (is_host or who in status.present)
    ]
    return {
        "seats": _seats(room, status, page),
        "watchers": [(is_the_host, name) for is_the_host, name in watchers if name or not is_the_host],
        "is_host": is_host,
        "bots": bots_for(room.match.game),
        "era": room.state.era,
    }


def _banners(room: Room, status: Status, page: Page) -> dict[str, object]:
    state, names, seat = room.state, room.host.seating.names, room.viewpoint(page.who)
    request, notice = state.request, state.notice
    return {
        "status": status,
        "is_host": page.who == HOST,
        "has_failed": bool(state.failure),  # why is for the designer's view, as it may tell a secret
        "notice": notice and (NOTICES[notice.about], notice.name),
        "asker": request and names[request.undo.seat],
        "is_asker": request and request.undo.seat == seat,
        "is_asked": request and seat in request.awaited,
        "awaited": request and ", ".join(names[other] for other in request.awaited),
        "lacks_guests": bool(room.open_seats()) and not room.match.over,
        "may_play_again": room.match.over and (seat != WATCHER or page.who == HOST),
        "era": state.era,
    }


def _remarks(room: Room, page: Page) -> dict[str, object]:
    """Each sees only their own, since a remark may tell a secret."""
    name, seats = room.name_of(page.who), (None, room.state.people[page.who].has_sat)  # a name can pass to another
    own = (remark for remark in remarks_of(room.match) if remark.name == name and remark.seat in seats)
    return {"remarks": [(count_moves(room.match, remark.move), remark.text) for remark in own]}


@lru_cache(maxsize=limits.TABLES)
def _qr_code(link: str) -> str:
    import segno

    return str(segno.make(link, error="m").svg_data_uri(scale=5, light="#fff"))
