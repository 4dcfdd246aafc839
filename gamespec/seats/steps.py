"""Finding the steps that a text means. A move with a subset is typed whole, with its items in any order."""

import itertools
from collections.abc import Sequence

from gamespec.errors import IllegalMove
from gamespec.interpreter.choices import Candidates, MoveLister
from gamespec.interpreter.position import Fault, Position
from gamespec.seats.moves import AND_THEN, UNFINISHED, Move, Namer
from gamespec.seats.refusals import refuse
from gamespec.seats.spelling import fold, join_verb
from gamespec.seats.typed_moves import failed_condition, find_move, form_of, spellings, summary, unmet
from gamespec_compiler import limits
from gamespec_compiler.graph.rules import MoveRule

_Groups = list[list[str]]  # the words for each argument
_MOST_READINGS = 100  # of a move that lacks a slash


def find_steps(namer: Namer, p: Position, moves: Sequence[Move], text: str) -> list[int]:
    """The index of each among the legal moves of its moment. Raises `IllegalMove`, and leaves the position alone."""
    verb, *words = join_verb(text.replace(",", " ").split(), (move.name for move in moves)) or [""]
    listers = namer.program.stages[p.state].listers if p.chooser is not None else []
    rules = (
        one.rule
        for one in listers
        if one.rule.step != "whole" and fold(namer.wording.word(one.rule.name)) == fold(verb)
    )
    step = next(rules, None)
    whole = step and namer.program.gathered[step.gathers]
    if not (step and whole and any(parameter.amount for parameter in whole.rule.parameters)):
        return [find_move(namer, p, moves, text)]
    if listed := [at for at, move in enumerate(moves) if str(move) == text][:1]:
        return listed
    is_unfinished = words[-1:] in ([UNFINISHED], ["…"])
    try:
        words = words[:-1] if is_unfinished else _with_last_slashes(namer, p, step, words)
        groups = _grouped(namer, whole, words, is_unfinished)
        steps = _follow(namer, p, step, _left_to_choose(namer, p, step, groups), is_unfinished)
        if steps is None:
            raise _explain(namer, p.copy(), whole, groups, " ".join([verb, *words[:20], *[UNFINISHED] * is_unfinished]))
    except Fault:  # a half-made move that the rules cannot judge is refused, as it would be step by step
        raise refuse("unknown") from None
    if not steps:  # it only repeats what has been chosen
        raise refuse("begun", move=str(namer.step(p, step, ())))
    return steps


def _with_last_slashes(namer: Namer, p: Position, step: MoveRule, words: list[str]) -> list[str]:
    """Empty subsets at the end need no slash, unless the move would also be legal with one somewhere else."""
    whole = namer.program.gathered[step.gathers]
    missing = sum(bool(parameter.amount) for parameter in whole.rule.parameters) - 1 - words.count(AND_THEN)
    if missing <= 0:
        return words

    def is_legal(cuts: Sequence[int]) -> bool:
        parted = words.copy()
        for cut in cuts:
            parted.insert(cut, AND_THEN)
        try:
            groups = _left_to_choose(namer, p, step, _grouped(namer, whole, parted, is_unfinished=False))
        except IllegalMove:
            return False
        return _follow(namer, p, step, groups, is_unfinished=False) is not None

    after_last = max((at for at, word in enumerate(words, 1) if word == AND_THEN), default=0)
    readings = itertools.combinations_with_replacement(range(len(words), after_last - 1, -1), missing)
    at_the_end, *others = itertools.islice(readings, _MOST_READINGS + 1)
    is_plain = len(others) < _MOST_READINGS and is_legal(at_the_end) and not any(map(is_legal, others))
    return words + [AND_THEN] * missing * is_plain


def _grouped(namer: Namer, whole: MoveLister, words: list[str], is_unfinished: bool) -> _Groups:
    """A subset takes all the words up to a slash, or that the arguments after it do not need."""
    groups, parameters = list[list[str]](), whole.rule.parameters
    for at, parameter in enumerate(parameters):
        later = parameters[at + 1 :]
        if not parameter.amount:
            size = 1
        elif any(one.amount for one in later):
            size = words.index(AND_THEN) if AND_THEN in words else len(words) + (not is_unfinished)
        else:
            size = max(0, len(words) - len(later) * (not is_unfinished))
        if size > len(words):
            break
        groups.append(words[:size])
        if is_unfinished and parameter.amount and size == len(words):
            return groups
        words = words[size + (bool(parameter.amount) and words[size : size + 1] == [AND_THEN]) :]
    if words or len(groups) < len(parameters):
        raise refuse("arity", form=form_of(namer, whole))
    return groups


