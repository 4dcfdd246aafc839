"""What must hold in every position of every game."""

import random
from collections import Counter

import pytest

import gamespec
from gamespec.saves import dump_match, parse_match
from gamespec.seats.values import face_data

LONGEST = 5_000  # moves; some tiny specs never end
MOST_TRIES = 50  # to find a move that does not fail


def played(game, seed, length=LONGEST):
    return play_on(game.start(seed), seed, length)


def play_on(match, seed, moves):
    bot, length = gamespec.bot("random", seed), len(match.turns) + moves
    while not match.over and len(match.turns) < length:
        match.play(bot.choose(match))
    return match


def spread_despite_failures(game, count, seed, length=LONGEST):
    """`spread`, for rules that may fail. After a failure the match must be as it was, and another move is tried."""
    try:
        match, rng = game.start(seed), random.Random(seed)
    except gamespec.RuleError:
        return []
    while not match.over and len(match.turns) < length:
        before = match.copy()
        for move in rng.sample(match.moves(), min(len(match.moves()), MOST_TRIES)):
            try:
                match.play(move)
                break
            except gamespec.RuleError:
                assert everything(match) == everything(before)
        else:
            break
    return spread(match, count, seed)


def spread(whole, count, seed):
    """One position from each of that many equal stretches of a match, and then its last."""
    rng, length = random.Random(seed), len(whole.turns)
    lengths = {int((stretch + rng.random()) * length / count) for stretch in range(count)}
    return [whole.rewound(moves) for moves in sorted(lengths - {length})] + [whole]


def everything(match):
    """The whole state, the generator included."""
    p = match.position
    return match.view(), match.moves(), match.turns[:], p.known[:], p.chance.state


def check_pieces_are_conserved(match):
    graph = match.game.graph

    def printed(kind, face):
        return kind, tuple(
            value for field, value in zip(graph.kinds[kind].fields, face, strict=True) if not field.changes
        )

    p, places = match.position, match.game.program.layout.places
    on_the_table = [printed(places[at][0].kind, p.faces[piece]) for at, pile in enumerate(p.piles) for piece in pile]
    assert Counter(on_the_table) == Counter(printed(piece.kind, piece.face) for piece in graph.pieces)
    assert sorted(piece for pile in p.piles for piece in pile) == list(range(len(graph.pieces)))


def check_offered_moves_are_accepted(match, rng):
    moves = match.moves()
    assert len({str(move) for move in moves}) == len(moves)
    assert bool(moves) != match.over
    for move in rng.sample(moves, min(len(moves), 6)):
        by_text, by_move = match.copy(), match.copy()
        by_text.play(str(move))
        by_move.play(move)
        assert by_text.turns[-1].move == move
        assert everything(by_text) == everything(by_move)


def near_misses(match, rng):
    """Texts made of the game's own words that are not legal moves. They depend only on what the chooser knows."""
    legal = {str(move).casefold() for move in match.moves()}
    known = [*match.moves(), *(turn.move for turn in match.turns if turn.seat == match.to_move)]
    words = {word for move in known for word in move.args} | {"0", "-1", "@1", "@99", "none", "P1", "?"}
    words = sorted(words | piece_names(match.game))
    verbs = sorted({topic.name for topic in match.game.graph.topics if topic.kind == "move"} | {"xyzzy"})
    texts = [" ".join([rng.choice(verbs), *rng.choices(words, k=rng.randrange(4))]) for _ in range(12)]
    texts += [str(move) for move in rng.sample(known, min(len(known), 8))]
    # A piece in another's hand has more names than the one on offer, such as its real position. A subset can be whole.
    lenient = {one.rule.name for one in match.game.program.stages[match.position.state].listers if one.is_sorted}
    lenient |= {move.rule.name for move in match.game.graph.gathered if any(one.amount for one in move.rule.parameters)}
    texts = [f"{text} 99" if text.split()[0] in lenient else text for text in texts]
    return [text for text in ["", *texts] if text.casefold() not in legal]


def piece_names(game):
    kinds = game.graph.kinds
    return {game.wording.piece(face_data(kinds[piece.kind], piece.face)) for piece in game.graph.pieces}


def refusals(match, texts):
    reasons = []
    for text in texts:
        with pytest.raises(gamespec.IllegalMove) as caught:
            match.play(text)
            pytest.fail(f"`{text}` was taken for `{match.turns[-1].move}`.")
        reasons.append(str(caught.value))
    return reasons


def check_other_moves_are_refused(match, rng):
    before = everything(match)
    assert all(refusals(match, near_misses(match, rng)))
    assert everything(match) == before


def check_resuming_goes_on_the_same(match, seed):
    opened = parse_match(dump_match(match), "match.json")
    assert not opened.problem
    ends = []
    for twin in (match.copy(), opened.match):
        play_on(twin, seed, 12)
        ends.append((everything(twin), twin.log(0), twin.scores, twin.winners))
    assert ends[0] == ends[1]


def imagined(match, seat, seed):
    try:
        return match.imagine(seat, seed)
    except gamespec.RuleError:  # a deal that the rules rule out
        return None


def check_an_imagined_match_looks_the_same(match, seat, seed, with_moves=True):
    if dream := imagined(match, seat, seed):
        check_pieces_are_conserved(dream)
        assert (dream.view(seat), dream.log(seat)) == (match.view(seat), match.log(seat))
        if with_moves and match.to_move == seat:
            assert dream.moves() == match.moves()
