"""The arrays that describe positions, actions and symmetries."""

from functools import cached_property
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

Number = TypeVar("Number", bound=np.generic)


class _Arrays(NamedTuple):
    observations: NDArray[np.int8]
    """Games, planes, ranks and files, as the player to move sees them."""
    masks: NDArray[np.bool_]
    """Games and actions: which are legal."""
    players: NDArray[np.int8]
    """0 where the first player is to move, and 1 where the second is."""
    rewards: NDArray[np.float32]
    """Games and players: 1 for a win and -1 for a loss on this step."""
    terminated: NDArray[np.bool_]
    """The step ended the game by its rules."""
    truncated: NDArray[np.bool_]
    """The step reached the limit of plies."""


class Frame(_Arrays):
    """Every game after a step. The arrays are new each time, so they can be kept. It unpacks as the first six."""

    _ended: NDArray[np.int8]

    @cached_property
    def final_obs(self) -> NDArray[np.int8]:
        """What the step led to: `observations`, but with the last position of each game that ended."""
        observations = self.observations.copy()
        if len(self._ended):
            observations[self.terminated | self.truncated] = self._ended
        return observations


def frame_of(*arrays: NDArray[Any]) -> Frame:
    frame = Frame(*arrays[:-1])
    frame._ended = arrays[-1]
    return frame


class ActionTable(NamedTuple):
    """What each action does. A square is `rank * files + file`, counted from 0, and -1 is none."""

    rule: NDArray[np.int64]
    """An index into `rules`."""
    origin: NDArray[np.int64]
    target: NDArray[np.int64]
    rules: list[str]
    """Each rule's name, and its piece, promotion or side where that differs from the name."""


class Symmetry(NamedTuple):
    """A rotation or reflection of the board under which the game plays alike."""

    name: str
    proved: bool
    """It follows from the rules' words. Otherwise it held throughout some random games."""
    sources: NDArray[np.int64]
    """For each number of a turned observation, flattened, its place in the original."""
    actions: NDArray[np.int64]
    """For each action, its image."""

    def observation(self, observations: NDArray[Number]) -> NDArray[Number]:
        """Turns an observation, or any array of them."""
        flat = observations.reshape(*observations.shape[:-3], len(self.sources))
        return flat[..., self.sources].reshape(observations.shape)

    def mask(self, masks: NDArray[Number]) -> NDArray[Number]:
        """Turns a mask, a policy, or any array whose last axis is the actions."""
        turned = np.empty_like(masks)
        turned[..., self.actions] = masks
        return turned
