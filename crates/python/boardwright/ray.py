"""Sends seeded jobs to a Ray cluster. It needs the extra `boardwright[ray]`, here and on every node."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import ray

from boardwright._native import Error, Worker

LISTEN_SECONDS = 0.1
# Ray does a job again, elsewhere, when its worker or its node dies. Being seeded, it gives the same result.
RETRIES = 10


@lru_cache(maxsize=32)
def _worker(brief: bytes) -> Worker:
    return Worker(brief)


def _job(brief: bytes, job: bytes) -> bytes:
    return _worker(brief).run(job)


class RayCluster:
    """The `cluster` for `study`, `match`, `train` and `invent`, which give the same results with it as without.

    Unless `ray.init` has been called, it connects to `address`: by default the cluster that `ray start` began on this
    machine. The keywords are Ray's options for each task, such as `resources`.
    """

    def __init__(self, address: str = "auto", **options: Any) -> None:
        if not ray.is_initialized():
            ray.init(address=address)
        self._job = ray.remote(_job).options(**{"num_cpus": 1, "max_retries": RETRIES, **options})

    def run(self, brief: bytes, jobs: list[bytes], is_stopped: Callable[[], bool]) -> list[bytes]:
        """Does each job as one task. On a stop or a failure, those that are left are cancelled."""
        shared: Any = ray.put(brief)
        tasks = waiting = [self._job.remote(shared, job) for job in jobs]
        results: dict[object, bytes] = {}
        try:
            while waiting and not is_stopped():
                done, waiting = ray.wait(waiting, num_returns=len(waiting), timeout=LISTEN_SECONDS)
                results.update(zip(done, ray.get(done), strict=True))
        except ray.exceptions.RayError as error:
            raise Error(f"a job failed on the cluster: {getattr(error, 'cause', error)}") from error
        finally:
            for task in waiting:
                ray.cancel(task)
        return [] if waiting else [results[task] for task in tasks]
