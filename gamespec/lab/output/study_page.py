"""Filling in a template that extends `templates/study.html`."""

import re
from typing import Protocol

from gamespec import __version__
from gamespec.presentation.pages import render_page
from gamespec_compiler.diagnostics import printable


class AnySummary(Protocol):
    """The template also asks it for its byline, answers, caveats and failures."""

    lang: str

    def headline(self) -> str: ...


def study_page(template: str, summary: AnySummary, command: str | None, **values: object) -> str:
    return render_page(
        __package__,
        template,
        summary.lang,
        title=printable(summary.headline()),
        summary=summary,
        command=command,
        version=__version__,
        printable=printable,
        split_at_code=re.compile("`([^`]+)`").split,
        **values,
    )
