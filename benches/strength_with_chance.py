"""Trains the strong player, and plays it against GNU Backgammon's 0-ply player and OpenSpiel's MCTS.

Usage: python benches/strength_with_chance.py FOLDER [GAME...] [--minutes M] [--games N] [--ms N]

Models are kept in FOLDER, and one that is there already is used again. Every player searches on one thread, and each
pair of games has the same dice. It needs Debian's gnubg, and the package installed: `pip install .`
"""

import argparse
import json
import math
import random
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

import boardwright as bw
import product
import pyspiel
from twins import Twins, load, our_checkers

# The games to play, and the score to reach.
TARGETS = {"backgammon": (400, 40), "kalah": (400, 75), "einstein": (2000, 55)}

Opponent = Callable[[Twins, float], str]


def gnu_backgammon() -> Opponent:
    command = ["gnubg", "-t", "-q", "-r", "-p", str(Path(__file__).with_name("gnubg_player.py"))]
    engine = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def choose(twins: Twins, _: float) -> str:
        assert engine.stdin
        assert engine.stdout
        mover, position = twins.position.player, twins.position
        # It counts each side's points up from the first, and then the bar. The player on roll comes second.
        sides = [[*reversed(side[:24]), 15 - sum(side)] for side in our_checkers(position)]
        own, other = sides[mover], sides[1 - mover]
        dice = [int(face) for face in position.history[-1].split(":")]
        print(json.dumps([[other, own], dice]), file=engine.stdin, flush=True)
        move = json.loads(next(line for line in engine.stdout if line.startswith("move "))[5:])
        for origin, target in zip(move[::2], move[1::2], strict=True):
            own[origin - 1] -= origin > 0
            if target > 0:
                own[target - 1] += 1
                other[24], other[24 - target] = other[24] + other[24 - target], 0
        return twins.our_moves()[tuple((*reversed(side[:24]), 15 - sum(side)) for side in sides)]

    return choose


def openspiel_mcts(name: str) -> Opponent:
    """Its simulations follow the clock, so that it has had as long as the time that it is allowed."""
    peer, simulations, seconds = load(name)[1], 100.0, 0.001

    def choose(twins: Twins, allowed: float) -> str:
        nonlocal simulations, seconds
        count, seed = max(2, round(allowed * simulations / seconds)), random.getrandbits(30)
        bot = pyspiel.MCTSBot(
            peer, pyspiel.RandomRolloutEvaluator(1, seed), math.sqrt(2), count, 1000, True, seed, False
        )
        started = time.perf_counter()
        action = bot.step(twins.state)
        simulations, seconds = simulations + count, seconds + time.perf_counter() - started
        return twins.our_moves()[twins.pairing.theirs(twins.state.child(action))]

    return choose


def match(name: str, player: bw.Player, games: int, ms: int) -> str:
    opponent, scores = gnu_backgammon() if name == "backgammon" else openspiel_mcts(name), []
    moves, seconds = [0, 0], [0.0, 0.0]
    for number in range(games):
        twins, seat = Twins(name, random.Random(number // 2)), number % 2
        # Without dice, two random moves make the games differ.
        for _ in range(2 * (name == "kalah")):
            twins.play(twins.dice.choice(twins.position.moves()))
        while not twins.position.result:
            is_ours, started, legal = twins.position.player == seat, time.perf_counter(), twins.position.moves()
            if len(legal) == 1:
                twins.play(legal[0])
                continue
            move = player.best(twins.position)["move"] if is_ours else opponent(twins, ms / 1000)
            moves[is_ours] += 1
            seconds[is_ours] += time.perf_counter() - started
            twins.play(move)
        scores.append({"draw": 0.5, ["first", "second"][seat]: 1.0}.get(twins.position.result, 0.0))
    score = sum(scores) / games
    reach = 1.96 * math.sqrt(sum((own - score) ** 2 for own in scores)) / games
    theirs, ours = (1000 * spent / count for spent, count in zip(seconds, moves, strict=True))
    return f"{games} | {ours:.1f} | {theirs:.1f} | {score:.1%} ± {100 * reach:.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--games", type=int)
    parser.add_argument("--ms", type=int, default=5)
    args = parser.parse_intermixed_args()
    product.build()
    args.folder.mkdir(parents=True, exist_ok=True)
    print("| game | minutes | games | our ms a move | theirs | score | target |\n|---|--:|--:|--:|--:|--:|--:|")
    for name in args.names or TARGETS:
        path, (games, target) = args.folder / f"{name}-{args.minutes:g}.model", TARGETS[name]
        if not path.exists():
            product.run("train", name, "--minutes", str(args.minutes), "-o", str(path))
        player = bw.Player("strong", model=path, ms=args.ms, threads=1)
        print(
            f"| {name} | {args.minutes:g} | {match(name, player, args.games or games, args.ms)} | {target}% |",
            flush=True,
        )


if __name__ == "__main__":
    main()
