"""The notes that are saved with a match. A file may have filled them with anything."""

from attrs import asdict, frozen

from gamespec.match import Match

_FAILING_MOVE = "next_move"


@frozen
class Remark:
    """What a playtester had to say at some point of the match."""

    move: int  # how many of its turns had been played
    name: str
    seat: int | None  # None for one who watched
    text: str


def note_remarks(match: Match, remarks: list[Remark]) -> None:
    match.notes["remarks"] = [asdict(remark) for remark in remarks]


def remarks_of(match: Match, seat: int | None = None) -> list[Remark]:
    """A seat gets only its own, since a remark may tell a secret. One on a move that is gone stands at the end."""
    noted, remarks = match.notes.get("remarks"), []
    for one in noted if isinstance(noted, list) else ():
        match one:
            case {"move": int(move), "name": str(name), "seat": int() | None as own, "text": str(text)}:
                remarks += [Remark(min(max(move, 0), len(match.turns)), name, own, text)] * (seat in (None, own))
            case _:
                pass
    return remarks


def note_failing_move(match: Match, move: str | None) -> None:
    """A match is saved just before the move at which a rule fails, and names that move."""
    match.notes.pop(_FAILING_MOVE, None)
    if move is not None:
        match.notes[_FAILING_MOVE] = move


def failing_move(match: Match) -> str | None:
    move = match.notes.get(_FAILING_MOVE)
    return move if isinstance(move, str) else None


def noted_by_seat(match: Match, key: str) -> list[str]:
    """A text for each seat, or nothing."""
    noted = match.notes.get(key)
    is_sound = isinstance(noted, list) and len(noted) == match.game.players and all(type(one) is str for one in noted)
    return list(match.notes[key]) if is_sound else []
