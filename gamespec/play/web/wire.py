"""JSON for a page or the store. The standard library takes several times as long over it."""

import json

import orjson

from gamespec.seats.values import Json


def encoded(message: Json) -> str:
    try:
        return orjson.dumps(message).decode()
    except TypeError:  # half a character, as in the name of a file that is not UTF-8
        return json.dumps(message)


def parsed(text: str | bytes) -> Json:
    """None if it is not JSON."""
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError:
        return None
