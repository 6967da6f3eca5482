"""Trains the strong player for each game, and measures it against outside engines and an earlier release.

Usage: python benches/strength.py FOLDER targets|release|techniques|speed [GAME...] [--minutes M] [--games N]
       [--ms N] [--release PROGRAM] [--data FOLDER]

Models are kept in FOLDER, and one that is there already is used again. Every player searches on one thread.
`--release` names a build of version 0.1.0, and `--data` the folder that holds `known/`.
"""

import argparse
import subprocess
import time
from pathlib import Path
from typing import Any, NamedTuple

import product

GNU_GO = "gtp:cmd=gnugo --mode gtp --level 10 --capture-all-dead --chinese-rules --positional-superko"
RELEASE = "release"
# The players that version 0.1.0 could offer with no training.
RELEASED_PLAYERS = ["alphabeta", "mcts", "mcts:amaf=on", "mcts:cutoff=4"]
TECHNIQUES = {
    "alpha-beta": ["aspiration", "reductions", "futility", "late-moves", "null-move", "repetition", "policy", "reuse"],
    "best-first": ["policy", "proofs", "reuse"],
}


class Target(NamedTuple):
    opponent: str
    score: int
    ms: int = 20


TARGETS = {
    "breakthrough": Target("uci:cmd=fairy-stockfish,ms=20", 90),
    "gardner": Target("uci:cmd=fairy-stockfish,ms=20,variant=gardner", 45),
    "chess": Target("uci:cmd=stockfish,nodes=1000", 50),
    "go": Target(GNU_GO, 50, ms=100),
    "kage": Target("expert", 80),
    "hex": Target(RELEASE, 85),
    "gomoku": Target(RELEASE, 85),
    "amazons": Target(RELEASE, 85),
    "quoridor": Target(RELEASE, 85),
    "connect-four": Target("perfect moves", 93),
}


def rules(game: str, args: argparse.Namespace) -> str:
    return str(args.data / "known" / "gardner.bw") if game == "gardner" else game


def model(game: str, args: argparse.Namespace, minutes: float) -> str:
    path = args.folder / f"{game}-{minutes:g}.model"
    if not path.exists():
        product.run("train", rules(game, args), "--minutes", str(minutes), "-o", str(path))
    return f"strong:model={path}"


def timed(player: str, ms: int) -> str:
    return f"{player}{',' if ':' in player else ':'}ms={ms}"


def match(game: str, players: list[str], games: int, *flags: str) -> Any:
    return product.run("match", game, *players, "--games", str(games), *flags)


def score(result: Any) -> str:
    low, high = result["score_interval"]
    counts = "{wins}–{draws}–{losses}".format(**result)  # noqa: RUF001
    return f"{result['score']:.0%} ({low:.0%} to {high:.0%}), {counts}"


def released(game: str, args: argparse.Namespace, ms: int) -> tuple[str, str]:
    """The release's best player in a short tournament of its own, and its description as an outside engine."""
    players = [timed(player, 2) for player in RELEASED_PLAYERS]
    command = [args.release, "match", game, *players, "--games", "4", "--json"]
    scores = [total["score"] for total in product.timed(*command).json["totals"]]
    best = RELEASED_PLAYERS[scores.index(max(scores))]
    if game == "othello":  # Over UCI, the release cannot read a pass.
        return best, f"gtp:cmd={args.release} gtp othello {timed(best.split(':')[0], ms)}"
    # A comma would end the key, so the time is sent with each `go`.
    return best, f"uci:cmd={args.release} uci {game} {best},ms={ms}"


def perfect_moves(player: str, path: Path) -> str:
    cases = [line.split(";") for line in path.read_text().splitlines() if ";" in line and not line.startswith("#")]
    chosen = [product.run("best", "connect-four", f"{player},threads=1", "--after", moves) for moves, _ in cases]
    right = sum(answer["move"] in good.split() for answer, (_, good) in zip(chosen, cases, strict=True))
    return f"{right / len(cases):.1%} of {len(cases)}"


def targets(args: argparse.Namespace) -> None:
    print("| game | minutes | opponent | score | target |\n|---|--:|---|---|--:|")
    for game in args.names or TARGETS:
        opponent, wanted, ms = TARGETS[game]
        minutes = args.minutes or (5 if game == "connect-four" else 10)
        player, name = timed(model(game, args, minutes), ms), opponent
        if opponent == RELEASE:
            name, opponent = released(game, args, ms)
        if game == "connect-four":
            result = perfect_moves(player, args.data / "known" / "connect-four-best.txt")
        else:
            result = score(match(rules(game, args), [player, opponent], args.games))
        print(f"| {game} | {minutes:g} | {name} | {result} | {wanted}% |", flush=True)


def release(args: argparse.Namespace) -> None:
    print("| game | minutes | the release's best | score |\n|---|--:|---|---|")
    for game in args.names or sorted(path.stem for path in product.GAMES.glob("*.bw") if path.stem != "queens"):
        player, (name, opponent) = timed(model(game, args, args.minutes or 1), args.ms), released(game, args, args.ms)
        print(
            f"| {game} | {args.minutes or 1:g} | `{name}` | {score(match(game, [player, opponent], args.games))} |",
            flush=True,
        )


def techniques(args: argparse.Namespace) -> None:
    """A sequential test of the whole search against the same without one technique."""
    print("| game | without | Elo gained by it | games | test of 0 against 40 |\n|---|---|--:|--:|---|")
    for game in args.names or ["breakthrough", "chess", "hex"]:
        player = timed(model(game, args, args.minutes or 1), args.ms)
        for name in TECHNIQUES["best-first" if game in ("hex", "gomoku", "go") else "alpha-beta"]:
            result = match(game, [player, f"{player},without={name}"], args.games, "--sprt", "0,40")
            verdict = {True: "a gain", False: "none", None: "open"}[result["sprt"]["accepted"]]
            print(f"| {game} | {name} | {result['elo']:+.0f} | {result['games']} | {verdict} |", flush=True)


def fairy_speed(game: str) -> float:
    with subprocess.Popen(["fairy-stockfish"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as engine:
        assert engine.stdin
        print(
            f"setoption name UCI_Variant value {game}\nposition startpos\ngo movetime 1000",
            file=engine.stdin,
            flush=True,
        )
        time.sleep(1.3)
        printed = engine.communicate("quit\n")[0]
    return float(printed.rsplit(" nps ", 1)[1].split()[0])


def speed(args: argparse.Namespace) -> None:
    print("| game | nodes a second | Fairy-Stockfish's |\n|---|--:|--:|")
    for game in args.names or ["chess", "breakthrough"]:
        player, rates = f"{model(game, args, args.minutes or 1)},ms=1000,threads=1", []
        for _ in range(3):
            answer = product.run("best", game, player)
            rates.append((answer["nodes"] / answer["seconds"], fairy_speed(game)))
        ours, theirs = (sorted(column)[1] for column in zip(*rates, strict=True))
        print(f"| {game} | {ours:,.0f} | {theirs:,.0f} |", flush=True)


def main() -> None:
    parts = {part.__name__: part for part in (targets, release, techniques, speed)}
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("part", choices=parts)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--minutes", type=float)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--ms", type=int, default=20)
    parser.add_argument("--release")
    parser.add_argument("--data", type=Path, default=product.ROOT.parent / "shared" / "data")
    args = parser.parse_intermixed_args()
    product.build()
    args.folder.mkdir(parents=True, exist_ok=True)
    parts[args.part](args)


if __name__ == "__main__":
    main()
