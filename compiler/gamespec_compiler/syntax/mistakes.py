"""Saying in a designer's words why a line does not parse."""

from itertools import pairwise

from gamespec_compiler.diagnostics import Mistake, listed, suggest
from gamespec_compiler.sources import Span
from gamespec_compiler.syntax.tokens import Token

# How each kind of line looks, by its first word.
FORMS = {
    "top": {
        "game": 'game "Title"',
        "players": "players 2 to 4",
        "teams": "teams [P1, P3], [P2, P4]",
        "option": "option goal = 25",
        "enum": "enum Suit: clubs, hearts",
        "grid": "grid Cell: 3 by 3",
        "map": "map City:",
        "piece": "piece Card:",
        "face": "face Card:",
        "zone": "zone hand of Card per Player: private",
        "var": "var turn: Player = P1",
        "def": "def points(p: Player) = count(won[p])",
        "action": "action draw(p: Player):",
        "state": "state play:",
        "when": "when play(Card(name=cellar)):",
        "before": "before scoring:",
        "measure": 'measure "rounds" = times(play)',
        "text": 'text greeting = "Hello, {turn}!"',
        "language": "language es:",
        "display": "display deck as count",
        "test": 'test "what it shows":',
        "example": 'example test "what it shows":',
        "strategy": "strategy careful:",
        "assumed": "assumed option goal = 25",
        "add": "add state bonus:",
        "replace": "replace state play:",
        "remove": "remove move pass from play",
        "rename": "rename Card to Tile",
        "redirect": "redirect bonus to play",
        "in": "in play:",
    },
    "statement": {
        "if": "if count(deck) == 0:",
        "else": "else:",
        "for": "for p in Player:",
        "let": "let card = top(deck)",
        "put": "put top(deck) on hand[turn]",
        "deal": "deal 5 from deck to hand[turn]",
        "swap": "swap hand[P1] with hand[P2]",
        "shuffle": "shuffle deck",
        "reset": "reset all but points, round",
        "roll": "roll die",
        "show": "show top(deck) to turn",
        "say": 'say "{turn} passes."',
        "announce": 'announce "{turn} holds {count(reds)} red cards."',
        "repeat": "repeat until count(deck) == 0:",
        "until": "until count(deck) == 0",
        "give": "give yes",
        "do": "do nothing",
        "any": "any rival in others(turn) may:",
        "each": "each p in Player chooses at once:",
        "end": "end: turn wins",
        "telltale": "telltale if top(deck).bomb: -> panic",
    },
    "step": {
        "players": "players 3",
        "option": "option goal = 5",
        "given": "given hand[P1] holds Card(rank=2), Card(rank=3)",
        "expect": "expect score(P1) == 8",
    },
    "advice": {"prefer": "prefer play(card) if card.rank > 2 by card.rank", "avoid": "avoid pass"},
    "table": {
        "sheet": 'sheet "Cards"',
        "column": 'column "Attack power" is power',
        "no": "no column for power",
        "one": "one of each",
    },
    "face": {
        "title": "title name",
        "corner": "corner cost",
        "colour": "colour by type",
        "text": 'text "+{coins} {coins|coin|coins}"',
        "picture": 'picture "art/{name}.png"',
    },
    "edit": {
        "add": "add move pass: -> next_turn",
        "replace": "replace move pass: -> next_turn",
        "remove": "remove move pass",
        "redirect": "redirect bonus to play",
    },
}
_USUAL = {
    "place": "Under `map`, a line names a place and those that its routes lead to: `paris: london, rome`.",
    "field": "A field looks like `rank: Number`.",
    "contents": "Pieces are listed like `4 Card(rank=2)`.",
    "table": 'Under a table stand lines like `column "Attack" is power`, `column "Num" is the count` or `one of each`.',
    "translation": 'A translation looks like `deck = "mazo"`.',
    "move": "A move looks like `play(card in hand[turn]) if card.rank > 2:`.",
    "step": "Moves in a test look like `P1: play 3, stop`.",
    "advice": "A strategy has lines like `prefer stop if at_stake >= 8` and `avoid pass`.",
    "blank": "A text can hold values like {turn}, and plurals like {n|card|cards}.",
}
# What people bring from other languages, by the first word of a line.
_HABITS = {
    "elif": "Write `else if`.",
    "elseif": "Write `else if`.",
    "otherwise": "Write `else:`.",
    "goto": "Write an arrow: `-> state`.",
    "go": "Write an arrow: `-> state`.",
    "return": "A result is given with `give`. A state ends with an arrow (`-> state`) or with `end:`.",
    "while": "Write `repeat until …:`, with the opposite condition.",
    "print": 'Write `say "…"`.',
    "set": "Leave out `set`: `points = 3`.",
    "move": "Write `put card on pile`.",
    "draw": "Write `put top(deck) on hand[turn]`.",
    "/": "A comment starts with #.",
}
_PLAIN = {"NAME": "a name", "NUMBER": "a number", "QUOTED": "a text in quotes"}
_COMPARISONS = {"==", "!=", "<", "<=", ">", ">="}
_OPERATORS = {*_COMPARISONS, "+", "-", "*", "/", "mod", "and", "or", "not", ".", "[", "("}


