"""A search's tasks on Ray. They depend on nothing but their bytes, so Ray can repeat a lost one."""

import pickle
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache

import ray

from ._native import Course


@lru_cache(maxsize=1)
def _course_from(pickled: bytes) -> Course:
    """A worker works out a course's distances once, and not for each task."""
    course: Course = pickle.loads(pickled)
    return course


def explore(course: bytes, task: bytes) -> bytes:
    return _course_from(course)._explore(task)


@contextmanager
def on_cluster(course: Course) -> Iterator[Callable[[list[bytes]], Iterable[bytes]]]:
    # Left to itself, Ray would start a cluster with its own choice of address and reporting.
    if not ray.is_initialized():
        raise RuntimeError("call ray.init() first, to start or to join a cluster")
    shared, remote = ray.put(pickle.dumps(course)), ray.remote(max_retries=10)(explore)
    yield lambda tasks: ray.get([remote.remote(shared, task) for task in tasks])
