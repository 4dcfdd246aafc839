"""The designer's view of a table: its diagram, and what a saved edit of the spec does to the match and the figures."""

from pathlib import Path

from attrs import define, frozen

from gamespec.errors import RuleError
from gamespec.game import Game
from gamespec.play.drafts import count_moves
from gamespec.play.luck import replayed_under
from gamespec.play.web.jobs import Diagram, Figures
from gamespec.play.web.refusal import Refusal
from gamespec.play.web.room import Room
from gamespec.play.web.specs import Reading, has_same_text, read_spec
from gamespec.seats.wording import translatable


@frozen
class Edit:
    """How the spec on disk differs from the rules at the table, if it does."""

    file: str = ""
    number: int = 0  # the host agrees to one edit, and not to whatever has been saved since
    mistakes: str = ""
    is_offered: bool = False
    legal: int = 0  # of the moves, when it was saved
    moves: int = 0
    is_applied: bool = False


@frozen
class Findings:
    is_pending: bool = False
    figures: Figures | None = None
    problem: str = ""


@define
class DesignerView:
    """Its methods change a room as the room's own do."""

    edit: Edit = Edit()
    figures: Findings = Findings()
    to_compare: tuple[Game, Game] | None = None  # the rules before and after the last edit
    drawn: tuple[Game, Diagram] | None = None
    _reading: Reading | None = None

    def diagram_of(self, game: Game) -> Diagram | None:
        return self.drawn[1] if self.drawn and self.drawn[0] is game else None

    def is_up_to_date(self) -> bool:
        return bool(self._reading and self._reading.is_current)

    def consider(self, room: Room, reading: Reading) -> None:
        """With no guests to ask and no move to lose, the table takes the new rules at once."""
        self._reading, before = reading, room.match.game
        file, number, moves = Path(room.state.spec).name, self.edit.number + 1, len(room.match.turns)
        self.edit = Edit(file, number, reading.mistakes)
        if not reading.game:
            return
        if has_same_text(before, reading.game):
            self.to_compare, self.figures = None, Findings()
            return
        try:
            again = replayed_under(reading.game, room.match)
        except RuleError as problem:
            self.edit = Edit(file, number, str(problem))
            return
        self.to_compare, self.figures = (before, reading.game), Findings(is_pending=True)
        if len(room.state.people) == 1 and len(again.turns) == moves:
            room.change_rules(again, reading.folders)
            self.edit = Edit(file, number, is_applied=True)
        else:
            legal, made = count_moves(again, len(again.turns)), count_moves(room.match, moves)
            self.edit = Edit(file, number, is_offered=True, legal=legal, moves=made)

    def agree(self, room: Room, number: int) -> None:
        if number != self.edit.number or not (self._reading and self._reading.game):
            raise Refusal(translatable("The spec has changed again."))
        try:
            if self.edit.is_offered:
                room.change_rules(replayed_under(self._reading.game, room.match), self._reading.folders)
                self.edit = Edit(self.edit.file, number, is_applied=True)
        except RuleError as problem:  # in the setup, by other luck than when it was offered
            self.edit = Edit(self.edit.file, number, str(problem))

    def note_figures(self, games: tuple[Game, Game] | None, found: Findings) -> None:
        """Unless there has been another edit since."""
        if games is self.to_compare:
            self.figures = found

    def forget(self) -> None:
        """After the room has been put back as it was stored."""
        self._reading = None


def read_again(room: Room) -> Reading:
    game = room.match.game
    return read_spec(Path(room.state.spec), game.players, {name: str(one) for name, one in game.settings.items()})