def explain(rule: str, tokens: list[Token], at: int, expected: set[str]) -> Mistake:
    """`at` is the token where the parser stuck, or the length of the line if the line stopped short."""
    is_marked = rule in ("statement", "move") and at > 1 and tokens[0].text == "telltale" and tokens[1].kind == "name"
    if is_marked and tokens[1].text != "else":  # the mistake is in the line after the mark
        return explain(rule, tokens[1:], at - 1, expected)
    last = tokens[-1].span
    span = tokens[at].span if at < len(tokens) else Span(last.source, last.line, last.end_column, *last[3:])
    return (
        _wish(rule, [token.text for token in tokens], at, span)
        or _put_in(tokens[:at], expected)
        or _wrong_start(rule, tokens, at)
        or _wrong_sign(rule, [token.text for token in tokens], at, expected, span)
        or _wrong_word(rule, tokens, at, expected, span)
    )


def _wish(rule: str, words: list[str], at: int, span: Span) -> Mistake | None:
    """What people often hope that the language has."""
    if rule == "edit" and (at == 0 or (at == 1 and words[0] == "add")) and not suggest(words[0], FORMS["edit"]):
        hint = "To add lines, write `add before STATE:` or `add when STATE:` at the left margin."
        return Mistake(span, "Under `in`, a variant can only add, replace or remove a move, or redirect.", hint)
    if rule == "contents" and words[0] in FORMS["table"] and at > 0:
        return Mistake(span, "This line belongs under a card table.", 'Indent it under a line like `Card from "…"`.')
    if rule == "table" and words[0] == "column" and "is" in words[3:] and at == 2:
        return Mistake(span, "A heading goes in quotes.", f"Such a line looks like `{FORMS['table']['column']}`.")
    if rule == "statement" and words[0] == "for" and words[at : at + 1] == ["while"]:
        hint = "Go through a list that stops there: `for c in [c for c in … while …]:`."
        return Mistake(span, "`while` belongs in a list, and not in a loop.", hint)
    if rule == "advice" and at == 0 and not suggest(words[0], FORMS["advice"]):
        return Mistake(span, "A line of a strategy starts with `prefer` or `avoid`.", _USUAL["advice"])
    if words[:2] == ["telltale", "else"]:
        return Mistake(span, "An `else` cannot be `telltale`.", "Mark its `if`, which covers every branch.")
    if rule == "top" and "telltale" in words[: at + 1] and at <= 2 and words[0] in ("telltale", "add", "replace"):
        return Mistake(span, "A declaration cannot be `telltale`.", "Mark the statement or the move that tells.")
    if rule == "top" and "per" in words[:at][-2:] and words[at : at + 1] in (["per"], ["and"]):
        hint = f"Write `per {words[at - 1]}, {''.join(words[at + 1 : at + 2]) or '…'}`."
        return Mistake(span, "After `per`, several things are listed with commas.", hint)
    if words[0] == "repeat" and "times" in words:
        return Mistake(
            span, "`repeat` goes on until something is so.", "For a number of times, write `for i in 1 to 3:`."
        )
    if rule == "statement" and words[0] == "for" and "of" in words[at : at + 2]:
        hint = "Use them inside a value, like `any(is_run(cards) for cards in 3 of hand)`."
        return Mistake(span, "A `for` line cannot go through subsets.", hint)
    if words[0] == "rename" and words[at : at + 1] != [","] and ("-" in words or "'" in words):
        return Mistake(span, "This is not a name.", 'Words of the texts go in quotes: `rename "Yum-yum" to "gold"`.')
    if words[at : at + 1] == ["is"] and "empty" in words[at + 1 : at + 3]:
        return Mistake(span, "There is no `is empty`.", "Write `count(…) == 0`.")
    return None


