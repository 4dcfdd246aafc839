"""A match behind PettingZoo's agent-environment cycle."""

import secrets
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from gamespec.adapters import strings
from gamespec.adapters.actions import Actions, Spelling
from gamespec.adapters.context import DecisionContext
from gamespec.adapters.rewards import rewards
from gamespec.adapters.tensors import Tensors
from gamespec.errors import IllegalMove, UsageError
from gamespec.game import Game
from gamespec.interpreter.chance import derive
from gamespec.match import Match, whole_number
from gamespec.playouts.batch import MOVE_LIMIT
from gamespec.seats.values import Json
from gamespec_compiler import limits

Observation = dict[str, Any]


class Environment(AECEnv[str, Observation, int | None]):  # type: ignore[misc]
    """The agents are `player_0`, `player_1` and so on, by seat."""

    def __init__(self, game: Game, move_limit: int = MOVE_LIMIT) -> None:
        super().__init__()
        self._game, self._move_limit, self._actions = game, move_limit, Actions(game)
        self._context = DecisionContext(game.program)
        self._tensors = Tensors(game.graph, self._actions, self._context)
        self._match: Match | None = None
        self._begun: Spelling = ()  # of a spelled move
        self._seed, self._episode = secrets.randbelow(10**9), 0
        self.metadata = {"name": game.title, "render_modes": ["ansi"], "is_parallelizable": False}
        self.render_mode = "ansi"
        self.possible_agents = [f"player_{seat}" for seat in range(game.players)]
        self.action_spaces = {agent: spaces.Discrete(self._actions.count) for agent in self.possible_agents}
        self.observation_spaces = {agent: self._observation_space() for agent in self.possible_agents}

    @property
    def match(self) -> Match:
        """The match being played: to save it, or to ask a bot. Moves go through `step`."""
        if not self._match:
            raise UsageError("There is no match yet. Call `reset` first.")
        return self._match

    def action_name(self, action: int) -> str:
        if whole_number(action, "action") not in range(self._actions.count):
            raise UsageError(f"There is no action {action}. They run from 0 to {self._actions.count - 1}.")
        return self._actions.name(int(action))

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """With a seed, the match is `game.start(seed)`. Later ones without a seed follow from it."""
        if seed is not None:
            self._seed, self._episode = whole_number(seed, "seed"), 0
        self._match = self._game.start(derive(self._seed, self._episode) if self._episode else self._seed)
        self._episode += 1
        self.agents = self.possible_agents.copy()
        self.agent_selection, self._skip_agent_selection = self.agents[0], None  # `_was_dead_step` sets the latter
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._follow_match()

    def observe(self, agent: str) -> Observation:
        seat = self.possible_agents.index(agent)
        is_choosing = seat == self.match.to_move
        mask = np.zeros(self._actions.count, np.int8)
        if is_choosing:
            mask[self._menu.actions_after(self._begun)] = 1
        under_way = (self._begun, self._actions.chosen(self.match.position)) if is_choosing else ((), [])
        return {"observation": self._tensors.encode(self._view(seat), *under_way), "action_mask": mask}

    def step(self, action: int | None) -> None:
        """Raises `IllegalMove` for an action outside the mask, and then nothing has changed."""
        match = self.match
        if not self.agents:
            raise UsageError("The match is over. Call `reset` to start another.")
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._leave(action)
            return
        spelling = (*self._begun, whole_number(action, "action"))
        if (choice := self._menu.choice(spelling)) is not None:
            match.play_index(choice)
            self._follow_match()
        elif spelling[-1] in self._menu.actions_after(self._begun):
            self._begun = spelling
        else:
            raise IllegalMove(f"Action {action} is not in the action mask of {self.agent_selection}.")

    def render(self) -> str:
        """The whole table, secrets included."""
        return "\n".join(strings.changes({}, strings.facts(self._game.namer.wording, self._view(None))))

    def close(self) -> None:
        """Nothing is held open, but PettingZoo asks for this method beside `render`."""

    def __reduce__(self) -> tuple[Any, ...]:
        """The numbering of actions holds functions, so it is made anew."""
        kept = {name: value for name, value in vars(self).items() if name not in ("_actions", "_context", "_tensors")}
        return Environment, (self._game,), kept

    def _view(self, seat: int | None) -> Json:
        return self._context.added_to(self.match.view(seat), self.match.position)

    def _leave(self, action: int | None) -> None:
        """A wrapper may have ended the match for one agent alone, but the others cannot go on without it."""
        if action is None:
            self.truncations.update({agent: True for agent in self.agents if not self.terminations[agent]})
        self._was_dead_step(action)

    def _follow_match(self) -> None:
        match = self.match
        self._menu = self._actions.menu(match.position)
        self._begun = ()
        if match.to_move is not None:
            self.agent_selection = self.possible_agents[match.to_move]
            if match.position.length >= self._move_limit:
                self.truncations = dict.fromkeys(self.agents, True)
            return
        self.rewards = dict(zip(self.agents, rewards(self._game, match.position), strict=True))
        self.terminations = dict.fromkeys(self.agents, True)
        self._accumulate_rewards()

    def _observation_space(self) -> spaces.Dict:
        return spaces.Dict(
            observation=spaces.Box(-limits.NUMBER, limits.NUMBER, (self._tensors.size,), np.float32),
            action_mask=spaces.Box(0, 1, (self._actions.count,), np.int8),
        )
