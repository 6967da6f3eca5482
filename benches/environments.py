"""Times the batched environment beside a Python loop over OpenSpiel, on one thread.

Each side steps the same number of games through seeded random play, begins a game again when it ends, and after every
step has the observations, masks, players and rewards of all its games in NumPy arrays. The actions are drawn
beforehand and are not timed. It needs the package installed: `pip install .`
"""

import importlib
import sys
import time
from collections.abc import Callable

import boardwright as bw
import numpy as np
import pyspiel

GAMES = {"connect-four": "connect_four", "othello": "othello", "breakthrough": "breakthrough"}
STEPS, REPEATS, TARGET = 64, 2, 20


def ours(name: str, size: int) -> Callable[[], None]:
    env, script = bw.BatchEnv(name, size), []
    for _ in range(STEPS):
        script.append(env.sample())
        env.step(script[-1])

    def run() -> None:
        env.reset()
        for actions in script:
            env.step(actions)

    return run


def theirs(name: str, size: int) -> list[Callable[[], None]]:
    """The loop that OpenSpiel's usual calls give, and the fastest that was found."""
    game, rng = pyspiel.load_game(name), np.random.default_rng(1)
    # This fills an array in place, which is faster than `observation_tensor`'s list.
    observer = importlib.import_module("open_spiel.python.observation").make_observation(game)
    script = np.zeros((STEPS, size), int)
    for index in range(size):
        state = game.new_initial_state()
        for step, luck in enumerate(rng.random(STEPS).tolist()):
            legal = state.legal_actions()
            script[step, index] = legal[int(luck * len(legal))]
            state.apply_action(script[step, index])
            state = game.new_initial_state() if state.is_terminal() else state
    rows = script.tolist()

    def usual() -> None:
        states = [game.new_initial_state() for _ in range(size)]
        for actions in rows:
            observations = np.empty((size, observer.tensor.size), np.float32)
            masks, rewards = np.empty((size, game.num_distinct_actions()), bool), np.zeros((size, 2), np.float32)
            players = np.empty(size, np.int8)
            for index, (state, action) in enumerate(zip(states, actions, strict=True)):
                state.apply_action(action)
                if state.is_terminal():
                    rewards[index] = state.returns()
                    state = states[index] = game.new_initial_state()
                observations[index], masks[index] = state.observation_tensor(), state.legal_actions_mask()
                players[index] = state.current_player()

    def tuned() -> None:
        states = [game.new_initial_state() for _ in range(size)]
        for actions in rows:
            observations = np.empty((size, observer.tensor.size), np.float32)
            masks, rewards = np.zeros((size, game.num_distinct_actions()), bool), np.zeros((size, 2), np.float32)
            players, legal, counts = [], [], []
            for index, (state, action) in enumerate(zip(states, actions, strict=True)):
                state.apply_action(action)
                player = state.current_player()
                if player < 0:
                    rewards[index] = state.returns()
                    state = states[index] = game.new_initial_state()
                    player = state.current_player()
                observer.set_from(state, player)
                observations[index] = observer.tensor
                offered = state.legal_actions()
                legal += offered
                counts.append(len(offered))
                players.append(player)
            masks[np.repeat(np.arange(size), counts), legal] = True
            np.array(players)

    return [usual, tuned]


def seconds(run: Callable[[], None]) -> float:
    started = time.process_time()
    run()
    return time.process_time() - started


def main() -> None:
    size = int(sys.argv[1]) if len(sys.argv) > 1 else 1024
    print(f"Steps a second of processor time, in batches of {size}; the best of {REPEATS}\n")
    print(f"| game | Boardwright | usual loop | tuned loop | ratios (target {TARGET}) |\n|---|--:|--:|--:|--:|")
    for name, their_name in GAMES.items():
        runs = [ours(name, size), *theirs(their_name, size)]
        fast, usual, tuned = STEPS * size / np.min([[seconds(run) for run in runs] for _ in range(REPEATS)], axis=0)
        print(f"| {name} | {fast:,.0f} | {usual:,.0f} | {tuned:,.0f} | {fast / usual:.0f} and {fast / tuned:.0f} |")


if __name__ == "__main__":
    main()
