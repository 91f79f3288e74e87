"""Carrying out tasks: in this process, in several, or on a Dask cluster. Results come in any order."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections import Counter, deque
from collections.abc import Callable, Hashable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from ctypes import c_bool
from functools import partial
from itertools import islice
from typing import Any, Generic, TypeVar

from .extras import require
from .model.errors import InputError, LegalplayError

Plan = TypeVar("Plan")  # what all the tasks share; it is sent to each worker once
Task = TypeVar("Task", bound=Hashable)
Result = TypeVar("Result")
Runner = Callable[[Iterable[Task]], Iterator[tuple[Task, Result]]]

_YOUNG_OBJECTS = 50_000  # more than a game's history, which is then gone before the collector looks at it
_QUEUED_A_WORKER = 4
_MOST_ON_WINDOWS = 61  # a process pool there refuses more
_MOST_DEATHS = 5  # of workers while one task was under way
_PATIENCE = 10  # seconds, for a scheduler to answer and to have a worker


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def runner_for(
    perform: Callable[[Plan, Task], Result], plan: Plan, workers: int | None, scheduler: str | None
) -> Iterator[Runner[Task, Result]]:
    workers = workers or available_cores()
    if sys.platform == "win32":
        workers = min(workers, _MOST_ON_WINDOWS)
    if scheduler is not None:
        with _client(scheduler) as client:
            # A future that the scheduler can compute again, unlike scattered data, outlives any worker.
            yield partial(_on_cluster, client, perform, client.submit(_unpacked, (plan,), pure=False))
    elif workers == 1:
        yield lambda tasks: ((task, perform(plan, task)) for task in tasks)
    else:
        processes = _Processes(partial(perform, plan), workers)
        try:
            yield processes.run
        finally:
            processes.abandon()


def _gave_up() -> LegalplayError:
    return LegalplayError("workers keep dying, perhaps for lack of memory; run the same command to resume")


_work: list[Callable[[Any], Any]] = []


def _start_worker(work: Callable[[Any], Any], closing: c_bool) -> None:
    _work.append(lambda task: None if closing.value else work(task))
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what an interruption means
    threading.Thread(target=_end_with_parent, daemon=True).start()
    gc.freeze()
    gc.set_threshold(_YOUNG_OBJECTS)


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)


def _in_worker(task: Any) -> Any:
    return _work[0](task)


class _Processes(Generic[Task, Result]):
    """A pool that is started again when a worker dies, with the tasks that were under way."""

    def __init__(self, work: Callable[[Task], Result], workers: int) -> None:
        self._work, self._workers = work, workers
        self._pool: ProcessPoolExecutor | None = None
        self._closing = multiprocessing.RawValue(c_bool)  # a task that is already queued cannot be cancelled

    def close(self) -> None:
        if self._pool is not None:
            self._pool.shutdown(cancel_futures=True)
            self._pool = None

    def abandon(self) -> None:
        self._closing.value = True
        self.close()

    def _submit(self, task: Task) -> Future[Result]:
        if self._pool is None:
            self._pool = ProcessPoolExecutor(
                self._workers, initializer=_start_worker, initargs=(self._work, self._closing)
            )
        try:
            return self._pool.submit(_in_worker, task)
        except BrokenProcessPool as error:
            failed: Future[Result] = Future()
            failed.set_exception(error)
            return failed

    def run(self, tasks: Iterable[Task]) -> Iterator[tuple[Task, Result]]:
        fresh, again = iter(tasks), deque[Task]()
        running: dict[Future[Result], Task] = {}
        deaths: Counter[Task] = Counter()
        while True:
            while len(running) < self._workers * _QUEUED_A_WORKER:
                if (task := again.popleft() if again else next(fresh, None)) is None:
                    break
                running[self._submit(task)] = task
            if not running:
                return
            done = wait(running, return_when=FIRST_COMPLETED).done
            if any(isinstance(future.exception(), BrokenProcessPool) for future in done):
                self.close()
                done = set(running)
            for future in done:
                task = running.pop(future)
                if future.done() and not future.cancelled() and not isinstance(future.exception(), BrokenProcessPool):
                    yield task, future.result()
                    continue
                deaths[task] += 1
                if deaths[task] > _MOST_DEATHS:
                    raise _gave_up()
                again.append(task)


def _unpacked(package: tuple[Plan]) -> Plan:
    return package[0]


@contextmanager
def _client(address: str) -> Iterator[Any]:
    distributed = require("distributed", "dask")
    try:
        client = distributed.Client(address, timeout=_PATIENCE, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"--scheduler: cannot reach a Dask scheduler at {address!r} ({error})") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=_PATIENCE)
        except TimeoutError:
            raise InputError(f"--scheduler: the cluster at {address!r} has no workers") from None
        yield client


def _on_cluster(
    client: Any, perform: Callable[[Any, Task], Result], plan: Any, tasks: Iterable[Task]
) -> Iterator[tuple[Task, Result]]:
    distributed, fresh = require("distributed", "dask"), iter(tasks)
    running: dict[Any, Task] = {}
    finished = distributed.as_completed(loop=client.loop)
    try:
        room = _QUEUED_A_WORKER * max(sum(client.nthreads().values()), 1)
        while True:
            for task in islice(fresh, room - len(running)):
                future = client.submit(perform, plan, task, pure=False)
                running[future] = task
                finished.add(future)
            if not running:
                return
            future = next(finished)
            yield running.pop(future), future.result()
    except distributed.KilledWorker:
        raise _gave_up() from None
    except (CancelledError, OSError) as error:
        raise LegalplayError(f"the cluster was lost ({error}); run the same command to resume") from None
