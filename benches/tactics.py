"""Measures the tactics commands on public games and puzzles, beside Stockfish and SWI-Prolog.

Usage: python benches/tactics.py DATA FOLDER [PART...]

DATA has chess/ (Lichess's games and puzzles) and othello/ (WTHOR), and FOLDER keeps what is learned and the pages.
The parts are list, preset, prolog (after list), puzzles and games.
"""

import sys
from collections import Counter
from pathlib import Path
from typing import Any

import product
from product import Run, timed

ENGINE = "uci:cmd=stockfish,depth=1"
JUDGED = 2000
PROLOG_POSITIONS = 30


def tactics(*arguments: object) -> Run:
    return timed(product.BINARY, "tactics", *arguments, "--json")


def figure(row: Any, key: str, scale: float = 100) -> str:
    low, high = row[f"{key}_interval"]
    return f"{scale * row[key]:.1f} ({scale * low:.1f} to {scale * high:.1f})"


def learn_list(data: Path, folder: Path) -> None:
    file = folder / "chess.know"
    learned = tactics("learn", "chess", "--from", data / "chess/lichess-2013-02.pgn", "-o", file)
    print(f"{len(learned.json['tactics'])} rules from {learned.json['examples']} positions: {learned}")
    games = data / "chess/lichess-2025-05.pgn"
    score = tactics("score", "chess", file, "--on", games, "--engine", ENGINE, "--judged", JUDGED, "-o", folder).json
    print(f"top-1 on {score['positions']} positions: {figure(score, 'top1')}")
    for row in [score["list"], *score["baselines"]]:
        print(f"{row['name']}: precision {figure(row, 'precision')}, divergence {figure(row, 'divergence', 1)}")


def preset(data: Path, folder: Path) -> None:
    games = data / "chess/lichess-2013-01.pgn"
    found = tactics("learn", "chess", "--from", games, "--preset", "source", "-o", folder / "preset.know")
    print(f"{len(found.json['tactics'])} clauses of {found.json['tested']} tested: {found}")


def prolog(data: Path, folder: Path) -> None:
    """Our time is the whole command's, and Prolog's leaves out loading the program."""
    rules, program = ["chess", folder / "chess.know", "--on", data / "chess/lichess-2025-05.pgn"], folder / "chess.pl"
    tactics("export", *rules, "--examples", PROLOG_POSITIONS, "-o", program)
    loading, theirs = (timed("swipl", "-g", goal, "-t", "halt", program) for goal in ("true", "main"))
    firings = {tuple(line.split()[:2]) for line in theirs.printed.decode().splitlines()}
    fired = Counter(name for _, name in firings)
    if any(
        row["fired"] != fired[row["name"]]
        for row in tactics("score", *rules, "--examples", PROLOG_POSITIONS).json["tactics"]
    ):
        sys.exit("SWI-Prolog's answers differ")
    ours = tactics("score", *rules, "--threads", 1)
    rate, peer = ours.json["positions"] / ours.processor, PROLOG_POSITIONS / (theirs.processor - loading.processor)
    print(f"positions a processor second: {rate:.0f}; SWI-Prolog {peer:.2f}; ratio {rate / peer:.0f}")


def puzzles(data: Path, folder: Path) -> None:
    file, forks = data / "chess/puzzles.csv", folder / "forks.know"
    tactics("learn", "chess", "--from", file, "--theme", "fork", "--rules", 5, "-o", forks)
    for source in ("bundled", forks):
        for row in tactics("score", "chess", source, "--on", file).json["tactics"]:
            if "in_tagged_puzzles" in row:
                shares = f"tagged {figure(row, 'in_tagged_puzzles')}, others {figure(row, 'in_other_puzzles')}"
                print(f"{Path(source).name}, {row['name']}: {shares}")


def games(data: Path, folder: Path) -> None:
    played = folder / "connect-four.jsonl"
    product.run("match", "connect-four", "mcts", "mcts", "--games", "200", "-o", str(played))
    for game, file in (("connect-four", played), ("othello", data / "othello/WTH_1983.wtb")):
        learned = tactics("learn", game, "--from", file, "--rules", 8, "-o", folder / f"{game}.know")
        print(f"{game}: {learned}", *(row["sentence"] for row in learned.json["tactics"][:3]), sep="\n  ")


def main() -> None:
    parts = {"list": learn_list} | {part.__name__: part for part in (preset, prolog, puzzles, games)}
    data, folder = Path(sys.argv[1]), Path(sys.argv[2])
    folder.mkdir(parents=True, exist_ok=True)
    product.build()
    for name in sys.argv[3:] or parts:
        parts[name](data, folder)


if __name__ == "__main__":
    main()
