"""Texts and pictures that could go wrong on paper."""

import io
import struct
import zlib

import pytest
from PIL import Image

from tests.printing.specs import MM, cuts_on, one_card, pages_of

MARKUP = r'#panic("x") $a^2$ *b* _c_ <d> \n `e` @f // g /* h ~ -- [i] <b>j</b> &amp;'
WITH_PICTURE = one_card(face='face Card:\n  picture "{note}"')
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 3">{}</svg>'


def png(width=40, height=30):
    data = io.BytesIO()
    Image.new("RGB", (width, height), "red").save(data, "PNG")
    return data.getvalue()


def claiming(side):
    """A small file that says it is huge."""
    header = b"IHDR" + struct.pack(">II", side, side) + png()[24:29]
    return png()[:12] + header + struct.pack(">I", zlib.crc32(header)) + png()[33:]


def letters_on(page):
    return "".join(letter["text"] for letter in page.chars).replace(" ", "")


def test_markup_prints_as_text(printed):
    spec = f"## {MARKUP}\n" + one_card(MARKUP).replace('"G"', '"#G $1 *<"')
    done = printed(spec)
    rules, *_, front, _ = pages_of(done.path)
    assert letters_on(rules).count(MARKUP.replace(" ", "")) == 3  # the aim, the card's picture and its entry
    assert MARKUP.replace(" ", "") in letters_on(front) and "#G$1*<" in letters_on(rules) and not done.err


def test_long_text_shrinks_to_a_floor_and_then_a_warning_names_the_card(printed):
    def sizes(words):
        done = printed(one_card("zig zag " * words), "--only", "cards", to=f"{words}.pdf")
        page = pages_of(done.path)[0]
        letters = [letter for letter in page.chars if letter["text"] == "z"]
        if not done.err:
            assert len(letters) == 2 * words and max(one["bottom"] for one in letters) / MM < cuts_on(page)[1][1] - 3
        return round(letters[0]["size"], 1), done.err

    (short, _), (long, quiet), (floor, warning) = sizes(5), sizes(90), sizes(245)
    assert short > long > floor == 6 and not quiet
    assert "The text of `Owl` is cut short" in warning


def test_a_larger_size_is_not_asked_of_a_card_that_fits_the_size_that_it_has(printed):
    assert not printed(one_card("zig zag " * 245), "--size", "tarot", "--only", "rules").err


def test_a_word_longer_than_a_line_stays_on_its_card(printed):
    page = pages_of(printed(one_card("Z" * 90), "--only", "cards").path)[0]
    left, right = cuts_on(page)[0][:2]
    letters = [letter for letter in page.chars if letter["text"] == "Z"]
    assert len(letters) == 90 and all(left + 3 < one["x0"] / MM < one["x1"] / MM < right - 3 for one in letters)


def test_a_letter_that_no_font_has_is_named_with_its_card(printed):
    err = printed("## In the rules: \U0010fffc\n" + one_card("Привет ♥ \U0010fffd")).err
    assert "(U+10FFFD), in `Owl`" in err and "(U+10FFFC), in the rulebook" in err and err.count("U+") == 2


def test_a_sign_that_no_font_has_is_left_out_without_a_word(printed):
    done = printed(one_card() + 'display owl as "\U00013400"\n', "--only", "cards")
    assert not done.err


@pytest.mark.parametrize("name", ["owl.png", "owl.jpg", "owl.svg"])
def test_a_picture_is_printed(printed, tmp_path, name):
    if name.endswith("svg"):
        (tmp_path / name).write_text(SVG.format('<rect width="4" height="3" fill="red"/>'))
    else:
        Image.new("RGB", (3000, 2000), "red").save(tmp_path / name)
    done = printed(WITH_PICTURE.replace('note=""', f'note="{name}"'), "--only", "cards")
    red, green, _ = pages_of(done.path)[0].to_image(resolution=25.4).original.getpixel((42, 60))[:3]
    assert red > 240 and green < 20 and not done.err


@pytest.mark.parametrize("form", ["I;16.png", "CMYK.jpg", "utf-16.svg", "iso-8859-1.svg"])
def test_a_picture_looks_the_same_however_it_was_saved(printed, tmp_path, form):
    how, name = form.rpartition(".")[0], "owl" + form[-4:]
    if name == "owl.svg":
        drawing = SVG.format('<title>Búho</title><rect width="4" height="3" fill="#757575"/>')
        (tmp_path / name).write_text(f'<?xml version="1.0" encoding="{how}"?>{drawing}', encoding=how)
    else:
        Image.new(how, (40, 30), 30_000 if how == "I;16" else (0, 0, 0, 138)).save(tmp_path / name)
    done = printed(WITH_PICTURE.replace('note=""', f'note="{name}"'), "--only", "cards")
    shade = pages_of(done.path)[0].to_image(resolution=25.4).original.getpixel((42, 60))[:3]
    assert shade == pytest.approx((117, 117, 117), abs=2) and not done.err


@pytest.mark.parametrize(
    ("name", "content", "complaint"),
    [
        ("none.png", None, "There is no file"),
        ("../secret.png", None, "outside the folder"),
        ("link.png", None, "is a link"),
        ("owl.png", lambda: b"not a picture", "damaged"),
        ("owl.png", lambda: png()[:60], "damaged"),
        ("owl.png", lambda: claiming(7_000), "40,000,000 pixels"),
        ("owl.png", lambda: claiming(90_000), "40,000,000 pixels"),
        ("owl.png", lambda: png() + bytes(20_000_000), "20,000,000 bytes"),
        ("owl.svg", lambda: b"<svg", "damaged"),
        ("owl.svg", lambda: b"<html/>", "damaged"),
        ("owl.svg", lambda: b'<svg xmlns="http://www.w3.org/2000/svg" width="0" height="0"/>', "damaged"),
        ("owl.svg", lambda: SVG.format('<image href="../secret.png"/>').encode(), "draws another file"),
    ],
)
def test_a_picture_that_cannot_be_used_is_named_with_its_card(call, write, tmp_path, name, content, complaint):
    spec = write(WITH_PICTURE.replace('note=""', f'note="{name}"'), "game/spec.game")
    (tmp_path / "secret.png").write_bytes(png())
    (spec.parent / "link.png").symlink_to(tmp_path / "secret.png")
    if content:
        (spec.parent / name).write_bytes(content())
    done = call("print", spec, "--only", "cards", "-o", "kit.pdf")
    assert done.status == 0 and "`Owl` is printed without its picture." in done.err and complaint in done.err
    page = pages_of(tmp_path / "kit.pdf")[0]
    assert "Owl" in page.extract_text() and not page.images
