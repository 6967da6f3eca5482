"""Measures learned evaluations: their error and speed in Othello, their play, and how training scales.

Usage: python benches/evaluation.py othello FOLDER DATA [glem|logic|logistello…]
       python benches/evaluation.py speed FOLDER
       python benches/evaluation.py self-play FOLDER [GAME…]
       python benches/evaluation.py scaling FOLDER DATA

FOLDER keeps the models and their pages, and DATA has othello/ (WTHOR).
"""

import sys
from collections import defaultdict
from pathlib import Path
from statistics import median

import product

METHODS = {
    "glem": ["glem"],
    "logic": ["logic"],
    "logistello": ["glem", "--patterns", str(Path(__file__).with_name("logistello.patterns"))],
}
DISCS = (40, 55, 60)
RHINO_DEPTHS = (2, 4)
SPEED_ROUNDS = 9


def train(game: str, model: Path, *arguments: str) -> product.Run:
    return product.timed(product.BINARY, "train", game, *arguments, "-o", model, "--json")


def years(data: str, first: int, last: int) -> list[str]:
    return [str(Path(data, "othello", f"WTH_{year}.wtb")) for year in range(first, last + 1)]


def score(game: str, player: str, rival: str, games: int) -> str:
    result = product.run("match", game, player, rival, "--games", str(games), "--opening-plies", "6")
    return f"{(result['wins'] + result['draws'] / 2) / games:.0%}"


def othello(folder: Path, data: str, *methods: str) -> None:
    for method in methods or METHODS:
        model = folder / f"{method}.model"
        run = train("othello", model, *METHODS[method], "--from", *years(data, 1977, 2015))
        print(f"{method}: {run.json['learned']['features']} features in {model.stat().st_size >> 20} MB; {run}")
        for row in product.run("evaluate", "othello", str(model), "--on", *years(data, 2016, 2019))["errors"]:
            if row["time"] in DISCS:
                print(f"  {row['time']} discs: {row['exact']} of {row['all']['positions']}")
        for depth in RHINO_DEPTHS:
            ours, rhino = f"alphabeta:depth={depth},model={model}", f"gtp:cmd=gtp-rhino -m {depth} -b 0 -e 1 -w 1"
            print(f"  against gtp-rhino at depth {depth}: {score('othello', ours, rhino, 200)}", flush=True)


def speed(folder: Path) -> None:
    """Times the models that `othello` left, and random play, by turns."""
    models = [path for name in METHODS if (path := folder / f"{name}.model").exists()]
    rates: dict[str, list[float]] = defaultdict(list)
    for _ in range(SPEED_ROUNDS):
        rates["random plies"].append(product.playout_rates("othello", 0.5)[1])
        for model in models:
            for order, rate in product.run("bench", "othello", "--model", str(model), "--seconds", "1").items():
                rates[f"{model.stem} {order}"].append(rate)
    for name, measured in rates.items():
        print(f"{name}: {median(measured):,.0f} a second ({min(measured):,.0f} to {max(measured):,.0f})")


def self_play(folder: Path, *games: str) -> None:
    for game in games or ("othello", "breakthrough", "legacy-of-ibis"):
        model = folder / f"{game}.model"
        run = train(game, model, "glem", "--minutes", "10")
        scores = [score(game, f"alphabeta:ms=5,model={model}", f"{rival}:ms=5", 100) for rival in ("mcts", "alphabeta")]
        print(f"| {game} | {run.json['games']:,} | {' | '.join(scores)} | {run} |", flush=True)


def scaling(folder: Path, data: str) -> None:
    for last in (1984, 1990):
        run = train("othello", folder / f"to-{last}.model", "glem", "--from", *years(data, 1977, last))
        print(f"{run.json['games']:,} games: {run}", flush=True)


def main(part: str, folder: str, *arguments: str) -> None:
    Path(folder).mkdir(parents=True, exist_ok=True)
    product.build()
    match part:
        case "othello":
            othello(Path(folder), *arguments)
        case "speed":
            speed(Path(folder))
        case "self-play":
            self_play(Path(folder), *arguments)
        case "scaling":
            scaling(Path(folder), *arguments)
        case _:
            sys.exit(__doc__)


if __name__ == "__main__":
    main(*sys.argv[1:])
