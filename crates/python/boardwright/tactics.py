"""Tactics that a person can read: finding, learning and measuring them, and reviewing a player's games.

`tactics` is a knowledge file, a bundled tactic's name such as "fork", or "bundled" for all of those.
"""

from boardwright._native import Player
from boardwright._requests import PathLike, Paths, Subject, listed, run
from boardwright.results import FoundTactic, Review, TacticsScore

__all__ = ["find", "learn", "review", "score"]


def find(position: Subject, tactics: PathLike = "bundled") -> list[FoundTactic]:
    """The tactics that fire in a position, each with its `name` and `move`."""
    found: list[FoundTactic] = run("tactics find", [position], {"tactics": tactics})
    return found


def learn(
    game: Subject, games: Paths, output: PathLike, *, rules: int | None = None, seed: int = 1, **flags: object
) -> TacticsScore:
    """Learns an ordered list of at most `rules` tactics from files of games, and writes it to `output`.

    The answer is as `score` gives it. `Player("tactics", file=output)` plays them.
    """
    flags |= {"from": listed(games), "output": output, "rules": rules, "seed": seed}
    answer: TacticsScore = run("tactics learn", [game], flags)
    return answer


def score(
    game: Subject,
    tactics: PathLike,
    games: Paths,
    *,
    engine: Player | str | None = None,
    seed: int = 1,
    **flags: object,
) -> TacticsScore:
    """How well tactics predict the moves in files of games.

    The answer has `positions`, `top1`, and `tactics`, each with its `coverage` and `accuracy`, and its `divergence` by
    the `engine`'s scores.
    """
    flags |= {"on": listed(games), "engine": engine, "seed": seed}
    answer: TacticsScore = run("tactics score", [game], flags | {"tactics": tactics})
    return answer


def review(
    game: Subject, games: Paths, player: str, output: PathLike, *, engine: Player | str | None = None, **flags: object
) -> Review:
    """What one player finds, misses and allows. The page and the puzzles go in the folder `output`.

    The answer has `advice`, `patterns` and `drills`. `latest=50` reviews only the latest 50 games.
    """
    flags |= {"player": player, "output": output, "engine": engine}
    answer: Review = run("tactics review", [game], flags | {"files": listed(games)})
    return answer
