"""Replays Boardwright's random games in Fairy-Stockfish (pyffish), comparing legal moves, FEN and mates.

Usage: python benches/agree_fairy.py [GAMES_OF_EACH [VARIANT ...]]
"""

import re
import sys
from typing import Any

import product
import pyffish

VARIANTS = ["chess", "capablanca", "crazyhouse", "xiangqi", "atomic", "shogi"]


def legal_moves(variant: str, fen: str) -> set[str]:
    """In shogi, Fairy-Stockfish lists a mate by a dropped pawn, as a move that loses."""

    def is_foul(move: str) -> bool:
        checks = variant == "shogi" and move.startswith("P@") and pyffish.gives_check(variant, fen, [move])
        return checks and not pyffish.legal_moves(variant, fen, [move])

    return {move for move in pyffish.legal_moves(variant, fen, []) if not is_foul(move)}


def is_same(variant: str, ours: str, theirs: str) -> bool:
    """Shogi is written here in SFEN, so only its board and its hands are compared."""
    if variant != "shogi":
        return ours == theirs
    board, _, hands, *_ = ours.split()
    held = "".join(letter * int(count or 1) for count, letter in re.findall(r"(\d*)([A-Za-z])", hands))
    their_board, their_held = theirs.split("]")[0].split("[")
    return (board, sorted(held)) == (their_board, sorted(their_held.strip("-")))


def replay(variant: str, record: Any) -> int:
    """The plies compared. Exits at a disagreement."""
    fen = pyffish.start_fen(variant)
    for ply in record["plies"]:
        if not is_same(variant, ply["position"], fen):
            sys.exit(f"{variant}: we write {ply['position']}\nand Fairy-Stockfish {fen}")
        if differences := legal_moves(variant, fen) ^ set(ply["moves"]):
            sys.exit(f"{variant}: {fen} differs in {differences}")
        fen = pyffish.get_fen(variant, fen, [ply["played"]])
    # Draws and perpetual check turn on the history, where the two programs follow different rules.
    if not pyffish.legal_moves(variant, fen, []):
        lost = "second" if " w " in fen else "first"
        result = "draw" if pyffish.game_result(variant, fen, []) == 0 else lost
        if result != record["result"]:
            sys.exit(f"{variant}: {fen} is {record['result']} here and {result} in Fairy-Stockfish")
    return len(record["plies"])


def main() -> None:
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 5
    for variant in sys.argv[2:] or VARIANTS:
        plies = sum(replay(variant, record) for record in product.random_games(variant, count))
        print(f"{variant}: {plies} plies agree", flush=True)


if __name__ == "__main__":
    main()
