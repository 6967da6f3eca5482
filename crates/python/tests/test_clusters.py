import os
import signal
import threading

import boardwright as bw
import pytest
import ray
from boardwright.ray import RayCluster
from ray.cluster_utils import Cluster


def test_a_sweep_is_the_same_through_bytes(local_cluster):
    def sweep(**flags):
        return bw.study(bw.Game("hex"), vary={"size": [1, 3]}, after="a1", effort="quick", **flags)

    assert sweep(cluster=local_cluster) == sweep(threads=1)


@pytest.mark.parametrize("sprt", [None, (0, 50)])
def test_a_match_is_the_same_through_bytes(sprt, own_game, local_cluster, tmp_path):
    def play(name, **flags):
        players = "alphabeta:depth=2", "random", "mcts:sims=9"
        results = bw.match(
            own_game.start().after("a2a3"), *players, games=31, sprt=sprt, output=tmp_path / name, **flags
        )
        return results, (tmp_path / name).read_text()

    assert play("remote.jsonl", cluster=local_cluster) == play("local.jsonl")


def test_a_players_file_travels_with_its_jobs(local_cluster, tmp_path):
    model = tmp_path / "ttt.model"
    bw.train("tic-tac-toe", "genetic", model, rounds=1)
    players = f"model:file={model}", f"mcts:sims=5,model={model}"
    expected = bw.match("tic-tac-toe", *players, games=6)

    class WithoutTheFile:
        def run(self, *batch):
            model.unlink()
            return local_cluster.run(*batch)

    assert bw.match("tic-tac-toe", *players, games=6, cluster=WithoutTheFile()) == expected


@pytest.mark.parametrize("method", ["glem", "logic"])
def test_self_play_is_the_same_through_bytes(method, own_game, local_cluster, tmp_path):
    bw.train(own_game, method, tmp_path / "remote", rounds=2, features=8, cluster=local_cluster)
    bw.train(own_game, method, tmp_path / "local", rounds=2, features=8)
    assert (tmp_path / "remote").read_bytes() == (tmp_path / "local").read_bytes()
    values = bw.evaluate(own_game, tmp_path / "remote", [[], ["a2a3"], "a2a3\nb4a3", ""])
    assert len(set(values)) == 3 and values[3] == values[0]


def test_an_invention_is_the_same_through_bytes(local_cluster, tmp_path):
    original = tmp_path / "small.bw"
    original.write_text("extends breakthrough\noption size = 5")

    def invent(folder, **flags):
        found = bw.invent(tmp_path / folder, work=1, count=1, variants_of=original, **flags)
        return found["work"], found["games"][0]["finals"], bw.Game(found["games"][0]["rules"])

    assert invent("remote", cluster=local_cluster) == invent("local")


@pytest.mark.parametrize(
    ("run", "message"),
    [
        (lambda brief, jobs, _: 1 / 0, "division by zero"),
        (lambda brief, jobs, _: [], "gave 0 results"),
        (lambda brief, jobs, _: jobs, "cannot be read"),
    ],
)
def test_a_failing_cluster_stops_the_work(run, message):
    with pytest.raises(Exception, match=message):
        bw.study("hex", effort="deep", cluster=type("Broken", (), {"run": staticmethod(run)})())


@pytest.fixture(scope="module")
def nodes(tmp_path_factory):
    """A head and a worker on loopback, each with its own scheduler, store and processes."""
    home = tmp_path_factory.mktemp("home")
    # Without this file Ray asks the clouds' metadata addresses where it is, even with its usage statistics off.
    (home / "ray_bootstrap_config.yaml").write_text("{}")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HOME", str(home))
        cluster = Cluster()
        notices_soon = {"health_check_initial_delay_ms": 0, "health_check_period_ms": 500}
        loopback = {"node_ip_address": "127.0.0.1", "num_cpus": 1}
        cluster.add_node(include_dashboard=False, no_monitor=True, _system_config=notices_soon, **loopback)
        worker = cluster.add_node(**loopback)
        yield cluster, worker
        ray.shutdown()
        cluster.shutdown()


def test_ray_gives_the_same_study_even_if_a_node_is_killed(nodes, own_game):
    cluster, worker = nodes
    expected = bw.study(own_game, effort="quick", threads=1)
    assert bw.study(own_game, effort="quick", cluster=RayCluster(cluster.address)) == expected

    class Sabotaged(RayCluster):
        """Kills the worker's node as soon as a large batch has been handed out."""

        def run(self, brief, jobs, is_stopped):
            def kill_once():
                if cluster.worker_nodes and len(jobs) > 20:
                    cluster.remove_node(worker, allow_graceful=False)
                return is_stopped()

            return super().run(brief, jobs, kill_once)

    assert bw.study(own_game, effort="quick", cluster=Sabotaged()) == expected
    # The study can finish before a health check has missed the node.
    cluster.wait_for_nodes()
    assert sorted(node["Alive"] for node in ray.nodes()) == [False, True]


def test_ctrl_c_frees_the_ray_cluster(nodes):
    cluster = RayCluster(nodes[0].address)
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(1.5, os.kill, [os.getpid(), signal.SIGINT]).start()
        bw.match("othello", "alphabeta:depth=40", "random", games=8, cluster=cluster)
    # Only a cluster whose endless searches were cancelled has room for this.
    assert bw.match("tic-tac-toe", "random", "random", games=4, cluster=cluster)["games"] == 4
