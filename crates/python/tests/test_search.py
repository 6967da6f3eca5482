import copy
import pickle
import random

import boardwright as bw
import numpy as np
import pytest


@pytest.mark.parametrize("name", ["chess", "amazons", "go", "quoridor"])
def test_a_position_shows_what_the_environments_do(name):
    batch = bw.BatchEnv(name, 1)
    frame, position = batch.reset(seed=1), batch.game.start()
    for _ in range(40):
        assert np.array_equal(position.observation(), frame.observations[0])
        assert position.actions() == np.flatnonzero(frame.masks[0]).tolist() == np.flatnonzero(position.mask()).tolist()
        assert position == batch.position(0, mid_move=True) == pickle.loads(pickle.dumps(position))
        actions = batch.sample()
        frame, position = batch.step(actions), position.child(actions[0])
        if position.result:
            break


def test_a_position_can_stop_in_the_middle_of_a_move():
    start = bw.Game("amazons").start()
    go, shoot = start.actions_of("d1d7g7")
    begun = start.child(go)
    assert (begun.begun, begun.history, begun.turn) == (["d1d7"], [], "first")
    assert begun.actions_of("d1d7g7") == begun.actions_of("g7") == [shoot]
    assert begun.child(shoot) == begun.after("g7") == start.after("d1d7g7")
    assert bw.Player("random").best(begun)["move"] in begun.moves()
    with pytest.raises(bw.Error, match="middle of a move"):
        bw.solve(begun)
    with pytest.raises(bw.Error, match=f"action {go} is not legal here"):
        begun.child(go)
    assert (begun.undo(), begun) == ("d1d7", start)


def test_equality_and_keys_are_clear_about_history():
    start = bw.Game("chess").start()
    one, other = start.after("g1f3", "g8f6", "b1c3"), start.after("b1c3", "g8f6", "g1f3")
    assert len({one, other, start.game.position(str(one))}) == 1 and one.key == other.key != start.key
    assert one.history_key != other.history_key and one.history_key == pickle.loads(pickle.dumps(one)).history_key
    start = bw.Game("connect-four").start()
    assert start.after("a1", "b1", "c1").history_key == start.after("c1", "b1", "a1").history_key


def test_relatives_keep_their_own_histories():
    start = bw.Game("chess").start()
    shuffled = start.after(*["g1f3", "g8f6", "f3g1", "f6g8"], "g1f3", "g8f6", "f3g1")
    other = start.after("b1c3", "g8f6", "c3b1")
    assert [each.after("f6g8").result for each in (shuffled, other, shuffled)] == ["draw", None, "draw"]


def test_a_batch_starts_from_different_positions_and_its_slots_can_be_moved():
    start = bw.Game("tic-tac-toe").start()
    starts = [start, start.after("b2"), start.after("a1", "a2", "b1", "b2")]
    batch = bw.BatchEnv(starts)
    assert np.array_equal(batch.reset(seed=1).observations, start.game.encoding.observe(starts).observations)
    frame = batch.step([0, 0, *starts[2].actions_of("c1")])
    assert frame.rewards[2].tolist() == [1, -1] and batch.position(2) == starts[2]

    twins = [copy.copy(batch), copy.deepcopy(batch), pickle.loads(pickle.dumps(batch)), batch.copy()]
    expected = batch.step(batch.sample()).observations
    assert all(np.array_equal(twin.step(twin.sample()).observations, expected) for twin in twins)

    before = [batch.position(index) for index in range(3)]
    batch.copy_slots([0, 1], [1, 0])
    assert [batch.position(index) for index in range(3)] == [before[1], before[0], before[2]]
    batch.set(0, starts[1], start=True)
    batch.reset(indexes=np.array([True, True, False]))
    assert [batch.position(index) for index in range(3)] == [starts[1], starts[1], before[2]]


def test_a_batch_that_does_not_restart_keeps_its_finished_games():
    start = bw.Game("tic-tac-toe").start()
    batch = bw.BatchEnv([start, start.after("a1", "a2", "b1", "b2")], restarts=False)
    assert batch.step([0, 2]).rewards[1].tolist() == [1, -1]
    frame = batch.step([1, -1])
    assert (frame.terminated.tolist(), frame.rewards.any(), batch.sample()[1]) == ([False, True], False, -1)
    assert np.array_equal(frame.final_obs, frame.observations)


def test_bad_slots_and_positions_change_nothing():
    start = bw.Game("tic-tac-toe").start()
    batch, won = bw.BatchEnv(start, 2), start.after("a1", "a2", "b1", "b2", "c1")
    for indexes, positions, message in [
        ([0, 1], [start.after("a1"), won], "the game is over"),
        ([0, 1], [start.after("a1"), bw.Game("hex").start()], "not a position of <Game Tic"),
        ([0, 1], [start.after("a1")], "1 positions were given for 2"),
        ([0.5], start, "give an index"),
    ]:
        with pytest.raises(bw.Error, match=message):
            batch.set(indexes, positions)
    with pytest.raises(IndexError, match="no game 2"):
        batch.set([0, 2], start.after("a1"))
    assert batch.position(0) == start


def test_an_encoding_goes_with_its_game():
    game = pickle.loads(pickle.dumps(bw.Game("go", size=5).with_encoding(history=1, markov=True)))
    ko = game.start().after("b1", "c1", "a2", "d2", "b3", "c3", "e5", "b2", "c2")
    seen = dict(zip(game.encoding.planes, ko.observation(), strict=True))
    assert np.argwhere(seen["forbidden to"]).tolist() == [[1, 1]] and "b2" not in ko.moves()
    assert (seen["my stone"][1, 1], seen["my stone, 1 ago"][1, 1]) == (0, 1)
    assert bw.BatchEnv(ko, 1).observation_shape == pickle.loads(pickle.dumps(game.encoding)).shape
    with pytest.raises(bw.Error, match="at most 32"):
        game.with_encoding(history=-1)


def test_the_table_of_actions_and_the_symmetries():
    game = bw.Game("breakthrough").with_encoding(mover_view=True)
    table, (_, mirror) = game.encoding.action_table(), game.encoding.symmetries()
    position, image = game.start().after("a2a3"), game.start().after("h2h3")
    (action,) = position.actions_of("b7c6")
    assert (table.rules[table.rule[action]], table.origin[action], table.target[action]) == ("slant: pawn", 9, 18)
    for _ in range(20):
        assert np.array_equal(mirror.observation(position.observation()), image.observation())
        assert np.array_equal(mirror.mask(position.mask()), image.mask())
        action = random.Random(position.key).choice(position.actions())
        position, image = position.child(action), image.child(mirror.actions[action])
