"""Reads `favours` from studies of games whose result is known, and checks first moves and fair bonuses that are known.

Usage: python benches/verdicts.py DATA FOLDER [--effort E] [--seeds 1,2,3] [GAME…]

DATA holds known/*.bw. A GAME is one of those in the table below, in quotes; the default is all.
"""

import argparse
from collections import Counter
from pathlib import Path
from typing import Any

import product

# From Tromp's and Steininger's tables for connect four, the benzene project for Hex, Song and Müller for Amazons,
# Slatton for Quoridor, and the standard proofs. Go on 7 x 7 is by KataGo's book, and chess is only believed drawn.
KNOWN = {
    "connect-four": "first",
    "connect-four columns=6": "second",
    "connect-four columns=8": "second",
    "connect-four columns=8 rows=4": "second",
    "connect-four columns=8 rows=5": "first",
    "connect-four columns=6 rows=7": "first",
    "breakthrough-small.bw": "second",
    "breakthrough-small.bw columns=6": "second",
    "hex size=7": "first",
    "hex size=7 swap=on": "second",
    "hex": "first",
    "gomoku": "first",
    "othello size=6": "second",
    "go size=5 komi=20.5": "first",
    "go size=7 komi=5.5": "first",
    "dots-and-boxes": "second",
    "domineering.bw": "first",
    "amazons-small.bw": "first",
    "quoridor size=5 walls=3": "second",
    "gardner.bw": "neither",
    "chess": "neither",
    "connect-four rows=5": "neither",
    "tic-tac-toe size=5 line=4": "neither",
}
WINNING_MOVES = {"hex size=7": "g1 c2 e2 f2 g2 b3 c3 d3 e3 f3 a4 b4 c4 d4 e4 f4 g4 b5 c5 d5 e5 f5 a6 b6 c6 e6 a7"}
BONUSES = {"go size=5 komi=20.5": 25, "dots-and-boxes": -3}


def remarks(game: str, study: Any) -> str:
    if game in BONUSES:
        return f"fair bonus {study['fair_bonus']}, truly {BONUSES[game]}"
    if game in WINNING_MOVES:
        wins = [move["move"] in WINNING_MOVES[game].split() for move in study["openings"]["moves"]]
        in_order = sum(wins[rank + 1 :].count(False) for rank, is_win in enumerate(wins) if is_win)
        return f"{in_order / wins.count(True) / wins.count(False):.1%} of pairs of first moves in order"
    return str(study["summary"][1]["answer"]) if KNOWN[game] == "neither" else ""


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("data", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("games", nargs="*", default=list(KNOWN))
    parser.add_argument("--effort", default="normal")
    parser.add_argument("--seeds", default="1,2,3")
    arguments = parser.parse_intermixed_args()
    print("| game | seed | truth | favours | basis | value | s | MB | |\n|---|--:|---|---|---|--:|--:|--:|---|")
    for seed in arguments.seeds.split(","):
        marks: Counter[str] = Counter()
        for game in arguments.games:
            name, *options = game.split()
            rules = arguments.data / "known" / name if name.endswith(".bw") else name
            folder = arguments.folder / "_".join([*game.split(), arguments.effort, seed])
            flags = [f"--set={option}" for option in options] + [f"--effort={arguments.effort}", f"--seed={seed}"]
            run = product.timed(product.BINARY, "study", rules, *flags, "-o", folder, "--json")
            study, truth = run.json["studies"][0], KNOWN[game]
            mark = "open" if study["favours"] is None else "right" if study["favours"] == truth else "WRONG"
            marks[f"drawn games {mark}" if truth == "neither" else mark] += 1
            cells = [game, seed, truth, f"{study['favours']} ({mark})", study["basis"], f"{study['value']:.2f}"]
            cells += [f"{run.seconds:.0f}", f"{run.megabytes:.0f}", remarks(game, study)]
            print(f"| {' | '.join(cells)} |", flush=True)
        print(f"seed {seed}:", ", ".join(f"{count} {mark}" for mark, count in sorted(marks.items())))


if __name__ == "__main__":
    product.build()
    main()
