"""Collecting garbage only when that is worth stopping every table for.

Python frees most things at once, and needs its collector only for those that refer to one another. A move leaves few of
those, but many things that last as long as the match, and the collector would go through each of them several times.
"""

import asyncio
import gc
import sys
import time

_LOOK_SECONDS = 2
_GROWTH = 1.5  # of the memory in use since the last collection, at which the next is made in a quiet moment
_QUIET = 0.25  # of a core
_MOST_BLOCKS = 5_000_000  # some 400 MB. With so many more than at the last collection, the next does not wait


async def collect_as_memory_grows() -> None:
    """In place of Python's own collections, until it is cancelled."""
    gc.disable()
    try:
        kept = sys.getallocatedblocks()
        while True:
            start = time.process_time()
            await asyncio.sleep(_LOOK_SECONDS)
            blocks, is_quiet = sys.getallocatedblocks(), time.process_time() - start <= _QUIET * _LOOK_SECONDS
            if blocks >= kept + _MOST_BLOCKS or (is_quiet and blocks >= _GROWTH * kept):
                gc.collect()
                blocks = kept = sys.getallocatedblocks()
            kept = min(kept, blocks)  # as when tables have closed
    finally:
        gc.enable()
