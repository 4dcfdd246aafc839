"""Lines of the whole language, and a variant's edits of them, in places where they were not meant to stand.

tests/compiler/test_damaged_specs.py changes single words. Here more of the results compile, and reach the tools.
"""

import re

from gamespec.authoring.checks.inspecting import inspect_rules
from gamespec_compiler.editing.formatting import formatted
from tests.compiler.test_damaged_specs import try_out
from tests.language.specs import FEATURES, compile_with_tests

EDITS = (
    "rename {name} to {word}",
    "rename {name} to {name}",
    'rename "{word}" to "{name}"',
    "remove {sort} {name}",
    "remove all tests",
    "remove teams",
    "teams [P1], [P2]",
    "players 1 to 5",
    "add {word} to {name}",
    "remove all {piece} from {zone}",
    "add {piece} to {zone}",
    "zone {zone}: open",
    "zone {zone}: hidden, hiding count",
    "zone {zone}: private",
    "redirect {state} to {state}",
    "redirect {state} to {state} in {move}",
    "remove move {move} from {state}",
    "in {state}:\n  remove move {move}",
    "in {state} beside {move}:\n  add move {word}: {line}",
    "in {state}:\n  replace move {move}:\n    {line}\n    -> {state}",
    "in action {name}:\n  add move {word}: {line}",
    "add when {move}: {line}",
    "add before {move}: {line}",
    "add before {state}: {line}",
    "add when {name}: {line}",
    "replace when {move}: {line}",
    "remove when {move}",
    "add before {state}: reset all but {name}",
    "add before {move}: reset {name}",
    "replace state {state}:\n  {line}\n  -> {state}",
    "add before {state}:\n  any p in Player may:\n    {word}: {line}",
    "add when {move}:\n  repeat until yes: {line}",
    "add before {state}:\n  each p in Player chooses at once:\n    {word}(some in up to 2 of {zone}): {line}",
    "strategy {word}:\n  prefer {move}\n  avoid {move}",
    "display {name} as {style}",
    'add face {piece}:\n  title "{{{name}}}"',
    'language es:\n  {name} = "{word}"\n  about {name} = "{{{name}}}"',
    "replace var {name} per Player = 0: private",
)
STATEMENT = r"(?m)^  +((?:put|deal|show|say|shuffle|roll|reset|->|end:|\S+ [+-]?=) .*)"
STYLES = ("ring", "track", "tokens", "spread", "count", "top", "nothing", "red", '"★"')


def spliced(text, rng):
    """With a block of lines moved, doubled, dropped or indented."""
    lines = text.splitlines()
    blocks = [at for at, line in enumerate(lines) if line.startswith(" ") and not line.strip().startswith("#")]
    start = rng.choice([at for at in blocks if not any(line.startswith("test ") for line in lines[:at])])
    target = rng.choice([start, rng.choice([at for at in blocks if abs(at - start) < 8]), rng.choice(blocks)])
    depth, wanted = (len(lines[at]) - len(lines[at].lstrip()) for at in (start, target))
    end = next((at for at in range(start + 1, len(lines)) if not lines[at].startswith(" " * (depth + 1))), len(lines))
    block = [" " * wanted + line[depth:] for line in lines[start:end]]
    wrapper = rng.choice(["", "", "", "repeat until yes:", "for seat in Player:", "if yes:", "P1 may:\n  wait:"])
    if wrapper:
        heads = [" " * wanted + head for head in wrapper.split("\n")]
        block = [*heads, *("  " * len(heads) + line for line in block)]
    if rng.random() < 0.3:
        lines[start:end] = [""] * (end - start)
    return "\n".join([*lines[:target], *block, *lines[target:], ""])


class Blanks(dict):
    """Fills an edit with what the base has."""

    def __init__(self, text, rng):
        self._rng, rules = rng, text.partition("\ntest ")[0]
        for sort in ("zone", "state", "piece"):
            self[sort] = re.findall(rf"^{sort} (\w+)", rules, re.M) or ["lacking"]
        declared = re.findall(r"^(option|enum|grid|map|piece|zone|var|def|action|state|strategy) (\w+)", rules, re.M)
        self["sort"], self["name"] = zip(*declared, strict=True)
        self["move"] = re.findall(r"^    +(?!if|for|else|end|say|repeat)(\w+)(?:\(| if|:)", rules, re.M) or ["lacking"]
        self["line"] = ["do nothing", *re.findall(STATEMENT, rules)]
        self["word"], self["style"] = ("fresh", "novel", "pass", "team", "north", "each"), STYLES

    def __getitem__(self, blank):
        return self._rng.choice(super().__getitem__(blank))


def outcome_of(path, text):
    try_out(path, text)
    compilation = compile_with_tests(path, text)
    if compilation.graph:
        [*map(str, inspect_rules(compilation))]
        assert compile_with_tests(path, formatted(compilation)).graph
    return ["game" if compilation.graph else "message"]


def test_blocks_in_other_places(fuzz):
    def attempt(rng):
        path = rng.choice(FEATURES)
        return outcome_of(path, spliced(path.read_text(encoding="utf-8"), rng))

    assert fuzz(attempt, 15).keys() == {"game", "message"}


def test_any_edits_of_a_variant(fuzz):
    def attempt(rng):
        base = rng.choice(FEATURES)
        blanks = Blanks(base.read_text(encoding="utf-8"), rng)
        edits = [edit.format_map(blanks) for edit in rng.sample(EDITS, rng.choice([1, 1, 2]))]
        return outcome_of(base.with_name("variant.game"), "\n".join([f'game "V" extends {base.stem}', *edits, ""]))

    assert fuzz(attempt, 15).keys() == {"game", "message"}
