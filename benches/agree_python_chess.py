"""Has python-chess play a random player against `boardwright uci chess`, with each colour, to the end.

Usage: python benches/agree_python_chess.py
"""

import random
import sys

import chess
import chess.engine
import product


def main() -> None:
    product.build()
    chooser = random.Random(1)
    with chess.engine.SimpleEngine.popen_uci([str(product.BINARY), "uci", "chess"]) as engine:
        for colour in chess.COLORS:
            board = chess.Board()
            while (outcome := board.outcome()) is None:
                if board.turn == colour:
                    move = engine.play(board, chess.engine.Limit(depth=3), info=chess.engine.INFO_ALL).move
                else:
                    move = chooser.choice(list(board.legal_moves))
                if move is None or move not in board.legal_moves:
                    sys.exit(f"{move} is not legal in {board.fen()}")
                board.push(move)
            print(f"as {chess.COLOR_NAMES[colour]}: {outcome.result()} in {board.ply()} plies")
            if outcome.winner != colour:
                sys.exit("the engine should beat a random player")


if __name__ == "__main__":
    main()
