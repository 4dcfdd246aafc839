"""Card tables in .xlsx and .ods files. Those in workbooks/ were saved by LibreOffice."""

import json
import pickle
import random
import zipfile

import pytest

import gamespec
from gamespec.files.workbooks.sheets import Workbook
from tests.compiler.tables.birds import deck_of, read, write_game
from tests.files.hostile_workbooks import CONTENT, HOSTILE, SAVED, SHEET, SPEC, edited, ods, replacing, spec_for, xlsx

DECK = [("fox", 0, False)] * 4 + [("dragons_egg", 9, True)]
BOTH = pytest.mark.parametrize("ending", ["xlsx", "ods"])


@pytest.fixture
def game(tmp_path):
    def game(file, *lines, data=None):
        return write_game(tmp_path, data or (SAVED / file).read_bytes(), *lines, file=file, spec=SPEC)

    return game


@BOTH
@pytest.mark.parametrize("sheet", ["Formulas", "merged", "Percent"])
def test_a_sheet_gives_its_deck(game, ending, sheet):
    assert read(game(f"beasts.{ending}", f'sheet "{sheet}"')) == (DECK, "")


@pytest.mark.parametrize("file", ["plain.xlsx", "plain.ods", "formulas.csv"])
def test_empty_and_hidden_sheets_need_no_choice_and_an_export_is_the_same(game, file):
    assert read(game(file)) == (DECK, "")


@BOTH
@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ([], ['write `sheet "Formulas"`, `sheet "Merged"`']),
        (['sheet "Formula"'], ["has no sheet `Formula`", "Did you mean `Formulas`?"]),
        (['sheet "Error"', 'sheet "Date"'], ["A table is one sheet."]),
        (
            ['sheet "Error"'],
            ["[Error]:2:7: error: Row 2, column C: the spreadsheet shows the error `#DIV/0!`", "`#N/A`"],
        ),
        (['sheet "Date"'], ["`2023-03-15` is not a whole number", "`1.1250` is not a whole number"]),
    ],
)
def test_a_message_instead_of_a_guess(game, ending, lines, words):
    deck, said = read(game(f"beasts.{ending}", *lines))
    assert deck is None and all(part in said for part in words)


def fox_with_power(cell):
    return f'<row><c><v>1</v></c><c t="inlineStr"><is><t>Fox</t></is></c>{cell}</row>'


@pytest.mark.parametrize("cell", ["<c><f>1+2</f></c>", "<c><f>1+2</f><v></v></c>", '<c><f t="shared" si="0"/><v/></c>'])
def test_a_formula_with_no_stored_value(game, cell):
    deck, said = read(game("a.xlsx", data=xlsx(fox_with_power(cell))))
    assert deck is None and "Row 4, column C: this formula has no stored value" in said


def test_a_formula_with_no_stored_value_in_ods(game):
    deck, said = read(game("a.ods", data=ods('<cell table:formula="of:=1+2">')))
    assert deck is None and "Row 4, column A: this formula has no stored value" in said


def test_a_zero_is_no_value_where_the_workbook_asks_to_be_calculated(game):
    rows = {SHEET: replacing("</sheetData>", fox_with_power("<c><f>1+2</f><v>0</v></c>") + "</sheetData>")}
    assert read(game("a.xlsx", data=edited("xlsx", rows))) == ([*DECK, DECK[0]], "")
    note = {"xl/workbook.xml": replacing("<calcPr", '<calcPr fullCalcOnLoad="1"')}
    assert "no stored value" in read(game("a.xlsx", data=edited("xlsx", rows | note)))[1]


def test_formatting_far_from_the_table_does_not_count(game):
    assert read(game("a.xlsx", data=xlsx('<row r="1048576"><c r="XFD1048576" s="0"/></row>'))) == (DECK, "")
    assert read(game("a.ods", data=ods("<cell>", 16_384, 1_000_000))) == (DECK, "")
    assert read(game("a.xlsx", data=edited("xlsx", {SHEET: replacing('"A1:D3"', '"A1:XFD1048576"')}))) == (DECK, "")


def test_a_comment_is_no_part_of_its_cell(game):
    comment = "<office:annotation><text:p>Too many?</text:p></office:annotation><text:p>Fox"
    assert read(game("a.ods", data=edited("ods", {CONTENT: replacing("<text:p>Fox", comment)}))) == (DECK, "")


@BOTH
def test_a_saved_match_and_a_pickle_hold_the_rows(game, tmp_path, ending):
    path = game(f"beasts.{ending}", 'sheet "Merged"')
    path.write_text(f'{path.read_text()}  Card from "beasts.{ending}":\n    sheet "Formulas"\n')
    match = gamespec.load(path).start(1)
    match.save(tmp_path / "match.json")
    (tmp_path / f"beasts.{ending}").unlink()
    assert deck_of(gamespec.resume(tmp_path / "match.json").game) == DECK * 2
    assert deck_of(pickle.loads(pickle.dumps(match.game))) == DECK * 2
    saved = json.loads((tmp_path / "match.json").read_text())
    assert saved["format"] == 2 and "#N/A" not in str(saved)  # no other sheet


def test_a_link_to_another_sort_of_file_is_not_followed(game, tmp_path):
    path = game("plain.xlsx")
    (tmp_path / "plain.xlsx").rename(tmp_path / "private.zip")
    (tmp_path / "plain.xlsx").symlink_to(tmp_path / "private.zip")
    assert "is not a spec or a card table" in read(path)[1]


@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=[pytest.mark.slow] * ("the_end" in n or "rows.x" in n)) for n in HOSTILE]
)
def test_a_hostile_workbook_is_refused(name, tmp_path, write):
    deck, said = read(write(spec_for(name, tmp_path, megabytes=21)))
    assert deck is None and "spec.game:10:13: error:" in said and HOSTILE[name][1] in said


@BOTH
def test_a_damaged_workbook_gives_a_game_or_a_message(game, ending, fuzz_scale):
    luck, outcomes = random.Random(1), set()
    with zipfile.ZipFile(SAVED / f"plain.{ending}") as archive:
        parts = [name for name in archive.namelist() if name.startswith("xl/") or name == CONTENT]

    def damage(text):
        pieces = text.split('"')
        at = luck.randrange(max(0, len(pieces) - 120), len(pieces) - 1) | 1
        pieces[at] = luck.choice(
            ["", "0", "-1", "e", "s", "b", "d", "A0", "B2", "99999999999", "1e999", "float", "date"]
        )
        return ['"'.join(pieces)]

    for _ in range(60 * fuzz_scale):
        data = bytearray(edited(ending, {luck.choice(parts): damage}))
        if luck.random() < 0.3:
            data[-luck.randrange(1, 1_200)] = luck.randrange(256)
        outcomes.add(read(game(f"a.{ending}", data=bytes(data)))[0] is None)
    assert outcomes == {True, False}


def test_long_text_with_no_type_is_read_whole(tmp_path):
    text = '<text:p>Once<text:s text:c="2"/>a turn, take the top card of any pile.</text:p><text:p>Then stop.</text:p>'
    (tmp_path / "a.ods").write_bytes(ods(f"<cell>{text}"))
    _, rows = Workbook(tmp_path / "a.ods").sheet(None)
    assert rows.endswith('"Once  a turn, take the top card of any pile.\nThen stop.",,,\n')
