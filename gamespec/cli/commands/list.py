from typing import Annotated

import typer

from gamespec.cli.options import GAME_HELP, JsonOption, LangOption, complete_game
from gamespec.errors import UsageError


def command(
    game: Annotated[str | None, typer.Argument(metavar="GAME", help=GAME_HELP, autocompletion=complete_game)] = None,
    lang: LangOption = None,
    as_json: JsonOption = False,
) -> None:
    """Show the bundled games, or what one game is made of.

    For one game, it lists the options, the pieces and the card tables.

    \b
    Example:
      gamespec list
      gamespec list fruit_ninja
    """
    import json

    from gamespec.files.library import BUNDLED, bundled_games
    from gamespec.game import load
    from gamespec.play.terminal.game_list import describe, draw_game, draw_games
    from gamespec.play.terminal.output import page_width, show

    if game is None and lang:
        raise UsageError("`--lang` needs a game, as in `gamespec list fruit_ninja --lang es`.")
    # By their paths, since a file in the working folder may have the name of one.
    places = {name: BUNDLED / f"{name}.game" for name in bundled_games()} if game is None else {game: game}
    games = {name: load(place, lang=lang) for name, place in places.items()}
    if as_json:
        described = [describe(*named) for named in games.items()]
        print(json.dumps(described if game is None else described[0], indent=2))
    else:
        show(draw_games(games, page_width()) if game is None else draw_game(games[game], page_width()))
