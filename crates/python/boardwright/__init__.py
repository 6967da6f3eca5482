"""Write a board game's rules once, and get a native-speed engine and a study of the game.

>>> import boardwright as bw
>>> position = bw.Game("tic-tac-toe").start().after("a1", "a2", "b1", "b2")
>>> bw.Player("alphabeta", depth=2).best(position)["move"]
'c1'

Long calls release the GIL, and Ctrl-C stops them with their files whole. `boardwright.pettingzoo` and
`boardwright.ray` need the extras of the same names.
"""

import importlib
from typing import TYPE_CHECKING

from boardwright import tactics
from boardwright._native import VERSION as __version__
from boardwright._native import Error, Game, Player, Position, RulesError, Worker
from boardwright._requests import Cluster
from boardwright.learning import evaluate, train
from boardwright.pictures import Fractal, Pieces, fractal, pieces
from boardwright.playing import match, records, solve
from boardwright.studies import Study, invent, share, study

if TYPE_CHECKING:
    from boardwright.batched import BatchEnv, Frame
else:
    # NumPy takes longer to load than most commands take to run.
    def __getattr__(name: str) -> object:
        if name not in ("BatchEnv", "Frame"):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module("boardwright.batched"), name)


__all__ = [
    "BatchEnv",
    "Cluster",
    "Error",
    "Fractal",
    "Frame",
    "Game",
    "Pieces",
    "Player",
    "Position",
    "RulesError",
    "Study",
    "Worker",
    "__version__",
    "evaluate",
    "fractal",
    "invent",
    "match",
    "pieces",
    "records",
    "share",
    "solve",
    "study",
    "tactics",
    "train",
]
