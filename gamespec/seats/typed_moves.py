"""Finding the move that a text means, or the reason why there is none."""

from collections.abc import Sequence

from gamespec.errors import IllegalMove
from gamespec.interpreter.choices import Candidates, MoveLister
from gamespec.interpreter.position import Fault, Position, Value
from gamespec.seats.comparisons import in_numbers
from gamespec.seats.moves import AND_THEN, DETAILS, UNFINISHED, Move, Namer
from gamespec.seats.refusals import refuse
from gamespec.seats.spelling import fold, join_verb, loosely
from gamespec.seats.wording import Wording
from gamespec_compiler import limits
from gamespec_compiler.graph.rules import Condition, MoveRule, Parameter

_LONGEST_SHOWN = 60


def find_move(namer: Namer, p: Position, moves: Sequence[Move], text: str) -> int:
    """The index of the move. Letter case counts only where two moves differ in nothing else."""
    if p.chooser is None:
        raise refuse("over")
    words = join_verb(text.split(), (move.name for move in moves))
    found = _spelt(moves, words) or _spelt(moves, words := [*words[:1], *namer.wording.respelt(words[1:])])
    found = found or spelt_with_gaps(moves, words)
    if len(found) != 1 and any(lister.is_sorted for lister in namer.program.stages[p.state].listers):
        found = _spelt(namer.moves_by_position(p), words) or _pointed_at(namer, p, moves, words)
    if len(found) == 1:
        return found[0]
    try:
        raise _explain(namer, p, moves, [word[:_LONGEST_SHOWN] for word in words] or [""])
    except Fault:  # finding the reason can take more work than the rules are allowed
        raise refuse("unknown") from None


def _spelt(moves: Sequence[Move], words: list[str]) -> list[int]:
    for spell in (str, fold):
        wanted = [spell(word) for word in words]
        found = [at for at, move in enumerate(moves) if [spell(word) for word in (move.name, *move.args)] == wanted]
        if len(found) == 1:
            break
    return found


def spelt_with_gaps(moves: Sequence[Move], words: list[str]) -> list[int]:
    """A piece that is `named "house {rank}"` goes by `house-5`, and can be typed as the spec has it too."""
    wanted = fold("-".join(words))
    longer = (at for at, move in enumerate(moves) if len(move.args) + 1 < len(words))
    return [at for at in longer if fold("-".join((moves[at].name, *moves[at].args))) == wanted]


def _pointed_at(namer: Namer, p: Position, moves: Sequence[Move], words: list[str]) -> list[int]:
    """In another's hand `@2` also means a piece that has a name, or a refusal would tell where that one lies."""
    listers, wanted, found = namer.program.stages[p.state].listers, [*map(fold, words)], []
    for at, (move, (index, values)) in enumerate(zip(moves, p.choices, strict=True)):
        if listers[index].is_sorted and [fold(move.name)] == wanted[:1] and len(values) == len(wanted) - 1:
            typed = zip(wanted[1:], listers[index].arguments, values, strict=True)
            if all(word in spellings(namer, p, candidates, value) for word, candidates, value in typed):
                found.append(at)
    return found


def _positions(namer: Namer, p: Position, candidates: Candidates, piece: int) -> list[str]:
    """For a piece in another's hand: its own, and those of the pieces that make one move with it."""
    knowledge, seat = namer.program.knowledge, p.chooser or 0
    if not (candidates.is_sorted and knowledge.is_anothers(p.where[piece], seat)):
        return []
    alike = [piece]
    if knowledge.knows_face(p, piece, seat):
        seen = knowledge.glimpse(p, piece, seat)
        alike = [other for other in p.piles[p.where[piece]] if knowledge.glimpse(p, other, seat) == seen]
    return [fold(namer.position_word(p, other, detail)) for other in alike for detail in (0, 1)]


def _explain(namer: Namer, p: Position, moves: Sequence[Move], words: list[str]) -> IllegalMove:
    verb, *arguments = words
    listers = namer.program.stages[p.state].listers
    lister = next((one for one in listers if fold(namer.wording.word(one.rule.name)) == fold(verb)), None)
    if not lister:
        return refuse("verb", verb=verb, verbs=[*dict.fromkeys(move.name for move in moves)])
    p.work, move = limits.WORK, " ".join(words[:10])
    if failed := failed_condition(p, lister.rule.conditions, lister.conditions):
        return unmet(namer, p, lister.rule, move, failed)
    if len(arguments) != len(lister.arguments):
        return refuse("arity", form=form_of(namer, lister))
    for at, (word, candidates) in enumerate(zip(arguments, lister.arguments, strict=True), 1):
        parameter = candidates.parameter
        meant = [value for value in candidates.offered(p) if fold(word) in spellings(namer, p, candidates, value)]
        legal = candidates.legal(p)
        if not meant and (refusal := _unmet_by_shortened(namer, p, lister.rule, candidates, words[: at + 1])):
            return refusal
        if not meant and not legal:
            so_far = " ".join(words[:at])
            is_absent = candidates.is_piece and not _begun_by(namer, p, candidates, word)
            if failed := _failed_by_all(p, candidates):
                return _needs(namer.wording, so_far, failed, absent=word * is_absent)
            blank, source = namer.wording.word(parameter.name).upper(), _as_written(parameter)
            return refuse("no_argument", verb=so_far, parameter=blank, source=source, absent=word * is_absent)
        if not meant:
            return refuse(
                "argument",
                word=word,
                parameter=namer.wording.label(parameter.name),
                choices=summary(namer, p, candidates, legal),
            )
        p.locals[parameter.slot] = next((value for value in meant if value in legal), meant[0])
        if failed := failed_condition(p, parameter.conditions, candidates.conditions):
            return unmet(namer, p, lister.rule, move, failed)
    return refuse("unclear", move=move, choices=[str(one) for one in moves if fold(one.name) == fold(verb)])


