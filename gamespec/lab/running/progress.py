"""What a run says while it goes on."""

import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

from gamespec.presentation.phrases import Phrases
from gamespec_compiler.diagnostics import printable

_Show = Callable[[float], None]


class ProgressDisplay:
    """If shown, it writes to standard error, with a bar where that is a terminal. If not, it only warns."""

    def __init__(self, is_shown: bool, lang: str | None = None) -> None:
        self.say = Phrases(lang).say
        self._is_shown, self._said = is_shown, set[str]()

    def tell(self, news: str) -> None:
        if self._is_shown and news not in self._said:
            print(printable(news), file=sys.stderr)
        self._said.add(news)

    def warn(self, news: str) -> None:
        if not self._is_shown and news not in self._said:
            warnings.warn(news, stacklevel=2)
        self.tell(news)

    def bar(self, activity: str, done: int, total: int) -> AbstractContextManager[_Show]:
        """Gives a function that takes the number of games played so far."""
        return self._bar(
            activity, done, total, self.say("{part} of {whole}", part="{task.completed:,}", whole="{task.total:,}")
        )

    def share(self, activity: str) -> AbstractContextManager[_Show]:
        """Gives a function that takes how much is done, from 0 to 1."""
        return self._bar(activity, 0, 1, "{task.completed:.0%}")

    @contextmanager
    def _bar(self, activity: str, done: int, total: int, counter: str) -> Iterator[_Show]:
        if not (self._is_shown and sys.stderr and sys.stderr.isatty()):
            yield lambda done: None
            return
        from rich.console import Console
        from rich.progress import BarColumn, Progress, TimeRemainingColumn

        columns = (activity, BarColumn(), counter, TimeRemainingColumn())
        with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as progress:
            task = progress.add_task(activity, total=total, completed=done)
            yield lambda done: progress.update(task, completed=done)
