"""What each of the language's colours looks like, on paper and on a screen. Each has a sign, which says it in grey."""

from collections.abc import Mapping
from typing import NamedTuple


class Swatch(NamedTuple):
    band: str  # the colour itself
    on_band: str  # for what is written on it
    ink: str  # for writing in this colour on white, or on the tint
    tint: str  # a pale ground for dark text
    sign: str


SWATCHES: Mapping[str, Swatch] = {
    "red": Swatch("#c62f33", "#ffffff", "#b3262a", "#fcebea", "▲"),
    "green": Swatch("#237a45", "#ffffff", "#1d6b3c", "#e6f4ea", "●"),
    "yellow": Swatch("#f4c430", "#1c2330", "#7a5c00", "#fef7dc", "■"),
    "blue": Swatch("#1f62b8", "#ffffff", "#1a56a3", "#e7effb", "◆"),
    "magenta": Swatch("#b82a7c", "#ffffff", "#a3236d", "#fbe9f3", "★"),
    "cyan": Swatch("#4cc3d4", "#1c2330", "#0a6673", "#e3f6f9", "✚"),
    "white": Swatch("#f1efe8", "#1c2330", "#555e6c", "#ffffff", "○"),
    "grey": Swatch("#666e7a", "#ffffff", "#555e6c", "#eff1f3", "□"),
    "orange": Swatch("#f08c2a", "#1c2330", "#964a00", "#fef0e1", "▼"),
    "purple": Swatch("#6d42b0", "#ffffff", "#6239a3", "#f0eafa", "✖"),
    "": Swatch("#2b3342", "#ffffff", "#1c2330", "#f3f3f0", ""),  # for what has no colour
}