def _left_to_choose(namer: Namer, p: Position, step: MoveRule, groups: _Groups) -> _Groups:
    """Without what has been chosen in earlier steps, which the text must repeat."""
    left, so_far = [list(group) for group in groups], namer.so_far(p, step)
    for at, chosen in enumerate(so_far):
        for word in chosen:
            if not (same := [one for group in left[at : at + 1] for one in group if fold(one) == fold(word)]):
                raise refuse("begun", move=str(namer.step(p, step, ())))
            left[at].remove(same[0])
    return left


def _follow(namer: Namer, p: Position, first: MoveRule, groups: _Groups, is_unfinished: bool) -> list[int] | None:
    program, p, steps = namer.program, p.copy(), list[int]()
    while True:
        listers = [
            one
            for one in program.stages[p.state].listers
            if one.rule.step != "whole" and one.rule.gathers == first.gathers
        ]
        at = listers[0].rule.first_argument
        adds = listers[0].rule.step == "add" and bool(groups[at : at + 1] and groups[at])
        if is_unfinished and listers[0].rule.step == "add" and not adds and len(groups) <= at + 1:
            return steps or None
        lister = listers[0] if adds else listers[-1]
        later = groups[lister.rule.first_argument :][: len(lister.arguments)]
        words = [groups[at].pop(0)] if adds else [group.pop() for group in later if group]
        if (index := _matching(namer, p, lister, words)) is None:
            return None
        steps.append(index)
        if not lister.rule.is_partial:
            return None if any(groups) else steps
        program.apply(p, p.choices[index])


def _matching(namer: Namer, p: Position, lister: MoveLister, words: list[str]) -> int | None:
    """The first, of pieces that have one name but are not quite alike."""
    for at, (index, values) in enumerate(p.choices):
        if index == lister.index and len(values) == len(words):
            typed = zip(words, lister.arguments, values, strict=True)
            if all(fold(word) in spellings(namer, p, candidates, value) for word, candidates, value in typed):
                return at
    return None


def _explain(namer: Namer, p: Position, whole: MoveLister, groups: _Groups, move: str) -> IllegalMove:
    p.work, taken = limits.WORK, list[int]()
    if failed := failed_condition(p, whole.rule.conditions, whole.conditions):
        return unmet(namer, p, whole.rule, move, failed)
    for words, candidates in zip(groups, whole.arguments, strict=False):
        parameter, values = candidates.parameter, list[int]()
        offered = [value for value in candidates.source(p) if not (candidates.is_piece and value in taken)]
        for word in words:
            left = [value for value in offered if value not in values]
            if not (meant := [value for value in left if fold(word) in spellings(namer, p, candidates, value)]):
                return _not_on_offer(namer, p, candidates, word, left)
            values.append(meant[0])
        if parameter.amount:
            fewest, most = (end(p) for end in candidates.amount)
            if not fewest <= len(values) <= most:
                reason = "exactly" if fewest == most else "too_few" if len(values) < fewest else "too_many"
                return refuse(reason, move=move, limit=str(fewest if len(values) < fewest else most))
        taken += values * candidates.is_piece
        p.locals[parameter.slot] = [value for value in offered if value in values] if parameter.amount else values[0]
        if failed := failed_condition(p, parameter.conditions, candidates.conditions):
            return unmet(namer, p, whole.rule, move, failed)
    return refuse("unknown")


def _not_on_offer(namer: Namer, p: Position, candidates: Candidates, word: str, left: Sequence[int]) -> IllegalMove:
    if not left:
        return refuse("none_left", word=word[:60])
    shown = namer.program.knowledge.arranged(p, left, p.chooser) if candidates.is_piece else left
    return refuse("item", word=word[:60], choices=summary(namer, p, candidates, shown))