def _put_in(read: list[Token], expected: set[str]) -> Mistake | None:
    """`card in hand` is a value, so the parser sticks only after the guilty word."""
    depth = 0
    for token in reversed(read) if {"on", "under"} <= expected else ():
        depth += (token.text in (")", "]")) - (token.text in ("(", "["))
        if token.text == "put":
            break
        if token.text == "in" and not depth:
            return Mistake(token.span, "Pieces are not put `in` a zone.", "Write `on` for its top, or `under`.")
    return None


def _wrong_start(rule: str, tokens: list[Token], at: int) -> Mistake | None:
    first, forms = tokens[0], FORMS.get(rule, {})
    if [token.text for token in tokens[:2]] in (["=", ">"], ["-", ">"], ["-", "->"]) or first.text == ">":
        return Mistake(first.span, "This looks like a mistyped arrow.", "An arrow is `->`.")
    if at > 1 or first.text in forms or rule == "blank":
        return None
    if at == 1 and (len(tokens) == 1 or tokens[1].kind == "sign") and first.text not in _HABITS:
        return None
    if rule != "top" and first.text in FORMS["top"] and first.text not in FORMS["statement"]:
        hint = "Remove the indentation." + (" For a passing value, use `let`." if first.text == "var" else "")
        return Mistake(first.span, f"`{first.text}` belongs at the left margin.", hint)
    if rule == "top" and (first.text in (*FORMS["statement"], "->") or tokens[-2:][0].text == "chooses"):
        return Mistake(first.span, "This line belongs inside a state or an action.", "Indent it.")
    if rule == "move" and first.text in (*FORMS["statement"], "->"):
        hint = "Indent it under a move. " + _USUAL["move"]
        return Mistake(first.span, "Only moves stand directly under `chooses`.", hint)
    if hint := _HABITS.get(first.text.lower()) or suggest(first.text, forms):
        return Mistake(first.span, f"A line cannot start with `{first.text}` here.", hint)
    if at == 0:
        hint = _USUAL.get(rule) or f"It can start with {listed(forms)}."
        if rule == "top" and tokens[1:] and tokens[1].text in ("=", "+=", "-=", "[", "("):
            hint = "Indent it if it belongs to a state. To declare a name, put `option`, `var` or `def` first."
        return Mistake(first.span, f"A line cannot start with `{first.text}` here.", hint)
    return None


