"""Shell commands that users can copy: the one that makes a result again, and those that show a failed game."""

import shlex
from collections.abc import Container, Sequence
from pathlib import PurePosixPath

from gamespec.files.library import bundled_games
from gamespec.game import Game
from gamespec.lab.conditions import Conditions
from gamespec.lab.failures import Failure
from gamespec.lab.player_counts import players_to_compare
from gamespec.lab.records import ComparisonRecord, SimulationRecord, StudyRecord, SweepRecord
from gamespec.lab.sweep_points import PLAYERS, spell_setting, spell_values
from gamespec.playouts.batch import MOVE_LIMIT


def reproducing_command(record: StudyRecord) -> str | None:
    """None for a comparison, made in Python, whose games were each set up in their own way: no flag says that."""
    first = record.simulations[0]
    match record:
        case SimulationRecord():
            words = ["simulate", _argument(first.game), *_game_flags(first.game)]
        case ComparisonRecord():
            games = [simulation.game for simulation in record.simulations]
            if (flags := _shared_flags(games)) is None:
                return None
            words = ["compare", *map(_argument, games), *flags]
        case SweepRecord():
            varied = record.points[0].settings
            words = ["sweep", _argument(record.game), *_game_flags(record.game, varied)]
            for name in varied:
                values = dict.fromkeys(point.settings[name] for point in record.points)
                words += ["--vary", f"{name}={spell_values(list(values))}"]
            words += [word for target in record.targets for word in ("--target", target.text)]
    played = 0 if isinstance(record, SweepRecord) else first.games
    return shlex.join(["gamespec", *words, *_condition_flags(first.conditions, played, "random")])


def study_command(name: str, game: Game, how: Conditions, games: int, usual_bot: str) -> str:
    return shlex.join(["gamespec", name, _argument(game), *_game_flags(game), *_condition_flags(how, games, usual_bot)])


def replaying_command(game: Game, failure: Failure) -> str | None:
    if failure.path:
        return shlex.join(["gamespec", "replay", str(failure.path)])
    if failure.is_in_setup:
        return shlex.join(["gamespec", "play", _argument(game), *_game_flags(game), "--seed", str(failure.seed)])
    return None


def _argument(game: Game) -> str:
    path = PurePosixPath(game.bundle.main.name)
    is_bundled = path.parent == PurePosixPath("gamespec/games") and path.stem in bundled_games()
    return path.stem if is_bundled else game.bundle.main.name


def _shared_flags(games: Sequence[Game]) -> list[str] | None:
    counts = [game.players for game in games]
    is_mixed = len(set(counts)) > 1
    if is_mixed and counts != players_to_compare(games, [None] * len(games)):
        return None
    flags = [_game_flags(game, [PLAYERS] * is_mixed) for game in games]
    return max(flags, key=len) if all(game.settings == games[0].settings for game in games) else None


def _game_flags(game: Game, varied: Container[str] = ()) -> list[str]:
    is_implied = len(game.graph.player_counts) == 1 or PLAYERS in varied
    words = [] if is_implied else ["--players", str(game.players)]
    for name, value in game.settings.items():
        words += [] if name in varied else ["--set", f"{name}={spell_setting(value)}"]
    return words


def _condition_flags(how: Conditions, played: int, usual_bot: str) -> list[str]:
    words = ["--games", str(played or how.game_count)]
    if any(bot != usual_bot for bot in how.bots):
        words += ["--seats", ",".join(bot if isinstance(bot, str) else bot.address for bot in how.bots)]
    words += ["--rotate"] * how.rotate + ["--skill"] * how.skill
    words += ["--move-limit", str(how.move_limit)] * (how.move_limit != MOVE_LIMIT)
    return [*words, "--seed", str(how.seed)]
