"""The law on secrets: two real matches in which a seat has seen the same tell that seat the same, by every route."""

import difflib
import json
from collections import Counter

from gamespec.seats.dealing import seat_pieces
from gamespec.seats.memory import agree, bits_of
from gamespec_compiler.analysis.visibility import has_private_knowledge
from gamespec_compiler.graph.types import Sort
from tests.laws import laws
from tests.laws.twins import twins_of
from tests.specs import load

STAGES = ("early", "middle", "final")
# The stages at which a game with closed zones has nothing left to hide.
NO_SECRETS = {
    "dead_mans_treasure": ["final"],
    "fruit_spy": ["final"],
    "fruit_spy_open": STAGES,
    "goofspiel": ["final"],
    "honey_valley": ["final"],
    "liars_dice": ["final"],
    "sushi_go": ["final"],
    "the_resistance": ["final"],
}
_COMPARED = 2  # twins of one position
_DREAMS = 40  # to find two that differ


class Leak(AssertionError):
    """A seat can tell two twins apart."""


def has_secrets(name):
    """Then a law that has found no twins has proved nothing."""
    return has_private_knowledge(load(name).graph) and NO_SECRETS.get(name) != STAGES


def short_match(game, rng, most):
    """Where matches are long, the shortest of a few: the cost of looking for twins grows with the length."""
    whole = laws.played(game, rng.getrandbits(64), most)
    others = (laws.played(game, rng.getrandbits(64), most) for _ in range(len(whole.turns) // 20))
    return min([whole, *others], key=lambda match: len(match.turns))


def check_secrets_are_kept(whole, rng, routes, sampled_routes=()):
    """At each stage of the match, for the chooser and one more seat. Counts the twins that were found, by stage.

    The sampled routes are taken for only one pair of twins at each stage.
    """
    found, length = Counter(), len(whole.turns)
    check_what_is_remembered_is_true(whole, length % whole.game.players)
    for stage, moves in zip(STAGES, (rng.random() / 3, (1 + rng.random()) / 3, 1), strict=True):
        match = whole.rewound(round(moves * length))
        for seat in dict.fromkeys([match.to_move or 0, rng.randrange(match.game.players)]):
            if twins := twins_of(match, seat, rng):
                check_twins_are_told_the_same(match, twins[-_COMPARED:], seat, routes)
                if not found[stage]:
                    check_twins_are_told_the_same(match, twins[-1:], seat, sampled_routes)
                    _check_imagined_worlds_vary(match, twins, seat)
                found[stage] += len(twins)
    return found


def check_what_is_remembered_is_true(whole, seat):
    """After every move, the real deal is among those that the seat holds possible."""
    match, twins_of_piece = whole.rewound(0), whole.game.study.box.twins
    for turn in [None, *whole.turns]:
        if turn:
            match.play_index(turn.choice, turn.picks)
        p, memory = match.position, match.witness(seat).memory
        piles = memory.pools.merged(p.piles)
        assert [*map(len, memory.piles)] == [*map(len, piles)], f"P{seat + 1} miscounts: {_recipe(match)}"
        for at, (pieces, numbers) in enumerate(zip(piles, memory.piles, strict=True)):
            fitting = [
                sum(
                    1 << place
                    for place, piece in ([(own, pieces[own])] if slot.is_placed else enumerate(pieces))
                    if agree(slot.seen, p.faces[piece]) and twins_of_piece[piece] & slot.candidates
                )
                for own, slot in enumerate(memory.slots[number] for number in numbers)
            ]
            pile = match.game.program.layout.pile_name(at)
            assert seat_pieces(fitting) is not None, f"P{seat + 1} is wrong about {pile}: {_recipe(match)}"
        _check_variables_are_true(match, seat)


def _check_variables_are_true(match, seat):
    def is_true(known, real):
        if isinstance(known, dict) and "face" in known:
            return bool(real) and known["face"].items() <= real["face"].items()
        if isinstance(known, dict):
            return all(is_true(known[key], real[key]) for key in known)
        if isinstance(known, list) and len(known) == len(real):
            return seat_pieces([bits_of(is_true(one, other) for other in real) for one in known]) is not None
        return known in ("?", real)

    known, real = match.view(seat)["variables"], match.view()["variables"]
    assert is_true(known, real), f"P{seat + 1} takes {real} for {known}: {_recipe(match)}"


def check_twins_are_told_the_same(match, twins, seat, routes):
    for route in routes:
        text = _as_text(told := route(match, seat))
        for twin in twins:
            if _as_text(other := route(twin, seat)) != text:
                lines = difflib.unified_diff(*(_as_text(one, 1).splitlines() for one in (told, other)), n=8)
                heading = f"P{seat + 1} learns a secret of {match.game.title} by the route `{route.__name__}`."
                raise Leak("\n".join([heading, _recipe(match), _recipe(twin), *(line[:200] for line in lines)][:60]))


def _as_text(told, indent=None):
    return json.dumps(told, indent=indent, default=repr)


def _recipe(match):
    """Enough to build it again."""
    turns = "".join(f"; {turn.move} {list(turn.picks) or ''}".rstrip() for turn in match.turns)
    return f"{match.game.players} players, picks {list(match.opening_picks)}{turns}"


def _check_imagined_worlds_vary(match, twins, seat):
    """If the twins show that the pieces may lie otherwise, so do the seat's imagined worlds."""
    if any(_layout(twin) != _layout(match) for twin in twins):
        layouts = (_layout(dream) for seed in range(_DREAMS) if (dream := laws.imagined(match, seat, seed)))
        first = next(layouts, None)
        assert any(layout != first for layout in layouts), f"P{seat + 1} imagines only one world: {_recipe(match)}"


def _layout(match):
    """The faces in each pile; in a private one, without their order. And the variables."""
    p, places = match.position, match.game.program.layout.places
    piles = ([p.faces[piece] for piece in pile] for pile in p.piles)
    declared = [held for held in match.game.graph.variables for _ in range(held.size)]
    values = zip(p.cells, declared, strict=True)
    return [
        *(
            sorted(pile) if zone.visibility == "private" else pile
            for pile, (zone, _) in zip(piles, places, strict=True)
        ),
        *(value for value, held in values if not held.is_internal and held.type.sort is not Sort.PIECE),
    ]
