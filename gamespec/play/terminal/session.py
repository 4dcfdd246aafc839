"""The people at one keyboard: whose view is on the screen, and what becomes of each line that they type."""

import os
import time
from contextlib import suppress
from pathlib import Path

from attrs import evolve

from gamespec.bots import NoNativeCode, thinks_natively
from gamespec.errors import FileError
from gamespec.play.autosave import Autosave, is_taken
from gamespec.play.drafts import Steps
from gamespec.play.host import Host
from gamespec.play.terminal.cards import cards_meant
from gamespec.play.terminal.commands import Commands, TypedCommand
from gamespec.play.terminal.help_pages import draw_components, draw_help, draw_rules
from gamespec.play.terminal.menu import MoveMenu
from gamespec.play.terminal.output import page_width
from gamespec.play.terminal.scene import Scene
from gamespec.play.terminal.screen import Screen
from gamespec.play.terminal.spelling import begins
from gamespec.presentation.faces import Faces
from gamespec.presentation.players import LONGEST_NAME, are_good_names, tidy_name
from gamespec.presentation.text.cards import draw_side_by_side
from gamespec.presentation.text.styled import Segment, StyledLine, faint, joined, strong
from gamespec_compiler.analysis.aims import points_played_for
from gamespec_compiler.analysis.visibility import has_private_knowledge

_SAVING_SHARE = 0.05  # of the time, at most, while only bots move. Their moves can be made again.


class Quit(Exception):
    """The players ask to leave."""


