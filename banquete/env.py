"""The game as a PettingZoo environment, in which one agent acts at a time. It needs the extra `env`.

An observation holds a seat's view alone, and an action mask. The reward comes at the end: the seat's share of the win.
"""

import random
from typing import Any, ClassVar

import numpy as np

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ImportError as error:
    raise ImportError('banquete.env needs its extra: pip install ".[env]" in a clone') from error

from banquete._game.game import Game
from banquete._game.observing import Observer, every_move
from sims.errors import unknown, whole_number
from sims.rules.keys import Settings
from sims.rules.loading import RulesSource
from sims.runs.plan import MAX_SEED

__all__ = ["env", "raw_env"]


def env(
    players: int = 4, rules: RulesSource = "banquete", *, set: Settings = None, render_mode: str | None = None
) -> Any:
    return OrderEnforcingWrapper(raw_env(players, rules, set=set, render_mode=render_mode))


class raw_env(AECEnv):
    """`game` is the `Game` being played, and `moves[action]` the move that an action stands for."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "banquete_v1",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self, players: int = 4, rules: RulesSource = "banquete", *, set: Settings = None, render_mode: str | None = None
    ) -> None:
        super().__init__()
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise unknown("render mode", render_mode, self.metadata["render_modes"])
        self.game = Game(players, rules, set=set)
        self.render_mode = render_mode
        self.moves = every_move(self.game.rules, self.game.players)
        self.possible_agents = [f"seat_{seat}" for seat in range(self.game.players)]
        self._actions = {move: action for action, move in enumerate(self.moves)}
        self._observer = Observer(self.game.rules, self.game.players)
        self._seeds = random.Random()
        size = len(self._observer(self.game.view()))
        self.action_spaces = {agent: spaces.Discrete(len(self.moves)) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(np.iinfo(np.int32).min, np.iinfo(np.int32).max, (size,), np.float32),
                action_mask=spaces.Box(0, 1, (len(self.moves),), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Any = None) -> None:
        """A seed deals the cards of `Game(seed=seed)`, and fixes the games of later resets without one."""
        if seed is not None:
            self._seeds.seed(whole_number("seed", seed, 0, MAX_SEED))
        self.game = Game(self.game.players, self.game.rules, self._seeds.getrandbits(63) if seed is None else seed)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[self.game.seat]

    def observe(self, agent: str) -> dict[str, Any]:
        seat = self.possible_agents.index(agent)
        mask = np.zeros(len(self.moves), np.int8)
        if seat == self.game.seat:
            mask[[self._actions[move] for move in self.game.legal()]] = 1
        return {"observation": self._observer(self.game.view(seat)), "action_mask": mask}

    def step(self, action: Any) -> None:
        if self.game.over:
            self._was_dead_step(None)  # no action means anything now
            return
        self.game.step(self.moves[whole_number("action", action, 0, len(self.moves) - 1)])
        self.agent_selection = self.possible_agents[self.game.seat]
        if self.game.over:
            result = self.game.result
            winners = [agent for agent, seat in zip(self.agents, result["seats"]) if seat["rank"] == 1]
            self.rewards = {agent: 1 / len(winners) if agent in winners else 0.0 for agent in self.agents}
            self.infos = dict(zip(self.agents, result["seats"]))
            is_cut_short = result["end_reason"] == "round_limit"
            self.terminations = dict.fromkeys(self.agents, not is_cut_short)
            self.truncations = dict.fromkeys(self.agents, is_cut_short)
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(self.game)
        return str(self.game) if self.render_mode == "ansi" else None

    def close(self) -> None:
        pass
