"""Expressions in words: `count(hand[turn]) == 0` is "the player's hand is empty".

Every expression has a plain form, which any language can translate. Some shapes also have a shorter one that needs
English grammar. A shape is reworded only where it has one sure reading, so brackets stay where they are needed.
"""

from collections.abc import Sequence
from copy import copy
from typing import Self

from gamespec.game import Game
from gamespec.presentation.faces import Faces
from gamespec.presentation.prose import english
from gamespec.presentation.prose.shapes import (
    has_clause,
    is_not,
    is_noun,
    is_place,
    is_player,
    is_sum,
    left_out,
    measure_of,
    only_picks,
)
from gamespec.presentation.source import spell
from gamespec.seats.wording import translatable
from gamespec_compiler.graph.types import FLAG, NONE, Sort, Type
from gamespec_compiler.graph.words import ORIGINAL
from gamespec_compiler.semantics import tree
from gamespec_compiler.semantics.tree import (
    Binary,
    Chain,
    Comprehension,
    DefCall,
    Expression,
    FieldOf,
    FunctionCall,
    Literal,
    Local,
    Stored,
    Unary,
)
from gamespec_compiler.sources import Span

_TURN = "turn"  # the language's idiom for the variable that holds the current player
_SIGNS = {"<=": "≤", ">=": "≥", "*": "×", "-": "−"}
_OPPOSITES = {"==": "!=", "<": ">=", ">": "<=", "in": "not in", "and": "or"}
_OPPOSITES |= {opposite: one for one, opposite in _OPPOSITES.items()}
_DEEDS = ("has", "can", "may", "must")  # only a player is surely the subject of these
_ADJECTIVES = {"first": "first", "last": "last", "sum": "total", "min": "lowest", "max": "highest"}
# The built-in functions, by how many arguments they are given.
_OF_ONE = {
    "count": translatable("the number in {thing}"),
    "sum": translatable("the total of {thing}"),
    "min": translatable("the lowest of {thing}"),
    "max": translatable("the highest of {thing}"),
    "first": translatable("the first of {thing}"),
    "last": translatable("the last of {thing}"),
    "top": translatable("the top of {thing}"),
    "bottom": translatable("the bottom of {thing}"),
    "after": translatable("the one after {thing}"),
    "before": translatable("the one before {thing}"),
    "around": translatable("all in turn from {thing}"),
    "others": translatable("all but {thing}"),
    "abs": translatable("{thing} without its sign"),
    "ranked": translatable("{thing}, highest first"),
    "position": translatable("the position of {thing}"),
    "row": translatable("the row of {thing}"),
    "column": translatable("the column of {thing}"),
    "team": translatable("the team of {thing}"),
    "neighbours": translatable("the neighbours of {thing}"),
}
_OF_TWO = {
    "min": translatable("the lower of {thing} and {other}"),
    "max": translatable("the higher of {thing} and {other}"),
    "first": translatable("the first {other} of {thing}"),
    "last": translatable("the last {other} of {thing}"),
    "top": translatable("the top {other} of {thing}"),
    "bottom": translatable("the bottom {other} of {thing}"),
    "after": translatable("the one after {thing} in {other}"),
    "before": translatable("the one before {thing} in {other}"),
    "around": translatable("{other} in turn from {thing}"),
    "position": translatable("the position of {thing} in {other}"),
    "cell": translatable("the cell in column {thing} and row {other}"),
    "step": translatable("the cell after {thing} going {other}"),
    "ray": translatable("the cells beyond {thing} going {other}"),
    "distance": translatable("the distance from {thing} to {other}"),
    "group": translatable("the group joined to {thing} through {other}"),
}


