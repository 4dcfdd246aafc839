"""A workbook gives the right deck or a message, however it is damaged and however its program spells it."""

import io
import re
import zipfile
from itertools import groupby
from xml.sax.saxutils import escape, quoteattr

import pytest

from tests.compiler.tables.birds import read, write_game
from tests.files.hostile_workbooks import CONTENT, SAVED, SHEET, SPEC, STRINGS, edited
from tests.fuzz.damage import damaged_bytes, is_plain

BOTH = pytest.mark.parametrize("ending", ["xlsx", "ods"])
VALUES = ("", "0", "-1", "2", "1.5", "99999999999", "1e999", "NaN", "٣", "e", "s", "b", "d", "str", "inlineStr", "A0")
VALUES += ("B2", "A1:B9", "C3:A1", "XFD9", "float", "date", "time", "boolean", "percentage", "error", "true", "&#13;")
VALUES += ("2024-13-45", "PT99999999999H", "rId9", "../x", "hidden", "&#x202e;")
ATTRIBUTES = ("r", "t", "s", "ref", "state", "text:c", "office:value", "office:value-type", "office:date-value")
ATTRIBUTES += ("table:formula", "table:number-rows-repeated", "table:number-columns-repeated")
ATTRIBUTES += ("table:number-rows-spanned", "office:time-value")
TAG = re.compile(r"<([\w:-]+)[^>]*?(/?)>")


@pytest.fixture
def deck_in(tmp_path):
    def deck_in(data, ending, *lines):
        deck, said = read(write_game(tmp_path, data, *lines, file=f"cards.{ending}", spec=SPEC))
        assert is_plain(said) and (deck is not None or said)
        return deck

    return deck_in


@BOTH
def test_a_damaged_zip_gives_the_same_deck_or_none(fuzz, deck_in, ending):
    sound = (SAVED / f"plain.{ending}").read_bytes()
    headers = [at for found in re.finditer(b"PK[\1\3\5]", sound) for at in range(found.start(), found.start() + 70)]
    deck = deck_in(sound, ending)

    def attempt(rng):
        found = deck_in(
            damaged_bytes(sound, rng, rng.choice([[at for at in headers if at < len(sound)], None])), ending
        )
        assert found in (deck, None)
        return ["deck" if found else "refused"]

    assert fuzz(attempt, 15).keys() == {"deck", "refused"}


def damaged_xml(text, rng):
    """It stays well formed."""
    start = max(text.find(mark) for mark in ("<sheetData", "<office:spreadsheet", "\n"))
    tag = rng.choice([*TAG.finditer(text, max(start, 0))][:150])
    end = tag.end() if tag[2] else text.index(f"</{tag[1]}>", tag.end()) + len(tag[1]) + 3
    element, value, name = text[tag.start() : end], rng.choice(VALUES), rng.choice(ATTRIBUTES)
    own = rng.choice(re.findall(r' ([\w:-]+)="', tag[0]) or [name])
    other = rng.choice([*TAG.finditer(text, max(start, 0))])[1]

    def with_attribute(name, written):
        return re.sub(f' {name}="[^"]*"', "", element, count=1).replace(tag[1], tag[1] + written, 1)

    changed = rng.choice(
        [
            "",
            element * 2,
            f"<{other}>{element}</{other}>",
            with_attribute(own, ""),
            with_attribute(own, f' {own}="{value}"'),
            with_attribute(name, f' {name}="{value}"'),
            re.sub(">[^<]*</", f">{value}</", element, count=1),
        ]
    )
    return text[: tag.start()] + changed + text[end:]


@BOTH
def test_damaged_xml_gives_a_deck_or_a_message(fuzz, deck_in, ending):
    with zipfile.ZipFile(SAVED / f"beasts.{ending}") as archive:
        sound = {name: archive.read(name) for name in archive.namelist() if not name.startswith(("Thumb", "doc"))}
    sheets = [CONTENT] if ending == "ods" else [SHEET, SHEET.replace("1", "2")]
    parts = sheets * 4 + [name for name in sound if re.fullmatch(r"xl/(_rels/.*|\w+\.xml)|META-INF/.+", name)]

    def attempt(rng):
        changed, copy = dict(sound), io.BytesIO()
        for name in rng.choices(parts, k=rng.choice([1, 1, 2])):
            changed[name] = damaged_xml(changed[name].decode(), rng).encode() if changed[name].count(b"<") > 3 else b""
        with zipfile.ZipFile(copy, "w") as archive:
            for name, data in changed.items():
                archive.writestr(name, data)
        return [
            "deck" if deck_in(copy.getvalue(), ending, f'sheet "{rng.choice(["Formulas", "Merged"])}"') else "refused"
        ]

    assert fuzz(attempt, 20).keys() == {"deck", "refused"}


def spelt(text, rng):
    return rng.choice([escape(text)] * 3 + [f"<![CDATA[{text}]]>", f"&#{ord(text[0])};{escape(text[1:])}"])


