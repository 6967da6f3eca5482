"""Imports each variant of a variants.ini, and plays random games of it beside Fairy-Stockfish (pyffish).

The legal moves at every ply, the board and the result must agree. In every other game the players often take their
moves back, which brings repetitions about. Without a file, a few samples and the built-in parents are compared.

Usage: python benches/agree_import.py [--games N] [--plies N] [--seed N] [FILE.ini [VARIANT ...]]
"""

import argparse
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import boardwright
import product
import pyffish

CRATE = product.ROOT / "crates" / "import"
SQUARE = re.compile(r"[a-l]\d+")
# A call to pyffish is slow, so the board and the clock are compared once in so many plies, and at the end.
AUDIT = 10


class Disagreement(Exception):
    pass


def headings(ini: str) -> list[str]:
    return re.findall(r"^\[([^]:]+)", ini, re.MULTILINE)


def own_variants() -> str:
    parents = set(headings((CRATE / "src" / "parents.ini").read_text())) - {"refused"}
    children = "".join(f"[from-{parent}:{parent}]\n" for parent in sorted(parents))
    return (CRATE / "tests" / "samples.ini").read_text() + children


def board_of(fen: str) -> dict[str, str]:
    """Each square's letter. A piece that was promoted as in shogi has `+` before the letter that it had."""
    board: dict[str, str] = {}
    for rank, row in enumerate(reversed(re.split(r"[ \[]", fen)[0].split("/")), 1):
        cells = re.findall(r"\+?[a-zA-Z*]", re.sub(r"\d+", lambda run: "*" * int(run[0]), row))
        board |= {f"{chr(ord('a') + file)}{rank}": cell for file, cell in enumerate(cells) if cell != "*"}
    return board


def is_same_board(ours: dict[str, str], theirs: dict[str, str]) -> bool:
    def is_same(mine: str, other: str) -> bool:
        return mine.isupper() == other.isupper() if other.startswith("+") else mine == other

    return ours.keys() == theirs.keys() and all(is_same(ours[square], theirs[square]) for square in ours)


def our_spelling(move: str, ours: set[str]) -> str:
    """We name neither a promotion nor a dropped piece where there is no choice, and a pass has no squares."""
    squares = SQUARE.findall(move)
    if len(squares) == 2 and squares[0] == squares[1]:
        return "pass"
    if move in ours:
        return move
    bare = "".join(squares)
    promotions = [own for own in ours if own[:-1] == bare and own[-1].isalpha()] if move.endswith("+") else []
    return promotions[0] if len(promotions) == 1 else bare


def play(game: boardwright.Game, variant: str, plies: int, retreats: bool, rng: random.Random) -> tuple[int, str]:
    """The plies played and the ending."""
    position, played, seen = game.start(), list[str](), set[str]()
    for ply in range(plies + 1):
        so_far = (variant, "startpos", played)
        theirs, ours = sorted(pyffish.legal_moves(*so_far)), set(position.moves())
        board, where = position.diagram(), f"at {position}, after {' '.join(played)}"
        is_audited = ply % AUDIT == 0 or ply == plies or not ours
        if is_audited and not is_same_board(position.pieces(), board_of(pyffish.get_fen(*so_far))):
            raise Disagreement(f"Fairy-Stockfish has {pyffish.get_fen(*so_far)} {where}")
        if is_audited and ours and game.position(str(position)).moves() != position.moves():
            raise Disagreement(f"our own text is read as another position {where}")
        # What a player could claim counts as the result.
        is_over, value = not theirs, 0 if theirs else pyffish.game_result(*so_far)
        if theirs and (is_audited or board in seen):
            is_over, value = pyffish.is_optional_game_end(*so_far)
        winner = "draw" if value == 0 else ["first", "second"][position.player ^ (value < 0)]
        if position.result != (winner if is_over else None):
            raise Disagreement(f"the result is {position.result} here and {is_over and winner} there, {where}")
        if is_over or ply == plies:
            break
        spelled = [our_spelling(move, ours) for move in theirs]
        if sorted(spelled) != sorted(ours):
            raise Disagreement(f"{sorted(set(spelled) ^ ours)} differ {where}")
        back = "".join(reversed(SQUARE.findall(played[-2]))) if ply > 1 else ""
        move = back if back in theirs and retreats and rng.random() < 0.5 else rng.choice(theirs)
        position.play(spelled[theirs.index(move)])
        played.append(move)
        seen.add(board)
    return len(played), position.ending or "unfinished"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path)
    parser.add_argument("variants", nargs="*")
    parser.add_argument("--games", type=int, default=4)
    parser.add_argument("--plies", type=int, default=300)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    ini = options.file.read_text(encoding="utf-8-sig") if options.file else own_variants()
    pyffish.load_variant_config(ini)
    product.build()
    tally: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "variants.ini")
        source.write_text(ini, encoding="utf-8")
        for index, variant in enumerate(options.variants or headings(ini)):
            rules = Path(folder, f"{index}.bw")
            command = [product.BINARY, "new", "imported", "--from", source, "--variant", variant, "-o", rules]
            imported = subprocess.run(command, capture_output=True, text=True, check=False)
            if imported.returncode != 0:
                print(f"{variant}: refused: {'; '.join(re.findall(r'ini:[0-9]+: (.*)', imported.stderr))}")
                tally["refused" if "variants.ini:" in imported.stderr else "failed"] += 1
                continue
            game, rng = boardwright.Game(str(rules)), random.Random(f"{options.seed} {variant}")
            try:
                games = [play(game, variant, options.plies, bool(number % 2), rng) for number in range(options.games)]
            except (Disagreement, boardwright.Error) as disagreement:
                print(f"{variant}: DISAGREES: {disagreement}", flush=True)
                tally["disagree"] += 1
                continue
            plies, endings = sum(plies for plies, _ in games), Counter(ending for _, ending in games)
            print(f"{variant}: {plies} plies agree, ending in {dict(endings)}", flush=True)
            tally.update(agree=1, plies=plies, finished=len(games) - endings["unfinished"])
    print(
        f"{tally['agree']} variants agree over {tally['plies']} plies and {tally['finished']} results; "
        f"{tally['refused']} are refused, {tally['disagree']} disagree and {tally['failed']} failed"
    )
    sys.exit(bool(tally["disagree"] or tally["failed"]))


if __name__ == "__main__":
    main()
