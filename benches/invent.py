"""Invents three games, and judges each by its study and by a match, neither of which had a part in choosing it.

Usage: python benches/invent.py FOLDER [FLAGS OF INVENT]
A folder that holds a finished run is only judged.
"""

import json
import sys
from pathlib import Path
from typing import Any

import product

SIMULATIONS = 400
MATCH_GAMES = 100


def row(game: Any) -> str:
    study = json.loads((Path(game["folder"]) / "study" / "study.json").read_text())["studies"][0]
    strong, finals = study["levels"][-1], game["finals"]
    players = [f"mcts:sims={SIMULATIONS}", f"mcts:sims={SIMULATIONS // 4}"]
    match = product.run("match", game["rules"], *players, "--games", str(MATCH_GAMES))
    skill, draws = (match["wins"] + match["draws"] / 2) / MATCH_GAMES, strong["draw"] / strong["games"]
    is_good = 0.45 <= strong["score"] <= 0.55 and draws < 0.2 and not study["unused"] and skill >= 0.7
    return (
        f"| {game['name']} | {finals['score']:.1%} of {finals['games']:,} | {strong['score']:.1%} of {strong['games']} "
        f"| {draws:.1%} | {', '.join(study['unused']) or 'none'} | {skill:.0%} | {'yes' if is_good else 'no'} |"
    )


def main(folder: str, *flags: str) -> None:
    games = product.run("invent", "-o", folder, *flags)["games"]
    print("| game | first player: finals | study | draws | unused | four times the simulations | meets the marks |")
    print("|---|--:|--:|--:|---|--:|---|")
    for game in games:
        print(row(game), flush=True)


if __name__ == "__main__":
    product.build()
    main(*sys.argv[1:])
