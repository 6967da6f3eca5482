"""Measures learned evaluations: their error and speed in Othello, their play, and how training scales.

Usage: python benches/evaluation.py othello DATA_FOLDER [glem|logic|logistello…]
       python benches/evaluation.py self-play [TRAIN_FLAG…]      (default: --minutes 10)
       python benches/evaluation.py scaling DATA_FOLDER
"""

import resource
import sys
import tempfile
from pathlib import Path
from typing import Any

import product

METHODS = {
    "glem": ["glem"],
    "logic": ["logic"],
    "logistello": ["glem", "--patterns", str(Path(__file__).with_name("logistello.patterns"))],
}
DISCS = (40, 55, 60)
RHINO_DEPTHS = (2, 4)


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def train(game: str, model: Path, *arguments: str) -> tuple[Any, float]:
    before = processor_seconds()
    return product.run("train", game, *arguments, "-o", str(model)), processor_seconds() - before


def years(data: str, first: int, last: int) -> list[str]:
    return [str(Path(data, "othello", f"WTH_{year}.wtb")) for year in range(first, last + 1)]


def score(game: str, player: str, rival: str, games: int) -> str:
    result = product.run("match", game, player, rival, "--games", str(games), "--opening-plies", "6")
    return f"{(result['wins'] + result['draws'] / 2) / games:.0%}"


def othello(model: Path, data: str, *methods: str) -> None:
    for method in methods or METHODS:
        report, seconds = train("othello", model, *METHODS[method], "--from", *years(data, 1977, 2015))
        megabytes = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024
        print(f"{method}: {report['learned']['features']} features, {model.stat().st_size >> 20} MB")
        print(f"  {seconds:.0f} processor seconds, {report['seconds']:.0f} on the clock, at most {megabytes} MB")
        for row in product.run("evaluate", "othello", str(model), "--on", *years(data, 2016, 2019))["errors"]:
            if row["time"] in DISCS:
                print(f"  {row['time']} discs: {row['exact']} of {row['all']['positions']}")
        speed, (_, plies) = product.run("bench", "othello", "--model", str(model)), product.playout_rates("othello", 1)
        print(f"  a second: {speed['in_search']:,.0f} in search, {speed['in_games']:,.0f} in games, {plies:,.0f} plies")
        for depth in RHINO_DEPTHS:
            ours, rhino = f"alphabeta:depth={depth},model={model}", f"gtp:cmd=gtp-rhino -m {depth} -b 0 -e 1 -w 1"
            print(f"  against gtp-rhino at depth {depth}: {score('othello', ours, rhino, 200)}", flush=True)


def self_play(model: Path, *flags: str) -> None:
    for game in ("othello", "breakthrough", "legacy-of-ibis"):
        report, seconds = train(game, model, "glem", *(flags or ("--minutes", "10")))
        scores = [score(game, f"alphabeta:ms=5,model={model}", f"{rival}:ms=5", 100) for rival in ("mcts", "alphabeta")]
        print(f"| {game} | {report['games']:,} | {seconds:.0f} | {' | '.join(scores)} |", flush=True)


def scaling(model: Path, data: str) -> None:
    for last in (1984, 1990):
        report, seconds = train("othello", model, "glem", "--from", *years(data, 1977, last))
        print(f"{report['games']:,} games: {seconds:.0f} processor seconds", flush=True)


def main() -> None:
    product.build()
    with tempfile.TemporaryDirectory() as folder:
        model, arguments = Path(folder, "model"), sys.argv[2:]
        match sys.argv[1:2]:
            case ["othello"]:
                othello(model, *arguments)
            case ["self-play"]:
                self_play(model, *arguments)
            case ["scaling"]:
                scaling(model, *arguments)
            case _:
                sys.exit(__doc__)


if __name__ == "__main__":
    main()
