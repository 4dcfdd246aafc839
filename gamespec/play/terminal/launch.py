"""Starting a session, and seeing that however it ends, the match is saved."""

import os
import shlex
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import FrameType

from gamespec.bots import thinks_natively, warm_up
from gamespec.errors import FileError, RuleError
from gamespec.play.autosave import LAST, Autosave, is_taken
from gamespec.play.host import Host
from gamespec.play.seating import Seating
from gamespec.play.terminal.output import encodable, is_terminal
from gamespec.play.terminal.screen import Screen
from gamespec.play.terminal.session import Quit, TerminalSession
from gamespec.play.terminal.transcript import Transcript
from gamespec.presentation.text.styled import Segment
from gamespec_compiler.diagnostics import printable

_ENDING_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


def play_in_terminal(host: Host, autosave: Autosave, save_as: Path | None, ask_names: bool) -> None:
    seating, screen = host.seating, _choose_screen(host.seating)
    session = TerminalSession(host, screen, autosave)
    if any(map(thinks_natively, seating.kinds)):
        screen.on_first_prompt = lambda: warm_up(host.match.game)
    if save_as and not autosave.is_at(save_as):
        _claim(save_as, session)
    try:
        with _on_ending_signals(_interrupt), suppress(Quit, EOFError, KeyboardInterrupt):
            if ask_names and screen.is_typed and len(seating.humans) > 1:
                session.ask_names()
            session.introduce()
            _repeat_warnings(host, screen)
            session.run()
    finally:
        with _on_ending_signals(signal.SIG_IGN):
            _leave(session)


def _repeat_warnings(host: Host, screen: Screen) -> None:
    """A live screen has scrolled away what was printed while the game was loaded."""
    if not isinstance(screen, Transcript):
        for warning in (one for table in host.match.game.tree.tables for one in table.warnings.values()):
            screen.tell([Segment(f"{warning.span}: {warning.message} {warning.hint}", "yellow")])


def _choose_screen(seating: Seating) -> Screen:
    if seating.humans and is_terminal(sys.stdin) and is_terminal(sys.stdout):
        from gamespec.play.terminal.live import LiveScreen  # slow to import

        return LiveScreen()
    return Transcript()


def _claim(path: Path, session: TerminalSession) -> None:
    with suppress(EOFError, KeyboardInterrupt):
        if session.may_write(path) if session.screen.is_typed else not is_taken(path):
            session.autosave.move_to(path, session.host.match)
            return
    raise FileError(f"{path} already exists, and is left as it is. Go on with it by `--resume`, or name another file.")


def _leave(session: TerminalSession) -> None:
    """The match is saved first, since the terminal may be gone."""
    match, say = session.host.match, session.say
    try:
        problem = session.autosave.keep(match)
    except FileError as failure:
        raise FileError(f"{failure} " + say("The match is NOT saved.")) from None
    finally:
        if session.guards_secrets and not match.over:
            with suppress(OSError):
                session.screen.hide()
    can_go_on = not match.over and not isinstance(sys.exception(), RuleError)
    path = LAST if match.over and session.autosave.is_made_up and not problem else str(session.autosave.path)
    words = ["gamespec", *(("play", "--resume") if can_go_on else ("replay",)), path]
    command = subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
    with suppress(OSError):
        if is_terminal(sys.stderr):
            sys.stderr.write("\r")  # over the ^C
        if problem:
            print(problem, file=sys.stderr)
        advice = encodable(say("The match is saved. To go on:") if can_go_on else say("To see the match again:"))
        print(advice, printable(command), sep=" " if path == LAST else "\n  ", file=sys.stderr)


def _interrupt(number: int, frame: FrameType | None) -> None:
    raise KeyboardInterrupt


@contextmanager
def _on_ending_signals(handler: Callable[[int, FrameType | None], None] | signal.Handlers) -> Iterator[None]:
    numbers = _ENDING_SIGNALS if threading.current_thread() is threading.main_thread() else []
    heeded = [number for number in numbers if signal.getsignal(number) not in (None, signal.SIG_IGN)]  # as by nohup
    earlier = {number: signal.signal(number, handler) for number in heeded}
    try:
        yield
    finally:
        for number, restored in earlier.items():
            signal.signal(number, restored)
