"""Why a player is being asked, in the words of the spec's doc comments."""

from attrs import frozen

from gamespec.presentation.memo import once_for_a_game
from gamespec.seats.wording import Wording
from gamespec_compiler.graph.rules import Decision
from gamespec_compiler.semantics import tree
from gamespec_compiler.sources import Span


@frozen
class Reason:
    doc: str
    card: str = ""  # whose text that is
    is_nested: bool = False  # the decision interrupts something, so the player may well wonder
    is_at_once: bool = False


def reason_for(decision: Decision, rules: tree.RuleTree, wording: Wording) -> Reason:
    """An action or a `when` explains all its decisions. In a state, a move is nearer to the point."""
    (owner, *moves), is_at_once = _surroundings(rules)[decision.span], decision.together is not None
    is_state = isinstance(owner, tree.State)
    nearest = [*reversed(moves), owner] if is_state else [owner, *reversed(moves)]
    about = next((one for one in nearest if one.doc), owner)
    text = next((text for text in wording.graph.card_texts if (about.kind, about.doc) == ("when", text.doc)), None)
    card = wording.label(text.name) if text and text.name else ""
    return Reason(wording.doc(text or about), card, bool(moves) or not is_state, is_at_once)


@once_for_a_game
def _surroundings(rules: tree.RuleTree) -> dict[Span, tuple[tree.Declaration, ...]]:
    """For each decision, its state, action or `when`, and then the moves that it stands under."""
    found: dict[Span, tuple[tree.Declaration, ...]] = {}

    def visit(line: tree.Written, outer: tuple[tree.Declaration, ...]) -> None:
        if isinstance(line, tree.Decision):
            found[line.span] = outer
        for inner in line.under:
            visit(inner, (*outer, line) if isinstance(line, tree.Declaration) else outer)

    for owner in rules.all("state", "action", "when"):
        visit(owner, ())
    return found
