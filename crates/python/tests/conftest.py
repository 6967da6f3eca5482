import os
import pickle
import signal

import boardwright as bw
import pytest

# Ray reads these when it is imported.
os.environ |= {
    # It then uses 127.0.0.1, and does not look for a route to the outside.
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
    "RAY_worker_niceness": "0",
    "RAY_USAGE_STATS_ENABLED": "0",
    # It would still report that its reports are off, if this were an address.
    "RAY_USAGE_STATS_REPORT_URL": "none",
}
# A shell's background job inherits a Ctrl-C that is ignored, and the tests that press it would never end.
signal.signal(signal.SIGINT, signal.default_int_handler)


class LocalCluster:
    """Does each job through its bytes, last first."""

    def __init__(self):
        self.jobs, self.workers = 0, {}

    def run(self, brief, jobs, is_stopped):
        self.jobs += len(jobs)
        worker = self.workers.get(brief) or self.workers.setdefault(brief, bw.Worker(brief))
        return [worker.run(job) for job in reversed(jobs)][::-1]


@pytest.fixture
def local_cluster():
    cluster = LocalCluster()
    yield cluster
    assert cluster.jobs > 1


@pytest.fixture
def own_game(tmp_path):
    """A game of two files, which have been deleted since it was opened."""
    parent, child = tmp_path / "parent.bw", tmp_path / "child.bw"
    parent.write_text("extends breakthrough\noption size = 5")
    child.write_text('extends "parent.bw"\ngame "Child"')
    game = bw.Game(child)
    parent.unlink()
    child.unlink()
    return pickle.loads(pickle.dumps(game))
