"""Measures the jobs that a cluster is sent, and works out how far each kind of work scales.

Every job is done here, one at a time, and its bytes and processor time are counted. A batch on N cores is then taken
to last as long as its jobs do when each goes to the first free core, or as long as one process takes to hand them out,
whichever is more. What was not a job stays on the caller's machine, on one core. `--ray` measures the handing out on a
running cluster. It needs the package installed: `pip install .[ray]`
"""

import heapq
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import boardwright as bw

GAME = "breakthrough"
CORES = [8, 64, 512]
HANDING_OUT_SECONDS = 0.001


class Meter:
    def __init__(self) -> None:
        self.workers: dict[bytes, bw.Worker] = {}
        self.batches: list[list[float]] = []
        self.briefs: list[int] = []
        self.jobs: list[int] = []
        self.results: list[int] = []

    def run(self, brief: bytes, jobs: list[bytes], is_stopped: Callable[[], bool]) -> list[bytes]:
        if brief not in self.workers:
            self.workers[brief] = bw.Worker(brief)
        results, seconds = [], []
        for job in jobs:
            started = time.process_time()
            results.append(self.workers[brief].run(job))
            seconds.append(time.process_time() - started)
        self.batches.append(seconds)
        self.briefs.append(len(brief))
        self.jobs += map(len, jobs)
        self.results += map(len, results)
        return results


def span(batch: list[float], cores: int, handing_out: float) -> float:
    ends = [0.0] * cores
    for number, seconds in enumerate(batch, 1):
        heapq.heapreplace(ends, max(ends[0], number * handing_out) + seconds)
    return max(ends)


def handing_out_on_ray() -> float:
    """The caller's processor time for each of a thousand trivial jobs."""
    from boardwright.ray import RayCluster

    cluster = RayCluster()
    for _ in ["to start the workers", "to measure"]:
        started = time.process_time()
        bw.match("tic-tac-toe", "random", "random", games=2_000, cluster=cluster)
    return (time.process_time() - started) / 1_000


def main(folder: Path) -> None:
    handing_out = handing_out_on_ray() if "--ray" in sys.argv else HANDING_OUT_SECONDS
    works: dict[str, Callable[[Meter], object]] = {
        "quick study": lambda meter: bw.study(GAME, effort="quick", threads=1, cluster=meter),
        "match of 200": lambda meter: bw.match(GAME, "alphabeta:depth=2", "mcts:sims=100", games=200, cluster=meter),
        "glem, 2 rounds": lambda meter: bw.train(GAME, "glem", folder / "model", rounds=2, threads=1, cluster=meter),
        "invent, work 5": lambda meter: bw.invent(folder, work=5, count=1, threads=1, cluster=meter),
    }
    print(f"Handing out a job takes {1e3 * handing_out:.2f} ms.\n")
    speeds = " | ".join(f"{cores} cores" for cores in CORES)
    print(f"| work | seconds | in jobs | batches | jobs | mean job | brief | job | result | {speeds} |")
    print("|---" + "|--:" * (8 + len(CORES)) + "|")
    for name, work in works.items():
        meter, started = Meter(), time.process_time()
        work(meter)
        total, sent = time.process_time() - started, sum(map(sum, meter.batches))
        sizes = [f"{statistics.mean(sizes):,.0f} B" for sizes in (meter.briefs, meter.jobs, meter.results)]
        spans = [sum(span(batch, cores, handing_out) for batch in meter.batches) for cores in CORES]
        counts = [f"{total:.0f}", f"{sent / total:.0%}", len(meter.batches), len(meter.jobs)]
        speed_ups = [f"{total / (total - sent + each):.1f}×" for each in spans]
        mean_job = f"{1e3 * sent / len(meter.jobs):.0f} ms"
        print("|", " | ".join(map(str, [name, *counts, mean_job, *sizes, *speed_ups])), "|")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as spare:
        main(Path(spare))
