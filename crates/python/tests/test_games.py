import copy
import doctest
import os
import pickle
import signal
import subprocess
import sys
import threading
from pathlib import Path
from xml.etree import ElementTree

import boardwright as bw
import pytest

COMMAND = Path(sys.executable).with_name("boardwright")


def test_a_game_is_played_and_taken_back():
    position = bw.Game("othello").start()
    assert (position.moves(), position.turn, position.result) == (["c4", "d3", "e6", "f5"], "first", None)
    position.play("D3")
    assert (str(position), position.pieces()["d3"]) == ("8/8/8/3Dd3/3DD3/3D4/8/8 b", "D")
    with pytest.raises(bw.Error, match="`a1` is not a legal move"):
        position.play("c3", "a1")
    assert position.history == ["d3"]
    assert (position.undo(), position.undo(), position) == ("d3", None, position.game.start())
    assert position.perft(5) == 1396


def test_options_and_endings():
    assert len(bw.Game("hex", size=3, swap=True).start().after("a1").moves()) == 9
    won = bw.Game.from_text("extends tic-tac-toe").start().after("a1", "a2", "b1", "b2", "c1")
    assert (won.result, won.ending, won.moves()) == ("first", "line-made", [])
    with pytest.raises(bw.Error, match="the game is over"):
        bw.Player("random").best(won)
    tally = won.game.start().playouts(1000, seed=3)
    assert tally == won.game.start().playouts(1000, seed=3)
    assert tally["first"] + tally["second"] + tally["draw"] == 1000


@pytest.mark.parametrize(
    ("call", "arguments"),
    [
        (lambda: bw.Game("othelo"), "check othelo"),
        (lambda: bw.Game("hex", size=0), "check hex --set size=0"),
        (lambda: bw.Game("hex").position("x"), "moves hex --position x"),
        (lambda: bw.Player("model", file="none").best(bw.Game("hex").start()), "best hex model:file=none"),
        (lambda: bw.match("queens", "random", "random"), "match queens random random"),
        (lambda: bw.study(bw.Game("hex"), vary={"siz": [3]}), "study hex --vary siz=3"),
    ],
)
def test_exceptions_say_what_the_command_says(call, arguments, tmp_path):
    printed = subprocess.run([COMMAND, *arguments.split()], capture_output=True, text=True, cwd=tmp_path)
    with pytest.raises(bw.Error) as raised:
        call()
    message = str(raised.value) if raised.type is bw.RulesError else f"error: {raised.value}"
    assert (printed.returncode, printed.stderr) == (1, f"{message}\n")
    assert str(pickle.loads(pickle.dumps(raised.value))) == str(raised.value)


def test_pickles_keep_the_rules_and_the_history(own_game):
    assert (own_game.name, own_game.options["size"]) == ("Child", "5")
    repeating = bw.Game("chess").start().after(*["g1f3", "g8f6", "f3g1", "f6g8"] * 2)
    repeating.undo()
    for twin in pickle.loads(pickle.dumps(repeating)), copy.deepcopy(repeating):
        assert (twin, twin.after("f6g8").result) == (repeating, "draw")
    assert str(pickle.loads(pickle.dumps(bw.Player("mcts", sims=5, amaf=True)))) == "mcts:sims=5,amaf=on"


def test_a_stored_pickle_opens_and_a_later_one_is_refused():
    stored = (Path(__file__).parent / "format-1.pickle").read_bytes()
    position = pickle.loads(stored)
    assert (position.game.name, position.history, len(position.moves())) == ("Noughts", ["b2"], 8)
    with pytest.raises(bw.Error, match="in format 2"):
        pickle.loads(stored.replace(b'"format":1', b'"format":2'))


def test_every_board_is_a_picture_in_which_names_stay_text():
    marked = bw.Game.from_text('extends kono\ngame "<script>"')
    for game in [*map(bw.Game, bw.Game.bundled()), marked]:
        picture = ElementTree.fromstring(game.start()._repr_svg_())
        assert picture.findall(".//{*}path") and not picture.findall(".//{*}script")


@pytest.mark.parametrize(
    "call",
    [
        lambda start: start.perft(20),
        lambda start: start.playouts(10**15),
        lambda start: bw.Player("alphabeta", depth=60).best(start),
        lambda start: bw.solve(start),
        lambda start: bw.match(start, "mcts", "mcts", games=10**6),
        lambda start: bw.study(start, effort="deep"),
    ],
)
def test_another_thread_can_run_and_press_ctrl_c(call):
    start, press = bw.Game("othello").start(), threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT])
    with pytest.raises(KeyboardInterrupt):
        press.start()
        call(start)
    assert start.perft(2) == 12


def test_the_stubs_and_the_example_match_the_module(tmp_path):
    subprocess.run([sys.executable, "-m", "mypy.stubtest", "boardwright._native"], check=True, cwd=tmp_path)
    assert doctest.testmod(bw) == (0, 3)
