"""Checks default piece sets from their SVG files, beside the sets of two-step evolution.

Crossings, overlaps and pixels are worked out here, with none of the product's geometry.
Usage: python benches/pieces.py [SEEDS]
"""

import itertools
import re
import resource
import statistics
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import product
from numpy.typing import NDArray

GAMES = ["simple-chess", "legacy-of-ibis", "capablanca"]
BOX = 45
PLAYING_SIZE = 32
SAMPLES_PER_PIXEL = 12

Points = NDArray[np.float64]
Mask = NDArray[np.bool_]


@dataclass
class Measured:
    seconds: float
    crossings: int
    distance: float
    overlap: float
    gap: float
    pixels: float


def polygon(svg: str) -> Points:
    """The first path of an SVG, with 24 edges for each curve, and closed."""
    points: list[Points] = []
    for numbers in re.split("[MLQCZ]", re.findall(r' d="([^"]*)"', svg)[0])[1:-1]:
        controls = np.array(numbers.split(), dtype=float).reshape(-1, 2)
        if len(controls) == 1:
            points.append(controls[0])
            continue
        along = np.linspace(0, 1, 25)[1:, None, None]
        curve = np.vstack([points[-1], controls])[None]
        while curve.shape[1] > 1:
            curve = (1 - along) * curve[:, :-1] + along * curve[:, 1:]
        points.extend(curve[:, 0])
    return np.array([*points, points[0]])


def crosses_itself(points: Points) -> bool:
    starts, steps = points[:-1], np.diff(points, axis=0)
    to_points = points[None] - starts[:, None]
    sides = steps[:, None, 0] * to_points[..., 1] - steps[:, None, 1] * to_points[..., 0]
    parts = sides[:, :-1] * sides[:, 1:] < -1e-12
    return bool((parts & parts.T).any())


def filled(points: Points) -> Mask:
    side = PLAYING_SIZE * SAMPLES_PER_PIXEL
    centres = (np.arange(side) + 0.5) * BOX / side
    inside = np.zeros((side, side), dtype=bool)
    for (x0, y0), (x1, y1) in itertools.pairwise(points):
        rows = (centres >= y0) != (centres >= y1)
        inside[rows] ^= centres > (x0 + (x1 - x0) * (centres[rows] - y0) / (y1 - y0))[:, None]
    return inside


def pixels_apart(a: Mask, b: Mask) -> float:
    """How many pixels' worth two silhouettes differ by at playing size."""
    blocks = (PLAYING_SIZE, SAMPLES_PER_PIXEL) * 2
    return float(np.abs(a.reshape(blocks).mean(axis=(1, 3)) - b.reshape(blocks).mean(axis=(1, 3))).sum())


def child_seconds() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def measure(game: str, seed: int, *flags: str) -> Measured:
    with tempfile.TemporaryDirectory() as folder:
        before = child_seconds()
        summary = product.run("pieces", game, "-o", folder, "--seed", str(seed), *flags)
        seconds = child_seconds() - before
        outlines = [polygon((Path(folder) / f"w{piece['letter']}.svg").read_text()) for piece in summary["pieces"]]
    pairs = list(itertools.combinations(map(filled, outlines), 2))
    return Measured(
        seconds=seconds,
        crossings=sum(map(crosses_itself, outlines)),
        distance=statistics.mean(piece["distance"] for piece in summary["pieces"]),
        overlap=max(float((a & b).sum() / (a | b).sum()) for a, b in pairs),
        gap=summary["closest_pair"]["gap"],
        pixels=min(pixels_apart(a, b) for a, b in pairs),
    )


def row(game: str, method: str, sets: list[Measured]) -> str:
    distances, gaps, pixels = ([getattr(one, name) for one in sets] for name in ("distance", "gap", "pixels"))
    return (
        f"| {game} | {method} | {max(one.seconds for one in sets):.1f} | {sum(one.crossings for one in sets)} "
        f"| {statistics.mean(distances):.3f} ({max(distances):.3f}) | {max(one.overlap for one in sets):.2f} "
        f"| {statistics.mean(gaps):.2f} ({min(gaps):.2f}) | {statistics.mean(pixels):.0f} ({min(pixels):.0f}) |"
    )


def main(seeds: int) -> None:
    print("| game | method | CPU s | crossings | distance | overlap | gap | pixels |\n|---|---|" + "--:|" * 6)
    wins = 0
    for game in GAMES:
        families = [measure(game, seed) for seed in range(1, seeds + 1)]
        rivals = [measure(game, seed, "--variant", "two-step", "--second-step", "50") for seed in range(1, seeds + 1)]
        print(row(game, "default", families), row(game, "two-step", rivals), sep="\n", flush=True)
        wins += sum(a.gap > b.gap and a.pixels > b.pixels for a, b in zip(families, rivals, strict=True))
    print(f"\nThe default's closest pair is farther apart, by gap and by pixels, in {wins} of {seeds * len(GAMES)}.")


if __name__ == "__main__":
    product.build()
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 20)
