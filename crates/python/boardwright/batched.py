"""Thousands of games stepped in one call, over NumPy arrays."""

import os
from collections.abc import Iterable
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from boardwright._native import Batch, Error, Game, Position
from boardwright._requests import Subject, start_of
from boardwright.arrays import Frame, frame_of


class BatchEnv:
    """`size` games of any two-player rules: from the start, from a position, or each from its own of a list.

    A game that ends begins again in the same step: its rewards and flags are of the game that ended, and the rest is
    of the new one. The frame's `final_obs` shows how it ended. With `restarts=False` it stays as it ended, and takes
    the action -1. An action is one step, so in a move of several steps the same player acts again. The batch
    makes every roll itself, so a frame is never at one.
    """

    def __init__(self, game: Subject | Iterable[Position], size: int | None = None, *, restarts: bool = True) -> None:
        if isinstance(game, Game | Position | str | os.PathLike):
            starts = [start_of(game)]
            if size is None:
                raise Error("give the number of games, as in `BatchEnv(game, 1024)`, or a list of positions")
        else:
            starts = list(game)
            if not starts or not isinstance(starts[0], Position):
                raise Error("a batch begins from a game, a position, or a list of at least one position")
            if size not in (None, len(starts)):
                raise Error(f"`size` is {size}, but {len(starts)} positions were given")
        self.game = starts[0].game
        self.size = len(starts) if size is None else size
        self.restarts = restarts
        self._batch = Batch(self.game, starts, self.size, restarts)
        self.encoding = self.game.encoding
        self.action_count = self.encoding.action_count
        """Actions are numbered from 0, by the rules alone and alike for both players."""
        self.observation_shape = self.encoding.shape
        """Planes, ranks and files. Rank 1 is at index 0."""
        self.planes = self.encoding.planes
        """What each plane shows."""

    def reset(self, seed: int | None = None, *, indexes: ArrayLike | None = None) -> Frame:
        """Begins every game again, or those at some `indexes`. `seed` fixes the rolls from here on, and `sample`."""
        slots = range(self.size) if indexes is None else self._listed(indexes)
        if seed is not None:
            self._batch.seed(seed)
        self._batch.reset(slots)
        return self.frame()

    def step(self, actions: ArrayLike) -> Frame:
        """Takes one action in each game. If any is illegal, it raises `Error` and takes none."""
        numbers = np.asarray(actions)
        if numbers.ndim != 1 or numbers.dtype.kind not in "iu":
            raise Error(f"give one whole number for each game, not {numbers.dtype} of shape {numbers.shape}")
        return frame_of(*self._batch.step(numbers.astype(np.int64, copy=False)))

    def frame(self) -> Frame:
        """The games as they stand, with no rewards."""
        return frame_of(*self._batch.frame())

    def sample(self) -> NDArray[np.int64]:
        """A uniformly random legal action for each game. Only a seed given to `reset` makes them repeat."""
        return self._batch.sample()

    def position(self, index: int, *, mid_move: bool = False) -> Position:
        """A copy of one game, after its last whole move, or with `mid_move` after its last action."""
        return self._batch.position(index, mid_move)

    def set(self, indexes: ArrayLike, positions: Position | Iterable[Position], *, start: bool = False) -> None:
        """Puts one position at each index, or the same at all. With `start`, later games there begin from it too."""
        slots = self._listed(indexes)
        given = [positions] * len(slots) if isinstance(positions, Position) else list(positions)
        if len(given) != len(slots):
            raise Error(f"{len(given)} positions were given for {len(slots)} indexes")
        self._batch.set(slots, given, start)

    def copy_slots(self, sources: ArrayLike, targets: ArrayLike) -> None:
        """Copies games as they stand, each to its target or one to all. They are all read before any is written."""
        positions = [self.position(index, mid_move=True) for index in self._listed(sources)]
        self.set(targets, positions[0] if np.ndim(sources) == 0 else positions)

    def copy(self) -> Self:
        """A batch of the same games, which the dice and `sample` would go on with alike."""
        twin = object.__new__(type(self))
        twin.__setstate__(self.__getstate__())
        return twin

    def action_name(self, index: int, action: int) -> str:
        """A legal action's part of its move's name, such as "e2e4"."""
        return self.position(index, mid_move=True).action_name(action)

    def actions_of(self, index: int, move: str) -> list[int]:
        """The actions that play a move in one game, or that finish it if it is under way."""
        return self.position(index, mid_move=True).actions_of(move)

    def _listed(self, indexes: ArrayLike) -> list[int]:
        numbers = np.atleast_1d(indexes)
        if numbers.dtype.kind == "b" and numbers.shape == (self.size,):
            numbers = np.flatnonzero(numbers)
        if numbers.ndim != 1 or (numbers.size and numbers.dtype.kind not in "iu"):
            raise Error(f"give an index, a list of them, or a flag for each game, not {indexes!r}")
        return [int(number) for number in numbers]

    def __getstate__(self) -> dict[str, Any]:
        return {
            "starts": [self._batch.start(index) for index in range(self.size)],
            "positions": [self.position(index, mid_move=True) for index in range(self.size)],
            "restarts": self.restarts,
            "generator": self._batch.generator,
            "dice": self._batch.dice,
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        BatchEnv.__init__(self, state["starts"], restarts=state["restarts"])
        self.set(range(self.size), state["positions"])
        self._batch.generator = state["generator"]
        self._batch.dice = state.get("dice", "[]")


# Stored pickles of frames name this module.
__all__ = ["BatchEnv", "Frame"]
