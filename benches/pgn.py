"""Times reading PGN in Boardwright and in python-chess, checks that they agree, and measures memory.

Usage: python benches/pgn.py FILE.pgn
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import chess.pgn
import product

COPIES = 10


def peer(path: Path) -> tuple[float, list[str]]:
    """Plies read in a processor second, and the words of the moves as python-chess writes them."""
    plies, seconds, words = 0, 0.0, list[str]()
    with path.open(encoding="utf-8-sig") as file:
        while True:
            started = time.process_time()
            game = chess.pgn.read_game(file)
            seconds += time.process_time() - started
            if game is None:
                return plies / seconds, words
            plies += sum(1 for _ in game.mainline_moves())
            words += game.accept(chess.pgn.StringExporter(headers=False, columns=None)).split()


def peak_megabytes(process: int) -> float:
    status = Path(f"/proc/{process}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) / 1024


def ours(text: bytes, copies: int) -> tuple[int, float, float]:
    """Plies, processor seconds with the start included, and peak megabytes, on some copies of a file."""
    command = [str(product.BINARY), "records", "chess", "-", "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdin and process.stdout
        for _ in range(copies):
            process.stdin.write(text)
        megabytes = peak_megabytes(process.pid)
        process.stdin.close()
        plies = json.load(process.stdout)["plies"]
        usage = os.wait4(process.pid, 0)[2]
    return plies, usage.ru_utime + usage.ru_stime, megabytes


def check_san(path: Path, expected: list[str]) -> None:
    """Our PGN must have the same moves and comments as theirs, token for token."""
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder) / "copy.pgn"
        product.run("records", "chess", str(path), "-o", str(copy))
        written = " ".join(line for line in copy.read_text().splitlines() if not line.endswith('"]'))
    if written.split() != expected:
        sys.exit("our PGN differs from python-chess's")


def main() -> None:
    path = Path(sys.argv[1])
    product.build()
    text = path.read_bytes() + b"\n"
    runs = {copies: ours(text, copies) for copies in (1, COPIES)}
    peer_rate, words = peer(path)
    check_san(path, words)
    print("| copies | plies a second | python-chess | ratio | peak MB |\n|--:|--:|--:|--:|--:|")
    for copies, (plies, seconds, megabytes) in runs.items():
        rate = plies / seconds
        print(f"| {copies} | {rate:,.0f} | {peer_rate:,.0f} | {rate / peer_rate:.0f} | {megabytes:.0f} |")


if __name__ == "__main__":
    main()
