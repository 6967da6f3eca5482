"""Times studies of some games on all cores, and measures the classics that a study shows beside its own game.

Usage: python benches/studies.py FOLDER [--effort E] [GAME…]      (default: every bundled game)

A normal study of one of the CLASSICS replaces its entry in crates/study/classics.json.
"""

import argparse
import json
from pathlib import Path
from typing import Any

import product

CLASSICS = ["tic-tac-toe", "connect-four", "othello", "breakthrough", "draughts", "hex", "go", "chess"]
PROFILES = product.ROOT / "crates" / "study" / "classics.json"


def keep_profile(study: Any) -> None:
    own = {key: study[key] for key in ("title", "fingerprint", "fun")}
    own |= {"skill": study["depth"]["skill"]["score"], "plies": study["levels"][-1]["plies"]}
    others = [known for known in json.loads(PROFILES.read_text()) if known["title"] != own["title"]]
    lines = sorted(json.dumps(profile) for profile in [*others, own])
    PROFILES.write_text("[\n" + ",\n".join(lines) + "\n]\n")


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", type=Path)
    parser.add_argument("games", nargs="*", default=sorted(path.stem for path in product.GAMES.glob("*.bw")))
    parser.add_argument("--effort", default="normal")
    arguments = parser.parse_intermixed_args()
    print("| game | s | processor s | MB | its first screen |\n|---|--:|--:|--:|---|")
    for game in arguments.games:
        folder = arguments.folder / f"{game}_{arguments.effort}"
        run = product.timed(product.BINARY, "study", game, "--effort", arguments.effort, "-o", folder, "--json")
        study = run.json["studies"][0]
        answers = "; ".join(answer["answer"] for answer in study["summary"])
        print(f"| {game} | {run.seconds:.1f} | {run.processor:.1f} | {run.megabytes:.0f} | {answers} |", flush=True)
        if game in CLASSICS and arguments.effort == "normal":
            keep_profile(study)


if __name__ == "__main__":
    product.build()
    main()
