"""Which types go together, and what to tell the author when they do not."""

from attrs import evolve

from gamespec_compiler.diagnostics import Mistake, listed, with_article
from gamespec_compiler.graph.types import NUMBER, Sort, Type
from gamespec_compiler.semantics import tree
from gamespec_compiler.sources import Span


def describe(described: Type) -> str:
    if described.sort is Sort.NOTHING:
        return "an empty list" if described.many else "`none`"
    noun = {Sort.NUMBER: "number", Sort.FLAG: "yes-or-no answer", Sort.PLAYER: "player", Sort.TEXT: "text"}.get(
        described.sort
    )
    if described.many:
        return f"a list of {noun}s" if noun else f"a list of {described.name}"
    return with_article(noun or described.name)


def fits(actual: Type, wanted: Type) -> bool:
    if actual.many != wanted.many:
        return False
    if actual.sort is Sort.NOTHING:
        return wanted.optional or (actual.many and not actual.optional)
    return actual.sort is wanted.sort and (actual.sort is Sort.NUMBER or actual.name == wanted.name)


def widest(narrow: Type) -> Type:
    """Without the limits of a range."""
    return evolve(NUMBER, many=narrow.many, optional=narrow.optional) if narrow.sort is Sort.NUMBER else narrow


def common(left: Type, right: Type, span: Span, hint: str = "") -> Type:
    """The type that holds the values of both."""
    known, other = (right, left) if left.sort is Sort.NOTHING else (left, right)
    joined = evolve(widest(known), optional=left.optional or right.optional)
    if not (fits(other, joined) and fits(known, joined)):
        message = f"These do not go together: one is {describe(left)}, and the other is {describe(right)}."
        hint = hint or _remedy(right, left) or _remedy(left, right)
        raise Mistake(span, message, hint or "Use two of the same sort.")
    return joined


def fit(value: tree.Expression, wanted: Type, blamed: tree.Written | None = None, hint: str = "") -> tree.Expression:
    """What cannot be known yet (is it `none`? is it in range?) is checked in play."""
    actual, blamed = value.type, blamed or value
    if not fits(actual, wanted):
        message = f"{blamed.quoted} is {describe(actual)}, but {describe(wanted)} is needed here."
        raise Mistake(blamed.span, message, hint or _remedy(actual, wanted) or _examples(wanted))
    is_numeral = isinstance(value, tree.Literal) and actual.sort is Sort.NUMBER and value.text.isdigit()
    if is_numeral and int(value.text) not in wanted.values:
        raise Mistake(value.span, f"{value.text} is outside {wanted.name}.", "Change the number, or widen the range.")
    return value


def present(value: tree.Expression) -> Type:
    """Its type, in a place where `none` is an error in play."""
    if value.type.sort is Sort.NOTHING and value.type.optional:
        raise Mistake(value.span, "`none` cannot be used here.", "Give a real value.")
    return value.type.present


def need_list(value: tree.Expression) -> Type:
    if not value.type.many:
        hint = "A zone, a range like `1 to 6`, `Player` and an enum are all lists."
        raise Mistake(value.span, f"{value.quoted} is {describe(value.type)}, but a list is needed here.", hint)
    if value.type.sort is Sort.NOTHING:
        raise Mistake(value.span, "This list has nothing in it.", "Give it at least one item.")
    return value.type


def need_order(value: tree.Expression, hint: str = "") -> Type:
    if value.type.sort in (Sort.PIECE, Sort.TEXT, Sort.NOTHING):
        message = f"{value.quoted} is {describe(value.type)}, and those are not higher or lower than one another."
        raise Mistake(value.span, message, hint or "Compare a field instead: its name follows a dot.")
    return value.type.present


def _remedy(actual: Type, wanted: Type) -> str:
    if actual.many and wanted.sort is Sort.FLAG:
        return "To ask whether it has anything in it, write `count(…) > 0`."
    if actual.many and not wanted.many:
        return "Use `count(…)` for how many there are, or `top(…)` or `first(…)` for one of them."
    if wanted.many and not actual.many and actual.sort is wanted.sort:
        return "Put it in square brackets to make a list of one."
    if actual.sort is Sort.NUMBER and wanted.sort is Sort.FLAG:
        return "Compare it with something, like `… > 0`. Flags are `yes` and `no`."
    if actual.sort is Sort.NUMBER and wanted.sort is Sort.PLAYER:
        return "Players are P1, P2 and so on. The next one is `after(…)`."
    if actual.sort is Sort.NUMBER and wanted.sort is Sort.ENUM and any(map(str.isdigit, wanted.words)):
        return f"The values of {wanted.name} are names, even those in digits. `{wanted.name}[n]` is the nth of them."
    if actual.sort in (Sort.ENUM, Sort.PLAYER) and wanted.sort is Sort.NUMBER:
        return "`after(…)` gives the next one, and `position(…)` gives its number."
    if actual.sort is Sort.FLAG and wanted.sort is Sort.NUMBER:
        return "Write `1 if … else 0`, or count with `count(x for x in … if …)`."
    if actual.sort is Sort.PIECE and wanted.sort is not Sort.PIECE:
        return "Name one of its fields, after a dot."
    if actual.sort is Sort.NOTHING and not actual.many:
        return f"Declare it as `{widest(wanted).name}?`."
    return ""


def _examples(wanted: Type) -> str:
    if wanted.sort is Sort.TEXT:
        return "A text goes in quotes."
    return f"It can be {listed(wanted.words)}." if wanted.words else f"Give {describe(wanted)}."
