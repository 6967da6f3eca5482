import pickle

import boardwright as bw
import numpy as np
import pytest
from boardwright.pettingzoo import env
from pettingzoo.test import api_test, seed_test


@pytest.mark.filterwarnings("ignore:.*(all zeros|graphical observation)")
@pytest.mark.parametrize("name", bw.Game.bundled())
def test_pettingzoos_own_tests_pass(name):
    game = bw.Game(name)
    if game.players == 1:
        with pytest.raises(bw.Error, match="for two players"):
            env(game)
    else:
        api_test(env(game), num_cycles=1000)
        seed_test(lambda: env(game), num_cycles=500)


def test_a_move_of_several_steps_keeps_the_turn_and_survives_a_pickle():
    table = env("amazons", render_mode="ansi")
    table.reset()
    go, shoot = table.actions_of("d1d7g7")
    assert table.action_name(go) == "d1d7"
    table.step(go)
    table = pickle.loads(pickle.dumps(table))
    seen = table.observe("player_0")["observation"]
    assert np.argwhere(seen[table.planes.index("moving")]).tolist() == [[6, 3]]
    assert (table.agent_selection, table.actions_of("d1d7g7")) == ("player_0", [shoot])
    assert not table.observe("player_1")["action_mask"].any()
    with pytest.raises(bw.Error, match="not legal"):
        table.step(go)
    table.step(shoot)
    assert (table.agent_selection, table.position.history) == ("player_1", ["d1d7g7"])
    assert table.render() == table.position.diagram()


def test_a_win_rewards_both_agents():
    table = env(bw.Game("tic-tac-toe").start().after("a1", "a2", "b1", "b2", "c3"))
    table.reset()
    table.step(*table.actions_of("c2"))
    assert (table.rewards, table.terminations["player_0"]) == ({"player_0": -1, "player_1": 1}, True)


def test_a_batch_plays_as_positions_do(own_game):
    batch = bw.BatchEnv(own_game, 8)
    frame, positions, ended = batch.reset(seed=2), [own_game.start() for _ in range(8)], 0
    for _ in range(60):
        for index, position in enumerate(positions):
            names = [batch.action_name(index, action) for action in np.flatnonzero(frame.masks[index])]
            assert (sorted(names), batch.position(index)) == (position.moves(), position)
            mine = {f"{'abcde'[file]}{rank + 1}" for rank, file in np.argwhere(frame.observations[index, 0])}
            assert mine == {at for at, letter in position.pieces().items() if letter.islower() == frame.players[index]}
        actions = batch.sample()
        positions = [each.after(batch.action_name(index, actions[index])) for index, each in enumerate(positions)]
        frame = batch.step(actions)
        assert frame.rewards[:, 0].tolist() == [{"first": 1, "second": -1, None: 0}[each.result] for each in positions]
        ended += frame.terminated.sum()
        positions = [own_game.start() if each.result else each for each in positions]
    assert ended > 8


@pytest.mark.parametrize("actions", [[0], [0, 9], [0.0, 1.0], [[0, 1]], [-1, 0]])
def test_bad_actions_are_refused(actions):
    with pytest.raises(bw.Error):
        bw.BatchEnv("tic-tac-toe", 2).step(actions)
