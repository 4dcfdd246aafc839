"""Comparing what play does not depend on. A sentence that only follows the renames is not listed again."""

import re
from collections.abc import Hashable, Iterable, Iterator, Mapping
from difflib import SequenceMatcher
from itertools import zip_longest

from gamespec.diff.changes import Change, Rename, Version
from gamespec.diff.flow import marked_lines, subject_of
from gamespec.diff.outlines import Outline, Part
from gamespec.diff.pairing import Pairing
from gamespec.diff.whens import pair_whens
from gamespec_compiler.graph.words import ORIGINAL
from gamespec_compiler.semantics import tree


def compare_wording(pairing: Pairing, renames: tuple[Rename, ...]) -> Iterator[Change]:
    reader, new_names = _Reader(renames), {rename.old: rename.new for rename in renames}
    for before, after in _aligned(_introduction(pairing.old), _introduction(pairing.new)):
        yield from reader.compare("about", "description of the game", before, after)
    for symbol, old in pairing.old.parts.items():
        if symbol in pairing.forward:
            yield from _compare_part(reader, pairing, old, pairing.new.parts[pairing.forward[symbol]])
    for was, now in pair_whens(pairing):
        yield from _compare_part(reader, pairing, was, now) if was and now else ()
    yield from _compare_translations(reader, pairing, new_names)
    yield from _compare_extras(reader, pairing)
    yield from _compare_faces(reader, pairing, new_names)
    yield from _compare_strategies(pairing)


class _Reader:
    """Reads a sentence of the old game as the renames would leave it, give or take plurals and articles."""

    def __init__(self, renames: Iterable[Rename]) -> None:
        self._words = dict(sorted(_changed_words(rename.old, rename.new) for rename in renames))
        self._words.pop("", None)
        choices = "|".join(map(re.escape, sorted(self._words, key=len, reverse=True)))
        self._pattern = re.compile(rf"\b(?:{choices or '(?!)'})\b")

    def follows(self, old: str, new: str) -> bool:
        renamed, count = self._pattern.subn(lambda found: self._words[found.group()], _stems(old))
        return old == new or (count > 0 and renamed == _stems(new))

    def compare(self, kind: str, subject: str, old: Version | None, new: Version | None) -> Iterator[Change]:
        if not self.follows(old.text if old else "", new.text if new else ""):
            yield Change(kind, old, new, subject)


def _stems(text: str) -> str:
    words = re.findall(r"[^\W_]+", text.lower())
    return " ".join(re.sub(r"(?<=..)(ies|es|s|y|e)$", "", word) for word in words if word not in ("a", "an"))


def _changed_words(old: str, new: str) -> tuple[str, str]:
    """From `daly_value` and `ben_gunn_value`, "daly" and "ben gunn"."""
    olds, news = _stems(old).split(), _stems(new).split()
    for end in (0, -1):
        while len(olds) > 1 and len(news) > 1 and olds[end] == news[end]:
            del olds[end], news[end]
    return " ".join(olds), " ".join(news)


def _aligned(olds: list[Version], news: list[Version]) -> Iterator[tuple[Version | None, Version | None]]:
    matcher = SequenceMatcher(None, [one.text for one in olds], [one.text for one in news], autojunk=False)
    for _, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        yield from zip_longest(olds[old_start:old_end], news[new_start:new_end])


def _introduction(outline: Outline) -> list[Version]:
    """Each file of a variant adds to it."""
    if reworded := outline.graph.languages[ORIGINAL].docs.get("game"):
        return [Version("game", reworded, outline.graph.span)]
    return [Version("game", heading.doc, heading.span) for heading in outline.rules.headings if heading.doc]


def _compare_part(reader: _Reader, pairing: Pairing, old: Part, new: Part) -> Iterator[Change]:
    subject = subject_of(new)
    yield from reader.compare("about", f"description of {subject}", _doc(pairing.old, old), _doc(pairing.new, new))
    if new.symbol.sort == "piece":
        labels = [_sentence(part.symbol.name, part.declaration) for part in (old, new)]
        yield from reader.compare("label", f"the name of a {new.symbol.name}", *labels)
    for before, after in _aligned(_sayings(old), _sayings(new)):
        name = next(filter(None, (after, before))).name
        yield from reader.compare("text", f"text {name or 'in ' + subject}", before, after)
    for before, after in _aligned(_telltales(old), _telltales(new)):
        yield from reader.compare("telltale", f"telltale line in {subject}", before, after)


def _telltales(part: Part) -> list[Version]:
    marked = (line.written for line in part.lines if line.written.is_telltale)
    return [Version(part.symbol.name, f"telltale {line.text}", line.span) for line in marked]


