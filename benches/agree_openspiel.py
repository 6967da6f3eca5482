"""Replays Boardwright's random games in OpenSpiel, comparing the legal moves at every ply and the result.

Usage: python benches/agree_openspiel.py [GAMES_OF_EACH [GAME ...]]
"""

import re
import sys
from collections.abc import Callable
from typing import Any, NamedTuple

import product
import pyspiel

LETTERS = "abcdefghijklmnopqrstuvwxyz"


def square(file: int, rank: int) -> str:
    return f"{LETTERS[file]}{rank + 1}"


def numbers(text: str) -> list[int]:
    return [int(digits) for digits in re.findall(r"\d+", text)]


def as_written(state: pyspiel.State, action: int) -> str:
    return str(state.action_to_string(action))


def row_and_column(state: pyspiel.State, action: int) -> str:
    row, column = numbers(as_written(state, action))
    return square(column, row)


def connect_four(state: pyspiel.State, action: int) -> str:
    return square(action, state.history().count(action))


def breakthrough(state: pyspiel.State, action: int) -> str:
    """OpenSpiel's first player starts at the top."""
    return re.sub(r"\d", lambda rank: str(9 - int(rank[0])), as_written(state, action).rstrip("*"))


def amazons(state: pyspiel.State, action: int) -> str:
    return square(action % 10, 9 - action // 10)


def is_later_step(state: pyspiel.State) -> bool:
    history = state.full_history()
    return bool(history) and history[-1].player == state.current_player()


def draughts(state: pyspiel.State, action: int) -> str:
    return as_written(state, action)[2 * is_later_step(state) :]


def morris(state: pyspiel.State, action: int) -> str:
    points = "a7 d7 g7 b6 d6 f6 c5 d5 e5 a4 b4 c4 e4 f4 g4 c3 d3 e3 b2 d2 f2 a1 d1 g1".split()  # noqa: SIM905
    return "x" * is_later_step(state) + "".join(points[point] for point in numbers(as_written(state, action)))


def lines_of_action(state: pyspiel.State, action: int) -> str:
    name = as_written(state, action)
    return name[:2] + name[3:]


def pentago(state: pyspiel.State, action: int) -> str:
    """OpenSpiel counts rows from the top, and its turns go round the board from the top left."""
    file, row, _ = list(as_written(state, action))
    return f"{file}{7 - int(row)}-{['b5', 'e5', 'e2', 'b2'][action % 8 // 2]}:{'anti' * (action % 2 == 0)}clockwise"


def havannah(state: pyspiel.State, action: int) -> str:
    """OpenSpiel's rhombus leans the other way."""
    name, size = as_written(state, action), state.get_game().get_parameters()["board_size"]
    return f"{name[0]}{2 * size - int(name[1:])}"


def ultimate(state: pyspiel.State, action: int) -> str:
    board, *cell = numbers(as_written(state, action))
    return square(3 * (board % 3) + cell[1], 3 * (board // 3) + cell[0]) if cell else ""


def go(state: pyspiel.State, action: int) -> str:
    return "pass" if action == 81 else square(action % 9, action // 9)


def quoridor(state: pyspiel.State, action: int) -> str:
    """OpenSpiel's first player starts on rank 9, and a wall is named by the square on its other side."""
    name = as_written(state, action)
    if len(name) == 3:
        return f"{name[0]}{9 - int(name[1])}{'n' if name[2] == 'h' else 'e'}"
    pawn = "0@"[state.current_player()]
    rows = [row[3:] for row in str(state).splitlines()[2::2]]
    row = next(index for index, cells in enumerate(rows) if pawn in cells)
    return f"{square(rows[row].index(pawn) // 4, 8 - row)}{name[0]}{10 - int(name[1])}"


def dots_and_boxes(state: pyspiel.State, action: int) -> str:
    name = as_written(state, action)
    _, row, column = numbers(name)
    if "h" in name:
        return square(column, row - 1) + "n" if row else square(column, 0) + "s"
    return square(column - 1, row) + "e" if column else square(0, row) + "w"


def kalah(state: pyspiel.State, action: int) -> str:
    return square(action, 0) if action < 7 else square(14 - action, 1)


def oware(state: pyspiel.State, action: int) -> str:
    return square(5 - action, 1) if state.current_player() else square(action, 0)


def pig(state: pyspiel.State, action: int) -> str:
    return str(action + 1) if state.is_chance_node() else ["roll", "hold"][action]


class Pairing(NamedTuple):
    ours: str
    peer: str
    name: Callable[[pyspiel.State, int], str]
    options: tuple[str, ...] = ()
    has_several_steps: bool = False
    # OpenSpiel cuts these games short, or draws them, by house rules of its own.
    may_stop_early: bool = False


PAIRINGS = [
    Pairing("tic-tac-toe", "tic_tac_toe", row_and_column),
    Pairing("connect-four", "connect_four", connect_four),
    Pairing("othello", "othello", as_written),
    Pairing("breakthrough", "breakthrough", breakthrough),
    Pairing("hex", "hex(board_size=11)", as_written),
    Pairing("hex", "hex(board_size=3,swap=True)", as_written, options=("size=3", "swap=on")),
    Pairing("gomoku", "gomoku", row_and_column),
    Pairing("amazons", "amazons(board_size=10)", amazons, has_several_steps=True),
    Pairing("draughts", "checkers", draughts, has_several_steps=True, may_stop_early=True),
    Pairing("go", "go(board_size=9,komi=7.5,max_game_length=5000)", go),
    Pairing("quoridor", "quoridor", quoridor, may_stop_early=True),
    Pairing("dots-and-boxes", "dots_and_boxes(num_rows=3,num_cols=3)", dots_and_boxes),
    Pairing("nine-mens-morris", "nine_mens_morris", morris, has_several_steps=True, may_stop_early=True),
    Pairing("lines-of-action", "lines_of_action", lines_of_action, may_stop_early=True),
    Pairing("pentago", "pentago", pentago),
    Pairing("havannah", "havannah(board_size=5)", havannah),
    Pairing("havannah", "havannah(board_size=8)", havannah, options=("size=8",)),
    Pairing("y", "y(board_size=9)", as_written),
    Pairing("ultimate-tic-tac-toe", "ultimate_tic_tac_toe", ultimate, has_several_steps=True),
    Pairing("kalah", "mancala", kalah),
    Pairing("oware", "oware", oware),
    Pairing("pig", "pig(winscore=40,horizon=10000)", pig, options=("goal=40",)),
]


def whole_moves(pairing: Pairing, state: pyspiel.State) -> dict[str, list[int]]:
    moves = {}
    for action in state.legal_actions():
        child = state.child(action) if pairing.has_several_steps else None
        goes_on = child is not None and child.current_player() == state.current_player()
        for rest, actions in (whole_moves(pairing, child) if goes_on else {"": []}).items():
            moves[pairing.name(state, action) + rest] = [action, *actions]
    return moves


def repeats_a_board(state: pyspiel.State, action: int, boards: set[str]) -> bool:
    """OpenSpiel forbids only the simple ko, and lets a longer repetition be played."""
    return go_board(state.child(action)) in boards


def go_board(state: pyspiel.State) -> str:
    return str(state).split("\n", 1)[1]


def replay(pairing: Pairing, game: pyspiel.Game, record: Any) -> tuple[int, bool]:
    """The plies compared, and whether the result was. Exits at a disagreement."""
    state, boards = game.new_initial_state(), set[str]()
    for number, ply in enumerate(record["plies"]):
        if state.is_terminal() and pairing.may_stop_early and state.returns()[0] == 0:
            return number, False
        moves = whole_moves(pairing, state)
        if pairing.ours == "go":
            boards.add(go_board(state))
            extra = set(moves) - set(ply["moves"])
            moves = {k: v for k, v in moves.items() if k not in extra or not repeats_a_board(state, v[0], boards)}
        if sorted(moves) != ply["moves"]:
            sys.exit(f"{pairing.ours}: {ply['position']} differs in {set(moves) ^ set(ply['moves'])}\n{state}")
        for action in moves[ply["played"]]:
            state.apply_action(action)
    result = {1: "first", 0: "draw", -1: "second"}[state.returns()[0]] if state.is_terminal() else None
    if result != record["result"] and not (pairing.may_stop_early and result == "draw"):
        sys.exit(f"{pairing.ours}: {record['position']} is {record['result']} here and {result} in OpenSpiel")
    return len(record["plies"]), result == record["result"]


def main() -> None:
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 20
    for pairing in [pairing for pairing in PAIRINGS if pairing.ours in sys.argv[2:]] or PAIRINGS:
        game = pyspiel.load_game(pairing.peer)
        records = product.random_games(pairing.ours, count, *pairing.options)
        plies, results = map(sum, zip(*(replay(pairing, game, record) for record in records), strict=True))
        print(f"{' '.join([pairing.ours, *pairing.options])}: {plies} plies and {results} results agree", flush=True)


if __name__ == "__main__":
    main()
