"""Drawing the faces of pieces: one in a frame, several with a line each, or a supply of them."""

import itertools
from collections.abc import Sequence

from gamespec.presentation.cards import CardFace, ShownField
from gamespec.presentation.table import Area, ShownPile
from gamespec.presentation.text.layout import flow, hanging, wrap
from gamespec.presentation.text.styled import (
    Segment,
    StyledLine,
    coloured,
    faint,
    joined,
    padded,
    strong,
    trimmed,
    width_of,
)

_FRAME_WIDTH = 38


def draw_card(card: CardFace, width: int) -> list[StyledLine]:
    room = min(width, _FRAME_WIDTH) - 4
    title, corner = [strong(card.title, card.colour)], draw_figures(card.corner)
    is_side_by_side = width_of(title) + 2 + width_of(corner) <= room
    head = [padded(title, room - width_of(corner)) + corner] if is_side_by_side else flow([title, corner], room, 2)
    figures = [line for figure in (*card.figures, *card.counters) for line in wrap(draw_figures([figure]), room)]
    text = [line for paragraph in card.text for line in wrap([Segment(paragraph)], room)]
    lines = [*head, *figures, *[[]] * bool(text), *text]

    def edge(text: str) -> Segment:
        return Segment(text, card.colour)

    inner = ([edge("│ "), *padded(line, room), edge(" │")] for line in lines)
    return [[edge(f"╭{'─' * (room + 2)}╮")], *inner, [edge(f"╰{'─' * (room + 2)}╯")]]


def draw_side_by_side(cards: Sequence[CardFace], width: int) -> list[StyledLine]:
    size = min(width, _FRAME_WIDTH)
    across, lines = max(1, (width + 1) // (size + 1)), list[StyledLine]()
    for start in range(0, len(cards), across):
        frames = [draw_card(card, width) for card in cards[start : start + across]]
        levels = itertools.zip_longest(*frames, fillvalue=list[Segment]())
        lines += (trimmed(joined(padded(line, size) for line in level)) for level in levels)
    return lines


def draw_cards(cards: Sequence[tuple[str, CardFace]], width: int) -> list[list[StyledLine]]:
    """The lines for each. It comes with what to put before its title, such as its place or how many there are."""
    rows = [([faint(lead)], [Segment(card.title, card.colour)], draw_figures(card.corner)) for lead, card in cards]
    widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]
    heads = [joined((padded(cell, size) for cell, size in zip(row, widths, strict=True) if size), " ") for row in rows]
    indent = max(map(width_of, heads), default=0) + 2
    if indent > width // 2:
        return [wrap(joined([*row, _summary(card)]), width) for row, (_, card) in zip(rows, cards, strict=True)]
    return [
        hanging(head, wrap(_summary(card), width - indent), indent)
        for head, (_, card) in zip(heads, cards, strict=True)
    ]


def cut_short(lines: Sequence[StyledLine], width: int) -> StyledLine:
    return [*wrap(lines[0], width - 1)[0], faint("…")] if lines[1:] else lines[0]


def draw_supply(area: Area, width: int) -> list[StyledLine]:
    """An empty pile keeps its place."""
    cells = []
    for place in area.places:
        (pile,) = place.holdings
        assert isinstance(pile, ShownPile)
        top = pile.cards[-1] if pile.cards else None
        named = [[Segment(top.title, top.colour)], draw_figures(top.corner)] if top else [[faint(place.name.text)]]
        cells.append(joined([*named, [faint(f"×{len(pile.pieces)}")]]))
    size = max(map(width_of, cells))
    return [[faint(area.places[0].holdings[0].name.text)], *flow((padded(cell, size) for cell in cells), width, gap=2)]


def draw_figures(figures: Sequence[ShownField]) -> StyledLine:
    def draw(figure: ShownField) -> StyledLine:
        return joined([[faint(figure.name)] if figure.name else [], joined([coloured(one)] for one in figure.values)])

    return joined(map(draw, figures), ", ")


def _summary(card: CardFace) -> StyledLine:
    """Paragraphs run on: `+1 card, +2 coins. Draw again.`"""
    parts = [part + _stop(part, following) for part, following in itertools.pairwise([*card.text, ""])]
    text = [Segment(" ".join(parts))] if parts else []
    return joined([draw_figures([*card.figures, *card.counters]), text], " · ")


def _stop(paragraph: str, following: str) -> str:
    return "" if not following or not paragraph[-1].isalnum() else "." if following[0].isupper() else ","