def _wrong_sign(rule: str, words: list[str], at: int, expected: set[str], span: Span) -> Mistake | None:
    found, before = "".join(words[at : at + 1]), words[at - 1] if at else ""
    after = "".join(words[at + 1 : at + 2])
    if found == ">" and before in ("=", "-"):
        return Mistake(span, "This looks like a mistyped sign.", "An arrow is `->`, and “at least” is `>=`.")
    if found == "=" and after in ("<", ">"):
        return Mistake(span, "The signs are the wrong way round.", f"Write `{after}=`.")
    if found == "=" and words[max(0, at - 2) : at - 1] == ["("] and words[at - 3][:1].isupper():
        message = f"`{words[at - 3]}(…)` lists pieces under a zone or in a `given` line, and nowhere else."
        return Mistake(span, message, f"To test a piece, compare its fields: `card.{before} == …`.")
    if found == "=" and "==" in expected:
        return Mistake(span, "`=` gives a value, but here two values are compared.", "Write `==`.")
    if found == "==" and "=" in expected:
        return Mistake(span, "`==` compares two values, but here a value is given.", "Write `=`.")
    if found in _COMPARISONS and "and" in expected and _COMPARISONS & set(words[:at]):
        return Mistake(span, "Comparisons cannot be chained.", "Join two comparisons with `and`, or use `in 1 to 5`.")
    if found == "is" and "==" in expected:
        return Mistake(span, "`is` does not compare.", "Write `==`, or `!=` for “is not”.")
    if found == "." and before == "." and rule != "blank":
        return Mistake(span, "A range is not written with dots.", "Write it like `1 to 6`.")
    if "." in (found, before) and "".join(words[max(0, at - 2) : at + 2]).replace(".", "").isdigit():
        return Mistake(span, "Numbers are whole.", "Count in smaller units, such as halves or tenths.")
    if found == "->" and ":" in expected:
        return Mistake(span, "A colon is missing before this arrow.", "Write `: ->`.")
    if found == "then" and ":" in expected:
        return Mistake(span, "There is no `then`.", "End the condition with a colon.")
    if found in (")", "]") and words.count(found) > words.count("(" if found == ")" else "["):
        return Mistake(span, f"This `{found}` closes nothing.", "Delete it, or add the bracket that opens it.")
    if not found and ":" in expected and words[0] not in ("zone", "enum", "grid", "say", "end", "var", "option"):
        return Mistake(span, "A colon is missing at the end of this line.", "Add `:`.")
    return None


def _wrong_word(rule: str, tokens: list[Token], at: int, expected: set[str], span: Span) -> Mistake:
    after_colons = (word.text for sign, word in pairwise(tokens[:at]) if sign.text == ":")
    inline = [FORMS["statement"][word] for word in after_colons if word in FORMS["statement"]]
    form = inline[-1] if inline and rule in ("statement", "move") else FORMS.get(rule, {}).get(tokens[0].text)
    hint = f"Such a line looks like `{form}`." if form else _USUAL.get(rule, "")
    if {"NAME", "NUMBER", "("} <= expected:
        wanted = "a value"
    else:
        words = sorted(expected - _OPERATORS - {"$END"}, key=lambda word: (word not in _PLAIN, word))
        wanted = " or ".join(_PLAIN.get(word, f"`{word}`") for word in words) if len(words) <= 3 else ""
    if at == len(tokens):
        message = f"The line stops short: {wanted} should come next." if wanted else "The line stops short."
        return Mistake(span, message, hint or "Finish it.")
    found = tokens[at]
    if found.kind == "quoted" and at and tokens[at - 1].text in ("==", "!=", "=", "(", "["):
        hint = "A value goes by its name, without quotes: `Old Mill` in a card table is `old_mill`."
        return Mistake(span, "A text in quotes is not a value here.", hint)
    if found.kind == "name":
        if (
            rule == "top"
            and at == 2
            and tokens[1].kind == "name"
            and tokens[0].text not in ("add", "replace", "remove")
        ):
            hint = f"A name is one word, like `{tokens[1].text}_{found.text}`. {hint}"
        hint = suggest(found.text, filter(str.islower, expected), hint)
    message = f"`{found.text[:40]}` does not fit here" + (f": {wanted} should come next." if wanted else ".")
    return Mistake(span, message, hint or "Look for a missing comma or sign before it. A name is one word.")
