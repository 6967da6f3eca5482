"""Runs the boardwright command for the scripts in this folder."""

import json
import os
import subprocess
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
# The variable names a build that exists already, with its examples beside it.
BINARY = Path(os.environ.get("BOARDWRIGHT", ROOT / "target" / "release" / "boardwright"))


def build() -> None:
    if "BOARDWRIGHT" not in os.environ:
        command = ["cargo", "build", "--quiet", "--release", "--locked", "--bins", "--examples"]
        subprocess.run(command, cwd=ROOT, check=True)


def run(*arguments: str) -> Any:
    """The JSON that a command prints."""
    return json.loads(subprocess.run([BINARY, *arguments, "--json"], check=True, stdout=subprocess.PIPE).stdout)


def playout_rates(game: str, seconds: float, *flags: str, threads: int = 1) -> tuple[float, float]:
    """Playouts and plies a second."""
    result = run("bench", game, "--seconds", str(seconds), "--threads", str(threads), *flags)
    return result["playouts"] / result["seconds"], result["plies"] / result["seconds"]


def random_games(game: str, count: int, *options: str) -> list[Any]:
    """Seeded random games, each with the position and the legal moves at every ply."""
    build()
    example = BINARY.parent / "examples" / "random_games"
    printed = subprocess.run([example, game, str(count), *options], cwd=ROOT, check=True, stdout=subprocess.PIPE)
    return [json.loads(line) for line in printed.stdout.splitlines()]
