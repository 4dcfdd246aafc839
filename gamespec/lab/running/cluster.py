"""A Dask cluster as a pool. Dask itself plays the chunks of a lost worker again."""

import logging
import re
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from gamespec import __version__
from gamespec.errors import Error, UsageError
from gamespec.lab.running.chunks import AnyJob, AnyTotals
from gamespec.lab.running.worker_pools import WorkerPool, WorkersLost, pack, play_packed

CONNECT_SECONDS = 5
PATIENCE_SECONDS = 60  # without any worker
_RECOUNT_SECONDS = 1
_ADDRESS = re.compile(r"(?:[a-z]+://)?(?:[\w.-]+|\[[\w:.%]+\]):(?P<port>[0-9]{1,5})")


class Cluster(WorkerPool):
    chunk_seconds = 0.5

    def __init__(self, address: str) -> None:
        # Checked here, because Dask takes an empty address as a wish for a new cluster on this machine.
        found = _ADDRESS.fullmatch(address) if isinstance(address, str) else None
        if not found or not 0 < int(found["port"]) < 2**16:
            raise UsageError(f"`{address!s:.80}` is not the address of a scheduler. Write it like tcp://HOST:8786.")
        try:
            from distributed import Client
        except ImportError:
            raise UsageError("A scheduler needs Dask. Install gamespec with its `cluster` extra.") from None
        self._address, self._closing = address, ExitStack()
        self.workers, self._counted_at, self._staffed_at = 0, -float("inf"), time.monotonic()
        self._closing.enter_context(_quiet_logs())
        try:
            self._client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
        except BaseException as problem:
            self._closing.close()
            if isinstance(problem, OSError):
                hint = "Is `dask scheduler` running there?"
                raise WorkersLost(f"No Dask scheduler answered at {address} in {CONNECT_SECONDS} s. {hint}") from None
            if isinstance(problem, ValueError | TypeError):
                raise UsageError(f"Dask cannot use the address {address}: {problem}") from None
            raise

    def count_workers(self) -> int:
        now = time.monotonic()
        if now - self._counted_at > _RECOUNT_SECONDS:
            with self.reporting_losses():
                counts = self._client.sync(self._client.scheduler.ncores, callback_timeout=PATIENCE_SECONDS)  # type: ignore
            self.workers, self._counted_at = sum(counts.values()), now
        if self.workers:
            self._staffed_at = now
        elif now - self._staffed_at > PATIENCE_SECONDS:
            hint = f"Start some with `dask worker {self._address}`."
            raise WorkersLost(f"The scheduler has had no workers for {PATIENCE_SECONDS} s. {hint}")
        return self.workers

    def submit(self, job: AnyJob[AnyTotals], first: int, count: int) -> Any:
        return self._client.submit(play_packed, __version__, pack(job), first, count, pure=False)

    def close(self) -> None:
        with self._closing, suppress(OSError):
            self._client.close(timeout=0.5)  # type: ignore[no-untyped-call]

    @contextmanager
    def reporting_losses(self) -> Iterator[None]:
        try:
            yield
        except Error:
            raise
        except Exception as problem:  # Dask passes on whatever went wrong, on any machine
            if isinstance(problem, OSError) or self._client.status != "running" or "connection-lost" in str(problem):
                raise WorkersLost(f"The connection to the scheduler at {self._address} was lost.") from None
            hint = "The scheduler and each worker need the same gamespec, and whatever your bots import."
            raise WorkersLost(f"The cluster failed: {type(problem).__name__}: {problem!s:.300}\n{hint}") from problem


@contextmanager
def _quiet_logs() -> Iterator[None]:
    """Dask logs tracebacks for the troubles that we report in words."""
    logger = logging.getLogger("distributed")
    levels = {named: named.level for named in (logger, logger.getChild("client"))}
    for named in levels:
        named.setLevel(logging.CRITICAL + 1)
    try:
        yield
    finally:
        for named, level in levels.items():
            named.setLevel(level)
