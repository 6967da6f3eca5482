"""Any two-player game behind PettingZoo's AEC interface. It needs the extra `boardwright[pettingzoo]`."""

from functools import reduce
from random import Random
from typing import Any

import numpy as np
from gymnasium import logger, spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from boardwright._native import Error, Game, Position
from boardwright._pickling import position as position_in
from boardwright._requests import Subject, start_of

Observation = dict[str, NDArray[np.int8]]
AGENTS = ["player_0", "player_1"]
RENDER_MODES = ["ansi", "human"]


def env(game: Subject, render_mode: str | None = None, **options: object) -> AECEnv[str, Observation, int | None]:
    """A `GameEnv` that refuses to be used before `reset`, as PettingZoo's own environments do."""
    return OrderEnforcingWrapper(GameEnv(game, render_mode, **options))


class GameEnv(AECEnv[str, Observation, int | None]):
    """One game, with the actions and planes of a `BatchEnv`.

    An observation has `observation` and `action_mask`. A win is worth 1 and a loss -1. An illegal action raises
    `Error` and changes nothing. Further keywords are the game's options, as in `env("hex", size=5)`.
    """

    def __init__(self, game: Subject, render_mode: str | None = None, **options: object) -> None:
        if render_mode not in [None, *RENDER_MODES]:
            raise Error(f"`{render_mode}` is no render mode; these are: {', '.join(RENDER_MODES)}")
        if options and isinstance(game, Game | Position):
            raise Error(f"give `{next(iter(options))}` to `Game`: the options of an open game cannot be changed")
        self._start = start_of(game if isinstance(game, Game | Position) else Game(game, **options)).copy()
        if self._start.game.players != 2:
            raise Error("an environment needs a game for two players")
        self._position = self._unfinished(self._start)
        self._dice = Random()
        self.planes = self._start.game.encoding.planes
        self.render_mode = render_mode
        self.metadata = {"name": self._start.game.name, "render_modes": RENDER_MODES, "is_parallelizable": False}
        self.possible_agents = AGENTS.copy()
        self.action_spaces = {agent: self._action_space() for agent in AGENTS}
        self.observation_spaces = {agent: self._observation_space() for agent in AGENTS}

    def _action_space(self) -> spaces.Space[Any]:
        return spaces.Discrete(self._start.game.encoding.action_count)

    def _observation_space(self) -> spaces.Space[Any]:
        encoding = self._start.game.encoding
        low, high = np.zeros(encoding.shape, np.int8), np.ones(encoding.shape, np.int8)
        numbers = ~np.array(encoding.binary)
        low[numbers], high[numbers] = np.iinfo(np.int8).min, np.iinfo(np.int8).max
        mask = spaces.Box(0, 1, (encoding.action_count,), np.int8)
        return spaces.Dict({"observation": spaces.Box(low, high, dtype=np.int8), "action_mask": mask})

    @staticmethod
    def _unfinished(position: Position) -> Position:
        if position.result:
            raise Error("there is nothing to play: the game is over")
        return position

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Begins the game again, this once from `options["position"]` if that is given, as a `Position` or its text.

        A seed fixes the rolls of this game and of those that follow. The environment makes them, and no agent does.
        """
        self._position = self._unfinished(self._position_from((options or {}).get("position")))
        if seed is not None:
            self._dice.seed(int(seed))
        self.agents = AGENTS.copy()
        self._cumulative_rewards = dict.fromkeys(AGENTS, 0.0)
        self.infos = {agent: {} for agent in AGENTS}
        self._take_stock()

    def _position_from(self, given: object) -> Position:
        game = self._start.game
        if given is None:
            return self._start
        if isinstance(given, str):
            return game.position(given)
        if not isinstance(given, Position) or given.game != game:
            raise Error(f"{given!r} is not a position of {game!r}")
        # It may be of the same game under another encoding.
        return position_in(game, given.origin, given.history, given.begun)

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        number = np.asarray(action)
        if number.ndim != 0 or number.dtype.kind not in "iu":
            raise Error(f"{self.agent_selection} is to move, so its action must be one whole number, not {action!r}")
        self._position = self._position.child(int(number.astype(np.int64)))
        self._cumulative_rewards[self.agent_selection] = 0.0
        self._take_stock()
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def _take_stock(self) -> None:
        if self._position.turn == "chance":
            self._position = self._position.rolled(seed=self._dice.getrandbits(64))
        frame = self._start.game.encoding.observe([self._position])
        self._mask = frame.masks[0]
        self.agent_selection = AGENTS[frame.players[0]]
        self.rewards = dict(zip(AGENTS, frame.rewards[0].tolist(), strict=True))
        self.terminations = dict.fromkeys(AGENTS, bool(frame.terminated[0]))
        self.truncations = dict.fromkeys(AGENTS, bool(frame.truncated[0]))

    def observe(self, agent: str) -> Observation:
        mask = (self._mask & (agent == self.agent_selection)).astype(np.int8)
        return {"observation": self._position.observation(AGENTS.index(agent)), "action_mask": mask}

    @property
    def position(self) -> Position:
        """A copy of the game after its last whole move, for a `Player` to think about."""
        position = self._position.copy()
        if position.begun:
            position.undo()
        return position

    def action_name(self, action: int) -> str:
        """A legal action's part of its move's name, such as "e2e4"."""
        return self._position.action_name(action)

    def actions_of(self, move: str) -> list[int]:
        """The actions that play a move, or that finish it if it is under way."""
        return self._position.actions_of(move)

    def render(self) -> str | None:
        if self.render_mode == "ansi":
            return self._position.diagram()
        if self.render_mode == "human":
            print(self._position.diagram(), end="\n\n")
        else:
            logger.warn("There is nothing to render: no render_mode was given.")
        return None

    def close(self) -> None:
        """Does nothing, since there is no window."""

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update({"_dice": Random(), **state})
        # The first format of pickles gives the position as the actions that lead to it.
        if "_position" not in state:
            self._position = reduce(Position.child, state["_actions"], state.get("_episode_start", self._start))