def form_of(namer: Namer, lister: MoveLister) -> str:
    """Like `place CARD FARM`, or `pay CARDS...` with a subset."""
    rule, word = lister.rule, namer.wording.word
    parameters = (rule if rule.step == "whole" else namer.program.graph.gathered[rule.gathers].rule).parameters
    words = [word(rule.name)]
    for at, parameter in enumerate(parameters, 1):
        words.append(word(parameter.name).upper() + UNFINISHED * bool(parameter.amount))
        words += [AND_THEN] * bool(parameter.amount and any(later.amount for later in parameters[at:]))
    return " ".join(words)


def failed_condition(p: Position, conditions: Sequence[Condition], tests: Sequence[Value]) -> Condition | None:
    return next((condition for condition, test in zip(conditions, tests, strict=True) if not test(p)), None)


def _failed_by_all(p: Position, candidates: Candidates) -> Condition | None:
    """The condition that rules out every value on offer, if it is the same for all."""
    parameter, failed = candidates.parameter, []
    for value in candidates.offered(p):
        p.locals[parameter.slot] = value
        failed.append(failed_condition(p, parameter.conditions, candidates.conditions))
    return failed[0] if failed and all(one is failed[0] for one in failed) else None


def _unmet_by_shortened(
    namer: Namer, p: Position, rule: MoveRule, candidates: Candidates, words: list[str]
) -> IllegalMove | None:
    """For a last word that begins just one name on offer, if there are numbers to give: then all is in plain sight."""
    *earlier, typed = words
    if len(begun := _begun_by(namer, p, candidates, typed)) != 1:
        return None
    ((name, p.locals[candidates.parameter.slot]),) = begun.items()
    failed = failed_condition(p, candidates.parameter.conditions, candidates.conditions)
    if failed and (numbers := in_numbers(namer.program, p, rule, failed)):
        return _needs(namer.wording, " ".join([*earlier, name]), failed, numbers=numbers)
    return None


def _begun_by(namer: Namer, p: Position, candidates: Candidates, typed: str) -> dict[str, int]:
    """The values on offer whose names begin so, by those names."""
    named = ((_word(namer, p, candidates, value), value) for value in candidates.offered(p))
    return {name: value for name, value in named if typed[:1].isalpha() and loosely(name).startswith(loosely(typed))}


def _as_written(parameter: Parameter) -> str:
    conditions = " and ".join(condition.text for condition in parameter.conditions)
    return f"{parameter.name} in {parameter.text}" + f" if {conditions}" * bool(conditions)


def unmet(namer: Namer, p: Position, rule: MoveRule, move: str, condition: Condition) -> IllegalMove:
    """The arguments so far are in `p.locals`."""
    return _needs(namer.wording, move, condition, numbers=in_numbers(namer.program, p, rule, condition))


def _needs(wording: Wording, move: str, condition: Condition, **more: str) -> IllegalMove:
    return refuse("condition", move=move, condition=condition.text, doc=_doc_of(wording, condition), **more)


def _doc_of(wording: Wording, condition: Condition) -> str:
    """That of the def which the condition calls, if any."""
    docs = (
        wording.doc(topic) for topic in wording.graph.topics if (topic.kind, topic.name) == ("def", condition.callee)
    )
    return next(docs, "")


def spellings(namer: Namer, p: Position, candidates: Candidates, value: int) -> list[str]:
    words = [_word(namer, p, candidates, value, detail) for detail in range(DETAILS if candidates.is_piece else 1)]
    return [*map(fold, words), *_positions(namer, p, candidates, value)]


def _word(namer: Namer, p: Position, candidates: Candidates, value: int, detail: int = 0) -> str:
    if candidates.is_piece:
        return namer.piece_word(p, value, detail)
    return namer.value_word(candidates.parameter.source.type, value)


def summary(namer: Namer, p: Position, candidates: Candidates, values: Sequence[int]) -> list[str]:
    words = list(dict.fromkeys(_word(namer, p, candidates, value) for value in values))
    if len(words) > 3 and words[0].isdecimal() and words == [str(int(words[0]) + step) for step in range(len(words))]:
        return [f"{words[0]}..{words[-1]}"]
    return words
