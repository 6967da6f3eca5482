"""Plays random games of chance beside OpenSpiel and python-chess, comparing the legal moves and the results.

Usage: python benches/agree_chance.py [GAMES_OF_EACH]

It needs the package installed: `pip install .`
"""

import random
import sys

import boardwright as bw
import chess
from twins import Twins


def with_openspiel(name: str, chooser: random.Random) -> int:
    twins, moves = Twins(name, chooser), 0
    while not twins.position.result:
        ours = twins.our_moves()
        if set(ours) != set(twins.their_moves()):
            sys.exit(f"{name}: the moves differ in {twins.position}\n{twins.state}")
        twins.play(chooser.choice(sorted(ours.values())))
        moves += 1
    if twins.position.result != twins.their_result():
        sys.exit(f"{name}: {twins.position} is {twins.their_result()} in OpenSpiel")
    return moves


def with_python_chess(name: str, chooser: random.Random) -> int:
    game, board = bw.Game(name), chess.Board.from_chess960_pos(chooser.randrange(960))
    position = game.start().after(board.board_fen().rsplit("/", 1)[1])
    while not position.result:
        names = sorted(move.uci() for move in board.legal_moves)
        read = [game.position(text).moves() for text in (board.fen(), board.shredder_fen())]
        if (
            any(moves != names for moves in [position.moves(), *read])
            or str(position).split()[:3] != board.fen().split()[:3]
        ):
            sys.exit(f"{name}: {position} differs from {board.fen()}")
        # Castling is rare at random.
        castles = [move.uci() for move in board.generate_castling_moves()]
        move = chooser.choice(castles if castles and chooser.random() < 0.5 else names)
        position.play(move)
        board.push_uci(move)
    outcome = board.outcome(claim_draw=True)
    if outcome is None or position.result != {True: "first", False: "second", None: "draw"}[outcome.winner]:
        sys.exit(f"{name}: {position} is {position.result} here and {outcome} in python-chess")
    return board.ply()


def main() -> None:
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 20
    for name, replay in [("einstein", with_openspiel), ("backgammon", with_openspiel), ("chess960", with_python_chess)]:
        moves = sum(replay(name, random.Random(seed)) for seed in range(count))
        print(f"{name}: {moves} moves and {count} results agree", flush=True)


if __name__ == "__main__":
    main()
