import sys
from pathlib import Path
from typing import Annotated

import typer

from gamespec.cli.options import (
    GAME_HELP,
    LangOption,
    PlayersOption,
    SeedOption,
    SetOption,
    complete_game,
    load_game,
)
from gamespec.errors import UsageError

_SEATS_HELP = "Who plays, like human,search,random or a strategy. The default is one human against search bots."


def command(
    game: Annotated[str | None, typer.Argument(metavar="GAME", help=GAME_HELP, autocompletion=complete_game)] = None,
    seats: Annotated[str | None, typer.Option("--seats", metavar="SEAT,...", help=_SEATS_HELP)] = None,
    names: Annotated[str | None, typer.Option("--names", metavar="NAME,...", help="What to call the humans.")] = None,
    players: PlayersOption = None,
    settings: SetOption = None,
    seed: SeedOption = None,
    lang: LangOption = None,
    save: Annotated[Path | None, typer.Option("--save", metavar="FILE", help="Where to keep the match.")] = None,
    resume: Annotated[
        Path | None, typer.Option("--resume", metavar="FILE", help="Go on with a saved match, or with the `last` one.")
    ] = None,
) -> None:
    """Play a game in the terminal. The match is saved as it goes.

    \b
    Example:
      gamespec play fruit_ninja
      gamespec play fruit_spy --seats human,human,search --lang fr
      gamespec play --resume last
    """
    from gamespec.play.autosave import Autosave, find_saved
    from gamespec.play.host import Host
    from gamespec.play.seating import read_seats, seat_players
    from gamespec.play.terminal.launch import play_in_terminal

    if resume:
        from gamespec.saves import open_match

        fixed = {"GAME": game, "--players": players, "--set": settings or None, "--seed": seed}
        if given := [flag for flag, value in fixed.items() if value is not None]:
            raise UsageError(f"A saved match brings its own rules and luck, so `--resume` takes no `{given[0]}`.")
        path = find_saved(resume)
        opened = open_match(path, lang)
        match, kinds = opened.match, read_seats(seats, opened.match.game.players) if seats is not None else []
        # A file that opens only in part is never written over.
        autosave = Autosave(None if opened.problem else path)
        if opened.problem:
            print(opened.problem, file=sys.stderr)
    elif game is None:
        raise UsageError("Name a game, as in `gamespec play fruit_ninja`. `gamespec list` shows the bundled ones.")
    else:
        kinds = read_seats(seats, players) if seats is not None else []
        match, autosave = load_game(game, len(kinds) if kinds[1:] else players, settings, lang).start(seed), Autosave()
    host = Host(match, seat_players(match, kinds, names))
    play_in_terminal(host, autosave, save, ask_names=not resume and names is None)
