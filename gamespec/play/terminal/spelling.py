"""Matching what a person types, with its shortcuts, against rows of words."""

from collections.abc import Callable, Mapping, Sequence

from gamespec.seats.spelling import fold, loosely

Rows = Mapping[int, Sequence[str]]


def begins(typed: str, word: str) -> bool:
    """A number is never short for a longer one."""
    start, whole = loosely(typed), loosely(word)
    splits_a_number = start[-1:].isdigit() and whole[len(start) : len(start) + 1].isdigit()
    return whole.startswith(start) and not splits_a_number


def meant_by(typed: str, words: Sequence[str]) -> list[str]:
    """A whole word beats the longer ones that it begins."""
    spellings: tuple[Callable[[str], str], ...] = (str, fold, loosely)
    for spell in spellings:
        if found := [word for word in words if spell(word) == spell(typed)]:
            return found
    return [word for word in words if begins(typed, word)]


def narrowed(rows: Rows, typed: Sequence[str]) -> Rows:
    """The rows whose first words fit the typed ones."""
    for at, word in enumerate(typed):
        fitting = set(meant_by(word, words_at(rows, at)))
        rows = {key: row for key, row in rows.items() if at < len(row) and row[at] in fitting}
    return rows


def words_at(rows: Rows, at: int) -> list[str]:
    return list(dict.fromkeys(row[at] for row in rows.values() if at < len(row)))
