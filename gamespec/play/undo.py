"""Taking a move back, and being honest about what that gives away."""

from collections.abc import Collection

from attrs import asdict, frozen

from gamespec.errors import IllegalMove, RuleError
from gamespec.match import Match
from gamespec.notes import note_remarks, remarks_of
from gamespec.play.drafts import count_moves, whole_moves, without_drafts
from gamespec.play.passing import need_not_be_asked
from gamespec.seats.logs import tell
from gamespec.seats.values import Json
from gamespec_compiler.analysis.visibility import has_private_knowledge, visibilities

_WORLDS = 12  # that a move is tried in, to see whether its result rests on a secret


@frozen
class Undo:
    """As the saved match records it. It names no move, since a move may hold a secret."""

    seat: int  # whose move is taken back
    length: int  # how many turns are left
    peek: bool  # something was seen that the move was made without


def plan_undo(match: Match, humans: Collection[int], asker: int | None) -> Undo | None:
    """Back to the last decision of any human. Whether that is a peek is judged only by what the asker knows."""
    if asker is not None and asker in dict(match.early.moves()):
        return Undo(asker, len(match.turns), peek=False)
    typed = (move for move in reversed([*whole_moves(match.turns)]) if _was_typed(match, move.start, humans))
    if not (move := next(typed, None)):
        return None
    length = move.start
    seat, before = match.turns[length].seat, match.rewound(length)
    asker = seat if asker is None else asker
    news = tell(match.game.program, match.events(asker)[len(before.events(asker)) :], asker, match.game.wording)
    if not news:  # it is an answer that has not been revealed
        return Undo(seat, length, peek=False)
    if any(entry["type"] in ("chance", "roll") for entry in news):
        return Undo(seat, length, peek=True)
    if visibilities(match.game.graph) <= {"open"} and not has_private_knowledge(match.game.graph):
        return Undo(seat, length, peek=any(turn.picks for turn in match.turns[length:]))
    # Where there are secrets, another player's move says something about them.
    is_own = asker == seat and move.stop == len(match.turns)
    return Undo(seat, length, peek=not is_own or _shows_a_face(match, before, seat) or _may_differ(match, before, seat))


def undone(match: Match, undo: Undo) -> Match:
    is_early = undo.length == len(match.turns)
    earlier = without_drafts(match, withdrawing=undo.seat) if is_early else match.rewound(undo.length)
    if not is_early and is_unrevealed(match, undo):  # so the others' answers stand
        later = [(turn.seat, turn.move) for turn in match.turns[undo.length :]]
        for seat, move in (step for step in (*later, *match.early.moves()) if step[0] != undo.seat):
            earlier.play(move, seat)
    kept = [Undo(one.seat, min(one.length, undo.length), one.peek) for one in undos_of(match)]
    earlier.notes["undos"] = [asdict(one) for one in (*kept, undo)]
    if remarks := remarks_of(earlier):
        note_remarks(earlier, remarks)
    return earlier


def is_unrevealed(match: Match, undo: Undo) -> bool:
    """Whether it takes back an answer that nobody has seen, where several choose at once."""
    return sum(entry["type"] == "move" for entry in match.log()) <= count_moves(match, undo.length)


def undos_of(match: Match) -> list[Undo]:
    """Leaves out whatever a damaged file has put there."""
    noted, undos = match.notes.get("undos"), []
    for one in noted if isinstance(noted, list) else ():
        match one:
            case {"seat": int(seat), "length": int(length), "peek": bool(peek)} if 0 <= seat < match.game.players:
                undos.append(Undo(seat, length, peek))
    return undos


def _was_typed(match: Match, at: int, humans: Collection[int]) -> bool:
    turn = match.turns[at]
    return turn.seat in humans and not (turn.move.name == "pass" and need_not_be_asked(match.rewound(at), humans))


def _shows_a_face(match: Match, before: Match, seat: int) -> bool:
    return _known_fields(match.view(seat)["zones"]) > _known_fields(before.view(seat)["zones"])


def _known_fields(data: Json) -> int:
    if isinstance(data, list):
        return sum(len(piece["face"]) for piece in data)
    return sum(map(_known_fields, data.values())) if isinstance(data, dict) else 0


def _may_differ(match: Match, before: Match, seat: int) -> bool:
    """Whether the last move would have looked different, had the unseen pieces lain otherwise."""
    seen = (match.view(seat), match.log(seat))
    for seed in range(_WORLDS):
        try:
            world = before.imagine(seat, seed)
            world.play(match.turns[-1].move)
        except (IllegalMove, RuleError):
            continue
        if (world.view(seat), world.log(seat)) != seen:
            return True
    return False
