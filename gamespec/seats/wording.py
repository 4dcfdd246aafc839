"""Putting the data of views and logs into a game's own words, in one language."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache

from gamespec.seats.plurals import ENGLISH, plural_rule
from gamespec.seats.values import UNKNOWN, Json, plain
from gamespec_compiler.graph.rules import Field, Kind, Option, RuleGraph
from gamespec_compiler.graph.types import Sort, Type
from gamespec_compiler.graph.words import OPTION_IN_DOC, ORIGINAL, Blank, CardText, Template, Topic
from gamespec_compiler.semantics.tables.spelling import name_for
from gamespec_compiler.semantics.tree import Declaration

_MOST_WORDS_IN_A_NAME = 12
_MOST_REMEMBERED = 10_000  # names. Counters can give a piece any number of faces


def translatable(english: str) -> str:
    """Marks one of our own phrases for the catalogues, where `Phrases.say` is given it only later."""
    return english


@lru_cache(maxsize=_MOST_REMEMBERED)
def _as_one_word(words: str) -> str:
    return re.sub(r"\s+", "_", words)


class Wording:
    """With no language, names are exactly those of the spec: the words of `str(move)` and of saved matches.

    With one that the spec lacks, only our own phrases are translated.
    """

    def __init__(self, graph: RuleGraph, lang: str | None = None, names: Sequence[str] = ()) -> None:
        self.graph, self.lang = graph, lang
        self._codes = [code for code in (ORIGINAL, lang) if code in graph.languages] if lang else []
        self._words = {name: word for code in self._codes for name, word in graph.languages[code].words.items()}
        self._words |= dict(zip(graph.player.words, names, strict=False))
        self._piece_names: dict[tuple[object, ...], str | None] = {}

    def word(self, name: str) -> str:
        """A name of the spec, as one word that can be typed."""
        return _as_one_word(self._words.get(name, name))

    def label(self, name: str) -> str:
        """A name of the spec, to be read."""
        if name in self._words or not self.lang:
            return self._words.get(name, name)
        spaced = name.replace("_", " ")
        return spaced.title() if "_" in name and name[0].isupper() else spaced

    def readable(self, typed: str) -> str:
        """Gives the values from a table their spaces back: `Miller's_Cart` reads `Miller's Cart`."""
        return self._spaced.sub(lambda found: found.group().replace("_", " "), typed) if "_" in typed else typed

    def respelt(self, words: Sequence[str]) -> list[str]:
        """With each value from a table as one `word`, whether it was typed as it reads or as the spec has it."""
        found, at = [], 0
        while at < len(words):
            ends = range(min(len(words), at + _MOST_WORDS_IN_A_NAME), at, -1)
            runs = ((end, self._value_spelt(words[at:end])) for end in ends)
            at, word = next(((end, self.word(name)) for end, name in runs if name), (at + 1, words[at]))
            found.append(word)
        return found

    def _value_spelt(self, words: Sequence[str]) -> str | None:
        """A sign that stands alone before or after a name, like the `/` between two subsets, is not swallowed."""
        name = self._by_spelling.get(name_for(text := " ".join(words)))
        if name and not (name_for(words[0]) and name_for(words[-1])):
            return name if text.casefold() == self.label(name).casefold() else None
        return name

    @cached_property
    def _spaced(self) -> re.Pattern[str]:
        words = {self.word(name) for name in self.graph.languages[ORIGINAL].spelt if " " in self._words.get(name, "")}
        return re.compile("|".join(map(re.escape, sorted(words, key=len, reverse=True))) or "(?!)")

    @cached_property
    def _by_spelling(self) -> dict[str, str]:
        names = sorted(self.graph.languages[ORIGINAL].spelt)
        return {name: name for name in names} | {name_for(self.label(name)): name for name in names}

    def doc(self, topic: Topic | Declaration | CardText) -> str:
        """A `when` has the name of what sets it off, whose translation is not its own."""
        name = topic.name if isinstance(topic, CardText) else {"game": "game", "when": ""}.get(topic.kind, topic.name)
        translations = [self.graph.languages[code].docs.get(name) for code in reversed(self._codes)]
        return self.with_options(next(filter(None, translations), topic.doc)) if topic.doc else ""

    def doc_of(self, kind: str, name: str) -> str:
        """Options that are declared on one line share their doc comment, and so a translation of any of them."""
        topics = [topic for topic in self.graph.topics if topic.kind == kind and topic.doc]
        own = next((topic for topic in topics if topic.name == name), None)
        if not own:
            return ""
        alike, original = (
            [topic for topic in topics if kind == "option" and topic.doc == own.doc],
            self.with_options(own.doc),
        )
        return next((doc for doc in map(self.doc, (own, *alike)) if doc != original), original)

    def with_options(self, doc: str) -> str:
        """A doc comment, in which `{goal}` gives way to the value of that option."""
        options = {option.name: option for option in self.graph.options} if "{" in doc else {}
        return OPTION_IN_DOC.sub(lambda one: self.option(options[one[1]]) if one[1] in options else one[0], doc)

    def option(self, option: Option) -> str:
        return self.label(option.type.word(option.value))

    def value(self, value: Json) -> str:
        match value:
            case None | bool():
                return self.label({None: "none", True: "yes", False: "no"}[value])
            case list():
                return ", ".join(map(self.value, value)) or "–"
            case dict():
                return self.readable(self.piece(value))
            case _:
                return self.label(str(value))

    def piece(self, piece: Json) -> str:
        """Its name if enough is known for that. Otherwise a question mark, with whatever is known."""
        if name := self.piece_name(piece):
            return name
        known = ", ".join(self.field_words(piece).values())
        return f"{UNKNOWN} ({known})" if known else UNKNOWN

    def piece_name(self, piece: Json) -> str | None:
        key = (piece["kind"], *piece["face"].items())
        try:
            return self._piece_names[key]
        except KeyError:
            if len(self._piece_names) > _MOST_REMEMBERED:
                self._piece_names.clear()
            name = self._piece_names[key] = self._name_afresh(piece)
            return name

    def _name_afresh(self, piece: Json) -> str | None:
        kind, face, words = self.graph.kind_named(piece["kind"]), piece["face"], self.field_words(piece)
        named = [kind.fields[part.value] for part in kind.label or () if isinstance(part, Blank)]
        named = named or [field for field in kind.fields if field.type.sort is not Sort.TEXT]
        if any(field.name not in face for field in named):
            return None
        if kind.label:
            parts = (
                part if isinstance(part, str) else self._in_name(kind.fields[part.value], face, words)
                for part in kind.label
            )
            name = re.sub(r"[\s-]+(?=[\s-]|$)|^\s+", "", "".join(parts))
        else:
            name = "-".join(words.values())
        numbers = [str(face[field.name]) for field in named if type(face[field.name]) is int]
        return re.sub(r"\s", "-", name) or "-".join(numbers) or self.word(kind.name).lower()

    def _in_name(self, field: Field, face: Json, words: Mapping[str, str]) -> str:
        return str(face[field.name]) if field.type.sort is Sort.TEXT else words.get(field.name, "")

    def piece_by_fields(self, piece: Json, blanks_too: bool) -> str:
        """For a move, where its name does not tell it from another piece."""
        return re.sub(r"\s", "-", "-".join(self.field_words(piece, blanks_too).values())) or self.piece(piece)

    def piece_by_values(self, piece: Json) -> str:
        """For programs: the value of every field, so that no two pieces that look different share it."""
        face, fields = piece["face"], self.graph.kind_named(piece["kind"]).fields
        return "-".join(self._plainly(field, face.get(field.name, UNKNOWN)) for field in fields) if face else UNKNOWN

    def _plainly(self, field: Field, value: Json) -> str:
        """A text is too long to type, so it goes by its number: `flavour2`."""
        is_text = field.type.sort is Sort.TEXT and value in field.type.words
        return f"{self.word(field.declared)}{field.type.words.index(value)}" if is_text else self.value(value)

    def field_words(self, piece: Json, blanks_too: bool = False) -> dict[str, str]:
        """A word for each known field that says something, which no text does. A flag that is set is its own name."""
        kind: Kind = self.graph.kind_named(piece["kind"])
        words = {}
        for field in (field for field in kind.fields if field.name in piece["face"]):
            value = piece["face"][field.name]
            if field.type.sort is not Sort.TEXT and (field.blank is None or value != plain(field.type, field.blank)):
                words[field.name] = self._field_word(field, value)
            elif blanks_too:
                words[field.name] = self._plainly(field, value)
        return words

    def _field_word(self, field: Field, value: Json) -> str:
        """Of a field `per` something, a number comes with its key, as in `2ruby`, and a flag is its key."""
        if value is True:
            return self.word(field.key_name or field.name)
        is_keyed = field.per and field.per.sort is not Sort.NUMBER and field.type.sort is Sort.NUMBER
        return f"{value}{self.word(field.key_name)}" if is_keyed else self.word(str(value))

    def entry(self, entry: Json) -> str:
        """The text of a "move" or a "say" in a log."""
        if entry["type"] == "move":
            words, subsets = [self.word(entry["name"])], sum(isinstance(one, list) for one in entry["args"])
            for argument in entry["args"]:
                subsets -= isinstance(argument, list)
                words += [self._argument(argument), "/" * bool(isinstance(argument, list) and subsets)]
            return self.readable(" ".join(filter(None, words)))
        line = self.graph.lines[entry["line"]]
        return self.fill(line.templates, line.types, entry["values"])

    def _argument(self, value: Json) -> str:
        if isinstance(value, list):
            items = [self.readable(self._argument(item)) for item in value]
            return (", " if any(" " in item for item in items) else " ").join(items) or self.value(value)
        if isinstance(value, dict):
            return self.piece_name(value) or (f"@{value['position']}" if "position" in value else UNKNOWN)
        return self.word(value) if isinstance(value, str) else self.value(value)

    def fill(self, templates: Mapping[str, Template], types: Sequence[Type], values: Sequence[Json]) -> str:
        template = templates.get(self.lang or ORIGINAL, templates[ORIGINAL])

        def fill(blank: Blank) -> str:
            value = values[blank.value]
            if types[blank.value].sort is Sort.TEXT:
                return " ".join(" ".join(value if isinstance(value, list) else [value]).split())
            if not blank.forms:
                return self.value(value)
            rule = plural_rule(blank.language) or ENGLISH
            return blank.forms[-1 if value == UNKNOWN else rule.form(value, len(blank.forms))]

        text = "".join(part if isinstance(part, str) else fill(part) for part in template)
        return text[:1].upper() + text[1:] if template and isinstance(template[0], Blank) else text