def _doc(outline: Outline, part: Part) -> Version | None:
    name, node = part.symbol.name, part.declaration
    text = outline.graph.languages[ORIGINAL].docs.get(name, node.doc) if node.doc and not part.event else node.doc
    text = f"{text} (assumed)".strip() if node.assumed else text
    return Version(name, text, node.name_span) if text else None


def _sentence(name: str, line: tree.Declaration) -> Version | None:
    return (
        Version(name, line.sentence, line.parts[0].span)
        if isinstance(line, tree.Wording) and line.parts[0].text
        else None
    )


def _sayings(part: Part) -> list[Version]:
    says = (line.written for line in part.lines if isinstance(line.written, tree.Say))
    return [Version(say.name, say.wording.sentence, say.wording.parts[0].span) for say in says]


def _compare_translations(reader: _Reader, pairing: Pairing, new_names: Mapping[str, str]) -> Iterator[Change]:
    def translations(outline: Outline, names: Mapping[str, str]) -> dict[tuple[str, ...], Version | None]:
        """The doc comments and texts in the spec's own language are compared where they are used."""
        return {
            (*key[1:3], names.get(key[3], key[3])): _sentence(key[1], entry)
            for key, entry in outline.rules.declarations.items()
            if key[0] == "language" and (key[1] != ORIGINAL or key[2] == "word")
        }

    former = {names[0]: name for name, names in pairing.new.rules.former_names.items()}
    olds, news = translations(pairing.old, {**former, **new_names}), translations(pairing.new, {})
    for key in olds | news:
        yield from reader.compare("translation", f"{key[1]} {key[2]} in {key[0]}", olds.get(key), news.get(key))


def _compare_extras(reader: _Reader, pairing: Pairing) -> Iterator[Change]:
    """Measures and `display` lines."""
    sides: list[dict[Hashable, tree.Declaration]] = []
    for rules, shape_of in ((pairing.old.rules, pairing.old_shape), (pairing.new.rules, pairing.new_shape)):
        nodes = rules.all("measure", "display")
        parts = (node.parts if node.kind == "measure" else [node] for node in nodes)
        keys = (tuple(shape_of(rules.meaning(part)) for part in own) for own in parts)
        sides.append(dict(zip(keys, nodes, strict=True)))
    for key, node in (sides[0] | sides[1]).items():
        old, new = (_extra(side[key]) if key in side else None for side in sides)
        if node.kind == "measure" and old and new:
            old, new = (Version(version.name, version.name, version.span) for version in (old, new))
        if node.kind == "measure" or not (old and new):
            yield from reader.compare(node.kind, f"{node.kind} {node.name}", old, new)


def _compare_strategies(pairing: Pairing) -> Iterator[Change]:
    olds, news = ({one.name: one for one in side.rules.all("strategy")} for side in (pairing.old, pairing.new))
    for name in olds | news:
        before, after = (side[name].body if name in side else () for side in (olds, news))
        old_shapes = [pairing.old_shape(pairing.old.rules.meaning(line)) for line in before]
        new_shapes = [pairing.new_shape(pairing.new.rules.meaning(line)) for line in after]
        if old_shapes == new_shapes:
            continue
        lines = marked_lines(old_shapes, new_shapes, [line.text for line in before], [line.text for line in after])
        old, new = (_strategy(side[name]) if name in side else None for side in (olds, news))
        yield Change("strategy", old, new, f"strategy {name}", tuple(lines))


def _strategy(node: tree.Declaration) -> Version:
    return Version(node.name, "\n".join(line.text for line in node.body), node.name_span)


def _compare_faces(reader: _Reader, pairing: Pairing, new_names: Mapping[str, str]) -> Iterator[Change]:
    """The lines under each `face`, and the spellings that tables give to values."""

    def looks(outline: Outline, names: Mapping[str, str]) -> dict[str, list[Version]]:
        own, faces = outline.graph.languages[ORIGINAL], outline.rules.all("face")
        return {
            f"face {names.get(face.name, face.name)}": [Version(face.name, one.text, one.span) for one in face.under]
            for face in faces
        } | {
            f"spelling of {names.get(name, name)}": [Version(name, own.words[name], outline.graph.span)]
            for name in sorted(own.spelt)
        }

    olds, news = looks(pairing.old, new_names), looks(pairing.new, {})
    for subject in olds | news:
        if subject.startswith("face") or (subject in olds and subject in news):
            for before, after in _aligned(olds.get(subject, []), news.get(subject, [])):
                yield from reader.compare("face", subject, before, after)


def _extra(node: tree.Declaration) -> Version:
    return Version(node.name, ": ".join(filter(None, (part.text for part in node.parts))) or "shown", node.name_span)
