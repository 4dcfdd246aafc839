"""The parts of a rulebook that tell what is in the box, and where it lies on the table."""

import math
from collections.abc import Iterator, Sequence

from gamespec.presentation.cards import counters_of
from gamespec.presentation.phrases import capitalised
from gamespec.presentation.prose import english
from gamespec.presentation.rolls import dice_of
from gamespec.presentation.table_plan import plan_table
from gamespec.printing.boards import PrintedBoard
from gamespec.printing.box import GameBox, Stack, holds_stones, is_on_a_sheet, sides_of
from gamespec.printing.document import (
    RULING,
    Block,
    Bullet,
    Bullets,
    Catalogue,
    CatalogueEntry,
    Diagram,
    Exhibit,
    Paragraph,
    Picture,
    PictureRow,
    Section,
    Table,
)
from gamespec.printing.edition import Edition
from gamespec.printing.rule_prose import RuleProse
from gamespec_compiler.graph.rules import Variable, Zone
from gamespec_compiler.graph.types import Sort, Type
from gamespec_compiler.semantics import tree

_MOST_PICTURES = 60  # of one kind; a larger one is told in words
_FEW = 12  # pieces, which are shown even where a sentence could tell them


def components(edition: Edition, box: GameBox) -> Section:
    say, points = edition.phrases.say, []
    for group, stacks in grouped(box.stacks).items():
        docs = (edition.doc(one) for one in edition.rules.all("piece", "enum", "var") if one.name == group)
        facts = [_by_backs(stacks, edition), _for_each_player(stacks, edition)]
        if not stacks[0].piece and stacks[0].front.shape == "card":
            facts.append(", ".join(stack.front.title for stack in stacks))
        if _are_stones(stacks[0], edition) and stacks[0].front != stacks[0].back:
            facts.append(say("each has a side for either player"))
        text = " ".join(filter(None, [*(capitalised(fact) + "." for fact in facts if fact), *docs]))
        points.append(
            Bullet(text, counted(sum(stack.count for stack in stacks), group, edition, stacks) + "." * bool(text))
        )
    for dice in box.dice:
        sides = dice.sides
        values = [edition.name(sides.word(value)) for value in sides.values]
        told = (
            say("{low} to {high}", low=values[0], high=values[-1]) if sides.sort is Sort.NUMBER else ", ".join(values)
        )
        points.append(
            Bullet(
                say("Bring your own, with the sides {sides}.", sides=told),
                counted(max(dice.counts), dice.name, edition) + ".",
            )
        )
    points += (Bullet("", _named(board, edition)) for board in box.boards)
    if counters := edition.phrases.listed([*dict.fromkeys(map(edition.name, _counters(edition)))]):
        points.append(
            Bullet(
                say("Bring your own, or pencil and paper, to keep count ({things}).", things=counters), say("Counters.")
            )
        )
    backs = list(dict.fromkeys(stack.back for stack in box.stacks if stack.piece and stack.back.figures))
    extras = list(dict.fromkeys(side for one in box.stacks if not one.piece for side in (one.front, one.back)))
    shown = (("", extras), (say("Backs"), backs))
    rows = tuple(PictureRow(label, tuple(map(Exhibit, looks))) for label, looks in shown if 0 < len(looks) <= _FEW)
    blocks: list[Block] = [Bullets(tuple(points)), *[Picture(rows)] * bool(rows)]
    blocks += (Diagram(board.svg, board.title) for board in box.boards if board.style == "map")
    return Section("components", say("Components"), tuple(blocks) if points else ())


def reference(edition: Edition, box: GameBox) -> Section:
    sections = []
    for kind, stacks in grouped([stack for stack in box.stacks if stack.piece]).items():
        notes = (
            Paragraph(doc, capitalised(edition.name(one.name)) + edition.phrases.say(":"), "note")
            for one in _parts_of(kind, edition)
            if (doc := edition.doc(one))
        )
        own = of_one_player(stacks)
        opening = [Paragraph(edition.phrases.say("Each player has these."), style="small")] * bool(own)
        blocks = (*opening, *_pieces(own or stacks, edition), *notes)
        sections.append(Section(f"piece {kind}", capitalised(edition.name(kind)), blocks))
    title = edition.phrases.say("Card reference")
    if len(sections) == 1:
        return Section("reference", title, sections[0].blocks)
    return Section("reference", title, (), tuple(sections))


def aid(edition: Edition, box: GameBox) -> Iterator[Section]:
    """The rules on the cards, if there are few enough."""
    rules = {edition.wording.doc(text) for text in edition.graph.card_texts}
    fronts = dict.fromkeys(stack.front for stack in box.stacks)
    told = {one.title: " ".join(text for text in one.text if text in rules) for one in fronts}
    points = tuple(Bullet(text, title + edition.phrases.say(":")) for title, text in told.items() if text)
    if 0 < len(points) <= _FEW:
        yield Section("aid cards", edition.phrases.say("Card reference"), (Bullets(points),))


