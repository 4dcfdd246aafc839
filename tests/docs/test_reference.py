"""docs/language/ has an example of all that the grammar and the vocabulary allow. test_examples.py compiles them.

A construct is a form of the grammar together with one thing that can stand in it, like `put: side` or `side: under`.
So each keyword, each sign and each optional part needs an example, but not each combination of them.
"""

import pytest

from gamespec_compiler import vocabulary
from gamespec_compiler.syntax.lines import Grammar
from tests.docs.pages import REFERENCE, as_part_of_a_game, examples_on, syntax_of

# Mere lists of words, for which one example does: what `remove` can remove, and the signs in a typed move.
WORD_LISTS = ("sort", "typed")
# What works alike wherever it stands. `inline` is a statement on the same line as its colon.
EVERYWHERE = ("NAME", "NUMBER", "QUOTED", "inline")
NAMES = (*vocabulary.VALUES, *vocabulary.TYPES, *vocabulary.VISIBILITIES, *vocabulary.SPECIAL_DEFS, "Direction")


class WatchedGrammar(Grammar):
    """Notes the rules by which each line was read in the end, and not those of the readings that failed."""

    def __init__(self):
        super().__init__(None)
        self.used, self._tried = set(), set()
        self._spellings = {name: word for word, name in self._terminals.items()}
        callbacks = self._lark.parser.parser.parser.callbacks
        for rule in self._lark.rules:
            callbacks[rule] = self._noting(rule, callbacks[rule])
        self.constructs = {construct for rule in self._lark.rules for construct in self._constructs_of(rule)}

    def forget(self):
        """Also the trees that it has kept, since a line that has one is not read again."""
        self.used.clear()
        self._trees.clear()

    def _noting(self, rule, build):
        def note_and_build(children):
            self._tried.update(self._constructs_of(rule))
            return build(children)

        return note_and_build

    def _read(self, *reading):
        self._tried.clear()
        tree = super()._read(*reading)
        self.used |= self._tried
        return tree

    def _constructs_of(self, rule):
        form = str(rule.alias or rule.origin.name)
        if form.startswith(("__", "blank_line")):  # Lark's own rules for `*` and `+`; and blanks, which parse later
            return set()
        parts = [symbol.name for symbol in rule.expansion if not symbol.name.startswith("__")]
        parts = [] if form in WORD_LISTS else [part for part in parts if part not in EVERYWHERE]
        return {form, *(f"{form}: {self._spellings.get(part, part)}" for part in parts)}


@pytest.fixture(scope="module")
def grammar():
    return WatchedGrammar()


@pytest.fixture(scope="module")
def examples(grammar):
    found = [example for page in REFERENCE for example in examples_on(page) if example.language == "game"]
    return [as_part_of_a_game(example.text, grammar) for example in found if "faulty" not in example.details]


def lacking_from(examples, grammar):
    grammar.forget()
    nodes = [node for text in examples for line in syntax_of(text, grammar) for node in line.descendants()]
    calls = {(node.name, len(node.children) - 1) for node in nodes if node.kind == "call"}
    return {
        *(grammar.constructs - grammar.used),
        *(set(NAMES) - {node.text for node in nodes if node.kind == "name"}),
        *(
            f"{name}({form})"
            for name, function in vocabulary.FUNCTIONS.items()
            for form in function.forms
            if (name, form.count(",") + 1) not in calls
        ),
    }


def test_everything_has_an_example(examples, grammar):
    assert sorted(lacking_from(examples, grammar)) == []


@pytest.mark.parametrize(
    ("words", "missed"),
    [("swap ", "swap: with"), (" mod ", "link: mod"), ("hiding count", "hiding"), ("abs(", "abs(number)")],
)
def test_an_example_that_is_taken_out_is_missed(words, missed, examples, grammar):
    lacking = lacking_from([text for text in examples if words not in text], grammar)
    assert missed in lacking and "put: side" not in lacking
