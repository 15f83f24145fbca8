"""A search for a run that finishes, here or on a Ray cluster."""

import os
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass

from ._course import AnyLevel, course_of
from ._native import Course, Replay, Search

RunTasks = Callable[[list[bytes]], Iterable[bytes]]


@dataclass(frozen=True)
class SearchResult:
    """The best that a search has found."""

    replay: Replay
    """The run that finishes, or else the one that gets nearest."""
    has_finished: bool
    distance: float
    """The pixels that are left at its end."""
    ticks: int
    """The ticks that the search has simulated."""
    seconds: float


@contextmanager
def _on_threads(course: Course) -> Iterator[RunTasks]:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        yield lambda tasks: pool.map(course._explore, tasks)


def search(
    level: AnyLevel,
    *,
    seconds: float = 60.0,
    seed: int = 0,
    tasks_per_round: int = 8,
    ray: bool = False,
    on_round: Callable[[SearchResult], object] | None = None,
) -> SearchResult:
    """Looks for a run of one tee, with no weapons, until it finishes or the time is up.

    The tasks of a round run side by side, so give it some for each core. The same seed and
    `tasks_per_round` find the same run wherever they run. With `ray`, they run on the cluster
    that `ray.init` has joined. `on_round` is told the best so far.
    """
    if tasks_per_round < 1 or not seconds >= 0:
        raise ValueError("tasks_per_round must be at least 1, and seconds at least 0")
    course = course_of(level)
    if ray:
        from ._ray import on_cluster as workers
    else:
        workers = _on_threads
    state, start = Search(course, seed), time.monotonic()
    with workers(course) as run:
        while True:
            for findings in run([state.task() for _ in range(tasks_per_round)]):
                state.absorb(findings)
            result = SearchResult(state.replay(), *state.progress(), time.monotonic() - start)
            if on_round:
                on_round(result)
            if result.has_finished or result.seconds >= seconds:
                return result
