"""The catalogues hold the phrases of the source and its templates, all of them and no others."""

import io
import re
import string
from collections import Counter
from functools import cache
from pathlib import Path

import pytest
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po

import gamespec
from gamespec.presentation import phrases
from gamespec.presentation.phrases import LOCALES, Phrases, catalogue

KEYWORDS = {"say": None, "say_in": ((1, "c"), 2), "say_count": (1, 2), "translatable": None}
SOURCES = [("**.py", "python"), ("**/templates/**.html", "jinja2.ext:babel_extract")]
SPANISH = (LOCALES / "es.po").read_text(encoding="utf-8")


@cache
def phrases_in_use():
    options = {pattern: {"silent": "false"} for pattern, _ in SOURCES}
    root = Path(gamespec.__file__).parent
    found = extract_from_dir(root, SOURCES, options, KEYWORDS)
    return {(context, english) for _, _, english, _, context in found}


def blanks(texts):
    texts = [texts] if isinstance(texts, str) else texts
    return {name for text in texts for _, name, _, _ in string.Formatter().parse(text) if name is not None}


def faults_of(text):
    # Babel merges duplicates without a word, so each entry is read by itself.
    header, *entries = re.findall(r'^(?:msgctxt .*\n)?msgid .*\n(?:(?:msgid_plural|msgstr|").*\n)*', text + "\n", re.M)
    messages = [one for entry in entries for one in read_po(io.StringIO(f"{header}\n\n{entry}")) if one.id]
    counts = Counter((one.context, one.id) for one in messages)
    translated = {(one.context, one.id) for one in messages if (all if one.pluralizable else bool)(one.string)}
    faults = {
        "stale": counts.keys() - phrases_in_use(),
        "missing": phrases_in_use() - translated,
        "twice": {key for key, count in counts.items() if count > 1},
        "blanks": {(one.context, one.id) for one in messages if blanks(one.string) != blanks(one.id)},
    }
    return {fault: keys for fault, keys in faults.items() if keys}


@pytest.mark.parametrize("name", sorted(file.name for file in LOCALES.iterdir()))
def test_a_catalogue_has_each_phrase_once_with_its_blanks(name):
    assert faults_of((LOCALES / name).read_text(encoding="utf-8")) == {}


@pytest.mark.parametrize(
    ("old", "new", "fault", "english"),
    [
        ('msgid "undo"', 'msgid "redo"', "stale", "redo"),
        ('msgstr "deshacer"', 'msgstr ""', "missing", "undo"),
        ('msgid "undo"', 'msgid "quit"', "twice", "quit"),
        ("Eres {name}.", "Eres {nombre}.", "blanks", "You are {name}."),
    ],
)
def test_a_faulty_catalogue_is_caught(old, new, fault, english):
    assert (None, english) in faults_of(SPANISH.replace(old, new))[fault]


def test_phrases_are_found_in_code_in_marked_tables_and_in_templates():
    assert {(None, "You are {name}."), (None, "The match is over."), ("replay", "First")} <= phrases_in_use()


def test_one_new_file_adds_a_language(write, call, monkeypatch, request):
    german = SPANISH.replace("Language: es", "Language: de").replace("Eres {name}.", "Du bist {name}.")
    german = german.replace("Esta jugada se escribe `{form}`.", "Schreib `{form}`.").replace('"deshacer"', '""')
    monkeypatch.setattr(phrases, "LOCALES", write(german, "locales/de.po").parent)
    request.addfinalizer(catalogue.cache_clear)
    catalogue.cache_clear()
    write('game "Schwein" extends pig\nlanguage de:\n  roll = "würfeln"\n')
    out = call("play", "spec.game", "--lang", "de", "--seats", "human,random", input=b"roll 6\n").out
    assert "Du bist P1." in out and "Schreib `würfeln`." in out
    assert [Phrases("de_AT").say("You are {name}.", name="Ana"), Phrases("de").say("undo")] == ["Du bist Ana.", "undo"]


def test_a_refusal_is_raised_in_english_and_can_be_worded_in_another_language():
    with pytest.raises(gamespec.IllegalMove) as caught:
        gamespec.load("fruit_spy", lang="fr").start(1).play("place 9 barn")
    assert str(caught.value).startswith("`9` cannot be the card here. That can be `1`, ")
    assert Phrases("fr").refusal(caught.value).endswith("`7` ou `tool`.")
