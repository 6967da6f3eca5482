"""Solves the public connect-four and Othello positions, checking every answer and timing each command.

Usage: python benches/solve.py DATA_FOLDER [--ffo-40] [--whole-games]
"""

import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import product

WHOLE_GAMES = {
    "connect-four --set columns=6": "second",
    "hex --set size=5": "first",
    "breakthrough --set size=5": "second",
    "tic-tac-toe --set size=5 --set line=4": "draw",
}


class Case(NamedTuple):
    arguments: list[str]
    key: str
    expected: str | int


def connect_four(path: Path) -> Iterator[Case]:
    for line in path.read_text().splitlines():
        columns, score = line.split()
        moves = [f"{'abcdefg'[int(column) - 1]}{columns[:ply].count(column) + 1}" for ply, column in enumerate(columns)]
        mover_wins = int(score) > 0
        result = "draw" if score == "0" else "first" if mover_wins == (len(moves) % 2 == 0) else "second"
        yield Case(["connect-four", "--after", " ".join(moves)], "result", result)


def othello(path: Path) -> Iterator[Case]:
    for line in filter(str.strip, path.read_text().splitlines()):
        cells = line[:64].translate(str.maketrans("XO-", "Dd1"))
        ranks = [cells[start : start + 8] for start in range(56, -1, -8)]
        for run in range(8, 1, -1):
            ranks = [rank.replace("1" * run, str(run)) for rank in ranks]
        position = f"{'/'.join(ranks)} {'w' if line[65] == 'X' else 'b'}"
        yield Case(["othello", "--position", position], "score", int(line.split(";")[1].split(":")[1]))


def report(name: str, cases: list[Case]) -> None:
    seconds, nodes = [], 0
    for case in cases:
        started = time.perf_counter()
        answer = product.run("solve", *case.arguments)
        seconds.append(time.perf_counter() - started)
        nodes += answer["nodes"]
        if answer[case.key] != case.expected:
            sys.exit(f"{case}: got {answer}")
    print(f"| {name} | {len(cases)} | {sum(seconds) / len(cases):.3f} | {max(seconds):.2f} | {nodes:,} |", flush=True)


def main() -> None:
    data = Path(sys.argv[1])
    product.build()
    print("| set | positions, all right | mean seconds | longest | nodes in all |\n|---|--:|--:|--:|--:|")
    report("Othello, FFO 1 to 19", list(othello(data / "othello" / "ffo-1-19.obf")))
    for path in sorted((data / "connect-four").glob("*.txt")):
        report(f"connect four, {path.stem}", list(connect_four(path)))
    if "--ffo-40" in sys.argv:
        report("Othello, FFO 40", list(othello(data / "othello" / "ffo-40-59.obf"))[:1])
    if "--whole-games" in sys.argv:
        for game, result in WHOLE_GAMES.items():
            report(f"`{game}`", [Case(game.split(), "result", result)])


if __name__ == "__main__":
    main()
