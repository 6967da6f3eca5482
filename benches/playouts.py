"""Times random playouts in Boardwright and in OpenSpiel, alternately, on one thread.

Usage: python benches/playouts.py [--seconds S] [--rounds N] [GAME ...]
"""

import argparse
import random
import statistics
import time
from typing import NamedTuple

import product
import pyspiel


class Pairing(NamedTuple):
    peer: str
    target: int
    by_plies: bool = False


PAIRINGS = {
    "tic-tac-toe": Pairing("tic_tac_toe", 14),
    "connect-four": Pairing("connect_four", 55),
    "othello": Pairing("othello", 145),
    "breakthrough": Pairing("breakthrough", 80),
    "hex": Pairing("hex(board_size=11)", 30),
    "gomoku": Pairing("gomoku", 100),
    "chess": Pairing("chess", 50, by_plies=True),
    "amazons": Pairing("amazons", 9),
    "draughts": Pairing("checkers", 70),
    "go": Pairing("go(board_size=9,komi=7.5)", 10),
    "quoridor": Pairing("quoridor", 10),
    "nine-mens-morris": Pairing("nine_mens_morris", 10),
    "lines-of-action": Pairing("lines_of_action", 10, by_plies=True),
    "pentago": Pairing("pentago", 10),
    "havannah": Pairing("havannah(board_size=5)", 10),
    "y": Pairing("y(board_size=9)", 10),
    "ultimate-tic-tac-toe": Pairing("ultimate_tic_tac_toe", 10),
    "shogi": Pairing("shogi", 10, by_plies=True),
    "kalah": Pairing("mancala", 10),
    "oware": Pairing("oware", 10),
    "pig": Pairing("pig", 10),
    "einstein": Pairing("einstein_wurfelt_nicht", 10),
    "backgammon": Pairing("backgammon", 10),
}


def peer_playouts_per_second(game: pyspiel.Game, seconds: float) -> float:
    """A search of one simulation evaluates the root alone, so the whole batch is played inside OpenSpiel's C++."""
    batch, played, spent = 1, 0, 0.0
    while spent < seconds:
        bot = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(batch, played + 1), 2.0, 1, 1000, False, 1, False)
        # It cannot search from a roll.
        state = game.new_initial_state()
        while state.is_chance_node():
            state.apply_action(random.choice(state.legal_actions()))
        started = time.process_time()
        explored = bot.mcts_search(state).explore_count
        elapsed = time.process_time() - started
        played, spent = played + batch * explored, spent + elapsed
        batch *= 2 if elapsed < seconds / 8 else 1
    return played / spent


def peer_mean_plies(game: pyspiel.Game, games: int = 1000) -> float:
    chooser, plies = random.Random(1), 0
    for _ in range(games):
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(chooser.choice(state.legal_actions()))
            plies += 1
    return plies / games


def compare(name: str, seconds: float, rounds: int) -> str:
    pairing = PAIRINGS[name]
    game = pyspiel.load_game(pairing.peer)
    scale = peer_mean_plies(game) if pairing.by_plies else 1
    ours, theirs = [], []
    for _ in range(rounds):
        ours.append(product.playout_rates(name, seconds)[pairing.by_plies])
        theirs.append(scale * peer_playouts_per_second(game, seconds))
    ratio = statistics.median(a / b for a, b in zip(ours, theirs, strict=True))
    label = f"{name} (plies)" if pairing.by_plies else name
    target = f"{pairing.target}" if ratio >= pairing.target else f"{pairing.target}, missed"
    return f"| {label} | {statistics.median(ours):,.0f} | {statistics.median(theirs):,.0f} | {ratio:.1f} | {target} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("games", nargs="*", metavar="GAME", help=", ".join(PAIRINGS))
    parser.add_argument("--seconds", type=float, default=1.0)
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    if unknown := set(arguments.games) - set(PAIRINGS):
        parser.error(f"no peer is known for {', '.join(sorted(unknown))}")
    product.build()
    print("| game | Boardwright, a second | OpenSpiel, a second | ratio | target |\n|---|--:|--:|--:|--:|")
    for name in arguments.games or PAIRINGS:
        print(compare(name, arguments.seconds, arguments.rounds), flush=True)


if __name__ == "__main__":
    main()
