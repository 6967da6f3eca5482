"""Times chess perft in Boardwright and in Fairy-Stockfish, alternately, on one thread.

Usage: python benches/perft.py [PATH_OF_FAIRY_STOCKFISH]
"""

import re
import shutil
import statistics
import subprocess
import sys
import time

import product

POSITIONS = {
    "the start, depth 5": ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 5),
    "Kiwipete, depth 4": ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 4),
    "a rook ending, depth 6": ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 6),
}
ROUNDS = 3


def peer_perft(program: str, fen: str, depth: int) -> tuple[int, float]:
    """Nodes and seconds, not counting the engine's start."""
    with subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1) as engine:
        assert engine.stdin and engine.stdout
        engine.stdin.write(f"position fen {fen}\nisready\n")
        next(line for line in engine.stdout if line.startswith("readyok"))
        started = time.perf_counter()
        engine.stdin.write(f"go perft {depth}\n")
        total = next(line for line in engine.stdout if line.startswith("Nodes searched"))
        seconds = time.perf_counter() - started
        engine.stdin.write("quit\n")
    return int(re.sub(r"\D", "", total)), seconds


def main() -> None:
    program = sys.argv[1] if len(sys.argv) > 1 else shutil.which("fairy-stockfish") or "/usr/games/fairy-stockfish"
    product.build()
    print("| position | Boardwright, nodes a second | Fairy-Stockfish | ratio |\n|---|--:|--:|--:|")
    for name, (fen, depth) in POSITIONS.items():
        ours, theirs = [], []
        for _ in range(ROUNDS):
            result = product.run("perft", "chess", str(depth), "--position", fen, "--threads", "1")
            nodes, seconds = peer_perft(program, fen, depth)
            if nodes != result["nodes"]:
                sys.exit(f"{name}: we count {result['nodes']} and Fairy-Stockfish {nodes}")
            ours.append(nodes / result["seconds"])
            theirs.append(nodes / seconds)
        ratio = statistics.median(a / b for a, b in zip(ours, theirs, strict=True))
        print(f"| {name} | {statistics.median(ours):,.0f} | {statistics.median(theirs):,.0f} | {ratio:.1f} |")


if __name__ == "__main__":
    main()
