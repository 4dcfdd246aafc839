"""A spec that 1.0.0 accepts means the same, even if one of its names has since become a word of the language."""

import attrs
import pytest

from gamespec_compiler import vocabulary
from gamespec_compiler.sources import Span
from gamespec_compiler.syntax import lines
from tests.language.specs import compile_with_tests
from tests.release.words_as_names import FIRST_BUILT_INS, FIRST_KEYWORDS, SORTS, base, plain_name, variant

NEW_WORDS = sorted((lines.load_grammar().keywords - {*FIRST_KEYWORDS}) | (vocabulary.BUILT_IN - {*FIRST_BUILT_INS}))


def without_words(part):
    """What play rests on."""
    if attrs.has(type(part)):
        fields = (
            field for field in attrs.fields(type(part)) if field.name not in ("topics", "former_names", "languages")
        )
        return [type(part).__name__, *(without_words(getattr(part, field.name)) for field in fields)]
    if isinstance(part, str | Span):
        return None
    if isinstance(part, tuple | dict):
        return [*map(without_words, part.values() if isinstance(part, dict) else part)]
    return part


@pytest.fixture
def check(write):
    def meaning(sort, in_base, in_variant):
        write(base(sort, in_base), "base.game")
        renames = [pair for pair in zip(in_base, in_variant, strict=True) if pair[0] != pair[1]]
        compilation = compile_with_tests(write(variant(sort, in_variant, renames * (sort != "added value"))))
        assert compilation.graph, "\n".join(map(str, compilation.diagnostics))
        return without_words((compilation.graph, tuple(scenario.steps for scenario in compilation.scenarios)))

    def check(sort, words):
        plain = [*map(plain_name, words)]
        expected = meaning(sort, plain, plain)
        assert meaning(sort, words, words) == expected
        # 1.0.0 renames no word that it had given a meaning, and nothing to one.
        renamed = [word if word not in FIRST_BUILT_INS else plain_name(word) for word in words]
        assert meaning(sort, renamed, plain) == expected
        assert meaning(sort, plain, renamed) == expected

    return check


def test_the_list_has_keywords_functions_values_and_types():
    assert {"reset", "any", "team", "everyone", "Direction"} <= {*NEW_WORDS} and "shuffle" not in NEW_WORDS


@pytest.mark.parametrize("sort", SORTS)
def test_some_new_words_are_names_as_before(check, sort):
    check(sort, NEW_WORDS[[*SORTS].index(sort) % 7 :: 7])


@pytest.mark.slow
@pytest.mark.long
@pytest.mark.parametrize("sort", SORTS)
def test_all_new_words_are_names_as_before(check, sort):
    for start in range(0, len(NEW_WORDS), 20):  # tests with options of their own are limited
        check(sort, NEW_WORDS[start : start + 20])


@pytest.mark.slow
@pytest.mark.long
@pytest.mark.parametrize("word", NEW_WORDS)
def test_each_is_a_name_where_the_others_are_not(check, word):
    for sort in SORTS:
        check(sort, [word])
