"""Changing one move or one arrow of an inherited state."""

from attrs import evolve

from gamespec_compiler.diagnostics import Mistake, Note, listed, suggest
from gamespec_compiler.syntax.tree import Node


def edit_move(state: Node, verb: str, name: Node, move: Node | None) -> Node:
    """The state after `verb` ("add", "replace" or "remove") was done to the move of that name."""
    decision = state.body[-1]
    if decision.kind != "chooses":
        hint = f"Nobody chooses there. Use `replace state {state.name}:` to give it a decision."
        raise Mistake(name.span, f"The state `{state.name}` has no moves.", hint)
    moves = {old.name: old for old in decision.body if old.kind == "move"}
    if verb == "add" and name.text in moves:
        message = f"The state `{state.name}` already has a move `{name.text}`."
        raise Mistake(name.span, message, "Write `replace move` to change it.", Note(moves[name.text].span, "Here."))
    if verb != "add" and name.text not in moves:
        hint = suggest(name.text, moves, f"It has {listed(moves, 'and')}.")
        raise Mistake(name.span, f"The state `{state.name}` has no move `{name.text}` to {verb}.", hint)
    if move:
        moves[name.text] = move
    elif len(moves) == 1:
        hint = "Add another move first, or replace the state."
        raise Mistake(name.span, f"`{name.text}` is the only move of `{state.name}`.", hint)
    else:
        del moves[name.text]
    return evolve(state, body=(*state.body[:-1], evolve(decision, body=tuple(moves.values()))))


def redirect(node: Node, old: str, new: Node, only_in: str = "") -> Node:
    """Points the arrows to `old` at `new`: all of them, or those in one move. Returns `node` if it has none."""
    if node.kind == "move" and node.name == only_in:
        only_in = ""
    if node.kind == "jump" and node.name == old and not only_in:
        return evolve(node, children=(new,), text=f"-> {new.text}")
    body = tuple(redirect(line, old, new, only_in) for line in node.body)
    return node if body == node.body else evolve(node, body=body)