class Prose:
    def __init__(self, game: Game) -> None:
        faces = Faces(game.wording)
        self._rules, self._options, self._wording = game.tree, game.graph.options, game.wording
        self._phrases, self.say, self._name = faces.phrases, faces.phrases.say, faces.name
        self._nouns: dict[Span, str] = {}  # what local names stand for
        self._chooser = ""  # inside a move's `if`
        self._is_english = english.is_english(game.lang)

    # ---- Things

    def value(self, node: Expression | tree.GridLines) -> str:
        say, label = self.say, self._label
        match node:
            case tree.GridLines(cell=None):
                return say("the lines of {length}", length=node.length)
            case tree.GridLines(cell=cell) if cell:
                return say("the lines of {length} through {cell}", length=node.length, cell=self._operand(cell))
            case tree.Leading():
                noun = self._noun(node.name)
                each = self._calling({node.name: f"the {noun}" if self._is_english and len(noun) > 1 else noun})
                return say(
                    "{list} as long as {claim}", list=self._operand(node.items), claim=each._claim(node.condition)
                )
            case Local() if node.binder in self._nouns:
                return self._nouns[node.binder]
            case _ if self._is_turn(node):
                return say("the player")
            case tree.Listing(items=()):
                return say("nobody") if node.type.sort is Sort.PLAYER else say("nothing")
            case tree.Listing():
                return self._phrases.listed([*map(self._operand, node.items)])
            case tree.OptionValue():
                option = self._options[node.index]
                named, worth = label(option.name), label(option.type.word(option.value))
                return f"{worth} ({named})" if option.type.sort is Sort.NUMBER else f"{named} ({worth})"
            case tree.Result():
                name, arguments = node.call.callee.name, node.call.arguments
                return self._claim(node) if node.type == FLAG else self._call(name, arguments)
            case tree.Subsets():
                return say("{part} of {whole}", part=self._so_many(node, "").strip(), whole=self._operand(node.items))
            case tree.PlayerCount():
                return say("the number of players")
            case tree.Every() if node.type.sort is Sort.PLAYER:
                return say("the players")
            case _ if node.is_name:
                return self._named(node)
            case FieldOf(key=key) if key:
                part = say("{thing} at {place}", thing=label(node.name), place=self._operand(key))
                return say("{part} of {whole}", part=part, whole=self._operand(node.piece))
            case FieldOf():
                return say("{part} of {whole}", part=label(node.name), whole=self._operand(node.piece))
            case Stored(keys=[key]) if key.type.sort is Sort.PLAYER:
                return self._owned(label(node.store.name), key)
            case Stored(keys=[owner, *others]) if (
                owner.type.sort is Sort.PLAYER and others[0].type.sort is not Sort.PLAYER
            ):
                place = ", ".join(map(self._operand, others))
                return say("{thing} at {place}", thing=self._owned(label(node.store.name), owner), place=place)
            case Stored():
                place = ", ".join(map(self._operand, node.keys))
                return say("{thing} at {place}", thing=label(node.store.name), place=place)
            case tree.Item():
                return say("{thing} at {place}", thing=self._operand(node.items), place=self._operand(node.position))
            case FunctionCall():
                return self._function(node)
            case DefCall(arguments=[only]) if is_noun(only) or isinstance(only, FieldOf):
                return self._attribute(node.name, only)
            case DefCall():
                return self._call(node.name, node.arguments)
            case Comprehension():
                return self._selection(node)
            case tree.Range():
                return say("{low} to {high}", low=self._operand(node.low), high=self._operand(node.high))
            case tree.Conditional():
                cases = (
                    f"{self._operand(one.value)} {say('if {claim}', claim=self._claim(one.condition))}"
                    for one in node.cases
                )
                return "; ".join([*cases, f"{say('otherwise')} {self._operand(node.otherwise)}"])
            case Chain() if node.type.many and any(link.operator == "-" for link in node.links):
                told = self._operand(node.first)
                for link in node.links:
                    blanks = {"things": told, "other": self._operand(link.operand)}
                    is_less = link.operator == "-"
                    told = (
                        say("{things} without {other}", **blanks)
                        if is_less
                        else self._phrases.listed([*blanks.values()])
                    )
                return told
            case Chain(operator="+") if node.type.many:
                return self._phrases.listed([*map(self._operand, node.operands)])
            case Chain() if is_sum(node):
                links = (f"{_SIGNS.get(one.operator, one.operator)} {self._operand(one.operand)}" for one in node.links)
                return " ".join([self._operand(node.first), *links])
            case Unary(operator="-"):
                return "-" + self._operand(node.operand)
            case Chain() | Binary() | Unary():
                return self._claim(node)
            case _:
                return self._code(node)

    def _so_many(self, node: tree.Subsets, things: str) -> str:
        """An amount that takes several words comes last."""
        say, most = self.say, self._operand(node.most) if node.most else ""
        if not isinstance(node.fewest, int):
            fewest = self._operand(node.fewest)
            amount = most if fewest == most else say("{low} to {high}", low=fewest, high=most)
            is_long = " " in fewest + most and things
            return (
                say("{things}, as many as {number}", things=things, number=amount) if is_long else f"{amount} {things}"
            )
        if " " in most and things:
            return say("{things}, up to {number}", number=most, things=things)
        if most:
            return say("up to {number} {things}", number=most, things=things)
        return say("one or more {things}", things=things) if node.fewest else say("any {things}", things=things)

    def _label(self, name: str) -> str:
        return self._name(name).text

    def _code(self, part: tree.Written) -> str:
        """As it is written, with the names in the game's language."""
        return spell(self._rules.words(part), self._wording).replace("_", " ")

    def _named(self, node: Expression | tree.GridLines) -> str:
        label = self._label(node.text)
        if isinstance(node, Literal) and node.type.sort is Sort.ENUM and " " in label:
            return self.say("“{name}”", name=label)
        if not self._takes_article(node):
            return label
        if isinstance(node, DefCall) and node.type.many:
            return f"the {english.some_players(label)}"
        return english.one_player(label) if isinstance(node, Stored) and not node.type.many else label

    def _takes_article(self, node: Expression | tree.GridLines) -> bool:
        """A name for players does, unless the author has said how it reads."""
        is_for_players = isinstance(node, Stored | DefCall) and node.is_name and node.type.sort is Sort.PLAYER
        return self._is_english and is_for_players and node.text not in self._wording.graph.languages[ORIGINAL].words

    def _is_turn(self, node: tree.Written) -> bool:
        is_idiom = isinstance(node, Stored | Local) and node.text == _TURN and is_player(node)
        return is_idiom and _TURN not in self._wording.graph.languages[ORIGINAL].words

    def _in(self, item: str, place: str) -> str:
        """A zone like `in_play` brings its own preposition."""
        if self._is_english and english.is_a_whereabouts(place):
            return f"{item} {place}"
        return self.say("{item} in {list}", item=item, list=place)

    def _team(self, side: Expression) -> str:
        is_named = self._is_english and isinstance(side, Literal) and side.type.sort is Sort.ENUM
        return (
            f"the {self._label(side.text)} team" if is_named else self.say(_OF_ONE["team"], thing=self._operand(side))
        )

    def _attribute(self, name: str, only: Expression) -> str:
        label, thing = self._label(name), self._operand(only)
        if is_player(only):
            return self._owned(label, only)
        return self.say("{part} of {whole}", part=label, whole=thing)

    def _owned(self, thing: str, owner: Expression) -> str:
        if self._is_turn(owner):
            return self.say("the player's {thing}", thing=thing)
        return self.say("{owner}'s {thing}", thing=thing, owner=self._operand(owner))

    def _function(self, node: FunctionCall) -> str:
        say, first = self.say, node.arguments[0]
        if isinstance(first, Comprehension) and (summary := self._summary(node.name, first)):
            return summary
        if node.name == "abs" and isinstance(first, Chain) and first.operator == "-" and len(first.links) == 1:
            return say(
                "the difference between {things}", things=self._phrases.listed([*map(self._operand, first.operands)])
            )
        if node.name == "others" and self._is_english and self._is_turn(first):
            return "the other players"
        if isinstance(node, tree.TeamOf):
            return self._team(first)
        thing, *others = map(self._operand, node.arguments)
        if node.name == "line":
            return say("the {length} cells from {thing} going {other}", thing=thing, other=others[0], length=others[1])
        if node.name in ("first", "last", "top", "bottom") and " " in "".join(others):
            return say("{things} (as many as {number})", things=say(_OF_ONE[node.name], thing=thing), number=others[0])
        if phrase := (_OF_TWO if others else _OF_ONE).get(node.name):
            return say(phrase, thing=thing, other="".join(others))
        return self._call(node.name, node.arguments)

    def _operand(self, node: Expression) -> str:
        """In brackets, if what follows it could be taken for a part of it."""
        is_compound = isinstance(node, Binary | Chain | tree.Conditional | tree.Range) or is_not(node)
        is_open_ended = any(has_clause(part) for part in (node, *getattr(node, "arguments", ())))
        return f"({self.value(node)})" if is_compound or is_open_ended else self.value(node)

    def _call(self, name: str, arguments: Sequence[Expression]) -> str:
        return self._label(name) + (f" ({', '.join(map(self.value, arguments))})" if arguments else "")

    # ---- Local names

    def _calling(self, nouns: dict[Local, str]) -> Self:
        """For where those names read as those nouns."""
        inner = copy(self)
        inner._nouns = self._nouns | {name.binder: noun for name, noun in nouns.items()}
        return inner

    def _noun(self, name: Local, beside: Sequence[Local] = ()) -> str:
        """A name that is a mere letter gives way to its type, unless another name would read the same."""
        sort = self._sort_of(name.type)
        if self._is_turn(name):
            return sort
        is_alone = all(other is name or self._sort_of(other.type) != sort for other in beside)
        return sort if len(name.text) == 1 and name.text.isascii() and sort and is_alone else self._label(name.text)

    def _sort_of(self, held: Type) -> str:
        """What one item of that type is called; empty for numbers and flags."""
        if held.sort is Sort.PLAYER:
            return self.say("player")
        return self._label(held.name).lower() if held.sort in (Sort.ENUM, Sort.PIECE) else ""

    # ---- Lists that are made from others

    def _range(self, each: Comprehension, is_plural: bool = False) -> tuple[str, "Prose"]:
        """What it goes through, like "card in hand where that card is wild", and the prose for what it says of each."""
        say, inner, parts = self.say, self, []
        names = [clause.name for clause in each.clauses]
        for clause in each.clauses:
            noun, source = self._noun(clause.name, names), clause.source
            is_unsaid = is_plural and not clause.condition and len(names) == 1  # so it cannot be taken for another
            is_word = self._is_english and len(noun) > 1 and (is_unsaid or f"that {noun}" not in inner._nouns.values())
            sort = self._sort_of(clause.name.type)
            if not is_word and (len(clause.name.text) == 1 or self._is_english):
                noun = self._label(clause.name.text)  # it is referred to by its letter
            part = english.counted(noun, None) if is_word and is_plural else noun
            if not (isinstance(source, tree.Every) and noun == sort):
                part = self._in(part, inner.value(source))
            inner = inner._calling({clause.name: f"that {noun}" if is_word else noun})
            if other := left_out(clause):
                part = say("{items} other than {one}", items=part, one=inner._operand(other))
            elif clause.condition:
                part = self._where(part, clause, inner._claim(clause.condition), is_plural and is_word)
            parts.append(part)
        return self._phrases.listed(parts), inner

    def _where(self, items: str, clause: tree.Clause, claim: str, is_plural: bool = False) -> str:
        is_short = self._is_english and is_player(clause.name) and not isinstance(clause.condition, Chain)
        if is_short and (relative := english.as_who_clause(claim, is_plural)):
            return f"{items} {relative}"
        return self.say("{items} where {claim}", items=items, claim=claim)

    def _selection(self, each: Comprehension) -> str:
        say, (items, inner) = self.say, self._range(each)
        if best := self._best(each):
            return best
        if not only_picks(each):
            told = say("{value} for each {items}", value=inner._operand(each.result), items=items)
        elif self._is_english:
            told = f"the {self._range(each, is_plural=True)[0]}"
        else:
            told = say("each {items}", items=items)
        keys = ", ".join(map(inner._operand, each.keys))
        return say("{items}, by {keys}", items=told, keys=keys) if keys else told

    def _best(self, each: Comprehension) -> str:
        """A list of those whose score is the `max` of all scores is "the players with the highest score"."""
        match each.clauses[0]:
            case (
                tree.Clause(
                    condition=Binary(
                        operator="==",
                        left=own,
                        right=FunctionCall(
                            name="min" | "max" as end, arguments=[Comprehension(clauses=[rivals]) as all_of]
                        ),
                    )
                ) as clause
            ) if only_picks(each) and not each.keys and not rivals.condition:
                measure = measure_of(own, clause.name)
                is_same = self._rules.meaning(clause.source) == self._rules.meaning(rivals.source)
                if not (measure and is_same and measure == measure_of(all_of.result, rivals.name)):
                    return ""
            case _:
                return ""
        say, things, measure = self.say, self.value(clause.source), self._label(measure)
        if not (isinstance(clause.source, tree.Every) and clause.source.type.sort is Sort.PLAYER):
            things = say("among {things}, those", things=things)
        if end == "min":
            return say("{things} with the lowest {measure}", things=things, measure=measure)
        return say("{things} with the highest {measure}", things=things, measure=measure)

    def _summary(self, function: str, each: Comprehension) -> str:
        """`sum(card.rank for card in hand)` is "the total rank of the cards in hand"."""
        say, (items, _), measure = self.say, self._range(each), measure_of(each.result, each.clauses[0].name)
        several = self._range(each, is_plural=True)[0]
        if function == "count":
            return say("the number of {items}", items=several)
        if self._is_english and only_picks(each) and function in ("first", "last", "min", "max"):
            return f"the {_ADJECTIVES[function]} {items}"
        if self._is_english and measure and function in ("sum", "min", "max"):
            return f"the {_ADJECTIVES[function]} {self._label(measure)} of the {several}"
        return ""

    # ---- Claims: expressions that are yes or no

    def _claim(self, node: Expression, holds: bool = True, within: str = "") -> str:
        """`within` is the word that joins it to others."""
        say = self.say
        match node:
            case Unary():
                return self._claim(node.operand, not holds, within)
            case Chain():
                joint = node.operator if holds else _OPPOSITES[node.operator]
                word = say("and") if joint == "and" else say("or")
                joined = f" {word} ".join(self._claim(operand, holds, joint) for operand in node.operands)
                return joined if within in ("", joint) else f"({joined})"
            case Binary():
                relation = node.operator if holds else _OPPOSITES[node.operator]
                return self._about_a_count(node, relation) or self._comparison(node.left, relation, node.right)
            case tree.OptionValue():
                name = self._label(node.text)
                return (
                    say("the option “{name}” is on", name=name)
                    if holds
                    else say("the option “{name}” is off", name=name)
                )
            case FieldOf(key=None):
                return self._is(self._operand(node.piece), self._label(node.name), holds)
            case FunctionCall(name="any" | "all", arguments=[Comprehension() as each]):
                return self._quantified(each, node.name == "any", holds, within)
            case DefCall():
                return self._sentence(node.name, node.arguments, holds)
            case tree.Result(call=call):
                return self._deed(call.callee.name, call.arguments, holds)
            case Stored() if node.keys:
                return self._sentence(node.store.name, node.keys, holds)
            case tree.Conditional():
                cases = (
                    f"{say('if {claim}', claim=self._claim(one.condition))}, {self._claim(one.value, holds)}"
                    for one in node.cases
                )
                told = "; ".join([*cases, f"{say('otherwise')} {self._claim(node.otherwise, holds)}"])
                return f"({told})" if within else told
            case _:
                return self.value(node) if holds else say("not {claim}", claim=self._operand(node))

    def _is(self, left: str, right: str, holds: bool) -> str:
        if holds:
            return self.say("{left} is {right}", left=left, right=right)
        return self.say("{left} is not {right}", left=left, right=right)

    def _sentence(self, name: str, arguments: Sequence[Expression], holds: bool) -> str:
        subject, predicate = self._subject_and_predicate(name, arguments)
        told = f"{subject} {predicate}".strip()
        if holds:
            return told
        if self._is_english and subject and (denial := english.denied(predicate)):
            return f"{subject} {denial}"
        return self.say("not {claim}", claim=f"({told})" if arguments else told)

    def _deed(self, name: str, arguments: Sequence[Expression], holds: bool) -> str:
        """An action is something that its first player does: `claims(turn, duke)` is "the player claims duke"."""
        verb, _, rest = self._label(name).partition(" ")
        if not (self._is_english and arguments and is_player(arguments[0]) and english.is_a_deed(verb)):
            return self._sentence(name, arguments, holds)
        others = ", ".join(map(self.value, arguments[1:]))
        words = verb if holds else english.not_done(verb), rest, f"({others})" if arguments[2:] else others
        return " ".join(filter(None, (self.value(arguments[0]), *words)))

    def _subject_and_predicate(self, name: str, arguments: Sequence[Expression]) -> tuple[str, str]:
        """A def that starts with a verb takes its subject first: "the player has won", "cell makes a line"."""
        words = self._label(name) if self._is_english else name.replace("_", " ")
        verb = words.partition(" ")[0]
        for first in arguments[:1]:
            is_thing = is_noun(first) and not (isinstance(first, Literal) and first.type.sort is Sort.ENUM)
            is_alone = is_thing and len(arguments) == 1
            if self._is_english and verb == "is" and len(arguments) == 1 and is_sum(first) and first.type.many:
                return self._operand(first), self._call(name, ())
            is_about_it = (verb.endswith("s") and not verb.endswith("ss") and verb not in _DEEDS) or words.startswith(
                f"{verb} be "
            )
            if self._is_english and words == "has" and is_player(first) and len(arguments) == 2:
                return self.value(first), f"has {self._operand(arguments[1])}"
            if (is_alone and is_about_it) or (is_player(first) and verb in (*_DEEDS, "is")):
                return self.value(first), self._call(name, arguments[1:])
            if self._is_english and is_alone and words.strip() and (predicate := english.as_predicate(words)):
                return self.value(first), predicate
        is_permission = verb in ("can", "may", "must") and not any(map(is_player, arguments))
        subject = "it" if verb == "is" else (self._chooser or "one") if is_permission else ""
        return subject if self._is_english else "", self._call(name, arguments)

    def _quantified(self, each: Comprehension, is_any: bool, holds: bool, within: str) -> str:
        say, (items, inner) = self.say, self._range(each)
        how_many = ("any" if holds else "no") if is_any else ("every" if holds else "")
        if how_many and not each.clauses[0].condition and (short := self._in_short(each, each.result, how_many)):
            return short
        if not is_any and holds:
            told = say("for every {items}, {claim}", items=items, claim=inner._claim(each.result))
        else:
            blanks = {"items": items, "claim": inner._claim(each.result, is_any)}
            is_none = is_any and not holds
            told = say("for no {items}, {claim}", **blanks) if is_none else say("for some {items}, {claim}", **blanks)
            if self._is_english and not any(clause.condition and not left_out(clause) for clause in each.clauses):
                told = f"there is {'no' if is_none else 'some'} {items} where {blanks['claim']}"
        return f"({told})" if within else told

    def _in_short(self, each: Comprehension, claim: Expression, how_many: str) -> str:
        """`any(is_empty(c) for c in Cell)` is "any cell is empty". Only English can do without knowing genders."""
        clause, source = each.clauses[0], each.clauses[0].source
        uses = sum(isinstance(part, Local) and part.binder == clause.name.binder for part in tree.walk(claim))
        is_denial = isinstance(claim, Binary) and claim.operator in ("!=", "not in")  # "every … is not" reads two ways
        is_plain = isinstance(claim, DefCall | FieldOf | Stored | Binary) and not is_denial
        is_nested = any(isinstance(part, Comprehension) for part in tree.walk(claim))
        if not (
            self._is_english
            and uses == 1
            and is_plain
            and not is_nested
            and len(each.clauses) == 1
            and is_place(source)
        ):
            return ""
        noun = self._noun(clause.name)
        things = self._sort_of(source.type) if isinstance(source, tree.Every) else self._in(noun, self.value(source))
        subject = f"{how_many} {things or noun}"
        match claim:
            case Binary(operator="==", left=FieldOf(piece=Local(), key=None) as field, right=Literal() as value) if (
                value.value != NONE
            ):
                return f"{subject} has {self._label(field.name)} {self.value(value)}"
            case _:
                return self._calling({clause.name: subject})._claim(claim)

    def _about_a_count(self, node: Binary, relation: str) -> str:
        say, number = self.say, node.right.value if isinstance(node.right, Literal) else None
        match node.left:
            case FunctionCall(name="count", arguments=[Comprehension() as each]):
                claim = each.clauses[0].condition
                is_simple = claim and relation == "==" and number in (0, 1) and only_picks(each)
                return self._in_short(each, claim, "just one" if number else "no") if claim and is_simple else ""
            case FunctionCall(name="count", arguments=[counted]) if is_place(counted) and "in" not in relation:
                pile, amount = self.value(counted), self._operand(node.right)
            case _:
                return ""
        is_group = isinstance(counted, DefCall) and self._takes_article(counted)
        if number == 0 and relation in ("==", "!=", ">") and not is_group:
            return self._emptiness(counted, relation == "==")
        if isinstance(node.right, tree.PlayerCount) and relation == "==" and not is_group:
            amount = say("one for each player")
        elif self._is_english and (number is not None or amount.isdigit() or is_group):
            group = english.some_players(self._label(counted.text))
            if is_group and not (number == 1 and relation == "==" and group.endswith(" players")):
                return self._comparison_of(f"the number of {group}", relation, amount)
            if is_group:
                return f"there is just one {group.removesuffix('s')}"
            amount = (
                f"{amount} {english.counted(self._sort_of(counted.type) or 'item', 1 if amount == '1' else number)}"
            )
        return {
            "==": say("{pile} holds {amount}", pile=pile, amount=amount),
            "<": say("{pile} holds fewer than {amount}", pile=pile, amount=amount),
            ">": say("{pile} holds more than {amount}", pile=pile, amount=amount),
            "<=": say("{pile} holds at most {amount}", pile=pile, amount=amount),
            ">=": say("{pile} holds at least {amount}", pile=pile, amount=amount),
        }.get(relation, "")

    def _emptiness(self, node: Expression, is_empty: bool) -> str:
        """A bare name may be a plural, so it is not made the subject."""
        say, pile = self.say, self._operand(node)
        if isinstance(node, DefCall) and self._takes_article(node):
            return f"there are {'no' if is_empty else 'any'} {english.some_players(self._label(node.text))}"
        if node.is_name:
            return (
                say("there is nothing in {pile}", pile=pile)
                if is_empty
                else say("there is something in {pile}", pile=pile)
            )
        return say("{pile} is empty", pile=pile) if is_empty else say("{pile} is not empty", pile=pile)

    def _comparison(self, left: Expression, relation: str, right: Expression) -> str:
        say, is_none = self.say, isinstance(right, Literal) and right.value == NONE and right.type.optional
        if is_none and isinstance(left, FieldOf) and not left.key:
            blanks = {"piece": self._operand(left.piece), "field": self._label(left.name)}
            return say("{piece} has no {field}", **blanks) if relation == "==" else say("{piece} has {field}", **blanks)
        is_nothing = isinstance(right, tree.Listing) and not right.items and relation in ("==", "!=")
        if is_nothing or (is_none and is_place(left) and not left.is_name and left.type.sort is not Sort.NUMBER):
            return self._emptiness(left, relation == "==")
        if is_none and self._takes_article(left):
            return f"there is {'no' if relation == '==' else 'some'} {self.value(left).removeprefix('the ')}"
        for turn, who in () if is_none else ((left, right), (right, left)):
            if self._is_turn(turn) and is_player(who) and relation == "==":
                return say("it is {player}'s turn", player=self._operand(who))
            if self._is_turn(turn) and is_player(who) and relation == "!=":
                return say("it is not {player}'s turn", player=self._operand(who))
        one, other = (self.value(side) if is_sum(side) else self._operand(side) for side in (left, right))
        if isinstance(right, tree.Listing) and right.items and relation in ("in", "not in"):
            choices = self._phrases.listed([*map(self._operand, right.items)], alternatives=True)
            return self._is(
                one, say("one of {choices}", choices=choices) if right.items[1:] else choices, relation == "in"
            )
        return self._comparison_of(one, relation, other)

    def _comparison_of(self, one: str, relation: str, other: str) -> str:
        if relation in ("==", "!="):
            return self._is(one, other, relation == "==")
        return {
            "in": self.say("{left} is in {right}", left=one, right=other),
            "not in": self.say("{left} is not in {right}", left=one, right=other),
        }.get(relation) or f"{one} {_SIGNS.get(relation, relation)} {other}"
