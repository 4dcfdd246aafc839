"""What the manual lists is what the product has."""

import re

import pytest

from gamespec.files.library import FIRST_BUNDLED
from gamespec.play.web import limits as server_limits
from gamespec_compiler import limits
from tests.docs.commands import COMMANDS
from tests.docs.pages import ROOT

DOCS = ROOT / "docs"
# The words of the row in limits.md that states each limit.
ROWS = {
    limits: {
        "FILE_BYTES": "one spec,", "TOKENS": "words and signs", "NESTING": "inside one another",
        "ANCESTORS": "files that a game extends", "RULE_SIZE": "parts of the rules", "PLAYERS": "party games",
        "PIECES": "| pieces |", "FIELDS": "fields of a piece", "TEXT_LENGTH": "`Text` field", "SIGN_LENGTH": "a sign",
        "VALUES": "values of an enum", "PLACES": "places on a map", "CELLS": "| variables", "RENAMES": "renames in",
        "RENAMED_LENGTH": "renamed name", "EDITS": "changes to single moves", "TABLE_ROWS": "| a card table",
        "TABLE_COLUMNS": "| a card table", "ENUM_TABLES": "enums take", "WORKBOOK_BYTES": "workbook",
        "UNPACKED_BYTES": "unpacked", "WORKBOOK_TAGS": "XML tags", "WORKBOOK_CELLS": "from A1",
        "TEST_SETUPS": "in its tests", "NUMBER": "| a number", "LIST_LENGTH": "| items in a list |",
        "KEPT_LIST": "must remember", "MOVES": "moves in one decision", "STEPS": "rounds of a `repeat`",
        "CALLS": "uses itself", "WORK": "steps of work", "NARRATION": "lines of narration",
        "MATCH_LENGTH": "decisions in a match",
    },
    server_limits: {
        "TABLES": "| tables |", "PEOPLE": "people at a table", "PAGES": "pages open", "CONNECTIONS": "connections",
        "MESSAGE_BYTES": "a request", "MESSAGES_A_SECOND": "messages from", "REMARK_LENGTH": "| a remark",
        "REMARKS": "remarks in a match", "JOB_SECONDS": "a hint",
    },
}  # fmt: skip


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


def test_the_limits_are_those_of_the_code():
    lines = page("limits.md").splitlines()
    for module, rows in ROWS.items():
        for name, words in rows.items():
            (row,) = [line for line in lines if line.startswith("|") and words in line]
            assert f"{getattr(module, name):,}" in re.findall(r"\d+(?:,\d{3})*", row), name


def test_no_limit_on_a_spec_is_left_out():
    assert {name for name in vars(limits) if name.isupper()} - set(ROWS[limits]) == {"TEST_WORK"}  # told in words


@pytest.mark.parametrize("name", COMMANDS)
def test_each_flag_is_on_its_commands_page_or_among_the_shared_ones(name):
    overview = page("commands.md")
    (own_page,) = re.findall(rf"^\| \[?`{name}\b[^`]*`(?:\]\(([\w.]+))?", overview, re.MULTILINE)
    text = overview + (page(own_page) if own_page else "") + (page("balance.md") if name == "weigh" else "")
    shown = [option for option in COMMANDS[name].params if option.opts[0].startswith("-") and not option.hidden]
    assert [flag for option in shown for flag in option.opts if not re.search(rf"{flag}(?![\w-])", text)] == []


def test_each_bundled_game_is_listed():
    listed = re.findall(r"^\| \[`(\w+)`\]", page("games/README.md"), re.MULTILINE)
    assert sorted(listed) == sorted(path.stem for path in (ROOT / "games").glob("*.game"))


def test_the_names_that_always_mean_a_bundled_game_are_listed():
    assert set(re.findall(r"`(\w+)`", page("upgrading.md").partition("## Names of games")[2])) == FIRST_BUNDLED
