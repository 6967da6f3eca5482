"""Games as arrays to learn from, a batch at a time: from self-play, or from files of games."""

import warnings
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from boardwright._native import Error, Player, Stream
from boardwright._requests import Paths, Subject, as_json, listed, start_of


class Examples(NamedTuple):
    """Some steps of games, in the order of play. Each row is the position before one step."""

    observations: NDArray[np.int8]
    masks: NDArray[np.bool_]
    players: NDArray[np.int8]
    """0 where the first player is to move, and 1 where the second is."""
    actions: NDArray[np.int64]
    """What was played."""
    results: NDArray[np.float32]
    """How the game ended for the player to move: 1, 0 or -1. NaN if it did not finish."""
    values: NDArray[np.float32]
    """What the search thought of it, for the player to move, as `Player.best` gives it. NaN where there was none."""
    games: NDArray[np.int64]
    """Which game it is from, counted from 0."""


def self_play(
    game: Subject,
    player: Player | str = "strong:nodes=1000,noise=10",
    *,
    games: int = 100,
    batch: int = 1024,
    opening_plies: int = 2,
    seed: int = 1,
    threads: int | None = None,
) -> Iterator[Examples]:
    """Plays `games` of a player against itself, as their examples are asked for, in batches of up to `batch`.

    Each game opens with some random plies, which give no examples. Unless the player thinks by the clock, one seed
    gives the same examples on any threads.
    """
    for name, number in {"games": games, "opening_plies": opening_plies, "seed": seed}.items():
        if number < 0:
            raise Error(f"`{name}` cannot be negative")
    searcher = Player(player) if isinstance(player, str) else player
    return _batches(Stream.self_play(start_of(game), searcher, games, opening_plies, seed, threads), batch)


def examples(
    game: Subject,
    files: Paths,
    *,
    batch: int = 1024,
    player: str | None = None,
    min_rating: int | None = None,
    max_rating: int | None = None,
    from_move: int | None = None,
    to_move: int | None = None,
) -> Iterator[Examples]:
    """Reads files of games in any format that `records` does, in batches of up to `batch` and in constant memory.

    The other keywords choose the moves. A game that cannot be read is skipped with a warning.
    """
    ratings = {"min_rating": min_rating, "max_rating": max_rating}
    wanted = as_json({"player": player, "from_move": from_move, "to_move": to_move, **ratings})
    return _batches(Stream.of_files(start_of(game).game, listed(files), wanted), batch)


def _batches(stream: Stream, size: int) -> Iterator[Examples]:
    if size < 1:
        raise Error("`batch` must be at least 1")

    def batches() -> Iterator[Examples]:
        while True:
            arrays, faults = stream.take(size)
            for fault in faults:
                warnings.warn(fault, stacklevel=2)
            if len(arrays[0]) == 0:
                return
            yield Examples(*arrays)

    return batches()
