"""Worlds that could have produced all that one seat has seen. They are made from its witness, never from the match.

First each slot is dealt one of its candidates. That alone respects the cards that were passed, and every void and
clue. Then the deal is traced back through the shuffles and secret picks to the start, which gives a script of chance
and choices, and the script is played. If the seat sees just what it saw in the real match, the world is kept. It
then fits whatever else the rules did with secrets, and everyone in it knows what they would have been shown.

Choices that the seat did not see, such as secret arguments, are guessed before the script is played (`guessing.py`).

If no script passes within the budget, the deal is laid out as it is, and the others know only what their zones show.
Its secret variables are then those of the best guess.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import cycle, islice, takewhile
from typing import Any, NamedTuple

from attrs import evolve

from gamespec.interpreter.chance import Chance, derive
from gamespec.interpreter.events import Event
from gamespec.interpreter.knowledge import Glimpse, in_order
from gamespec.interpreter.position import Choice, Fault, Position
from gamespec.seats.dealing import deal, loose_places, seat_pieces
from gamespec.seats.directing import Director, OffScript
from gamespec.seats.guessing import Guesses, first_shares
from gamespec.seats.memory import Slot, bits_of, joined, lowest
from gamespec.seats.moves import Namer
from gamespec.seats.pending import answer_at_random
from gamespec.seats.redealing import whole_face
from gamespec.seats.scripts import Script, Traced, script_for, traced
from gamespec.seats.trials import SHARES, Unseen, laid_cells
from gamespec.seats.variables import with_pieces
from gamespec.seats.witness import Witness
from gamespec_compiler.analysis.inventory import is_piece
from gamespec_compiler.analysis.visibility import has_private_knowledge
from gamespec_compiler.graph.types import NONE

BUDGET = 2_000  # decisions played again, for one world
MOST_MOMENTS = 8  # the others' last moves that a search draws conclusions from
_TRY = 8  # what a try costs beside its decisions
_FEWEST_WORLDS = 4  # with fewer, a search does better to stir all pieces than to take so few deals for the truth
_TRIES_WITHOUT_DOUBT = 4  # the deal is then right as it is, and only its script can fail
_FOR_A_FIRST_GUESS = 400  # of a search
_EFFORT = 30  # trials of an episode, for each decision of the budget
_STIRRING = 12  # changes to the guesses, from one world to the next


class Past(NamedTuple):
    """How an imagined match came to a world."""

    pieces: list[int]  # of that match, for each slot
    moments: list[tuple[Position, Choice]]  # the others' decisions, the latest first


class Worlds(NamedTuple):
    worlds: list[Position]
    fitting: list[int]  # for each place, the pieces that it can trade for
    seen: list[Glimpse]  # and the rolls that must stay
    pasts: list[Past]  # of each world, if they were played out


class _Draft(NamedTuple):
    held: list[int]
    script: Script | None
    guesses: Guesses | None

    @property
    def faults(self) -> float:
        return len(self.guesses.wrong) if self.guesses else 0 if self.script else float("inf")


class Imagination:
    """Of the real position it reads only what the seat sees: who chooses, and the seat's own bits and moves."""

    def __init__(self, witness: Witness, real: Position) -> None:
        self.witness, self._real, self._program, self._box = witness, real, witness.study.program, witness.study.box
        self._pools = witness.memory.pools
        self._own_bits = self._program.knowledge.bits([witness.seat], range(self._program.knowledge.stride))
        self.numbers = [number for pile in witness.memory.piles for number in pile]
        self.slots = [witness.memory.slots[number] for number in self.numbers]
        self.fitting = [slot.candidates for slot in self.slots]
        held = seat_pieces(self.fitting)
        if held is None:  # the rules have acted on something that the memory took for granted
            self.fitting = [self._box.fitting(slot.kind, slot.seen) for slot in self.slots]
            held = seat_pieces(self.fitting)
        assert held is not None
        self.some_deal = held
        self.is_in_doubt = witness.is_in_doubt or any(self._has_unseen_counter(slot) for slot in self.slots)
        self._best: _Draft | None = None

    def _has_unseen_counter(self, slot: Slot) -> bool:
        return slot.is_implicated and any(slot.seen[field] is None for field in self._box.counters[slot.kind])

    def world(self, seed: int, namer: Namer) -> tuple[Position, bool]:
        """With whether it was played out. If not, its choices are still to be listed."""
        moves = namer.moves(self._real) if self._real.chooser == self.witness.seat else None
        budget = BUDGET if self.is_in_doubt else min(BUDGET, _TRIES_WITHOUT_DOUBT * (self._real.length + _TRY))
        played = (p for p in self.played_worlds(seed, budget) if moves is None or namer.moves(p) == moves)
        p = next(played, None)
        is_played = p is not None
        p = p or self._fallback(seed)
        p.chance, p.events = Chance(derive(seed, 1)), None
        return p, is_played

    def played_worlds(self, seed: int, budget: int) -> Iterator[Position]:
        return (p for p, _ in self._replays(seed, budget))

    def _replays(self, seed: int, budget: int) -> Iterator[tuple[Position, Sequence[tuple[Position, Choice]]]]:
        chance = Chance(derive(seed, 2))
        while self.witness.has_seen_all and budget >= self._real.length + _TRY:
            chance.picks.clear()
            _, script, guesses = draft = self._draft(chance, budget)
            budget -= _TRY + (guesses.effort // _EFFORT if guesses else 0)
            if not script:
                budget -= self._real.length  # going back through a long match is not much quicker than playing it
            elif not draft.faults:
                moments = deque[tuple[Position, Choice]](maxlen=MOST_MOMENTS)
                p, played = self._play(guesses.script() if guesses else script, chance, moments)
                budget -= played
                if p:
                    yield p, moments

    def for_search(self, seed: int, budget: int, most: int) -> Worlds:
        """Where the candidates tell all, one world will do, and it is played out only for the sake of its past.

        Otherwise the slots that are in doubt keep the pieces that they have in each played or guessed world.
        """
        pasts: list[Past] = []
        if self.is_in_doubt and self.witness.study.has_unseen_choices:
            worlds = list(islice(self._guessed_worlds(seed, budget), most))
        else:
            is_wanted = self.is_in_doubt or (has_private_knowledge(self._program.graph) and self._real.length)
            played = islice(self._replays(seed, budget * bool(is_wanted)), most if self.is_in_doubt else 1)
            aligned = [(found, p, moments) for p, moments in played if (found := self._aligned(p))]
            worlds = [world for (world, _), _, _ in aligned]
            pasts = [Past(pieces, self._telling(moments, p)) for (_, pieces), p, moments in aligned]
        stays = [slot.is_implicated and len(worlds) >= _FEWEST_WORLDS for slot in self.slots]
        chance = Chance(seed)
        worlds = worlds or [self.laid_out(self._completed(self.some_deal, chance), chance)]
        if self.witness.answered:
            worlds = [world.copy() for world in islice(cycle(worlds), most)]
            pasts = list(islice(cycle(pasts), most))
            for world in worlds:
                answer_at_random(self._program, world, self.witness.answered, chance)
        fitting = [0 if stay else pieces for pieces, stay in zip(self.fitting, stays, strict=True)]
        seen = [(0,) * len(slot.seen) if stay else slot.seen for slot, stay in zip(self.slots, stays, strict=True)]
        return Worlds(worlds, fitting, seen, pasts)

    def _telling(self, moments: Sequence[tuple[Position, Choice]], p: Position) -> list[tuple[Position, Choice]]:
        """Back to where the seat last lost sight of a piece, or an unseen one was rolled.

        Before that, unseen pieces could not trade places without changing what the seat saw.
        """
        knowledge, seat, own = self._program.knowledge, self.witness.seat, self._own_bits
        unseen = [piece for piece in range(len(p.faces)) if not knowledge.knows_face(p, piece, seat)]

        def is_telling(moment: tuple[Position, Choice]) -> bool:
            then = moment[0]
            return all(then.faces[at] == p.faces[at] and not then.known[at] & own & ~p.known[at] for at in unseen)

        return list(takewhile(is_telling, reversed(moments))) if unseen else []

    def _draft(self, chance: Chance, budget: int) -> _Draft:
        held = deal(self.some_deal, self.fitting, chance)
        script, guesses = script_for(self.witness.memory, held, chance), None
        if script and script.episodes and self.witness.study.has_unseen_choices:
            guesses = Guesses(self.witness, script, chance)
            guesses.repair(budget * _EFFORT)
            guesses.stir(0 if guesses.wrong else _STIRRING)
        draft = _Draft(held, script, guesses)
        if guesses and (not self._best or draft.faults < self._best.faults):
            self._best = draft
        return draft

    def _guessed_worlds(self, seed: int, budget: int) -> Iterator[Position]:
        """They are not played out. The first has a budget of its own, since a search without one is in the dark."""
        chance, left, has_one_deal = Chance(derive(seed, 2)), _FOR_A_FIRST_GUESS, not loose_places(self.fitting)
        found = 0
        while left > 0:
            draft = self._draft(chance, left)
            left -= _TRY + (draft.guesses.effort // _EFFORT if draft.guesses else 0)
            if draft.faults:
                continue
            left, found = left if found else budget, found + 1
            yield self.laid_out(draft, chance)
            while has_one_deal and draft.guesses and left > 0:
                effort = draft.guesses.effort
                draft.guesses.stir(_STIRRING)
                left -= 1 + (draft.guesses.effort - effort) // _EFFORT
                yield self.laid_out(draft, chance)
        if not found and self._best:
            yield self.laid_out(self._best, chance)

    def _fallback(self, seed: int) -> Position:
        chance = Chance(derive(seed, 0))
        if not self._best and self.witness.study.has_unseen_choices:
            self._draft(chance, BUDGET)
        p = self.laid_out(
            self._best or self._completed(deal(self.some_deal, self.fitting, Chance(seed)), chance), chance
        )
        answer_at_random(self._program, p, self.witness.answered, chance)
        return p

    def _completed(self, held: list[int], chance: Chance) -> _Draft:
        """With what is needed to give the variables their values, whether or not that fits all that was seen."""
        witness, cells = self.witness, self.witness.scene.cells
        has_lost = witness.memory.held & witness.memory.retired.keys()
        is_unsure = witness.variables.unknown(cells) or has_lost or self._pools.of
        script = script_for(witness.memory, held, chance) if is_unsure else None
        return _Draft(held, script, Guesses(witness, script, chance) if script else None)

    def _aligned(self, world: Position) -> tuple[Position, list[int]] | None:
        """With the pieces of others' private piles in the order of their slots, and each twin where it can stir.

        The list has the piece of the given world for each slot.
        """
        pieces, box = self.in_slots(world), self._box
        places, start = list[int](), 0
        for at, pile in enumerate(self._pools.merged(world.piles)):
            slots, order = self.slots[start : start + len(pile)], list(range(len(pile)))
            if at in self.witness.sight.foreign:
                order = traced(box, [Traced(piece, world.faces[piece]) for piece in pile], slots, order) or order
            places += [start + place for place in order]
            start += len(pile)
        pieces = [pieces[place] for place in places]
        held = seat_pieces([box.twins[piece] & fitting for piece, fitting in zip(pieces, self.fitting, strict=True)])
        if held is None:
            return None
        aligned, twins = self.laid_out(_Draft(held, None, None), Chance(0)), dict(zip(pieces, held, strict=True))
        aligned.cells = world.cells.copy()
        for cell in self.witness.variables.of_pieces:
            aligned.cells[cell] = with_pieces(world.cells[cell], twins.__getitem__)
        for at in self._pools.of:
            aligned.piles[at] = [twins[piece] for piece in world.piles[at]]
        for twin, piece in zip(held, pieces, strict=True):
            aligned.where[twin] = world.where[piece]
            aligned.faces[twin], aligned.known[twin] = world.faces[piece], world.known[piece]
        return aligned, pieces

    def laid_out(self, draft: _Draft, chance: Chance) -> Position:
        """Piece `draft.held[at]` lies in slot `at`, and the choices are not listed."""
        real, program, knowledge = self._real, self._program, self._program.knowledge
        held, guessed = draft.held, draft.guesses.values() if draft.guesses else {}
        p, pieces = program.laid_out(chance), iter(held)
        p.piles = [[next(pieces) for _ in pile] for pile in self.witness.memory.piles]
        self._pools.share_out(p.piles, guessed.get(SHARES) or first_shares(self.witness))
        p.cells = self._cells(draft, guessed)
        p.state, p.chooser, p.length = self.witness.state, real.chooser, real.length
        p.winners, p.scores = real.winners, real.scores
        for piece, slot in zip(held, self.slots, strict=True):
            if len(self._box.printed[slot.kind]) < len(slot.seen):
                guess = tuple(guessed.get(Unseen(piece, field)) for field in range(len(slot.seen)))
                seen = joined(joined(guess, self._box.glimpses[piece]), slot.seen)
                p.faces[piece] = whole_face(seen, p.faces[piece], program.graph.kinds[slot.kind].fields, chance)
        for at, pile in enumerate(p.piles):
            for piece in pile:
                p.where[piece], p.known[piece] = at, knowledge.grants[at]
        # Until the rules do something in secret, who knows what of a piece on the table is no secret itself.
        is_plain, own = self.witness.has_seen_all and not self.witness.is_in_doubt, self._own_bits
        for piece, stand_in in self.stand_ins(p).items():
            if (at := real.where[piece]) not in self._pools.of:
                p.known[stand_in] |= real.known[piece] & (-1 if is_plain and not knowledge.is_private[at] else own)
        return p

    def _cells(self, draft: _Draft, guessed: dict[int, int]) -> list[int]:
        witness, variables = self.witness, self.witness.variables
        if not variables.unseen:
            return witness.scene.cells.copy()
        pieces = {number: lowest(witness.memory.slots[number].candidates) for number in witness.memory.held}
        pieces |= draft.script.pieces if draft.script else dict(zip(self.numbers, draft.held, strict=True))
        cells = laid_cells(variables, witness.scene.cells, pieces)
        for cell in variables.unknown(witness.scene.cells):
            is_unsound = cell not in guessed or (draft.faults and guessed[cell] == NONE)
            cells[cell] = variables.makeshift(cell) if is_unsound else guessed[cell]
        return cells

    def in_slots(self, world: Position) -> list[int]:
        return [piece for pile in self._pools.merged(world.piles) for piece in pile]

    def stand_ins(self, world: Position) -> dict[int, int]:
        """For each real piece, one of the world that is the same to the seat when it chooses."""
        real, knowledge, seat, pairs = self._real, self._program.knowledge, self.witness.seat, dict[int, int]()

        named = self._pieces_on_offer() if self._pools.of else []
        offered = {piece: at for at, piece in enumerate(dict.fromkeys(named))}

        def glimpse(piece: int) -> Glimpse:
            return knowledge.glimpse(real, piece, seat)

        for at, (pieces, others) in enumerate(zip(*map(self._pools.merged, (real.piles, world.piles)), strict=True)):
            if at in self._pools.of:
                pieces = sorted(pieces, key=lambda piece: offered.get(piece, len(offered)))
            elif at in self.witness.sight.foreign and any(real.known[piece] & self._own_bits for piece in pieces):
                pieces = sorted(pieces, key=lambda piece: in_order(glimpse(piece)))
                slots = [self.witness.memory.slots[number].seen for number in self.witness.memory.piles[at]]
                fitting = [bits_of(joined(known, seen) == known for known in slots) for seen in map(glimpse, pieces)]
                others = [others[place] for place in seat_pieces(fitting) or range(len(others))]
            pairs.update(zip(pieces, others, strict=True))
        return pairs

    def _pieces_on_offer(self) -> list[int]:
        """In the order of the seat's moves, which says nothing of how they lie in a pool."""
        real, listers = self._real, self._program.stages[self._real.state].listers
        choices = real.choices if real.chooser == self.witness.seat else ()
        typed = (pair for at, values in choices for pair in zip(listers[at].rule.parameters, values, strict=True))
        return [value for parameter, value in typed if is_piece(parameter)]

    def _play(
        self, script: Script, chance: Chance, moments: deque[tuple[Position, Choice]]
    ) -> tuple[Position | None, int]:
        """The world if the seat sees the same in it, and how many decisions that took to find out."""
        program, real, events = self._program, self.witness, list[Event]()
        witness, played = Witness(real.study, real.seat), 0
        director = Director(program, script, real.variables.is_seen, self._pools, chance)
        with suppress(Fault, OffScript):
            p = director.position = program.laid_out(director)
            program.open(p, events)
            while True:
                seen = len(witness.events)
                witness.follow(events)
                if witness.events[seen:] != real.events[seen : len(witness.events)]:
                    break
                if len(witness.events) == len(real.events):
                    return p if _table(witness) == _table(real) else None, played
                events.clear()
                played += 1
                choice = director.choice()
                if p.chooser != real.seat and len(p.choices) > 1 and program.rule_of(p, choice).step == "whole":
                    moments.append((evolve(p, chance=Chance(0)).copy(), choice))
                program.apply(p, choice)
        return None, played


def _table(witness: Witness) -> list[Any]:
    """What its view shows."""
    slots, variables = witness.memory.slots, witness.variables
    piles = [[slots[one].seen for one in witness.sight.listed(pile)] for pile in witness.memory.piles]
    return [piles, [witness.cell(cell) for cell in variables.unseen if not variables.declared[cell].is_internal]]
