"""Checks a review's mistakes and drills against Stockfish at depth 18.

Usage: python benches/review.py DATA FOLDER [--skip N] [--games N] [ENGINE...]

DATA has chess/one-player.pgn, of which the first 300 games are reviewed by each ENGINE: Stockfish, and `strong`, which
reviews when no engine is installed. FOLDER keeps the reviews, and Stockfish's answers for the next run. Each answer
comes from an empty table on one thread, so it is the same on any machine.
"""

import argparse
import json
import re
import shutil
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import chess
import chess.engine
import chess.pgn
import product

STOCKFISH = shutil.which("stockfish") or "/usr/games/stockfish"
DEPTH = 18
# In centipawns. A mate of any length has one score, and no other score is cut off.
MATE = 10_000
MISTAKE, BAD_ANSWER, GOOD_ANSWER, LOST = 80, 200, 30, -300


class Referee:
    def __init__(self, engine: chess.engine.SimpleEngine, cache: Path) -> None:
        self.engine, self.cache = engine, cache
        lines = cache.read_text().splitlines() if cache.exists() else []
        self.known: dict[str, tuple[str, int]] = dict(map(json.loads, lines))

    def best(self, position: str, among: Iterable[str] = ()) -> tuple[str, int]:
        """The best of some moves, or of all, and its score."""
        moves = sorted(among)
        key = " ".join([position, *moves])
        if key not in self.known:
            root_moves = [chess.Move.from_uci(move) for move in moves] or None
            limit = chess.engine.Limit(depth=DEPTH)
            info = self.engine.analyse(chess.Board(position), limit, root_moves=root_moves, game=object())
            score = info["score"].relative.score(mate_score=10 * MATE)
            self.known[key] = (info["pv"][0].uci(), max(-MATE, min(MATE, score)))
            with self.cache.open("a") as file:
                print(json.dumps([key, self.known[key]]), file=file)
        return self.known[key]

    def loss(self, position: str, among: list[str]) -> int:
        """What the best of some moves loses."""
        move, score = self.best(position)
        return 0 if move in among else score - self.best(position, among)[1]


def mistakes(review: Path) -> list[tuple[str, str]]:
    """Each position in the puzzles with the move that was played there, once."""
    found = []
    with (review / "puzzles.pgn").open() as file:
        while puzzle := chess.pgn.read_game(file):
            played = (line.move for line in puzzle.variations if chess.pgn.NAG_MISTAKE in line.nags)
            found.append((puzzle.headers["FEN"], next(played).uci()))
    return list(dict.fromkeys(found))


def misjudged(drill: Any, referee: Referee) -> str | None:
    position, answers = drill["position"], drill["answers"]
    for answer in answers:
        if (loss := referee.loss(position, [answer])) >= BAD_ANSWER:
            return f"accepts {answer}, which loses {loss}"
    refused = [move.uci() for move in chess.Board(position).legal_moves if move.uci() not in answers]
    if (loss := referee.loss(position, refused)) <= GOOD_ANSWER:
        return f"refuses a move that loses {loss}"
    return None


def share(part: int, whole: int) -> str:
    return f"{part} of {whole} ({100 * part / max(whole, 1):.1f}%)"


def check(review: Path, referee: Referee) -> None:
    claimed, true, savable = mistakes(review), 0, 0
    for position, played in claimed:
        if (loss := referee.loss(position, [played])) < MISTAKE:
            print(f"  {position}: {played} loses only {loss}")
            continue
        true += 1
        savable += referee.best(position)[1] > LOST
    print(f"true mistakes: {share(true, len(claimed))}, {savable} of them in games that were not lost already")
    # Reviews by 0.1.0 list no drills.
    if drills := json.loads((review / "review.json").read_text()).get("drills"):
        faults = [f"  {drill['position']}: {fault}" for drill in drills if (fault := misjudged(drill, referee))]
        print(*faults, f"drills that misjudge a move: {share(len(faults), len(drills))}", sep="\n")
        lost = sum(referee.best(drill["position"])[1] <= LOST for drill in drills)
        print(f"drills in lost positions: {share(lost, len(drills))}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("engines", nargs="*", default=[f"uci:cmd={STOCKFISH}", "strong"])
    parser.add_argument("--skip", type=int, default=0)
    parser.add_argument("--games", type=int, default=300)
    args = parser.parse_intermixed_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    every = re.split(r"(?m)^(?=\[Event )", (args.data / "chess/one-player.pgn").read_text())[1:]
    games = args.folder / "games.pgn"
    games.write_text("".join(every[args.skip : args.skip + args.games]))
    product.build()
    with chess.engine.SimpleEngine.popen_uci(STOCKFISH) as stockfish:
        referee = Referee(stockfish, args.folder / f"depth-{DEPTH}.jsonl")
        for engine in args.engines:
            review = args.folder / re.sub(r"\W+", "-", engine)
            flags = ["--player", "player", "--engine", engine, "--threads", 1, "-o", review, "--json"]
            done = product.timed(product.BINARY, "tactics", "review", "chess", games, *flags)
            print(f"{done.json['games']} games reviewed with {done.json['engine']}: {done}", flush=True)
            check(review, referee)


if __name__ == "__main__":
    main()
