"""Every example in the README and in docs/ runs, page by page in a fresh folder.

| fence           | what happens                                                                        |
| game NAME.game  | saved under that name; it compiles and its tests pass, or with `faulty`, it does not |
| game            | a fragment, which parses. In docs/language/ it joins the last named game, which must |
|                 | still compile and pass its tests; declarations stay there for the fragments below    |
| csv NAME.csv    | saved under that name; as `NAME.xlsx`, on the sheet "Cards" of a workbook            |
| console         | each `$ command` runs, and prints the lines under it; `...` stands for anything      |
|                 | and what follows a prompt like `P1> ` is typed in                                    |
| python          | runs; as a doctest, if it has `>>>`                                                  |
| sh, text        | not run, but a `gamespec` command in it must be a correct call                       |
"""

import csv
import doctest
import re
from pathlib import Path

import pytest

from gamespec.authoring.testing.running import run_scenario
from gamespec_compiler.syntax.lines import load_grammar
from tests.docs.commands import check_console, check_spelling
from tests.docs.pages import FENCE, PAGES, REFERENCE, ROOT, as_part_of_a_game, examples_on, in_blocks, syntax_of
from tests.files.hostile_workbooks import SHEET, edited
from tests.language.specs import compile_with_tests

HEAVY = re.compile(r"^(\$ gamespec (check|graph|print|simulate|compare|sweep|weigh) |```python)", re.MULTILINE)


def name_of(page):
    return str(page.relative_to(ROOT))


def slow_if_heavy(page):
    is_heavy = HEAVY.search(page.read_text(encoding="utf-8"))
    return pytest.param(page, marks=[pytest.mark.slow] if is_heavy else [])


def problems_of(path):
    compilation = compile_with_tests(path)
    failures = [run_scenario(scenario).failure for scenario in compilation.scenarios]
    return "\n".join(str(problem) for problem in (*compilation.diagnostics, *failures) if problem)


def check_game(text, name, faulty=""):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")
    problems = problems_of(Path(name))
    assert bool(problems) == bool(faulty), problems


def check_fragment(text):
    heads = ("state s:", "zone z of Card: open", 'test "t":', "in s:", "state s:\n  p chooses:")
    assert any(syntax_of(wrapped, load_grammar()) for wrapped in in_blocks(text, *heads)), text


def check_in_game(text, game):
    """Returns the game, with whatever the fragment declares."""
    part = as_part_of_a_game(text, load_grammar(), add="add " if re.search(r'^game ".*" extends', game, re.M) else "")
    path = Path("with_fragment.game")
    path.write_text(game + part, encoding="utf-8")
    problems = problems_of(path)
    assert not problems, f"{text}\n{problems}"
    return game + part if part == text else game


def save_table(text, name):
    if not name.endswith(".xlsx"):
        Path(name).write_text(text, encoding="utf-8")
        return
    cell = '<c t="inlineStr"><is><t>{}</t></is></c>'
    rows = "".join(f"<row>{''.join(map(cell.format, row))}</row>" for row in csv.reader(text.splitlines()))
    sheet = {SHEET: lambda old: [re.sub("(?<=<sheetData>).*(?=</sheetData>)", rows, old)]}
    Path(name).write_bytes(edited("xlsx", sheet))


def check_python(text, namespace, name):
    if ">>>" not in text:
        exec(compile(text, name, "exec"), namespace)
        return
    example = doctest.DocTestParser().get_doctest(text, namespace, name, name, 0)
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    assert runner.run(example, clear_globs=False).failed == 0
    namespace.update(example.globs)


@pytest.mark.parametrize("page", [slow_if_heavy(page) for page in PAGES if examples_on(page)], ids=name_of)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    namespace, game = {"__name__": "__main__"}, ""
    for language, details, text in examples_on(page):
        assert language, f"a fence in {page.name} does not say what it holds"
        match language:
            case "game" if details:
                check_game(text, *details.split())
                game = text
            case "game" if page in REFERENCE:
                game = check_in_game(text, game)
            case "game":
                check_fragment(text)
            case "csv" if details:
                save_table(text, details)
            case "console":
                check_console(text)
            case "sh" | "text":
                check_spelling(text)
            case "python":
                check_python(text, namespace, page.name)


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_the_links_lead_somewhere(page):
    prose = re.sub(r"`[^`\n]*`", "", FENCE.sub("", page.read_text(encoding="utf-8")))
    for target, _, anchor in (link.partition("#") for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose)):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
