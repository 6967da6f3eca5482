"""Times the batched environment beside a Python loop over OpenSpiel, on one thread.

Each side steps the same number of games through seeded random play, begins a game again when it ends, and after every
step has the observations, masks, players and rewards of all its games in NumPy arrays. The actions are drawn
beforehand and are not timed. Pgx is timed too if it is installed. Then the calls that a search makes of one position
are timed, over the positions of some random games. It needs the package installed: `pip install .`
"""

import importlib
import importlib.util
import os
import random
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import boardwright as bw
import numpy as np
import pyspiel

GAMES = {"connect-four": "connect_four", "othello": "othello", "breakthrough": "breakthrough"}
SEARCHED = {"chess": "chess", "connect-four": "connect_four", "amazons": "amazons"}
IN_PGX = {"connect-four": "connect_four", "othello": "othello"}
STEPS, REPEATS, TARGET, POSITIONS = 64, 5, 20, 2_000

Run = Callable[[], None]


def ours(name: str, size: int) -> Run:
    env, script = bw.BatchEnv(name, size), []
    for _ in range(STEPS):
        script.append(env.sample())
        env.step(script[-1])

    def run() -> None:
        env.reset()
        for actions in script:
            env.step(actions)

    return run


def theirs(name: str, size: int) -> list[Run]:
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


def in_pgx(name: str, size: int) -> Run:
    """Its step, compiled for the whole batch on the processor, with its own wrapper that begins games again."""
    os.environ["JAX_PLATFORMS"] = "cpu"
    jax, pgx, extras = map(importlib.import_module, ["jax", "pgx", "pgx.experimental"])
    env, keys = pgx.make(name), jax.random.split(jax.random.PRNGKey(1), size)
    step, rng = jax.jit(jax.vmap(extras.auto_reset(env.step, env.init))), np.random.default_rng(1)
    start = state = jax.jit(jax.vmap(env.init))(keys)
    script = []
    for _ in range(STEPS):
        mask = np.asarray(state.legal_action_mask)
        script.append(jax.numpy.asarray((rng.random(mask.shape) * mask).argmax(1)))
        state = step(state, script[-1], keys)

    def run() -> None:
        state = start
        for actions in script:
            state = jax.block_until_ready(step(state, actions, keys))

    return run


def calls(start: Any, observe: Callable[[Any], object], legal: Callable[[Any], list[int]]) -> list[Run]:
    """An observation, the legal actions and a child of each of some positions, taken in no order, as in a search."""
    rng, position = random.Random(1), start
    pairs: list[tuple[Any, int]] = []
    while len(pairs) < POSITIONS:
        if not legal(position) or len(pairs) % 100 == 0:
            position = start
        pairs.append((position, rng.choice(legal(position))))
        position = position.child(pairs[-1][1])
    rng.shuffle(pairs)

    def each(call: Callable[[Any], object]) -> None:
        for position, _ in pairs:
            call(position)

    def children() -> None:
        for position, action in pairs:
            position.child(action)

    return [lambda: each(observe), lambda: each(legal), children]


def seconds(runs: list[Run]) -> Any:
    """The least that each takes, when they take turns."""

    def once(run: Run) -> float:
        started = time.process_time()
        run()
        return time.process_time() - started

    return np.min([[once(run) for run in runs] for _ in range(REPEATS)], axis=0)


def batches(size: int) -> None:
    print(f"Steps a second of processor time, in batches of {size}; the best of {REPEATS}\n")
    print(f"| game | Boardwright | usual loop | tuned loop | ratios (target {TARGET}) | Pgx |")
    print("|---|--:|--:|--:|--:|--:|")
    for name, their_name in GAMES.items():
        pgx = [in_pgx(IN_PGX[name], size)] if name in IN_PGX and importlib.util.find_spec("pgx") else []
        fast, usual, tuned, *rest = STEPS * size / seconds([ours(name, size), *theirs(their_name, size), *pgx])
        ratios, last = f"{fast / usual:.0f} and {fast / tuned:.0f}", "".join(f"{rate:,.0f}" for rate in rest)
        print(f"| {name} | {fast:,.0f} | {usual:,.0f} | {tuned:,.0f} | {ratios} | {last} |")


def positions() -> None:
    print("\nMicroseconds a call, Boardwright's and then OpenSpiel's quickest\n")
    print("| game | observation | legal actions | child |\n|---|--:|--:|--:|")
    for name, their_name in SEARCHED.items():
        game = pyspiel.load_game(their_name)
        observer = importlib.import_module("open_spiel.python.observation").make_observation(game)
        own = calls(bw.Game(name).start(), bw.Position.observation, bw.Position.actions)
        listed = calls(game.new_initial_state(), pyspiel.State.observation_tensor, pyspiel.State.legal_actions)
        in_place = calls(game.new_initial_state(), partial(observer.set_from, player=0), pyspiel.State.legal_actions)
        mine, *others = (1e6 / POSITIONS * seconds([*own, *listed, *in_place])).reshape(3, 3)
        cells = (f"{a:.2f}, {b:.2f}" for a, b in zip(mine, np.min(others, axis=0), strict=True))
        print(f"| {name} | {' | '.join(cells)} |")


if __name__ == "__main__":
    batches(int(sys.argv[1]) if len(sys.argv) > 1 else 1024)
    positions()
