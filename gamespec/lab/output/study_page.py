"""Filling in a template that extends `templates/study.html`."""

import re

from gamespec import __version__
from gamespec.lab.output.summaries.base import Summary
from gamespec.presentation.pages import render_page
from gamespec_compiler.diagnostics import printable


def study_page(template: str, summary: Summary, command: str | None, **values: object) -> str:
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
