"""Times the largest pictures and the tile call, on all cores.

Usage: python benches/fractals.py
"""

import subprocess
import tempfile
from pathlib import Path

import product

PICTURES = [
    "tic-tac-toe --depth 9 --size 2187",
    "tic-tac-toe --depth 9 --size 19683",
    "chess --depth 2 --size 4096 --playouts 100",
]


def measure(picture: str, path: Path) -> str:
    run = product.timed(product.BINARY, "fractal", *picture.split(), "-o", path)
    sizes = f"{run.megabytes:.0f} | {path.stat().st_size / 1e6:.2f}"
    return f"| `{picture}` | {run.seconds:.1f} | {run.processor:.1f} | {sizes} |"


def main() -> None:
    product.build()
    print("| picture | seconds | processor seconds | peak MB | file, MB |\n|---|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for picture in PICTURES:
            print(measure(picture, Path(folder) / "picture.png"), flush=True)
    subprocess.run([product.BINARY.parent / "examples" / "tile_times"], check=True)


if __name__ == "__main__":
    main()
