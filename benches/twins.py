"""Games that Boardwright and OpenSpiel play side by side, where a move of one is found in the other by its result."""

import random
import re
from collections.abc import Callable, Hashable
from functools import cache
from typing import NamedTuple

import boardwright as bw
import pyspiel

# The first player's points from the 24th down to the first, and then the tray.
POINTS = "m2 l2 k2 j2 i2 h2 f2 e2 d2 c2 b2 a2 a1 b1 c1 d1 e1 f1 h1 i1 j1 k1 l1 m1 n1".split()  # noqa: SIM905
COURSES = [POINTS, [point[0] + "21"[int(point[1]) - 1] for point in POINTS]]
PITS = "a2 b1 c1 d1 e1 f1 g1 h1 g2 f2 e2 d2 c2 b2".split()  # noqa: SIM905

Checkers = tuple[tuple[int, ...], ...]


def our_checkers(position: bw.Position) -> Checkers:
    stacks = position.stacks()
    return tuple(
        tuple(stacks.get(at, "").count(own) for at in course) for own, course in zip("Cc", COURSES, strict=True)
    )


def their_checkers(state: pyspiel.State) -> Checkers:
    off = [int(count) for count in re.findall(r"\d+", str(state).rsplit("Scores", 1)[1])]
    points = [range(24), range(23, -1, -1)]
    return tuple((*(state.board(player, point) for point in points[player]), off[player]) for player in (0, 1))


def our_cubes(position: bw.Position) -> Hashable:
    pieces = position.pieces()
    return frozenset((at, pieces[at] == "C", face) for at, face in position.numbers()["face"].items())


def their_cubes(state: pyspiel.State) -> frozenset[tuple[str, bool, int]]:
    """OpenSpiel's first player is white, and starts at the bottom right."""
    cells = enumerate(re.findall(r"\|(..)\|", str(state)))
    return frozenset(
        (f"{'edcba'[at % 5]}{5 - at // 5}", cube[0] == "w", int(cube[1])) for at, cube in cells if cube != "__"
    )


def our_seeds(position: bw.Position) -> Hashable:
    return tuple(position.numbers()["stones"].get(pit, 0) for pit in PITS)


def their_seeds(state: pyspiel.State) -> Hashable:
    north, (north_store, south_store), south = (
        [int(n) for n in re.findall(r"\d+", row)] for row in str(state).splitlines()[:3]
    )
    return (north_store, *south, south_store, *reversed(north))


class Pairing(NamedTuple):
    peer: str
    ours: Callable[[bw.Position], Hashable]
    theirs: Callable[[pyspiel.State], Hashable]
    # OpenSpiel's number for the player who moves first.
    first: int = 0


PAIRINGS = {
    "kalah": Pairing("mancala", our_seeds, their_seeds),
    "einstein": Pairing("einstein_wurfelt_nicht", our_cubes, their_cubes, first=1),
    "backgammon": Pairing("backgammon", our_checkers, their_checkers),
}


@cache
def load(name: str) -> tuple[bw.Game, pyspiel.Game]:
    return bw.Game(name), pyspiel.load_game(PAIRINGS[name].peer)


class Twins:
    """One game in both programs. Between calls it is over, or a player has a choice."""

    def __init__(self, name: str, dice: random.Random) -> None:
        game, peer = load(name)
        self.pairing, self.dice = PAIRINGS[name], dice
        self.position, self.state = game.start(), peer.new_initial_state()
        if name == "einstein":
            self._set_up()
        self._roll()

    def _set_up(self) -> None:
        for _ in range(2):
            self.state.apply_action(self.dice.choice(self.state.legal_actions()))
        faces = {at: str(face) for at, _, face in their_cubes(self.state)}
        camps = ["a1 b1 c1 a2 b2 a3", "e5 d5 c5 e4 d4 e3"]
        self.position.play(*("".join(faces[at] for at in camp.split()) for camp in camps))

    def _roll(self) -> None:
        while self.position.turn == "chance":
            chances, roller = self.position.chances(), self.position.player
            name = self.dice.choices(list(chances), list(chances.values()))[0]
            self.position.play(name)
            labels = {action: self.state.action_to_string(action) for action in self.state.legal_actions()}
            wanted = sorted(name.replace(":", ""))
            fits = [
                a
                for a, label in labels.items()
                if sorted(re.findall(r"\d+", label)[-1]) == wanted and "O starts" not in label
            ]
            self.state.apply_action(fits[0])
            if self.position.player != roller:
                board = self.pairing.ours(self.position)
                assert set(self.their_moves()) == {board}, f"OpenSpiel has a move before {self.position}"
                self._apply(self.their_moves()[board])
        assert self.pairing.ours(self.position) == self.pairing.theirs(self.state), f"{self.position}\n{self.state}"

    def _apply(self, actions: list[int]) -> None:
        for action in actions:
            self.state.apply_action(action)

    def our_moves(self) -> dict[Hashable, str]:
        return {self.pairing.ours(self.position.after(move)): move for move in self.position.moves()}

    def their_moves(self, state: pyspiel.State | None = None) -> dict[Hashable, list[int]]:
        """In OpenSpiel a double at backgammon is two turns."""
        state, moves = state or self.state, {}
        for action in state.legal_actions():
            child = state.child(action)
            goes_on = self.pairing.peer == "backgammon" and child.current_player() == state.current_player()
            for board, rest in (self.their_moves(child) if goes_on else {self.pairing.theirs(child): []}).items():
                moves[board] = [action, *rest]
        return moves

    def play(self, move: str) -> None:
        self.position.play(move)
        self._apply(self.their_moves()[self.pairing.ours(self.position)])
        self._roll()

    def their_result(self) -> str | None:
        returns = self.state.returns()[self.pairing.first]
        return {1: "first", 0: "draw", -1: "second"}[returns] if self.state.is_terminal() else None
