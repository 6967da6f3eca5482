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

from boardwright import results, tactics
from boardwright._native import VERSION as __version__
from boardwright._native import Encoding, Error, Game, Player, Position, RulesError, Worker
from boardwright._requests import Agent, Cluster
from boardwright.learning import evaluate, train
from boardwright.pictures import Fractal, Pieces, fractal, pieces
from boardwright.playing import match, records, solve
from boardwright.studies import Study, invent, share, study

if TYPE_CHECKING:
    from boardwright.arrays import ActionTable, Frame, Symmetry
    from boardwright.batched import BatchEnv
    from boardwright.datasets import Examples, examples, self_play
else:
    _WITH_NUMPY = {
        "arrays": ["ActionTable", "Frame", "Symmetry"],
        "batched": ["BatchEnv"],
        "datasets": ["Examples", "examples", "self_play"],
    }

    # NumPy takes longer to load than most commands take to run.
    def __getattr__(name: str) -> object:
        for module, names in _WITH_NUMPY.items():
            if name in names:
                return getattr(importlib.import_module(f"boardwright.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


__all__ = [
    "ActionTable",
    "Agent",
    "BatchEnv",
    "Cluster",
    "Encoding",
    "Error",
    "Examples",
    "Fractal",
    "Frame",
    "Game",
    "Pieces",
    "Player",
    "Position",
    "RulesError",
    "Study",
    "Symmetry",
    "Worker",
    "__version__",
    "evaluate",
    "examples",
    "fractal",
    "invent",
    "match",
    "pieces",
    "records",
    "results",
    "self_play",
    "share",
    "solve",
    "study",
    "tactics",
    "train",
]
