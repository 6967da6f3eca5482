"""Times the largest pictures and the tile call, on all cores.

Usage: python benches/fractals.py
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import product

PICTURES = [
    "tic-tac-toe --depth 9 --size 2187",
    "tic-tac-toe --depth 9 --size 19683",
    "chess --depth 2 --size 4096 --playouts 100",
]


def measure(picture: str, path: Path) -> str:
    started = time.perf_counter()
    command = [str(product.BINARY), "fractal", *picture.split(), "-o", str(path)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"{picture} failed")
    seconds, processor = time.perf_counter() - started, usage.ru_utime + usage.ru_stime
    sizes = f"{usage.ru_maxrss / 1024:.0f} | {path.stat().st_size / 1e6:.2f}"
    return f"| `{picture}` | {seconds:.1f} | {processor:.1f} | {sizes} |"


def main() -> None:
    product.build()
    print("| picture | seconds | processor seconds | peak MB | file, MB |\n|---|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for picture in PICTURES:
            print(measure(picture, Path(folder) / "picture.png"), flush=True)
    subprocess.run([product.BINARY.parent / "examples" / "tile_times"], check=True)


if __name__ == "__main__":
    main()