class TerminalSession:
    def __init__(self, host: Host, screen: Screen, autosave: Autosave) -> None:
        self.host, self.screen, self.autosave, self.say = host, screen, autosave, host.phrases.say
        self._graph, self._humans, self._commands = host.match.game.graph, host.seating.humans, Commands(host.wording)
        self.guards_secrets = len(self._humans) > 1 and has_private_knowledge(self._graph)
        self._last_human = next(iter(self._humans), None)
        # Whose view is on the screen. None is the referee's if only bots play, and otherwise nobody's.
        self._reader = None if self.guards_secrets else self._last_human
        self._told: dict[int | None, int] = {}  # how many beats each reader has been shown
        self._menu: MoveMenu | None = None  # while a decision is on the screen
        self._next_saving, self._have_bots_learned = 0.0, False

    def run(self) -> None:
        """Until the match is over. Raises `Quit`, `EOFError` or `RuleError` if it stops before."""
        self.host.pass_for_idle_players()
        while (seat := self.host.match.to_move) is not None:
            if seat not in self._humans:
                self._let_bot_move(seat)
            elif self.guards_secrets and self._reader != seat:
                self._hand_over(seat)
            else:
                self._take_line(seat)
        self._reader = self._last_human
        self.screen.present(self._scene())

    def ask_names(self) -> None:
        """The first state's doc comment is shown, since that is where a game says who starts."""
        host, waiting = self.host, list(self._humans)
        rule = self.say("A name has 1 to {most} characters, and differs from the others.", most=LONGEST_NAME)
        while waiting:
            seat, names = waiting[0], list(host.seating.names)
            self.screen.tell([strong(self._graph.title)])
            self._tell(host.wording.doc_of("state", self._graph.states[0].name))
            text = self._ask(self.say("Name for seat {seat}", seat=seat + 1) + f" [{names[seat]}]")
            names[seat] = tidy_name(text) or names[seat]
            if command := self._commands.read(text):
                self._obey(command)
            elif are_good_names(names, host.match.game):
                host.reseat(evolve(host.seating, names=tuple(names)))
                waiting.pop(0)
            else:
                self._warn(rule)

    def introduce(self) -> None:
        humans, names, phrases = self._humans, self.host.seating.names, self.host.phrases
        bots = [name for seat, name in enumerate(names) if seat not in humans]
        sentences = [] if self.host.match.turns else [self.host.wording.doc(self._graph.topics[0])]
        if len(humans) == 1:
            sentences.append(phrases.say("You are {name}.", name=names[humans[0]]))
        if bots and humans:
            listed = phrases.listed(bots)
            sentences.append(phrases.say_count("{names} is a bot.", "{names} are bots.", len(bots), names=listed))
        if text := " ".join(sentences).strip():
            self._tell(text)

    def confirm(self, question: str) -> bool:
        """Anything but yes or no is a no, and is then read as the next line."""
        yes, no = self.say("yes"), self.say("no")
        self._warn(question)
        text = self._ask(f"{yes}/{no}")
        if text and (begins(text, yes) or begins(text, "yes")):
            return True
        if not begins(text, no):
            self.screen.hand_back(text)
        return False

    def may_write(self, path: Path) -> bool:
        return not is_taken(path) or self.confirm(self.say("{path} already exists. Replace it?", path=path))

    def _scene(self) -> Scene:
        beats, audience = self.host.story(self._reader), self._reader if self.guards_secrets else None
        untold, self._told[audience] = min(self._told.get(audience, 0), len(beats)), len(beats)
        return Scene(self.host.wording, self.host.match.view(self._reader), beats, untold, self._menu)

    def _let_bot_move(self, seat: int) -> None:
        if not self.guards_secrets:
            self.screen.watch(self._scene())
        # Nobody should have to watch a progress bar before they have seen the table. A script would rather wait.
        at_once = bool(self.screen.on_first_prompt and self.screen.is_typed and self._humans)
        if thinks_natively(self.host.seating.kinds[seat]) and not at_once:
            self._let_bots_learn()
        try:
            steps = self.host.ask_bot(seat, at_once)
        except NoNativeCode as problem:
            self._warn(problem, self.say("The bots play at random."))
            return
        if not self.guards_secrets:
            self.screen.pause()
        self._play(seat, steps)
        is_humans_turn = self.host.match.to_move in self._humans
        if is_humans_turn and self.guards_secrets:
            self.screen.hide()  # once more, for whatever was typed while the bots moved
        if is_humans_turn or time.monotonic() >= self._next_saving:
            self._keep()

    def _let_bots_learn(self) -> None:
        from gamespec.lab.running.learning import learn_games
        from gamespec.lab.running.progress import ProgressDisplay

        if not self._have_bots_learned:
            with suppress(NoNativeCode):  # the bot will say so
                learn_games([self.host.match.game], ProgressDisplay(is_shown=True))
            self._have_bots_learned = True

    def _hand_over(self, seat: int) -> None:
        name = self.host.seating.names[seat]
        self.screen.tell([strong(self.say("Pass the keyboard to {name}.", name=name))])
        text = self._ask(self.say("{name}, press Enter", name=name)) if self.screen.is_typed else ""
        if command := self._commands.read(text, shortened=True):
            self._obey(command)
        elif not text:
            self._reader = seat

    def _take_line(self, seat: int) -> None:
        if not self._menu:
            self._reader, self._menu = seat, MoveMenu(self.host, seat)
            self.screen.present(self._scene())
        menu, commands, name = self._menu, self._commands, Faces(self.host.wording).player(seat)
        prompt = [strong(f"{name.text}> ", name.colour)]
        text = self.screen.ask(prompt, lambda text: menu.completions(text) + commands.completions(text), seat)
        command = commands.read(text)
        forced = menu.only_move[0] if menu.only_move and self.screen.is_typed else None
        if steps := None if command else menu.meant(text) if text else forced:
            self._last_human = seat
            self._play(seat, steps)
            self._keep()
        elif command := command or (None if menu.is_meant_as_a_move(text) else commands.read(text, shortened=True)):
            self._obey(command)
        elif text:
            self._warn(menu.why_not(text))

    def _play(self, seat: int, steps: Steps) -> None:
        self.host.play(seat, *steps)
        self._move_on()

    def _move_on(self) -> None:
        """Hides a player's secrets as soon as the next decision is someone else's."""
        self._menu, match = None, self.host.match
        if self.guards_secrets and self._reader not in (None, match.to_move) and not match.over:
            self.screen.hide()
            self._reader = None

    def _keep(self) -> bool:
        start = time.monotonic()
        try:
            if problem := self.autosave.keep(self.host.match):
                self._warn(problem, self.say("The match is saved in {path}", path=self.autosave.path))
        except FileError as failure:
            self._warn(failure, self.say("The match is NOT saved."))
            return False
        finally:
            self._next_saving = start + (time.monotonic() - start) / _SAVING_SHARE
        return True

    def _ask(self, prompt: str) -> str:
        return self.screen.ask([Segment(f"{prompt}> ")])

    def _tell(self, text: str) -> None:
        self.screen.tell([Segment(text)])

    def _warn(self, *sentences: str | Exception) -> None:
        self.screen.tell([Segment(" ".join(map(str, sentences)).replace("\n", " "), "yellow")])

    def _page(self, lines: list[StyledLine]) -> None:
        self.screen.page(lines, self.say("Enter for more"), self.say("Enter to go back"))

    def _obey(self, command: TypedCommand) -> None:
        match command.name:
            case "help":
                self._page(draw_help(self.host.wording, self._menu, page_width()))
            case "rules":
                self._page(draw_rules(self.host.wording, page_width()))
            case "look":
                self._look(command.argument)
            case "undo":
                self._undo()
            case "save":
                self._save(command.argument)
            case "quit":
                if self._keep() or not self.screen.is_typed or self.confirm(self.say("Leave all the same?")):
                    raise Quit
            case "log" if self._menu:
                self._page(self._scene().story(0, page_width()) or [[Segment(self.say("Nothing has happened yet."))]])
            case "hint" if self._menu:
                self._hint(self._menu.seat)
            case _:
                self._warn(self.say("That has to wait until the table shows."))

    def _look(self, name: str) -> None:
        """With no name, at all that the box holds."""
        wording, width = self.host.wording, page_width()
        if not name:
            self._page(draw_components(wording, width) or [[Segment(self.say("This game has no pieces."))]])
        elif cards := cards_meant(name, self._menu.table if self._menu else None, wording):
            self._page(draw_side_by_side(cards, width))
        else:
            self._warn(self.say("No piece is called `{name}`, and none that you know lies there.", name=name[:60]))

    def _hint(self, seat: int) -> None:
        self._let_bots_learn()
        try:
            best = self.host.hints(seat)
        except NoNativeCode as problem:
            self._warn(problem)
            return
        graph, heading, form = self.host.match.game.graph, self.say("Chance to win"), ".0%"
        if points_played_for(graph):
            heading, form = self.say("Expected payoff") if graph.payoff else self.say("Expected score"), "z.1f"
        rated = ([strong(self.host.wording.readable(str(move))), Segment(f" {worth:{form}}")] for move, worth in best)
        self.screen.tell([faint(heading + self.say(":") + " "), *joined(rated, ", ")])

    def _undo(self) -> None:
        host, undo = self.host, self.host.plan_undo(self._reader)
        warning = self.say("Since that move you have seen something new, and the saved match will record that. Undo?")
        if not undo:
            self._warn(self.say("There is no move to take back."))
        elif not undo.peek or self.confirm(warning):
            host.undo(undo)
            self._told = {seat: min(told, len(host.story(seat))) for seat, told in self._told.items()}
            self._move_on()
            self._tell(self.say("{name} takes back a move.", name=host.seating.names[undo.seat]))
            self._keep()

    def _save(self, name: str) -> None:
        path = Path(os.path.expanduser(name.strip("\"'")))  # noqa: PTH111 (Path.expanduser raises for a stranger)
        if name and not self.autosave.is_at(path):
            if not self.may_write(path):
                return
            try:
                self.autosave.move_to(path, self.host.match)
            except FileError as problem:
                self._warn(problem)
                return
        if self._keep():
            self._tell(self.say("The match is saved in {path}", path=self.autosave.path))
