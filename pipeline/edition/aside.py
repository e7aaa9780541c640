"""Do one piece of work on a second core, where that is safe."""

import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")


@contextmanager
def aside(work: Callable[[], T], wanted: bool) -> Iterator[Callable[[], T]]:
    """Yields a function that gives the result. `work` must change nothing and use no store.

    A forked copy has the data without pickling it, but only Linux forks safely, and only with one
    thread. Otherwise, or if the copy fails, the work is done when its result is asked for.
    """
    is_safe = sys.platform == "linux" and threading.active_count() == 1
    if not (wanted and is_safe and len(os.sched_getaffinity(0)) > 1):
        yield work
        return
    reading, writing = os.pipe()
    if not (child := os.fork()):
        try:
            os.close(reading)
            with os.fdopen(writing, "wb") as answer:
                answer.write(pickle.dumps(work()))
        finally:
            os._exit(0)
    os.close(writing)
    with os.fdopen(reading, "rb") as pipe:

        def result() -> T:
            try:
                done: T = pickle.load(pipe)
            except (EOFError, pickle.UnpicklingError):
                return work()
            return done

        try:
            yield result
        finally:
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)
