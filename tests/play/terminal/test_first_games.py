"""The words of Fruit Ninja, Fruit Spy and Dead Man's Treasure."""

import re

import pytest

from gamespec_compiler.graph.words import Blank
from tests.play.matches import at_random
from tests.specs import load

FRUITY = re.compile(
    r"(?<![^\W_])(fruit\w*|farm\w*|spy|spies|daly|papa|yum|tokens?|tools?|barn|mill|orchard|vineyard|garden|pond|field"
    r"|hill|ferm(e|ier)s?|espions?|jetons?|outils?|rus[eé]s?|grange|moulin|verger|vigne|potager|étang|champ|colline)"
    r"(?![^\W_])",
    re.IGNORECASE,
)


def all_that_shows(cli, name, lang):
    *_, match = at_random(load(name, 5), seed=6)
    typed = ["help", "rules", "nonsense", "3 nowhere", "9 9", *(str(turn.move) for turn in match.turns)]
    shown = [
        cli(f"play {name} --lang {lang} --seats human --players 5 --seed 6 --set top_strength=7", *typed),
        cli("replay last"),
        cli(f"list {name} --lang {lang}"),
        cli(f"list {name} --lang {lang} --json"),
    ]
    assert all(done.status == 0 for done in shown) and "replay" in shown[0].err
    graph = load(name).graph
    texts = [part for line in graph.lines for part in line.templates[lang] if not isinstance(part, Blank)]
    words = [load(name, lang=lang).wording.word(word) for enum in graph.enums for word in enum.words]
    return "\n".join([*(done.out + done.err for done in shown), *texts, *words])


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_no_fruit_farm_or_spy_shows_in_dead_mans_treasure(cli, lang):
    assert FRUITY.findall(all_that_shows(cli, "dead_mans_treasure", lang)) == []


def test_that_search_does_find_them_in_fruit_spy(cli):
    assert {"ferme", "Daly", "outil", "étang"} <= {
        found[0] for found in FRUITY.findall(all_that_shows(cli, "fruit_spy", "fr"))
    }


@pytest.mark.parametrize("players", [3, 4, 5])
def test_the_same_seed_and_choices_give_the_same_scores_in_both_editions(players):
    for seed in range(10):
        *_, spy = at_random(load("fruit_spy", players), seed)
        treasure = load("dead_mans_treasure", players).start(seed)
        for turn in spy.turns:
            treasure.play(treasure.moves()[turn.choice])
        assert (treasure.over, treasure.scores, treasure.winners) == (True, spy.scores, spy.winners)


@pytest.mark.parametrize(("name", "lang"), [("fruit_ninja", "es"), ("fruit_spy", "fr"), ("dead_mans_treasure", "fr")])
def test_every_text_doc_comment_and_move_is_translated(name, lang):
    game = load(name, lang=lang)
    assert [line.name for line in game.graph.lines if lang not in line.templates] == []
    topics = game.graph.topics
    assert [one.name for one in topics if one.doc and game.wording.doc_of(one.kind, one.name) == one.doc] == []
    names = [one.name for one in topics if one.kind in ("move", "zone")]
    assert [name for name in names if name not in game.graph.languages[lang].words] == []
