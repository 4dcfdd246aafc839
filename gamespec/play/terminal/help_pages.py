"""The pages behind `rules` and `help`, made of the spec's doc comments."""

import itertools
from collections import Counter
from collections.abc import Container

from attrs import evolve

from gamespec.play.terminal.commands import COMMANDS, Commands
from gamespec.play.terminal.menu import MoveMenu
from gamespec.presentation.cards import CardFace, components, face_of, has_a_face
from gamespec.presentation.faces import Faces
from gamespec.presentation.phrases import Phrases
from gamespec.presentation.text.cards import draw_cards, draw_figures
from gamespec.presentation.text.layout import flow, hanging, labelled, stacked, wrap
from gamespec.presentation.text.styled import Segment, StyledLine, faint, joined, strong
from gamespec.seats.moves import UNFINISHED
from gamespec.seats.values import plain
from gamespec.seats.wording import Wording, translatable
from gamespec_compiler.graph.words import Topic

_ON_SUBSETS = translatable("... stands for several things. Type them all on one line, in any order.")
_NOTES = (
    translatable("Tab completes a move. The first letters of each word are enough, and the verb can be left out."),
    translatable("[ ] is face down, with what you know of it. Piles run from bottom to top."),
)


def draw_rules(wording: Wording, width: int) -> list[StyledLine]:
    """The components, the flow of play with every move, what the spec says of its terms, and the options."""
    game, *topics = wording.graph.topics
    phrases, play, terms = Phrases(wording.lang), list[StyledLine](), list[StyledLine]()
    starts = [at for at, topic in enumerate(topics) if topic.kind != "move"]
    for owner, *moves in (topics[start:end] for start, end in itertools.pairwise([*starts, None])):
        if owner.kind != "option":
            distinct = {(move.name, move.arguments, move.doc): move for move in moves}.values()
            lines = _bullet(wording, _without_card_text(wording, owner), width, is_needed=bool(moves))
            lines += (line for move in distinct for line in _bullet(wording, move, width, is_needed=True))
            (play if moves or owner.kind == "state" else terms).extend(lines)
    pieces = draw_components(wording, width)
    blocks = [
        wrap([strong(wording.graph.title)], width) + wrap([Segment(wording.doc(game))], width),
        [[strong(phrases.say("Components"))], *pieces] if pieces else [],
        [[strong(phrases.say("How to play"))], *play] if play else [],
        terms,
        [[strong(phrases.say("Options"))], *_options(wording, width)] if wording.graph.options else [],
    ]
    if not any(topic.doc for topic in wording.graph.topics):
        advice = phrases.say("This spec has no doc comments. Lines that start with ## would show here.")
        blocks[0] = wrap([Segment(advice)], width)
    return stacked(blocks)


def draw_components(wording: Wording, width: int) -> list[StyledLine]:
    """Each kind of piece with all its sorts, and the boards."""
    graph, faces, lines = wording.graph, Faces(wording), list[StyledLine]()
    gauges = {faces.name(formula.name).text for formula in graph.piece_gauges}
    for name, group in itertools.groupby(components(graph), lambda sort: sort[0]["kind"]):
        cards: Counter[CardFace] = Counter()
        for piece, count in group:
            cards[face_of(piece, faces)] += count
        sorts = [(f"{count}×" * (count > 1), card) for card, count in cards.items()]
        if has_a_face(graph, kind := graph.kind_named(name)):
            body = [line for block in draw_cards(sorts, width - 2) for line in block]
        else:
            body = flow((_in_short(count, card, bool(kind.label), gauges) for count, card in sorts), width - 2, gap=2)
        lines += [
            *wrap([faint("• "), strong(wording.label(name)), Segment(f" ×{cards.total()}")], width),
            *hanging([], body, 2),
        ]
    for board in (enum for enum in graph.enums if enum.columns or enum.routes):
        size = (
            f"{board.columns}×{len(board.words) // board.columns}"
            if board.columns
            else ", ".join(map(wording.label, board.words))
        )
        lines += hanging([faint("•")], wrap([strong(wording.label(board.name)), Segment(f" {size}")], width - 2), 2)
    return lines


def _in_short(count: str, card: CardFace, is_named: bool, gauges: Container[str]) -> StyledLine:
    """Without `named`, a piece's name has all its fields."""
    figures = [*card.corner, *(one for one in card.figures if is_named or one.name in gauges)]
    rest = [faint("("), *draw_figures(figures), faint(")")] if figures else []
    return joined([[faint(count)] * bool(count), [Segment(card.title, card.colour)], rest])


def draw_help(wording: Wording, menu: MoveMenu | None, width: int) -> list[StyledLine]:
    """With a menu, it starts with the decision at hand."""
    phrases, commands, lines = Phrases(wording.lang), Commands(wording), list[StyledLine]()
    if menu:
        docs = {verb: wording.doc(one) or wording.doc_of("move", one.name) for verb, one in menu.written.items()}
        lines += wrap([Segment(menu.reason.doc)], width) if menu.reason.doc else []
        lines += [*labelled([([strong(form)], [Segment(docs[verb])]) for verb, form in menu.forms.items()], width), []]
    rows = [([strong(commands.spelling(name))], [Segment(phrases.say(about))]) for name, about in COMMANDS.items()]
    has_subsets = menu and any(UNFINISHED in form for form in menu.forms.values())
    notes = [
        line
        for note in (*[_ON_SUBSETS] * bool(has_subsets), *_NOTES)
        for line in wrap([Segment(phrases.say(note))], width)
    ]
    return [*lines, *labelled(rows, width), [], *notes]


def _without_card_text(wording: Wording, topic: Topic) -> Topic:
    """That stands with the components, so the moves of a card are listed under its name alone."""
    text = next((text for text in wording.graph.card_texts if (topic.kind, topic.doc) == ("when", text.doc)), None)
    return topic if not text else evolve(topic, name=text.name or topic.name, doc="")


def _bullet(wording: Wording, topic: Topic, width: int, is_needed: bool) -> list[StyledLine]:
    doc = wording.doc(topic)
    if not (doc or topic.assumed or is_needed):
        return []
    named = topic.kind not in ("state", "def", "action", "when") or not doc
    form = " ".join([wording.label(topic.name), *(wording.word(name).upper() for name in topic.arguments)])
    name = [strong(form)] if named else []
    text = joined([joined([name, [Segment(doc)] if doc else []], ": "), _mark(wording, topic.assumed)])
    bullet, indent = ("", 4) if topic.kind == "move" else ("•", 2)
    return hanging([faint(bullet)], wrap(text, width - indent), indent)


def _options(wording: Wording, width: int) -> list[StyledLine]:
    """Those that share a doc comment share a paragraph."""
    lines = []
    documented = ((wording.doc_of("option", option.name), option) for option in wording.graph.options)
    for (doc, assumed), group in itertools.groupby(documented, lambda pair: (pair[0], pair[1].assumed)):
        values = ([strong(f"{one.name}={wording.value(plain(one.type, one.value))}")] for _, one in group)
        text = joined([[Segment(doc)] if doc else [], joined(values, ", "), _mark(wording, assumed)])
        lines += hanging([faint("•")], wrap(text, width - 2), 2)
    return lines


def _mark(wording: Wording, assumed: bool) -> StyledLine:
    return [faint("(" + Phrases(wording.lang).say("assumed") + ")")] if assumed else []
