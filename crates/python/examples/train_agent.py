"""Trains an agent on any two-player rules by self-play: `python train_agent.py my-game.bw [ROUNDS]`.

The policy is one linear layer over the observation, and it learns by REINFORCE, in NumPy alone.
"""

import sys

import boardwright as bw
import numpy as np
from numpy.typing import NDArray

GAMES, LEARNING_RATE = 512, 2.0

env = bw.BatchEnv(sys.argv[1], GAMES)
rng = np.random.default_rng(1)
weights = np.zeros((np.prod(env.observation_shape) + 1, env.action_count), np.float32)


def play(agent_seats: list[int]) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """One game at each table, with random moves in the other seats. Gives the rewards and the policy's gradient."""
    frame, steps = env.reset(), []
    rewards, is_live = np.zeros((GAMES, 2), np.float32), np.ones(GAMES, bool)
    while is_live.any():
        inputs = np.c_[frame.observations.reshape(GAMES, -1), np.ones(GAMES, np.float32)]
        logits = np.where(frame.masks, inputs @ weights, -np.inf)
        chosen = (logits + rng.gumbel(size=logits.shape)).argmax(axis=1)
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        surprise = -odds / odds.sum(axis=1, keepdims=True)
        surprise[np.arange(GAMES), chosen] += 1
        steps.append((np.flatnonzero(is_live), frame.players[is_live], inputs[is_live], surprise[is_live]))
        frame = env.step(np.where(np.isin(frame.players, agent_seats), chosen, env.sample()))
        rewards[is_live] += frame.rewards[is_live]
        is_live &= ~(frame.terminated | frame.truncated)
    gains, gradient = rewards - rewards.mean(axis=0), np.zeros_like(weights)
    for games, players, inputs, surprise in steps:
        gradient += inputs.T @ (gains[games, players, None] * surprise)
    return rewards, gradient


for number in range(int(sys.argv[2]) + 1 if len(sys.argv) > 2 else 101):
    if number % 20 == 0:
        score = np.mean([(play([seat])[0][:, seat] + 1) / 2 for seat in [0, 1]])
        print(f"Round {number}: scores {score:.0%} against random play")
    weights += LEARNING_RATE / GAMES * play([0, 1])[1]
