"""Training models, and asking them about positions."""

import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal

from boardwright._requests import Cluster, PathLike, Paths, Subject, listed, run
from boardwright.results import Training


def train(
    game: Subject,
    method: Literal["strong", "genetic", "dqn", "glem", "logic"] = "strong",
    output: PathLike | None = None,
    *,
    games: Paths = (),
    minutes: float | None = None,
    rounds: int | None = None,
    seed: int = 1,
    threads: int | None = None,
    cluster: Cluster | None = None,
    **flags: object,
) -> Training:
    """Trains a model from files of `games`, or else by self-play, and writes it to `output`.

    It takes `minutes`, or so many `rounds`; then one seed gives one model. `Player("strong", model=output)` plays with
    the usual kind, `Player("alphabeta", model=output)` with one of glem or logic, and `Player("model", file=output)`
    with the others. The self-play of strong, glem and logic can use a `cluster`.
    """
    if output is None:
        raise TypeError("train() needs `output`, the path for its model")
    flags |= {"method": method, "output": output, "from": listed(games), "minutes": minutes, "rounds": rounds}
    answer: Training = run("train", [game], flags | {"seed": seed, "threads": threads}, cluster)
    return answer


def evaluate(game: Subject, model: PathLike, lines: Iterable[str | Sequence[str]]) -> list[float]:
    """A model's value for the side to move after each line of moves, such as "d3 c5" or a position's `history`."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "lines")
        written = (line.split() if isinstance(line, str) else line for line in lines)
        path.write_text("".join(f"{' '.join(moves) or 'start'}\n" for moves in written), encoding="utf-8")
        values: list[float] = run("evaluate", [game], {"model": model, "lines": path})
    return values
