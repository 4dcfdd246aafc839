"""Putting a rulebook's chapters together."""

from gamespec.printing import box_chapters
from gamespec.printing.box import GameBox
from gamespec.printing.document import RULING, Rulebook, Section, mentions
from gamespec.printing.edition import Edition
from gamespec.printing.examples import tell_examples
from gamespec.printing.flow_chapter import flow_chapter
from gamespec.printing.number_tables import NumberTables
from gamespec.printing.play_chapters import PlayChapters
from gamespec.printing.rule_prose import RuleProse


def write_rulebook(edition: Edition, box: GameBox, with_extras: bool = True, is_numbered: bool = True) -> Rulebook:
    """The extras are the diagram and the player aid. A chapter with nothing in it is left out."""
    edition.wording.told.clear()
    say, numbers = edition.phrases.say, NumberTables(edition, box)
    play = PlayChapters(edition, numbers.tabled, is_numbered)
    places = tuple(box_chapters.places(edition, box, RuleProse(edition, {})))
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
        chapters += [*flow_chapter(edition, play.step_titles()), aid]
    return bound(edition, players_of(edition), chapters)


def bound(edition: Edition, subtitle: str, chapters: list[Section]) -> Rulebook:
    kept = tuple(chapter for chapter in chapters if chapter.blocks or chapter.sections)
    footnote = (
        edition.phrases.say("{mark} marks a ruling of this edition, which the original rules lack.", mark=RULING)
        if mentions(kept, RULING)
        else ""
    )
    return Rulebook(edition.game.title, subtitle, edition.game.lang, kept, footnote)


def players_of(edition: Edition) -> str:
    phrases, fewest, most = edition.phrases, edition.games[0].players, edition.games[-1].players
    if len(edition.games) <= most - fewest:  # some number in between has a mistake
        counts = phrases.listed([str(game.players) for game in edition.games], alternatives=True)
        return phrases.say("{counts} players", counts=counts)
    if fewest == most:
        return phrases.say_count("{count:,} player", "{count:,} players", most)
    return phrases.say("{fewest} to {most} players", fewest=fewest, most=most)
