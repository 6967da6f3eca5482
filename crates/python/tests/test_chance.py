import pickle

import boardwright as bw
import numpy as np
import pytest
from boardwright.pettingzoo import env
from pettingzoo.test import api_test, seed_test


def test_a_roll_has_chances_and_no_actions():
    start = bw.Game("ur").start()
    assert (start.turn, start.actions(), start.chances()["2"]) == ("chance", [], 0.375)
    with pytest.raises(bw.Error, match="at a roll"):
        start.child(0)
    rolled = start.rolled(seed=1)
    assert rolled.turn != "chance"
    assert rolled == start.rolled(seed=1) == pickle.loads(pickle.dumps(rolled))
    assert start.after("4", "e1a1").stacks() == {"a1": "M", "e1": "M" * 6, "e3": "m" * 7}


def test_numbers_and_dice_are_in_the_planes():
    position = bw.Game("kalah").start().after("d1")
    assert position.numbers()["stones"]["e1"] == 5
    assert position.observation()[position.game.encoding.planes.index("stones")].sum() == 48
    ur = bw.Game("ur").start()
    assert not np.array_equal(ur.after("1").observation(), ur.after("2").observation())


def test_a_batch_rolls_from_its_seed_and_a_copy_rolls_alike():
    def frames(batch):
        return np.array([batch.step(batch.sample()).observations for _ in range(30)])

    one, other = bw.BatchEnv("backgammon", 4), bw.BatchEnv("backgammon", 4)
    assert np.array_equal(one.reset(seed=3).observations, other.reset(seed=3).observations)
    assert np.array_equal(frames(one), frames(other))
    twin = pickle.loads(pickle.dumps(one))
    assert np.array_equal(frames(one), frames(twin))
    assert not np.array_equal(one.reset(seed=3).observations, other.reset(seed=4).observations)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("name", ["einstein", "pig"])
def test_pettingzoo_accepts_a_game_of_chance(name):
    api_test(env(name), num_cycles=50)
    seed_test(lambda: env(name), num_cycles=30)
