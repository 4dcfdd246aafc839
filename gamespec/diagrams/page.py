"""The shell of a page that needs no other file."""

import json
import re
from html import escape

from gamespec.diagrams.vocabulary import Vocabulary, asset

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:"


def page(title: str, body: str, css: str = "", script: str = "", lang: str = "en") -> str:
    """The body is HTML, and its texts must already be escaped."""
    return f"""<!doctype html>
<html lang="{escape(lang.replace("_", "-"))}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<link rel="icon" href="data:,">
<title>{escape(title)}</title>
<style>
{asset("page.css")}{css}</style>
</head>
<body>
{body}
{f"<script>{script}</script>" if script else ""}
</body>
</html>
"""


def embedded(data: object) -> str:
    """Data for the page's script. Without a `<`, no text in it can end the element."""
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    return f'<script type="application/json" id="data">{text}</script>'


def filled(template: str, say: Vocabulary, **parts: str) -> str:
    """An asset with each `$name` replaced by that part, which is HTML, or else by that word of the vocabulary."""
    return re.sub(
        r"\$(\w+)", lambda blank: parts[blank[1]] if blank[1] in parts else escape(say(blank[1])), asset(template)
    )
