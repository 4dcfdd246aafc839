"""What `gamespec list` says about games."""

import itertools
from collections.abc import Mapping

from gamespec.game import Game
from gamespec.play.terminal.piece_list import draw_pieces, draw_table, pieces_data, table_data
from gamespec.presentation.phrases import Phrases
from gamespec.presentation.text.layout import hanging, labelled, stacked, wrap
from gamespec.presentation.text.styled import Segment, StyledLine, faint, joined, strong
from gamespec.seats.values import Json, plain
from gamespec_compiler.graph.rules import Option
from gamespec_compiler.graph.types import NUMBER


def describe(name: str, game: Game) -> dict[str, Json]:
    graph, wording = game.graph, game.wording
    options = [
        {
            "name": option.name,
            "value": plain(option.type, option.value),
            "assumed": option.assumed,
            "doc": wording.doc_of("option", option.name),
        }
        for option in graph.options
    ]
    return {
        "name": name,
        "title": graph.title,
        "players": list(graph.player_counts),
        "languages": list(graph.languages),
        "doc": wording.doc(graph.topics[0]),
        "options": options,
        "pieces": pieces_data(game),
        "tables": list(map(table_data, game.tree.tables)),
    }


def draw_games(games: Mapping[str, Game], width: int) -> list[StyledLine]:
    longest = max(len(_players(game)) for game in games.values())
    rows = [
        ([strong(name)], [faint(_players(game).ljust(longest + 2)), Segment(game.title), faint(_translations(game))])
        for name, game in games.items()
    ]
    return labelled(rows, width)


def draw_game(game: Game, width: int) -> list[StyledLine]:
    """Its options are written as `--set` takes them."""
    graph, wording, phrases = game.graph, game.wording, Phrases(game.lang)
    lines = wrap([strong(game.title), faint(f", {_players(game)}{_translations(game)}")], width)
    lines += [*wrap([Segment(wording.doc(graph.topics[0]))], width), []]
    for doc, options in itertools.groupby(graph.options, lambda option: wording.doc_of("option", option.name)):
        lines += [line for option in options for line in wrap(_setting(option, phrases), width)]
        lines += hanging([], wrap([faint(doc)], width - 4), 4) if doc else []
    lines += [] if graph.options else [[Segment(phrases.say("It has no options."))]]
    tables = [draw_table(table, phrases, width) for table in game.tree.tables]
    return stacked([lines, draw_pieces(game, width), *tables])


def _setting(option: Option, phrases: Phrases) -> StyledLine:
    held = option.type
    choices = ", ".join(held.words) or phrases.say("{low} to {high}", low=held.low, high=held.high)
    line = [strong(option.name), Segment(f"={held.word(option.value)}")]
    allowed = [] if held == NUMBER else [faint(f"({choices})")]
    return joined([line, allowed, [Segment(phrases.say("assumed"), "yellow")] if option.assumed else []], "  ")


def _players(game: Game) -> str:
    fewest, most, phrases = game.graph.player_counts[0], game.graph.player_counts[-1], Phrases(game.lang)
    if most > fewest:
        return phrases.say("{fewest} to {most} players", fewest=fewest, most=most)
    return phrases.say_count("{count:,} player", "{count:,} players", most)


def _translations(game: Game) -> str:
    return f" ({', '.join(game.graph.languages)})" if len(game.graph.languages) > 1 else ""
