import pytest

from gamespec.presentation.colours import SWATCHES
from gamespec_compiler.graph.words import COLOURS


def luminance(colour):
    parts = (int(colour[at : at + 2], 16) / 255 for at in (1, 3, 5))
    linear = (part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts)
    return sum(weight * part for weight, part in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


def contrast(one, other):
    dark, light = sorted(map(luminance, (one, other)))
    return (light + 0.05) / (dark + 0.05)


def test_every_colour_has_a_sign_of_its_own():
    assert set(SWATCHES) == {*COLOURS, ""}
    assert len({SWATCHES[colour].sign for colour in COLOURS} - {""}) == len(COLOURS)


@pytest.mark.parametrize("swatch", SWATCHES.values(), ids=SWATCHES)
def test_writing_has_the_contrast_that_wcag_asks(swatch):
    assert contrast(swatch.band, swatch.on_band) >= 4.5
    assert contrast(swatch.ink, swatch.tint) >= 4.5
