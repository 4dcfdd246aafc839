"""Small changes to sound input. Most leave it sound enough to get past a reader's first check."""

from gamespec_compiler.diagnostics import printable

TEXTS = ("", " ", "P1", "human", "random", "search:9", "host", "-1", "0.0", "\0", "\x1b[2J", "\u202e", "\ud800", "ﷺ")
TEXTS += ("<script>", "{name}", "%s", "[/bold]", "../..", "a\nb", "٣", "x" * 600)
NUMBERS = (-1, 0, 1, 2, 3, 7, 99, 2**31, 2**70, -(2**70))
ANYTHING = (*TEXTS, *NUMBERS, None, True, False, 1.5, float("nan"), float("inf"), [], {}, [[]], [None], {"move": 1})


def damaged_json(data, rng):
    """A copy with one value changed, most often to another of its type, or one entry left out or doubled."""
    if not data or not isinstance(data, dict | list) or rng.random() < 0.1:
        alike = {str: TEXTS, int: NUMBERS, bool: (True, False)}.get(type(data), ANYTHING)
        return rng.choice(rng.choice([alike, alike, ANYTHING]))
    key, data, way = rng.choice(list(data) if isinstance(data, dict) else range(len(data))), data.copy(), rng.random()
    if way < 0.15:
        del data[key]
    elif way < 0.25 and isinstance(data, list):
        data.insert(rng.randrange(len(data)), data[key])
    else:
        data[key] = damaged_json(data[key], rng)
    return data


def damaged_bytes(data, rng, places=None):
    """`places` are the offsets that matter."""
    data = bytearray(data)
    if rng.random() < 0.05:
        return bytes(data[: rng.randrange(len(data))])
    for at in rng.choices(places or range(len(data)), k=rng.choice([1, 1, 2, 4])):
        data[at] = rng.choice([0, 255, data[at] ^ 1 << rng.randrange(8), rng.randrange(256)])
    return bytes(data)


def is_plain(message):
    """With nothing in it that a terminal would obey."""
    return all(printable(line) == line for line in message.split("\n"))
