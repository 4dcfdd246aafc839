"""JSON, to and from a page."""

import json

import orjson

from gamespec.seats.values import Json


def encoded(message: Json) -> str:
    """The standard library takes four times as long over a screen."""
    try:
        return orjson.dumps(message).decode()
    except TypeError:  # half a character, as in the name of a file that is not UTF-8
        return json.dumps(message)


def parsed(text: str | bytes) -> Json:
    """None if it is not JSON."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None
