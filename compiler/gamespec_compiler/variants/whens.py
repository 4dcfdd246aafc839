"""The `when`s and `before`s of a game. They have no names, so a variant calls one by its first line."""

import re
from collections.abc import Callable

from attrs import evolve

from gamespec_compiler.diagnostics import AlreadyReported, Mistake
from gamespec_compiler.sources import Span
from gamespec_compiler.syntax.tree import Node
from gamespec_compiler.variants.rulebook import Key, Rulebook
from gamespec_compiler.vocabulary import WITH_STATEMENTS

_MOST_NAMED = 4  # in a hint


def events(book: Rulebook) -> dict[str, set[str]]:
    """All that a `when` can wait for, by sort. A bare name means the first sort that has it."""
    nodes = book.nodes_in(*WITH_STATEMENTS)
    moves = {"pass" if node.kind != "move" else node.name for node in nodes if node.kind in ("move", "may", "any_may")}
    return {"action": {*book.names("action")}, "move": moves, "state": {*book.names("state")}}


def sort_awaited(when: Node, names: dict[str, set[str]]) -> str | None:
    return next((sort for sort in when.opening[1:] or names if when.name in names[sort]), None)


def sorts_awaited(book: Rulebook) -> dict[Span, str | None]:
    names = events(book) if (whens := book.all("when")) else {}
    return {when.span: sort_awaited(when, names) for when in whens}


def keep_awaiting(book: Rulebook, before: dict[Span, str | None]) -> None:
    """A variant that adds a move `play` must not take the inherited `when play:` away from the state of that name."""
    now = sorts_awaited(book) if before else {}
    for key, when in book.entries.items():
        if key[0] == "when" and (sort := before.get(when.span)) and now[when.span] not in (sort, None):
            book.entries[key] = evolve(when, layout=(f"{when.opening[0]} {sort} ", *when.layout[1:]))


def heading_key(line: Node) -> Key:
    """The same for two first lines that differ only in their spaces, or in whether they name the sort of event."""
    words = [word for child in line.children for word in re.findall(r"\w+|\S", child.text)]
    return line.opening[0], line.name, str(len(words)), *words  # by its length, no key is a part of another


def find_whens(book: Rulebook, heading: Node, verb: str, is_meant: Callable[[Node], bool]) -> list[Key]:
    """The entries with that first line. There is at least one."""
    wanted, names = heading_key(heading), events(book)
    whens = {key: entry for key, entry in book.entries.items() if key[0] == "when" and is_meant(entry)}
    alike = {key: sort_awaited(when, names) for key, when in whens.items() if heading_key(when) == wanted}
    if stated := heading.opening[1:]:
        alike = {key: sort for key, sort in alike.items() if [sort] == stated or whens[key].opening[1:] == stated}
    if len(sorts := [*dict.fromkeys(filter(None, alike.values()))]) > 1:
        hint = f"Write `{heading.opening[0]} {sorts[0]} {heading.name}` or `{heading.opening[0]} {sorts[1]} …`."
        raise Mistake(heading.span, f"`{heading.name}` may mean the {sorts[0]} or the {sorts[1]} here.", hint)
    if alike:
        return [*alike]
    if heading.name in book.doubtful:
        raise AlreadyReported
    raise Mistake(heading.span, f"The game has no `{_spelt(heading)}` to {verb}.", _nearest(heading, [*whens.values()]))


def _nearest(heading: Node, whens: list[Node]) -> str:
    words = set(heading_key(heading))
    similar = sorted(
        (when for when in whens if when.name == heading.name), key=lambda one: len(words ^ {*heading_key(one)})
    )
    if not similar:
        return f"Nothing waits for `{heading.name}`. For something new, write `add {heading.opening[0]} …`."
    return "Give its whole first line: " + " or ".join(f"`{_spelt(when)}`" for when in similar[:_MOST_NAMED]) + "."


def _spelt(line: Node) -> str:
    return line.text.removesuffix(":")
