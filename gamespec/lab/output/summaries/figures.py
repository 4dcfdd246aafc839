"""What the summaries of a simulation, a comparison and a sweep share."""

from collections.abc import Container, Iterator, Sequence
from typing import Generic, TypeVar, cast

from gamespec.lab.output.answers import AnswerWriter
from gamespec.lab.output.numbers import MISSING
from gamespec.lab.output.relevance import is_telling
from gamespec.lab.output.summaries.base import FailureReport, Summary
from gamespec.lab.output.translation import translated
from gamespec.lab.records import (
    SimulationRecord,
    StudyRecord,
)
from gamespec.lab.sweep_points import spell_settings
from gamespec_compiler.graph.words import ORIGINAL

_Record = TypeVar("_Record", bound=StudyRecord)


class FigureSummary(Summary, Generic[_Record]):
    def __init__(self, record: _Record, lang: str | None = None) -> None:
        first = record.simulations[0]
        super().__init__(first.conditions, lang or first.game.lang)
        self.record = record if self.lang == ORIGINAL else cast(_Record, translated(record, self.phrases))
        self._simulations = self.record.simulations
        self._first, self._answers = self._simulations[0], AnswerWriter(self.phrases)

    def partial_notice(self) -> str:
        if not self.record.partial:
            return ""
        if self._first.games == self._how.game_count:
            return self.say("PARTIAL: stopped while measuring skill.")
        return self._stopped_after(self._first.games)

    def failures(self) -> Iterator[FailureReport]:
        for played in (played for played in self._simulations if played.failures):
            name = "" if played is self.record else f"{played.name}: "
            yield name + self._count_failures(played), self._examples(played.game, played.failures)

    def caveats(self) -> Iterator[str]:
        if self._how.is_random:
            yield self.say("These figures describe random play. For good play, try `--seats quick`.")
        elif "random" in self._how.bots:
            yield self.say("A `random` bot takes part, so these figures partly describe random play.")
        if any(simulation.finished < simulation.games for simulation in self._simulations):
            yield self.say("Failed games are counted apart. The other figures describe only the games that finished.")
        if self._how.skill:
            yield self.say_count(
                "Skill is measured in {count:,} further game.",
                "Skill is measured in {count:,} further games.",
                self._how.skill_game_count,
            )
        if all(map(_is_always_tied, self._simulations)):
            yield self.say("Several players win every game. If they are partners, say so with a `teams` line.")
        if all(map(_never_has_leader, self._simulations)):
            yield self.say("The lead never changed hands. If scores are counted only at the end, it cannot.")

    def _shared_byline(self, games: str, varied: Container[str] = ()) -> str:
        """The byline. It names the players and the settings only where all the games have the same."""
        first, all_games = self._first.game, [played.game for played in self._simulations]
        settings = {name: value for name, value in first.settings.items() if name not in varied}
        parts = [
            games,
            self._players(first.players) if len({game.players for game in all_games}) == 1 else "",
            spell_settings(settings) if all(settings.items() <= game.settings.items() for game in all_games) else "",
        ]
        return self._byline(parts, first.players)

    def _count_failures(self, played: SimulationRecord) -> str:
        errors = self.say_count("{count:,} hit an error", "{count:,} hit an error", played.errors)
        too_long = self.say_count(
            "{count:,} reached the limit of {limit:,} moves",
            "{count:,} reached the limit of {limit:,} moves",
            played.too_long,
            limit=self._how.move_limit,
        )
        failed = self.phrases.listed([errors] * bool(played.errors) + [too_long] * bool(played.too_long))
        told = self.say(
            "Of {games}, {failed}.", games=self._games(played.games), failed=failed or self.say("none failed")
        )
        if (skill := played.figures.get("skill_share")) and (lost := played.skill_games - skill.games):
            told += " " + self.say("Of {all:,} that measure skill, {lost:,} failed.", all=played.skill_games, lost=lost)
        return told

    def _range(self, ends: Sequence[str]) -> str:
        return self.phrases.say_in("interval", "{low} to {high}", low=ends[0], high=ends[1]) if ends else MISSING


def _never_has_leader(simulation: SimulationRecord) -> bool:
    figures = simulation.figures
    return all(
        is_telling(simulation, figures.get(name)) and figures[name].value == 0 for name in ("lead_changes", "comebacks")
    )


def _is_always_tied(simulation: SimulationRecord) -> bool:
    return simulation.figures["ties"].value == 1 and not simulation.game.graph.teams and simulation.game.players > 2
