"""Solving, matches, and files of games.

In the functions of this package a game is a `Game`, a bundled game's name or a path, and a `Position` stands for its
game begun from there. Further keywords are the other flags of the command of that name, with `_` for `-`.
"""

from boardwright._native import Player
from boardwright._requests import Agent, Cluster, PathLike, Paths, Subject, listed, run
from boardwright.results import Match, Records, Solution


def solve(game: Subject, *, seconds: float | None = None, **flags: object) -> Solution:
    """The result of perfect play: `result`, `score`, `move`, `nodes` and `win_in`.

    Raises `Error` if it is not found within `seconds`.
    """
    answer: Solution = run("solve", [game], {"seconds": seconds, **flags})
    return answer


def match(
    game: Subject,
    *players: Player | Agent | str,
    games: int = 100,
    sprt: tuple[float, float] | None = None,
    output: PathLike | None = None,
    seed: int = 1,
    threads: int | None = None,
    cluster: Cluster | None = None,
    **flags: object,
) -> Match:
    """Plays `games` between each two players, with colours alternating, and saves them to `output`.

    The answer has `wins`, `draws`, `losses`, `score` and `elo` for the first player named, and a `table` of them all.
    With `sprt`, it stops once a sequential test decides between those two Elo leads. A player can be any object with
    a method `best(position)`: see `Agent`.
    """
    flags |= {"games": games, "sprt": sprt, "output": output, "seed": seed, "threads": threads}
    answer: Match = run("match", [game], flags | {"players": players}, cluster)
    return answer


def records(game: Subject, files: Paths, *, output: PathLike | None = None, **flags: object) -> Records:
    """Checks PGN, WTHOR, transcripts or JSON lines, and writes the good games in the format of `output`'s extension.

    The answer has `games`, `plies`, `skipped` and `filtered`. Keywords such as `min_rating` filter them.
    """
    answer: Records = run("records", [game], {"files": listed(files), "output": output, **flags})
    return answer
