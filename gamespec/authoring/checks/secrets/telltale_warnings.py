"""Telling an author where the rules give a secret away, and what to do about it."""

from bisect import bisect_right

from gamespec.authoring.checks.findings import warning
from gamespec.authoring.checks.secrets.divergence import Divergence
from gamespec.authoring.checks.secrets.traces import Clue
from gamespec.authoring.checks.written_lines import line_at
from gamespec.game import Game
from gamespec_compiler.diagnostics import Diagnostic, Note
from gamespec_compiler.semantics import tree
from gamespec_compiler.sources import Span

# What everyone sees, and how to hide it.
_WORDS = {
    Clue.VALUE: (
        "Everyone can see `{name}`, and here its value depends on a secret.",
        "Make the variable `private` or `hidden`, or work the value out with a `def` where it is needed.",
    ),
    Clue.COUNTER: (
        "Everyone can see this piece's `{name}`, and here that depends on a secret.",
        "Keep the value in a `private` or `hidden` variable, or on a piece that is face down.",
    ),
    Clue.MOVEMENT: (
        "Everyone sees where pieces go, and here that depends on a secret.",
        "Handle as many pieces in the same zones either way, or keep them in zones that are `hiding count`.",
    ),
    Clue.SHOW: (
        "Everyone sees what is shown and what is not, and here that depends on a secret.",
        "Show it only to those who may know, with `show … to`, or show it either way.",
    ),
    Clue.DECISION: (
        "Everyone sees who has to choose and what about, and here that depends on a secret.",
        "Ask the same players either way, with `may` or `any … may`, and test the secret in the move's own `if`.",
    ),
}


def telltale_warning(game: Game, divergence: Divergence, secret: Note | None) -> Diagnostic:
    step, span, layout = divergence.step, divergence.cause.nesting[-1], game.program.layout
    (message, advice), name = _WORDS[step.clue], step.subject
    if step.clue is Clue.VALUE and isinstance(step.subject, int):
        name = layout.graph.variables[bisect_right(layout.first_cell, step.subject) - 1].name
    notes = [secret] if secret else []
    if step.clue is not Clue.DECISION:
        notes.append(Note(step.nesting[-1], "This is what everyone sees."))
    place = _place_of_mark(game.tree, span)
    hint = f"{advice} If players are meant to learn this, `announce` it, or write `telltale` before {place}."
    elsewhere = [note for note in notes if (note.span.source, note.span.line) != (span.source, span.line)]
    return warning(span, message.format(name=name), hint, *elsewhere)


def _place_of_mark(rules: tree.RuleTree, span: Span) -> str:
    match line := line_at(rules, span):
        case tree.Branch(is_else=True):
            return "the first `if`"
        case tree.When():
            return "the move or the line that sets this off"
        case tree.Branch() if line.text.startswith("until"):
            return "the `repeat`"
        case tree.Written() if line.span != span:
            return "the `for`" if isinstance(line, tree.For) else "this line"
        case _:
            return "this"