def places(edition: Edition, box: GameBox, prose: RuleProse) -> Iterator[Section]:
    """What a game hides from its players' table is left out, as is what the box shows, unless it has a doc comment."""
    say, graph, declarations = edition.phrases.say, edition.graph, edition.rules.declarations
    in_the_box = {dice.name for dice in box.dice} | {stack.group for stack in box.stacks if _are_stones(stack, edition)}
    in_the_box |= {area.order.name for area in plan_table(graph).areas if area.order}

    def one_of(per: Type) -> str:
        if per.sort is Sort.NUMBER:
            return say("number from {low} to {high}", low=per.values[0], high=per.values[-1])
        return say("player") if per.sort is Sort.PLAYER else edition.name(per.name).lower()

    def row(held: Zone | Variable) -> Iterator[tuple[str, str]]:
        declared = declarations["zone" if isinstance(held, Zone) else "var", held.name]
        if declared.doc or not (held.name in in_the_box or "nothing" in graph.hints.get(held.name, ())):
            thing = edition.phrases.listed([*map(one_of, held.per)])
            if isinstance(held, Zone):
                each, fact = say("a pile for each {thing}", thing=thing), _sight(held, edition)
            else:
                each, fact = say("one for each {thing}", thing=thing), start(held)
            facts = capitalised(", ".join(filter(None, (each * bool(thing), fact))))
            text = " ".join(filter(None, (edition.doc(declared), facts + "." * bool(facts))))
            yield capitalised(edition.name(held.name)) + RULING * (declared.assumed and not declared.doc), text

    def start(held: Variable) -> str:
        declared = declarations["var", held.name]
        value = declared.first_value if isinstance(declared, tree.Var) else None
        if value:
            is_told = declared.doc and isinstance(value, tree.FunctionCall | tree.Comprehension | tree.Listing)
            first = "" if is_told else say("at the start: {value}", value=prose.value(value))
        elif held.type.many or held.type.optional:
            first = "" if declared.doc else say("at first empty")
        else:
            first = say("at the start: {value}", value=edition.name(held.type.word(held.default)))
        secrecy = {"private": say("seen only by its owner"), "hidden": say("seen by nobody")}
        return ", ".join(filter(None, (first, secrecy.get(held.visibility))))

    piles = [one for zone in graph.zones for one in row(zone)]
    variables = (held for held in graph.variables if not held.is_internal and held.name != "turn")
    counters = [one for held in variables for one in row(held)]
    for key, title, rows in (("zones", say("On the table"), piles), ("variables", say("Keep track of"), counters)):
        if rows:
            yield Section(key, title, (Table((), tuple(rows)),))


def grouped(stacks: Sequence[Stack]) -> dict[str, list[Stack]]:
    groups: dict[str, list[Stack]] = {}
    for stack in stacks:
        groups.setdefault(stack.group, []).append(stack)
    return groups


def counted(count: int, name: str, edition: Edition, stacks: Sequence[Stack] = ()) -> str:
    """Only English can do without knowing a noun's plural."""
    label = edition.name(name)
    is_pawn = bool(stacks) and not stacks[0].piece and stacks[0].front.shape == "token" and stacks[0].count == 1
    if stacks and _are_stones(stacks[0], edition):
        return edition.phrases.say_count("{count} playing piece", "{count} playing pieces", count)
    if is_pawn:
        return edition.phrases.say_count("{count} pawn for “{name}”", "{count} pawns for “{name}”", count, name=label)
    return f"{count} {english.counted(label.lower(), count)}" if edition.is_english else f"{count} × {label}"


def gallery(stacks: Sequence[Stack]) -> Block:
    if len(stacks) > _MOST_PICTURES:
        return Table((), tuple((f"{stack.count} ×", stack.front.name) for stack in stacks))
    return Picture((PictureRow("", tuple(Exhibit(stack.front, f"× {stack.count}") for stack in stacks)),))


def _are_stones(stack: Stack, edition: Edition) -> bool:
    return any(held.name == stack.group and holds_stones(held) for held in edition.graph.variables)


def _named(board: PrintedBoard, edition: Edition) -> str:
    say = edition.phrases.say
    if board.style == "sheet":
        return say("1 score sheet: {name}", name=board.title)
    return say("1 board") if board.title.lower() == say("board") else say("1 board: {name}", name=board.title)


def _counters(edition: Edition) -> Iterator[str]:
    """The numbers that change in play, and have no sheet and no die."""
    graph, dice = edition.graph, dice_of(edition.graph)
    stored = (
        held for held in graph.variables if not held.is_internal and (len(held.per) < 2 or not is_on_a_sheet(held))
    )
    shown = (held for held in stored if held.visibility == "open" and "nothing" not in graph.hints.get(held.name, ()))
    fields = (field for kind in graph.kinds if not sides_of(graph, kind) for field in counters_of(kind))
    yield from (held.name for held in shown if held.type.sort is Sort.NUMBER and ("variable", held.name) not in dice)
    score = edition.rules.declarations.get(("def", "score"))
    if isinstance(score, tree.Def) and isinstance(score.value, tree.Stored):
        yield score.value.store.name if "nothing" not in graph.hints.get(score.value.store.name, ()) else "score"
    yield from (field.declared for field in fields if field.type.sort is Sort.NUMBER)


