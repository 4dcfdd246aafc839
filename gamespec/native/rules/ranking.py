"""Sorting for `ranked`. Its lists are short, so each item is inserted in turn."""

from collections.abc import Callable

from gamespec.native.ir.memory import Memory
from gamespec.native.ir.values import Int
from gamespec.native.rules.guard import Guard
from gamespec.native.rules.lists import Buffer, Items

_KEY_ROOM = 200_000  # for the keys of all items together
_LONG_LIST = 100


def rank(memory: Memory, guard: Guard, source: Items, key_of: Callable[[Int], Items]) -> Items:
    """Highest key first; ties keep their order."""
    code = memory.code
    flat, starts, order = Buffer(memory, guard, _KEY_ROOM), Buffer(memory, guard), Buffer(memory, guard)
    for index in code.count(source.length):
        key = key_of(source.at(index))
        starts.add(flat.next_index())
        flat.extend(key)
        order.add(index)
    starts.add(flat.next_index())
    keys, edges, sorted_so_far = flat.items(), starts.items(), order.items()
    if key.length.is_always(1) and source.length.high <= _LONG_LIST:
        return _by_counting(source, keys, order)

    def key_at(index: Int) -> Items:
        if key.length.low == key.length.high:
            return keys.part(index * key.length, key.length)
        return keys.part(edges.at(index), (edges.at(index + 1) - edges.at(index)).known_within(0, key.length.high))

    for index in code.count(source.length):
        if source.length.high > _LONG_LIST:
            guard.poll()
        place = code.variable(index, 0, source.length.high)
        with code.loop() as found:
            code.jump_if(place.value == 0, found)
            above = sorted_so_far.at(place.value - 1)
            code.jump_if(_is_higher(key_at(index), key_at(above)) == 0, found)
            order.array[place.value] = above
            place.value -= 1
        order.array[place.value] = index
    ranked = Buffer(memory, guard)
    for index in sorted_so_far:
        ranked.add(source.at(index))
    return ranked.items()


def _by_counting(source: Items, keys: Items, room: Buffer) -> Items:
    """Each item's place is the number of those ahead of it. That takes more steps, but no branch on a key."""
    code = source.length.code
    for index in code.count(source.length):
        ahead, own = code.variable(0, 0, source.length.high), keys.at(index)
        for other in code.count(source.length):
            ahead.value += keys.at(other) + (other < index) > own
        room.array[ahead.value] = item = source.at(index)
    return Items(source.length, lambda place: room.array[place].known_within(item.low, item.high))


def _is_higher(a: Items, b: Items) -> Int:
    code = a.length.code
    higher = code.variable(a.length > b.length, 0, 1)
    with code.block() as settled:
        for index in code.count(a.length.at_most(b.length)):
            left, right = a.at(index), b.at(index)
            with code.when(left != right):
                higher.value = left > right
                code.jump(settled)
    return higher.value
