"""The law on secrets, for every byte that a served table sends to a seat, a watcher or one who has yet to join.

Twins are played through the server's own table, store and handling of messages, with only the socket left out.
tests/play/web/test_network_pitfalls.py compares the bytes on a real one.
"""

import asyncio
import json
import random
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import pytest

from gamespec.match import Match
from gamespec.play.drafts import whole_moves
from gamespec.play.host import WATCHER, Host
from gamespec.play.luck import SystemChance
from gamespec.play.seating import HUMAN
from gamespec.play.web import jobs, updates
from gamespec.play.web.live import LiveTable, Outbox
from gamespec.play.web.messages import obey
from gamespec.play.web.room import Room
from gamespec.play.web.room_state import HOST, Person, RoomState
from gamespec.play.web.store import Store
from gamespec.play.web.updates import Page
from gamespec.presentation.memo import Memo
from tests.language.specs import SECRET_FEATURES
from tests.laws.secrecy import Leak, check_twins_are_told_the_same, has_secrets, short_match
from tests.laws.twins import twins_of
from tests.specs import GAMES, load, stem, tiered

QUICK = ("kuhn_poker", "goofspiel", "coup", "fruit_spy")
FEW_TWINS = ("the_resistance",)  # its votes soon show, and most changes are to those


def served(match, seat):
    """The seat is the host's, with the designer's view open. A watcher's bytes come with those of a stranger."""
    with TemporaryDirectory() as folder, closing(Store(Path(folder))) as store:
        return asyncio.run(_bytes_sent(store, match, seat))


async def _bytes_sent(store, match, seat):
    players = range(match.game.players)
    who = [HOST if one == seat else f"guest {one}" for one in players]
    people = {HOST: Person("Host")} | {who[one]: Person(f"Name {one}", one) for one in players}
    with patch("gamespec.play.web.room.start_unseeded", lambda game: Match(game, match.seed, match.opening_picks)):
        room = Room.new(store, match.game, RoomState("spec.game", [], people), [HUMAN for _ in players])
    room.host._luck = lambda: SystemChance(
        [pick for turn in match.turns[len(room.match.turns) :] for pick in turn.picks]
    )
    table, sent = LiveTable(room, None), []
    table._start_tasks = lambda: None  # they would only read the spec, and draw it
    table.designer.drawn = (
        room.match.game,
        jobs.Diagram("", {at: str(at) for at in range(len(match.game.graph.states))}),
    )

    async def open_page(who, **how):
        await table.enter(page := Page(who, "en", "link", **how), outbox := Outbox())
        return page, outbox

    def take(*outboxes):
        """Unless passes that nobody is asked for have led past the end, and so to luck that the twins do not share."""
        texts = [outbox.get_nowait() for outbox in outboxes for _ in range(outbox.qsize())]
        sent.extend(map(json.loads, texts) if len(room.match.turns) <= len(match.turns) else ())

    await table.change(lambda: None)
    # Seats share what has been drawn, so the others' pages come first, and leave their secrets wherever they can.
    others = {one: await open_page(who[one]) for one in players if one != seat}
    (page, outbox), (_, at_the_door) = await open_page(HOST, is_designing=True), await open_page("stranger")
    for move in _last_seat_first(match, room):
        mover, steps = match.turns[move.start].seat, [match.turns[at].choice for at in move]
        turn = "" if seat is WATCHER else room.turn(seat)
        for probe in ([], [0], [len(steps) + 1], steps[:-1] * (mover == seat)):
            await obey(table, page, {"do": "draft", "turn": turn, "steps": probe})
        await obey(table, page, {"do": "play", "turn": turn, "steps": [10_000]})
        other = page if mover == seat else others[mover][0]
        if len(steps) > 1:
            await obey(table, other, {"do": "draft", "turn": room.turn(mover), "steps": steps[:-1]})
        await obey(table, other, {"do": "play", "turn": room.turn(mover), "steps": steps})
        if mover != seat:
            await obey(table, other, {"do": "remark", "move": 0, "text": f"I chose {steps} with {match.seed}."})
        take(outbox, at_the_door)
        assert len(table.pages) == len(others) + 2
        table.pages |= {theirs: Outbox() for theirs, _ in others.values()}  # or they would be dropped as unread
    _, returning = await open_page(HOST)
    take(returning)
    if len(room.match.turns) <= len(match.turns):
        await obey(table, page, {"do": "undo", "turn": "" if seat is WATCHER else room.turn(seat)})
        take(outbox, at_the_door)
    assert any("screen" in update for update in sent)
    return sent


def _last_seat_first(match, room):
    """The moves that the room still lacks. Where several choose at once, all but one so answer out of turn."""
    while left := [move for move in whole_moves(match.turns) if move.start >= len(room.match.turns)]:
        yield from reversed(left[: len(room.match.waiting)])
        assert len(room.match.turns) >= left[0].stop


def twins_compared(name, matches=1):
    rng, found = random.Random(stem(name)), 0
    for _ in range(matches):
        whole = short_match(load(name), rng, 16)
        for seat, length in ((rng.randrange(whole.game.players), 1), (WATCHER, 0.7)):
            match = whole.rewound(round(length * len(whole.turns)))
            if twins := twins_of(match, seat, rng)[-1:]:
                check_twins_are_told_the_same(match, twins, seat, [served])
                found += 1
    return found


@pytest.mark.parametrize("name", tiered([*GAMES, *SECRET_FEATURES], QUICK))
def test_a_page_is_sent_no_secret(name, fuzz_scale):
    assert twins_compared(name, fuzz_scale * (2 if name in FEW_TWINS else 1)) or not has_secrets(name)


def _referees_screen(host, seat, lang, honest=updates.screen_for):
    return honest(host, None, lang)


def _referees_story(host, seat, lang=None, honest=Host.story):
    return honest(host, None, lang)


def _all_remarks(room, page):
    return {"remarks": [(0, remark["text"]) for remark in room.match.notes.get("remarks", ())]}


def _made_for_anyone(memo, key, make, *arguments, honest=Memo.made):
    """As a memo would be that took one seat's places for another's."""
    return honest(memo, key, lambda: make(*arguments)) if ":" in key else honest(memo, key, make, *arguments)


@pytest.mark.parametrize(
    ("target", "leak"),
    [
        ("gamespec.play.web.updates.screen_for", _referees_screen),
        ("gamespec.play.host.Host.story", _referees_story),
        ("gamespec.play.web.updates._remarks", _all_remarks),
        ("gamespec.play.web.room.Room.turn", lambda room, seat: str([turn.choice for turn in room.match.turns])),
        ("gamespec.presentation.memo.Memo.made", _made_for_anyone),
    ],
    ids=["screen", "story", "remarks", "counter", "memo"],
)
def test_a_leak_is_caught(monkeypatch, target, leak):
    monkeypatch.setattr(target, leak)
    with pytest.raises(Leak, match="by the route `served`"):
        for name in ("kuhn_poker", "fruit_spy"):
            twins_compared(name)
