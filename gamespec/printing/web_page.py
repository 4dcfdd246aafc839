"""A rulebook as HTML."""

from base64 import b64encode

from gamespec.game import Game
from gamespec.presentation.colours import SWATCHES
from gamespec.presentation.pages import render_page
from gamespec.printing.artwork import Artwork
from gamespec.printing.box import pack_box
from gamespec.printing.document import Rulebook
from gamespec.printing.edition import Edition
from gamespec.printing.looks import Look
from gamespec.printing.rulebook import write_rulebook


def to_html(book: Rulebook, artwork: Artwork) -> str:
    """A page that needs no other file."""

    def picture(look: Look) -> str:
        found = artwork.of(look)
        return f"data:{found.media_type};base64,{b64encode(found.data).decode()}" if found else ""

    values = {"title": book.title, "styles": ["rules.css"], "picture": picture, "top": 1}
    return render_page(__package__, "rules_page.html", book.lang, book=book, swatches=SWATCHES, **values)


def rules_fragment(game: Game, top: int = 2) -> str:
    """For a page that has the table too: one `<article>`, with no styles, scripts, ids or links in it.

    `top` is the level of its title. `templates/rules.css` styles it, and nothing outside it.
    """
    edition = Edition([game])
    book = write_rulebook(edition, pack_box(edition), with_extras=False)
    return render_page(
        __package__, "rules.html", book.lang, book=book, swatches=SWATCHES, picture=lambda _: "", top=top
    )
