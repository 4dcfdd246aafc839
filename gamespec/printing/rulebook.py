"""Putting a rulebook's chapters together."""

from collections.abc import Iterator, Mapping

from attrs import evolve

from gamespec.diagrams.mermaid import to_mermaid
from gamespec.diagrams.pictures import to_svg
from gamespec.diagrams.tracing import trace
from gamespec.printing import box_chapters
from gamespec.printing.box import Box
from gamespec.printing.document import RULING, Drawing, Rulebook, Section
from gamespec.printing.edition import Edition
from gamespec.printing.examples import tell_examples
from gamespec.printing.numbers import Numbers
from gamespec.printing.play_chapters import PlayChapters
from gamespec.printing.rule_prose import RuleProse

_MOST_BOXES = 60  # in a diagram that can still be read on one page


def write_rulebook(edition: Edition, box: Box, with_extras: bool = True, is_numbered: bool = True) -> Rulebook:
    """The extras are the diagram and the player aid. A chapter with nothing in it is left out."""
    say, numbers = edition.phrases.say, Numbers(edition, box)
    play = PlayChapters(edition, numbers.tabled, is_numbered)
    places = tuple(box_chapters.places(edition, RuleProse(edition, {})))
    chapters = [
        play.aim(),
        box_chapters.components(edition, box),
        Section("setup", say("Setup"), (*play.setup(), *numbers.by_players()), places),
        play.play(),
    ]
    end = play.end()  # the endings may use actions too
    chapters += [
        play.special_rules(),
        end,
        Section("examples", say("Examples of play"), tuple(tell_examples(edition))),
        box_chapters.reference(edition, box),
        play.terms(),
        Section("numbers", say("The numbers of this game"), tuple(numbers.for_all())),
    ]
    if with_extras:
        aid = Section(
            "aid", say("Player aid"), tuple(numbers.by_players()), (*play.aid(), *box_chapters.aid(edition, box)), "aid"
        )
        chapters += [*_diagram(edition, play.step_titles()), aid]
    return bound(edition, players_of(edition), chapters)


def bound(edition: Edition, subtitle: str, chapters: list[Section]) -> Rulebook:
    kept = tuple(chapter for chapter in chapters if chapter.blocks or chapter.sections)
    footnote = edition.phrases.say("{mark} marks a ruling of our own.", mark=RULING) if RULING in repr(kept) else ""
    return Rulebook(edition.game.title, subtitle, edition.game.lang, kept, footnote)


def players_of(edition: Edition) -> str:
    phrases, fewest, most = edition.phrases, edition.games[0].players, edition.games[-1].players
    if fewest == most:
        return phrases.say_count("{count} player", "{count} players", most)
    return phrases.say("{fewest} to {most} players", fewest=fewest, most=most)


def _diagram(edition: Edition, titles: Mapping[str, str]) -> Iterator[Section]:
    """It has the steps' numbers, and leaves their words to the text."""
    flow, title = trace(edition.game), edition.phrases.say("The flow of play")
    if len(flow.boxes) > _MOST_BOXES:
        edition.warn("The flow diagram is left out, since it would not fit on a page. `gamespec graph` draws it.")
        return
    boxes = []
    for box in flow.boxes:
        notes = tuple(
            evolve(note, doc="", effects=(), steps=()) for note in box.notes if note.move and box.kind == "effects"
        )
        boxes.append(evolve(box, title=titles.get(box.key, box.title), doc="", effects=(), steps=(), notes=notes))
    flow = evolve(flow, title="", doc="", captions=(), boxes=tuple(boxes))
    yield Section("flow", title, (Drawing(to_svg(flow), title, to_mermaid(flow)),), page="picture")
