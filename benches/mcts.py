"""Compares Boardwright's MCTS with OpenSpiel's: simulations a second, and a match at equal time.

Usage: python benches/mcts.py [GAMES [MILLISECONDS_A_MOVE]]
"""

import statistics
import subprocess
import sys
import time

import product
import pyspiel
from agree_openspiel import PAIRINGS, Pairing

GAMES = ["connect-four", "othello", "breakthrough"]
SECONDS = 0.5
ROUNDS = 3


def peer(game: pyspiel.Game, seconds: float, seed: int) -> pyspiel.MCTSBot:
    """OpenSpiel's defaults: one rollout a simulation, an exploration constant of 2, and its solver on."""
    evaluator = pyspiel.RandomRolloutEvaluator(1, seed)
    return pyspiel.MCTSBot(game, evaluator, 2.0, 10**9, 4000, True, seed, False, max_wall_clock_time=seconds)


def simulation_rates(pairing: Pairing) -> tuple[float, float]:
    game, ours, theirs = pyspiel.load_game(pairing.peer), [], []
    for seed in range(ROUNDS):
        best = product.run("best", pairing.ours, f"mcts:ms={1000 * SECONDS:.0f}", "--seed", str(seed))
        ours.append(best["nodes"] / best["seconds"])
        started = time.perf_counter()
        root = peer(game, SECONDS, seed).mcts_search(game.new_initial_state())
        theirs.append(root.explore_count / (time.perf_counter() - started))
    return statistics.median(ours), statistics.median(theirs)


def our_score(pairing: Pairing, number: int, milliseconds: int) -> float:
    """One game, in which we move first if its number is even."""
    game, seat, names = pyspiel.load_game(pairing.peer), number % 2, list[str]()
    state, bot = game.new_initial_state(), peer(game, milliseconds / 1000, number)
    command = [str(product.BINARY), "uci", pairing.ours, f"mcts:ms={milliseconds}", "--seed", str(number)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1) as engine:
        assert engine.stdin and engine.stdout
        while not state.is_terminal():
            if state.current_player() == seat:
                engine.stdin.write(f"position startpos moves {' '.join(names)}\ngo\n")
                name = next(line for line in engine.stdout if line.startswith("bestmove")).split()[1]
                action = next(action for action in state.legal_actions() if pairing.name(state, action) == name)
            else:
                action = bot.step(state)
            names.append(pairing.name(state, action))
            state.apply_action(action)
    return float(state.returns()[seat] + 1) / 2


def main() -> None:
    games, milliseconds = (int(word) for word in [*sys.argv[1:], *["40", "20"][len(sys.argv) - 1 :]])
    product.build()
    print(f"| game | simulations a second | OpenSpiel's | ratio | score in {games} games |\n|---|--:|--:|--:|--:|")
    for pairing in (pairing for pairing in PAIRINGS if pairing.ours in GAMES):
        ours, theirs = simulation_rates(pairing)
        score = statistics.mean(our_score(pairing, number, milliseconds) for number in range(games))
        print(f"| {pairing.ours} | {ours:,.0f} | {theirs:,.0f} | {ours / theirs:.1f} | {score:.0%} |", flush=True)


if __name__ == "__main__":
    main()
