"""How long `gamespec print` takes, and how that grows with the cards."""

import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from benchmarks.rows import Row, command_seconds

_SPEC = """\
game "Many"
players 2
enum Name from "cards.csv"
enum Guild from "cards.csv"
piece Card named "{name}":
  name: Name
  guild: Guild
  cost: Number
  rule: Text
zone deck of Card: hidden
  Card from "cards.csv"
face Card:
  corner cost
  colour by guild
  picture "{name}.jpg"
state play:
  P1 chooses:
    take(card in deck): end: P1 wins
"""


def _kit_of(cards: int, folder: Path) -> list[str]:
    """Every card has its own picture and text, and some have so much text that it must shrink."""
    rows = (
        f"Relic {at},Guild {at % 5},{at % 9},{f'Gain {at} coins and draw a card. ' * (1 + at % 12)}"
        for at in range(cards)
    )
    folder.mkdir()
    (folder / "cards.csv").write_text("\n".join(["Name,Guild,Cost,Rule", *rows]), encoding="utf-8")
    picture = Image.effect_mandelbrot((1000, 750), (-2, -1, 1, 1), 30).convert("RGB")
    for at in range(cards):
        picture.paste((at % 10 * 25, at // 10 % 10 * 25, at // 100 * 25), (0, 0, 300, 300))
        picture.save(folder / f"relic_{at}.jpg")
    (folder / "many.game").write_text(_SPEC, encoding="utf-8")
    return ["print", str(folder / "many.game"), "-o", str(folder / "kit.pdf")]


def _cost(arguments: list[str]) -> tuple[float, float]:
    """Seconds of processor time, and the most megabytes."""
    child = subprocess.Popen([sys.executable, "-m", "gamespec", *arguments])
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    assert child.returncode == 0
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def measure() -> Iterator[Row]:
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        taken = command_seconds("print", "fruit_ninja", "-o", str(folder / "kit.pdf"))
        yield Row("print Fruit Ninja's kit", taken, "s", at_most=3)
        (short, _), (long, peak) = (_cost(_kit_of(cards, folder / str(cards))) for cards in (100, 1_000))
        yield Row("print 1,000 cards against 100", long / short, at_most=12, detail=f"{long:.1f} s, {short:.1f} s")
        yield Row("memory for 1,000 cards", peak, "MB", at_most=1_000)
