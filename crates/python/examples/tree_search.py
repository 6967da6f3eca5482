"""Learns any two-player rules in the manner of AlphaZero: `python tree_search.py my-game.bw [ROUNDS] [GAMES]`.

Many tree searches run side by side, so that one small network, in NumPy alone, values all their new positions at once.
The network learns from their games, and the agent is then rated against `strong`.
"""

import math
import sys

import boardwright as bw
import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating]
TABLES, SIMULATIONS, HIDDEN, EXPLORATION, LEARNING_RATE, MAX_STEPS = 64, 32, 128, 1.5, 0.1, 400

game = bw.Game(sys.argv[1]).with_encoding(markov=True, mover_view=True)
encoding, rng = game.encoding, np.random.default_rng(1)
symmetries, inputs = encoding.symmetries(), math.prod(encoding.shape)
scale = np.repeat(np.where(encoding.binary, 1, 1 / 128), inputs // encoding.shape[0]).astype(np.float32)
first = rng.normal(0, inputs**-0.5, (inputs, HIDDEN)).astype(np.float32)
second = np.zeros((HIDDEN, encoding.action_count + 1), np.float32)


def network(observations: NDArray[np.int8], masks: NDArray[np.bool_]) -> tuple[Floats, Floats, Floats, Floats]:
    """The inputs, the hidden layer, the policy and the value."""
    seen = observations.reshape(-1, inputs) * scale
    hidden = np.maximum(seen @ first, 0)
    outputs = hidden @ second
    odds = np.exp(outputs[:, 1:] - outputs[:, 1:].max(axis=1, keepdims=True)) * masks + 1e-12
    return seen, hidden, odds / odds.sum(axis=1, keepdims=True), np.tanh(outputs[:, 0])


class Node:
    def __init__(self, position: bw.Position) -> None:
        self.position, self.actions = position, position.actions()
        self.children: dict[int, Node] = {}
        self.priors: Floats | None = None
        self.visits, self.totals = np.zeros((2, len(self.actions)))

    def descend(self) -> tuple["Node", list[tuple["Node", int]]]:
        """Follows the most promising actions to a new position, or to the end of the game."""
        node, path = self, []
        while node.priors is not None and node.actions:
            doubt = EXPLORATION * node.priors * math.sqrt(node.visits.sum() + 1)
            choice = int(((node.totals + doubt) / (node.visits + 1)).argmax())
            path.append((node, choice))
            if choice not in node.children:
                node.children[choice] = Node(node.position.child(node.actions[choice]))
            node = node.children[choice]
        return node, path


def search(positions: list[bw.Position], simulations: int) -> Floats:
    """For each position, the share of its search that went to each action."""
    roots = [Node(position) for position in positions]
    for _ in range(simulations + 1):
        leaves = [root.descend() for root in roots]
        frame = encoding.observe(leaf.position for leaf, _ in leaves)
        *_, policies, values = network(frame.observations, frame.masks)
        for row, (leaf, path) in enumerate(leaves):
            leaf.priors, mover = policies[row, leaf.actions], leaf.position.player
            value = values[row] if leaf.actions else frame.rewards[row, mover]
            for node, choice in path:
                node.visits[choice] += 1
                node.totals[choice] += value if node.position.player == mover else -value
    shares = np.zeros((len(roots), encoding.action_count))
    for row, root in enumerate(roots):
        shares[row, root.actions] = root.visits / simulations
    return shares


def play_and_learn() -> None:
    global first, second
    tables, results = bw.BatchEnv(game, TABLES, restarts=False), np.zeros((TABLES, 2))
    frame = tables.reset()
    steps: list[tuple[NDArray[np.generic], ...]] = []
    while len(live := np.flatnonzero(frame.masks.any(axis=1))) and len(steps) < MAX_STEPS:
        shares = search([tables.position(table, mid_move=True) for table in live.tolist()], SIMULATIONS)
        steps.append((live, frame.players[live], frame.observations[live], frame.masks[live], shares))
        actions = np.full(TABLES, -1)
        actions[live] = [rng.choice(encoding.action_count, p=row) for row in shares]
        frame = tables.step(actions)
        results += frame.rewards
    places, players, observations, masks, shares = map(np.concatenate, zip(*steps, strict=True))
    for rows in rng.integers(len(places), size=(len(places) // 8, 64)):
        turn = symmetries[rng.integers(len(symmetries))]
        seen, hidden, policies, values = network(turn.observation(observations[rows]), turn.mask(masks[rows]))
        errors = np.c_[values - results[places[rows], players[rows]], policies - turn.mask(shares[rows])] / len(rows)
        first -= LEARNING_RATE * seen.T @ (errors @ second.T * (hidden > 0))
        second -= LEARNING_RATE * hidden.T @ errors


class TreeSearch:
    def best(self, position: bw.Position) -> int:
        return int(search([position], SIMULATIONS)[0].argmax())


def rate(when: str) -> None:
    match = bw.match(game, TreeSearch(), "strong:level=1", games=int(sys.argv[3]) if len(sys.argv) > 3 else 100)
    print(f"{when}: scores {match['score']:.0%} against strong at level 1, or {match['elo']:+.0f} Elo")


rate("Before learning")
for _ in range(int(sys.argv[2]) if len(sys.argv) > 2 else 20):
    play_and_learn()
rate("After learning")