def xlsx_of(rows, rng):
    strings, gap = [], rng.choice(["", "\n  "])

    def runs(text):
        cut = rng.randrange(1, len(text))
        rich = "".join(
            f'<r><rPr><b/></rPr><t xml:space="preserve">{escape(one)}</t></r>' for one in (text[:cut], text[cut:])
        )
        return rng.choice(
            [f"<t>{spelt(text, rng)}</t>", rich, f'<t>{escape(text)}</t><rPh sb="0" eb="1"><t>ア</t></rPh>']
        )

    def cell(value, place):
        formula = rng.choice(["", "", "<f>Z9</f>", '<f t="shared" si="0"/>'])
        if value is None:
            return rng.choice([f"<c{place}/>", f'<c{place} s="1"></c>', "" if place else "<c/>"])
        if isinstance(value, bool):
            sort, inside = "b", f"{formula}<v>{value:d}</v>"
        elif isinstance(value, int):
            sort, inside = rng.choice(["n", ""]), f"{formula}<v>{rng.choice([value, float(value), f'{value:E}'])}</v>"
        else:
            strings.append(f"<si>{runs(value)}</si>")
            ways = {"s": f"<v>{len(strings) - 1}</v>", "inlineStr": f"<is>{runs(value)}</is>"}
            sort, inside = rng.choice([*ways.items(), ("str", f"<f>Z9</f><v>{spelt(value, rng)}</v>")])
        return f"<c{place}" + f' t="{sort}"' * bool(sort) + f">{gap}{inside}{gap}</c>"

    def row(number, values):
        has_places = rng.random() < 0.7
        cells = (
            cell(value, f' r="{letter}{number}"' * has_places) for letter, value in zip("ABCDE", values, strict=False)
        )
        return "<row" + f' r="{number}"' * (rng.random() < 0.7) + f">{gap}{gap.join(cells)}{gap}</row>"

    def filled(text, tag, content):
        text = re.sub(f"(?s)(<{tag})([^>]*>).*(</{tag}>)", lambda it: it[1] + it[2] + content + it[3], text)
        if rng.random() < 0.2:
            text = re.sub(r"<(/?)(?=\w+[ />])", r"<\1x:", text).replace('xmlns="', 'xmlns:x="')
        return [text]

    sheet = gap.join(row(number, values) for number, values in enumerate(rows, 1))
    changes = {
        SHEET: lambda text: filled(text, "sheetData", sheet),
        STRINGS: lambda text: filled(text, "sst", "".join(strings)),
    }
    return edited("xlsx", changes)


def ods_of(rows, rng):
    gap = rng.choice(["", "", "\n  "])

    def cell(value, times):
        shown = f"<text:p>{escape(str(value))}</text:p>"
        if value is None:
            facts, shown = "", ""
        elif isinstance(value, bool):
            facts = f'office:value-type="boolean" office:boolean-value="{str(value).lower()}"'
        elif isinstance(value, int):
            facts = f'office:value-type="{rng.choice(["float", "currency"])}" office:value="{value}"'
        else:
            words = [
                spelt(value, rng),
                value.replace(" ", "<text:s/>"),
                f"{value[:1]}<text:span>{value[1:]}</text:span>",
            ]
            shown = f"<text:p>{rng.choice([*words, f'<text:a>{value}</text:a>'])}</text:p>"
            facts = rng.choice(['office:value-type="string"'] * 3 + [""])
            facts += f" office:string-value={quoteattr(value)}" * (bool(facts) and rng.random() < 0.2)
        other = rng.choice(["office:annotation", "draw:custom-shape"])
        note = f"<{other}><text:p>Too many?</text:p></{other}>" * (rng.random() < 0.1)
        facts += f' table:number-columns-repeated="{times}"' * (times > 1)
        return f"<table:table-cell {facts}>{gap}{note}{shown}{gap}</table:table-cell>"

    def alike(items):
        """Each with the number of times that it repeats."""
        return [(run[0], len(run)) for run in ([*group] for _, group in groupby(items, repr))]

    def row(values, times):
        cells = gap.join(cell(*run) for run in alike(values))
        text = f'<table:table-row table:number-rows-repeated="{times}">{gap}{cells}{gap}</table:table-row>'
        group = rng.choice(["table:table-header-rows", "table:table-row-group"])
        return f"<{group}>{text}</{group}>" if rng.random() < 0.2 else text

    table = gap.join(row(*run) for run in alike(rows))
    first = re.compile("(?s)<table:table-row.*?(?=</table:table>)")
    return edited("ods", {CONTENT: lambda text: [first.sub(lambda _: table, text, count=1)]})


@BOTH
def test_every_way_to_spell_a_sheet_gives_its_deck(fuzz, deck_in, ending):
    animals = {"Fox": "fox", "Dragon": "dragon", "Dragon's egg": "dragons_egg"}
    flags = {None: False, False: False, True: True, "no": False, "yes": True}

    def attempt(rng):
        rows, deck, margin = [["Count", "Power", "Animal", "Flies"]], [], [None] * rng.randrange(2)
        for _ in range(rng.randint(1, 4)):
            count, power, times = rng.randint(1, 3), rng.choice([None, 0, 1, 2, -7, 1200]), rng.choice([1, 1, 2])
            animal, flies = rng.choice([*animals]), rng.choice([*flags])
            rows += [[count, power, animal, flies]] * times + [[None] * 4] * rng.choice([0, 0, 0, 2])
            deck += [(animals[animal], 5 if power is None else power, flags[flies])] * count * times
        rows = [margin + row for row in [[None] * 4] * rng.randrange(3) + rows]
        found = deck_in({"xlsx": xlsx_of, "ods": ods_of}[ending](rows, rng), ending)
        assert found == deck, rows
        return ["deck"]

    fuzz(attempt, 15)
