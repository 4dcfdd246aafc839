import re

import pytest

import gamespec

NUMBERS = [0, 1, 2, 5, 11, 21, 22]


def spec(forms, heading="", more=""):
    return (
        f'game "G"{heading}\nplayers 2\nstate s:\n  for n in {NUMBERS}: say got: "{{n|{forms}}}"\n  end: draw\n{more}'
    )


def said(game):
    return "".join(entry["text"] for entry in game.start(0).log() if "text" in entry)


@pytest.mark.parametrize(
    ("code", "forms", "expected"),
    [
        ("en", "A|B", "BABBBBB"),
        ("fr", "A|B", "AABBBBB"),
        ("fr", "A|M|B", "AABBBBB"),
        ("pl", "A|F|M", "MAFMMMF"),
        ("pl", "A|F|M|O", "MAFMMMF"),
        ("cs", "A|F|O", "OAFOOOO"),
        ("cs", "A|F|M|O", "OAFOOOO"),
        ("ru", "A|F|M", "MAFMMAF"),
        ("ru", "A|B", "BABBBAB"),
        ("lv", "Z|A|O", "ZAOOZAO"),
        ("lv", "A|B", "BABBBAB"),
        ("ar", "Z|A|T|F|M|O", "ZATFMMM"),
        ("ar", "A|B", "BABBBBB"),
        ("ja", "A|B", "AAAAAAA"),
        ("pl-XX", "A|F|M", "MAFMMMF"),
        ("elvish", "A|B", "BABBBBB"),
    ],
)
def test_a_number_takes_its_form_in_a_translation_and_in_the_spec_itself(load_text, code, forms, expected):
    translated = spec("x|y", more=f'language {code}:\n  text got = "{{n|{forms}}}"\n')
    assert said(load_text(translated, lang=code)) == expected
    assert said(load_text(spec(forms, f" written in {code}"))) == expected
    assert said(load_text(spec(forms, f" written in {code}"), lang=code)) == expected


def test_a_translation_that_repeats_a_text_tells_its_language(load_text):
    assert said(load_text(spec("A|F|M", more='language pl:\n  text got = "{n|A|F|M}"\n'))) == "MAFMMMF"
    assert said(load_text(spec("A|B", more='language fr:\n  text got = "{n|A|B}"\n'))) == "BABBBBB"


def test_each_text_follows_the_file_that_it_is_written_in(write):
    write(spec("A|F|M", " written in pl"), "polish.game")
    for lines, expected in [
        ("written in en", "MAFMMMF"),
        ('written in en\ntext got = "{n|A|B}"', "BABBBBB"),
        ('\ntext got = "{n|X|Y|Z}"', "ZXYZZZY"),
        ('\nlanguage en:\n  text got = "{n|A|B|C}"', "BABBBBB"),
    ]:
        assert said(gamespec.load(write(f'game "V" extends polish {lines}\n'))) == expected


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (spec("A|B"), ""),
        (spec("A|F|M"), "has 3 plural forms, but `en` has 2.*written in pl"),
        (spec("A"), "has 1 plural form, but `en` has 2"),
        (spec("A|F|M", " written in pl"), ""),
        (spec("A|F|M|O", " written in pl"), ""),
        (spec("A|B", " written in lv"), "each of `10`, `1` and `2`"),
        (spec("A|B", more='piece Card:\n  n: Number\nface Card:\n  text "{n|A|B|C}"\n'), "has 3 plural forms"),
        (spec("A|B", " written in ja"), "without braces"),
        (spec("A|B", " written in elvish"), "No language has the code `elvish`"),
        (spec("A|B", more='language ru:\n  text got = "{n|A|B}"\n'), "`ru` has 3.*each of `1`, `2` and `5`"),
        (spec("A|B", more='language elvish:\n  text got = "{n|A|B|C}"\n'), ""),
    ],
)
def test_check_warns_of_a_wrong_number_of_forms(write, call, text, warning):
    findings = call("check", write(text), "--json", "--games", 1).json()["findings"]
    assert [finding["check"] for finding in findings] == ["plural_forms"] * bool(warning)
    assert re.search(warning, " ".join(f"{finding['message']} {finding['hint']}" for finding in findings))
