"""Collecting garbage only when that is worth stopping every table for.

Python frees most things at once, and needs its collector only for those that refer to one another. A move leaves few of
those, but many things that last as long as the match, and the collector would go through each of them several times.
"""

import asyncio
import gc
import sys

_LOOK_SECONDS = 2
_GROWTH = 1.5  # of the memory in use, since the last collection


async def collect_as_memory_grows() -> None:
    """In place of Python's own collections, until it is cancelled."""
    gc.disable()
    try:
        blocks = sys.getallocatedblocks()
        while True:
            await asyncio.sleep(_LOOK_SECONDS)
            if sys.getallocatedblocks() >= _GROWTH * blocks:
                gc.collect()
                blocks = sys.getallocatedblocks()
    finally:
        gc.enable()
