"""A leaflet for those who know another game: what is different, and which pieces to swap."""

from collections.abc import Iterator
from typing import TypeGuard

from attrs import evolve

from gamespec.diff.changes import Difference
from gamespec.diff.comparing import compare_rules
from gamespec.presentation.phrases import capitalised
from gamespec.printing.box import GameBox, pack_box
from gamespec.printing.box_chapters import gallery
from gamespec.printing.document import Block, Bullet, Bullets, Paragraph, Rulebook, Section, Table
from gamespec.printing.edition import Edition
from gamespec.printing.rulebook import bound, players_of, write_rulebook
from gamespec_compiler.semantics import tree
from gamespec_compiler.sources import Span


def write_changes(old: Edition, new: Edition, swaps: tuple[GameBox, GameBox], with_rules: bool = True) -> Rulebook:
    """It has each part of the new rulebook that reads differently. Steps have no numbers, since those may shift."""
    say = new.phrases.say
    chapters = [*_changed_rules(old, new)] if with_rules else []
    for title, box in zip((say("Take out"), say("Put in")), swaps, strict=True):
        rows = [
            *((f"{stack.count} ×", stack.front.name) for stack in box.stacks),
            *(("1 ×", one.title) for one in box.boards),
        ]
        pictures = [block for block in [gallery(box.stacks)] if box.stacks and not isinstance(block, Table)]
        chapters.append(Section(title, title, (Table((), tuple(rows)), *pictures) if rows else ()))
    if not any(chapter.blocks or chapter.sections for chapter in chapters):
        chapters = [Section("same", say("What changes"), (Paragraph(say("Nothing is different.")),))]
    return bound(new, say("What changes from {game}", game=old.game.title), chapters)


def _changed_rules(old: Edition, new: Edition) -> Iterator[Section]:
    difference = compare_rules(old.game, new.game)
    new.reworked.update(_reworked(old, new, difference))
    before, after = (write_rulebook(one, pack_box(one), with_extras=False, is_numbered=False) for one in (old, new))
    known = {section.key: section for chapter in before.chapters for section in chapter.walk()}
    kept = {section.key for chapter in after.chapters for section in chapter.walk()}
    renamed = {f"{one.kind} {one.old}" for one in difference.renames}
    gone = [_title_of(section) for key, section in known.items() if " " in key and key not in kept | renamed]
    points = tuple(_summary(old, new, difference, gone))
    yield Section("changes", new.phrases.say("What changes"), (Bullets(points),) if points else ())
    notes = {block.text for section in known.values() for block in section.blocks if _is_note(block)}
    yield from (_changed(chapter, known, notes) for chapter in after.chapters if chapter.key != "reference")


def _title_of(section: Section) -> str:
    """A rule without a title goes by its words."""
    words = next((block.text for block in section.blocks if isinstance(block, Paragraph)), "")
    return section.title or f"“{words.rstrip('.')}”"


def _reworked(old: Edition, new: Edition, difference: Difference) -> Iterator[Span]:
    """A doc comment that has stayed the same cannot tell what is new in its rule."""
    was, now = (
        {
            line.name_span: line.doc
            for one in rules.declarations.values()
            for line in tree.lines_in(one)
            if isinstance(line, tree.Declaration)
        }
        for rules in (old.rules, new.rules)
    )
    for change in difference.changes:
        if change.old and change.new and was.get(change.old.span, "") == now.get(change.new.span):
            yield from (change.new.span, *change.changed_moves)


def _summary(old: Edition, new: Edition, difference: Difference, gone: list[str]) -> Iterator[Bullet]:
    say, colon = new.phrases.say, new.phrases.say(":")

    def change(name: str, was: str, now: str) -> Iterator[Bullet]:
        if was != now:
            yield Bullet(say("{now}, and no longer {was}.", was=was, now=now), capitalised(name) + colon)

    yield from change(say("Players"), players_of(old), players_of(new))
    options = {difference.new_name("option", one.name): old.wording.option(one) for one in old.graph.options}
    for option in (option for option in new.graph.options if option.name in options):
        yield from change(new.name(option.name), options[option.name], new.wording.option(option))
    names = dict.fromkeys(f"{old.name(one.old)} → {new.name(one.new)}" for one in difference.renames)
    moves = (one.old for one in difference.changes if one.kind == "move" and one.old and not one.new)
    gone = [*gone, *(f"{capitalised(old.name(move.name))} ({old.name(move.state)})" for move in moves)]
    for lead, words in ((say("New names"), [*names]), (say("No longer in the game"), gone)):
        yield from [Bullet(", ".join(words) + ".", lead + colon)] * bool(words)


def _changed(section: Section, known: dict[str, Section], notes: set[str]) -> Section:
    """A step is told whole if anything in it is new, and a table or a list of terms only by its new lines.

    A note that has only moved to another step is not new.
    """

    def told(blocks: tuple[Block, ...]) -> list[Block]:
        return [block for block in blocks if not (_is_note(block) and block.text in notes)]

    before = known[section.key].blocks if section.key in known else ()
    blocks: tuple[Block, ...] = () if told(section.blocks) == told(before) else section.blocks
    if section.key in ("numbers", "zones", "variables", "terms", "examples", "components", "setup"):
        blocks = tuple(filter(None, (_without(block, before) for block in blocks)))
    inner = (_changed(one, known, notes) for one in section.sections)
    return evolve(section, blocks=blocks, sections=tuple(one for one in inner if one.blocks or one.sections))


def _is_note(block: Block) -> TypeGuard[Paragraph]:
    return isinstance(block, Paragraph) and block.style == "note"


def _without(block: Block, before: tuple[Block, ...]) -> Block | None:
    match block, [one for one in before if type(one) is type(block)]:
        case Table(), [Table(head=old_head, rows=old_rows)] if block.head == old_head:
            rows = tuple(row for row in block.rows if row not in old_rows)
            return evolve(block, rows=rows) if rows else None
        case Bullets(), [Bullets(points=old_points)] if all(point.lead for point in block.points):
            points = tuple(point for point in block.points if point not in old_points)
            return Bullets(points) if points else None
        case _:
            return None if block in before else block
