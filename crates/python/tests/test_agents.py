import re
import subprocess
import sys
import typing
from pathlib import Path

import boardwright as bw
import numpy as np
import pytest
from boardwright import results


class Lowest:
    def best(self, position):
        return np.int64(position.actions()[0])


class Named:
    name = "first, by name"

    def best(self, position):
        return position.moves()[0]


def test_agents_play_by_action_by_name_or_as_a_player_does(tmp_path):
    game, file = bw.Game("amazons"), tmp_path / "games.jsonl"
    match = bw.match(game, Lowest(), Named(), lambda position: bw.Player("random").best(position), games=2, output=file)
    assert match["players"] == ["agent:name=Lowest", "agent:name=first by name", "agent:name=lambda"]
    assert (match["games"], match["forfeits"], bw.records(game, file)["games"]) == (4, [], 6)


def test_an_agent_sees_its_games_encoding_and_history():
    game, seen = bw.Game("hex", size=3).with_encoding(history=1), set()

    def agent(position):
        seen.add((position.observation().shape, len(position.history) == len(position.pieces())))
        return position.actions()[0]

    bw.match(game, agent, "random", games=4)
    assert seen == {(game.encoding.shape, True)}


def test_an_agent_is_the_top_level_of_a_study():
    (study,) = bw.study(bw.Game("hex", size=3), player=Lowest(), effort="quick").data["studies"]
    assert (study["levels"][2]["player"], study["favours"]) == ("agent:name=Lowest", "first")
    assert_keys(study, results.GameStudy)


@pytest.mark.parametrize(
    ("agent", "error", "message"),
    [
        (lambda position: 1 / 0, ZeroDivisionError, "division"),
        (lambda position: 99, bw.Error, "lambda answered 99 in .*not legal"),
        (lambda position: "z9", bw.Error, "`z9` is not a legal move"),
        (lambda position: None, bw.Error, "must return an action"),
        (Lowest, bw.Error, "give an instance"),
        (3, bw.Error, "3 is not a player"),
    ],
)
def test_an_agents_mistake_stops_the_match(agent, error, message):
    with pytest.raises(error, match=message):
        bw.match("tic-tac-toe", agent, "random", games=10**6)


def test_a_mistake_is_named_where_it_is_made():
    with pytest.raises(bw.Error, match=re.escape("give `Game('hex', size=5)`")):
        bw.match("hex", "random", "random", size=5)
    with pytest.raises(bw.Error, match="`sims` should be a whole number"):
        bw.Player("mcts", sims=1e3)


def test_best_gives_its_value_for_every_move():
    position = bw.Game("tic-tac-toe").start().after("a1", "a2", "b1", "b2")
    for player in bw.Player("alphabeta", depth=9), bw.Player("strong", nodes=20_000):
        values = player.best(position, values=True, seed=1)["values"]
        assert [round(values[move]) for move in position.moves()] == [-1, -1, 1, 0, -1]
    with pytest.raises(bw.Error, match="gives no values"):
        bw.Player("random").best(position, values=True)


def joined(batches):
    return bw.Examples(*map(np.concatenate, zip(*batches, strict=True)))


def test_self_play_is_the_same_in_any_batches_on_any_threads(own_game):
    def play(**flags):
        return list(bw.self_play(own_game, "alphabeta:depth=2,noise=20", games=20, **flags))

    small, examples = play(batch=7, threads=3), joined(play(threads=1))
    assert {len(batch.actions) for batch in small[:-1]} == {7}
    assert all(map(np.array_equal, joined(small), examples))
    assert examples.masks[np.arange(len(examples.actions)), examples.actions].all()
    is_last = np.r_[np.diff(examples.games) > 0, True]
    assert is_last.sum() == 20 and (examples.results[is_last] == 1).all() and (examples.values[is_last] > 0.9).all()


def test_files_of_games_become_examples(tmp_path):
    file = tmp_path / "games.pgn"
    file.write_text('[White "Ann"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n[White "Bo"]\n\n1. e9 *\n\n[White "Cy"]\n\n1. e4 *\n')
    with pytest.warns(match="skipped .*games.pgn"):
        examples = joined(bw.examples("chess", file, batch=2))
    position = bw.Game("chess").start().after("f2f3")
    assert np.array_equal(examples.results, [-1, 1, -1, 1, np.nan], equal_nan=True)
    assert np.array_equal(examples.observations[1], position.observation())
    assert position.action_name(examples.actions[1]) == "e7e5"
    assert joined(bw.examples("chess", file, player="ann")).players.tolist() == [0, 0]
    with pytest.raises(bw.Error, match="there is no file"):
        bw.examples("chess", tmp_path / "none.pgn")


def assert_keys(result, kind):
    assert kind.__required_keys__ <= result.keys() <= typing.get_type_hints(kind).keys()


def test_results_have_the_keys_of_their_types(tmp_path):
    game, file = bw.Game("tic-tac-toe"), tmp_path / "games.jsonl"
    assert_keys(bw.solve(game), results.Solution)
    assert_keys(bw.match(game, "random", "random", output=file), results.Match)
    assert_keys(bw.records(game, file), results.Records)
    assert_keys(bw.Player("mcts", sims=9).best(game.start(), values=True), results.Decision)
    assert_keys(game.start().playouts(1), results.Playouts)
    assert_keys(score := bw.tactics.score(game, "bundled", file), results.TacticsScore)
    assert_keys(score["list"], results.TacticScore)
    review = bw.tactics.review(game, file, "random", tmp_path / "review", engine="alphabeta:depth=2")
    assert_keys(review, results.Review)
    for method in "strong", "genetic", "glem":
        assert_keys(bw.train(game, method, tmp_path / method, rounds=1), results.Training)


def test_mypy_catches_a_misspelt_key(tmp_path):
    (tmp_path / "use.py").write_text('import boardwright as bw\nprint(bw.match("hex", "random", "mcts")["scroe"])\n')
    printed = subprocess.run([sys.executable, "-m", "mypy", "use.py"], capture_output=True, text=True, cwd=tmp_path)
    assert 'has no key "scroe"' in printed.stdout and "Found 1 error" in printed.stdout


def test_the_tree_search_learns(tmp_path):
    rules = tmp_path / "small.bw"
    rules.write_text("extends breakthrough\noption size = 5")
    example = Path(__file__).parent.parent / "examples" / "tree_search.py"
    printed = subprocess.run([sys.executable, example, rules, "4", "60"], check=True, capture_output=True, text=True)
    before, after = map(int, re.findall(r"(\d+)%", printed.stdout))
    assert after > before + 10
