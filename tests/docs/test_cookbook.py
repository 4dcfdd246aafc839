"""Designers copy the recipes, so each must be a sound game. test_examples.py runs their tests."""

import pytest

from tests.docs.pages import ROOT, examples_on

RECIPES = examples_on(ROOT / "docs" / "cookbook.md")


@pytest.mark.slow
@pytest.mark.parametrize("recipe", RECIPES, ids=lambda recipe: recipe.details)
def test_a_recipe_has_a_test_and_check_finds_nothing_in_it(recipe, write, call):
    assert '\ntest "' in recipe.text
    done = call("check", write(recipe.text, recipe.details), "--strict", "--games", 50)
    assert done.status == 0, done.err
