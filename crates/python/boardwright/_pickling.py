"""What stored pickles call, so these names may never change."""

from collections.abc import Sequence
from functools import lru_cache

from boardwright._native import Game, Position, restore_game, restore_position


# Positions that arrive one at a time, as from a pool of processes, then share one compilation.
@lru_cache(maxsize=16)
def game(pickled: str) -> Game:
    return restore_game(pickled)


def position(game: Game, origin: str | None, history: Sequence[str], begun: Sequence[str] = ()) -> Position:
    return restore_position(game, origin, history, begun)
