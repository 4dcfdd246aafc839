"""From a game to what is printed of it: all of it, a part, or only what differs from another game."""

from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from gamespec.errors import Error, UsageError
from gamespec.printing.artwork import Artwork
from gamespec.printing.box import GameBox, compare_boxes, pack_box
from gamespec.printing.changes import write_changes
from gamespec.printing.document import Rulebook
from gamespec.printing.edition import Edition
from gamespec.printing.markdown import to_markdown
from gamespec.printing.rulebook import write_rulebook
from gamespec.printing.sheets import PaperLayout, lay_out
from gamespec.printing.web_page import to_html

if TYPE_CHECKING:
    from gamespec.printing.typesetter import Typesetter


class Kit:
    """What went wrong without stopping it is afterwards in the edition's `warnings`."""

    def __init__(self, edition: Edition, layout: PaperLayout, old: Edition | None = None) -> None:
        self._edition, self._layout, self._old, self._artwork = edition, layout, old, Artwork(edition)
        self.box = pack_box(edition)
        self.taken_out = GameBox(())
        if old:
            self.taken_out, self.box = compare_boxes(pack_box(old), self.box, Artwork(old).of, self._artwork.of)

    def markdown(self) -> str:
        return to_markdown(self._rulebook())

    def html(self) -> str:
        return to_html(self._rulebook(), self._artwork)

    def pdf(self, with_rules: bool = True, with_cards: bool = True) -> bytes:
        typesetter = self._typesetter
        sheets = lay_out(self.box, self._layout, self._edition.phrases) if with_cards else []
        if not (with_rules or self._old):
            self._need_pieces()
        return typesetter.pdf(self._rulebook(with_rules) if with_rules or self._old else None, sheets)

    def for_print_shop(self) -> dict[str, bytes]:
        typesetter = self._typesetter
        from gamespec.printing.print_shop import for_print_shop

        self._need_pieces()
        return for_print_shop(self.box, self._layout, typesetter)

    def for_tabletop_simulator(self, folder: Path) -> dict[str, bytes]:
        typesetter = self._typesetter
        from gamespec.printing.tabletop_simulator import for_tabletop_simulator

        if not self.box.dice:
            self._need_pieces()
        return for_tabletop_simulator(self.box, self._layout, typesetter, folder)

    def _rulebook(self, with_rules: bool = True) -> Rulebook:
        if self._old:
            return write_changes(self._old, self._edition, (self.taken_out, self.box), with_rules)
        return write_rulebook(self._edition, self.box)

    def _need_pieces(self) -> None:
        if not (self.box.stacks or self.box.boards):
            lack = f"that {self._old.game.title} lacks" if self._old else "to print"
            raise Error(f"{self._edition.game.title} has no cards, tokens or boards {lack}.")

    @cached_property
    def _typesetter(self) -> "Typesetter":
        if not find_spec("typst"):
            raise UsageError(
                "A PDF or an image needs typst. Install gamespec with its `print` extra, `gamespec[print]`. "
                "The rules as .html or .md need nothing more."
            )
        from gamespec.printing.typesetter import Typesetter

        return Typesetter(self._edition, self._artwork, self._layout)
