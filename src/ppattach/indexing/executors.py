"""Where a build's jobs run: in this process, in local processes, or on a Dask cluster."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from ppattach.errors import PpattachError, missing_extra
from ppattach.indexing.jobs import Count, Join, run
from ppattach.workers import in_order, process_pool

Runner = Callable[[Iterable[Count | Join]], Iterator[Path]]
_RESUME = "run the command again to finish"


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def runner(workers: int | None, scheduler: str | None) -> Iterator[Runner]:
    if scheduler:
        with _cluster(scheduler) as run_all:
            yield run_all
    elif (workers := workers or all_cores()) == 1:
        yield partial(map, run)
    else:
        with process_pool(workers, _RESUME) as pool:
            yield partial(in_order, pool, run, ahead=2 * workers)


@contextmanager
def _cluster(address: str) -> Iterator[Runner]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise missing_extra("cluster", "--scheduler") from None
    try:
        client = Client(address, timeout=15, set_as_default=False)
    except (OSError, ValueError):
        raise PpattachError(
            f"no Dask scheduler answers at {address}; start one with `dask scheduler`"
        ) from None
    with client:
        slots = max(sum(client.nthreads().values()), 2)
        try:
            yield partial(in_order, client.get_executor(pure=False), run, ahead=2 * slots)
        except (KilledWorker, CancelledError):
            raise PpattachError(f"the cluster lost a job; {_RESUME}") from None