def _pieces(stacks: Sequence[Stack], edition: Edition) -> Iterator[Block]:
    if any(stack.front.text or stack.front.bonuses or stack.front.picture for stack in stacks):
        entries = tuple(map(_entry, stacks))
        yield Bullets(tuple(one.in_words() for one in entries)) if len(entries) > _MOST_PICTURES else Catalogue(entries)
    elif len(stacks) > _FEW and (sentence := _every_combination(stacks, edition)):
        yield Paragraph(sentence)
        samples = (stacks[at * (len(stacks) - 1) // 4] for at in range(5))
        yield Picture((PictureRow("", tuple(Exhibit(stack.front) for stack in samples)),))
    elif all(type(value) is int for stack in stacks for value in stack.piece["face"].values()):
        yield gallery(sorted(stacks, key=lambda stack: [*stack.piece["face"].values()]))
    else:
        yield gallery(stacks)


def _entry(stack: Stack) -> CatalogueEntry:
    look = stack.front
    facts = [*map(str, (*look.corner, *look.figures)), *look.bonuses]
    return CatalogueEntry(look, f"{stack.count} × {look.name}", " · ".join(facts))


def _every_combination(stacks: Sequence[Stack], edition: Edition) -> str:
    """A sentence for a kind like the common deck, in which each rank comes equally often in each suit."""
    values = {name: [*dict.fromkeys(stack.piece["face"][name] for stack in stacks)] for name in stacks[0].piece["face"]}
    varying = {name: own for name, own in values.items() if own[1:]}
    if len({stack.count for stack in stacks}) > 1 or math.prod(map(len, varying.values())) != len(stacks):
        return ""
    say, parts = edition.phrases.say, []
    for name, own in varying.items():
        words = [edition.faces.value(value)[0].text for value in own]
        is_run = isinstance(own[0], int) and len(own) > 3 and own == [*range(own[0], own[0] + len(own))]
        told = say("{low} to {high}", low=words[0], high=words[-1]) if is_run else ", ".join(words)
        parts.append(f"{edition.name(name)} ({told})")
    count, things = stacks[0].count, edition.phrases.listed(parts)
    return edition.phrases.say_count(
        "There is {count} for each {things}.", "There are {count} for each {things}.", count, things=things
    )


def _owner_field(stack: Stack) -> str:
    return next((name for name, value in stack.piece["face"].items() if value == "P1"), "") if stack.piece else ""


def of_one_player(stacks: Sequence[Stack]) -> list[Stack]:
    """The first player's pieces, if everyone has the same set and there are no others."""
    sets: dict[str, list[Stack]] = {}
    for stack in stacks if (field := _owner_field(stacks[0])) else ():
        sets.setdefault(stack.piece["face"][field], []).append(stack)
    alike = {tuple((*(one.piece["face"] | {field: ""}).values(), one.count) for one in own) for own in sets.values()}
    return sets["P1"] if len(alike) == 1 and len(sets) > 1 else []


def _for_each_player(stacks: Sequence[Stack], edition: Edition) -> str:
    own = sum(stack.count for stack in of_one_player(stacks))
    return edition.phrases.say("{count} for each player", count=own) if own else ""


def _by_backs(stacks: Sequence[Stack], edition: Edition) -> str:
    counts: dict[str, int] = {}
    for stack in stacks if stacks[0].piece and not of_one_player(stacks) else ():
        marks = " ".join(map(str, stack.back.figures))
        counts[marks] = counts.get(marks, 0) + stack.count
    told = ", ".join(f"{marks or '–'} ({count})" for marks, count in counts.items())
    return edition.phrases.say("by their backs: {counts}", counts=told) if 1 < len(counts) <= _FEW else ""


def _parts_of(kind: str, edition: Edition) -> Iterator[tree.Declaration]:
    """Its fields, and the enums that they take their values from."""
    fields = edition.rules.declarations["piece", kind].body
    yield from (field for field in fields if isinstance(field, tree.Declaration))
    types = {field.type.name for field in edition.graph.kind_named(kind).fields}
    yield from (enum for enum in edition.rules.all("enum") if enum.name in types)


def _sight(zone: Zone, edition: Edition) -> str:
    say = edition.phrases.say
    sights = {"open": say("face up"), "hidden": say("face down"), "private": say("seen only by its owner")}
    fields = [edition.name(edition.graph.kinds[zone.kind].fields[at].declared) for at in zone.showing]
    showing = (
        say("with its {fields} on the back", fields=edition.phrases.listed([*dict.fromkeys(fields)])) if fields else ""
    )
    sight = sights[zone.visibility] if sights[zone.visibility] != edition.name(zone.name) else ""
    return ", ".join(filter(None, (sight, showing, say("its size is secret") * zone.hides_count)))
