"""Parse in other processes, which a limit on time or memory can end without ending the run."""

import gc
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import nullcontext, suppress
from typing import IO, Any, TypeVar

from pipeline._util.files import MEGABYTE
from pipeline.errors import FeedError
from pipeline.store.records import ParsedFeed, WebPage

T = TypeVar("T")

MAX_WORKERS = 4
MAX_MEMORY = 430 * MEGABYTE
LARGE_BODY = 2 * MEGABYTE  # These are parsed one at a time, by a worker that then ends.
MIN_SECONDS = 8.0
_WALL_CLOCK_FACTOR = 5  # The limit counts processor time; a busy machine needs longer.


class Parsers:
    """A pool that any thread may use. A worker starts when it is first needed."""

    def __init__(self, seconds: float) -> None:
        self._seconds = max(seconds, MIN_SECONDS)
        self._running: set[subprocess.Popen[bytes]] = set()
        self._idle: queue.LifoQueue[subprocess.Popen[bytes] | None] = queue.LifoQueue()
        self._one_large = threading.Lock()
        for _ in range(min(os.cpu_count() or 1, MAX_WORKERS)):
            self._idle.put(None)

    def start(self, spared: int = 0) -> None:
        """Start all but so many workers now, so that they load while the first downloads wait."""
        free = []
        with suppress(queue.Empty):
            while True:
                free.append(self._idle.get_nowait())
        for place, worker in enumerate(reversed(free)):
            self._idle.put(worker or (self._start() if place >= spared else None))

    def _start(self) -> "subprocess.Popen[bytes]":
        worker = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
            start_new_session=True,  # Ctrl-C is for the main process to handle.
        )
        self._running.add(worker)
        return worker

    def parse(
        self, body: IO[bytes], content_type: str | None, addresses: tuple[str, ...], now: int
    ) -> ParsedFeed | WebPage:
        return self.run(_parse, body, content_type, addresses, now)

    def run(self, work: Callable[..., T], body: IO[bytes], *arguments: object) -> T:
        """`work` is a module's own function, and takes the body's bytes first."""
        is_large = body.seek(0, os.SEEK_END) > LARGE_BODY
        with self._one_large if is_large else nullcontext():
            worker = self._idle.get()
            try:
                worker = worker or self._start()
                body.seek(0)
                result: T | FeedError = self._ask(worker, (work, body.read(), *arguments))
                # Python keeps much of the memory that it has once taken.
                if is_large or worker.poll() is not None:
                    self._stop(worker)
                    worker = None
            finally:
                self._idle.put(worker)
        if isinstance(result, FeedError):
            raise result
        return result

    def _ask(self, worker: "subprocess.Popen[bytes]", job: tuple[object, ...]) -> Any:
        assert worker.stdin and worker.stdout
        watchdog = threading.Timer(self._seconds * _WALL_CLOCK_FACTOR, worker.kill)
        watchdog.daemon = True
        watchdog.start()
        try:
            pickle.dump((self._seconds, job), worker.stdin)
            worker.stdin.flush()
            result = pickle.load(worker.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            status = worker.wait()
            if watchdog.finished.is_set() or -status == getattr(signal, "SIGPROF", None):
                return FeedError(f"parsing passed the time limit of {self._seconds:g} s")
            return FeedError(f"parsing was ended, probably by the {_memory_limit()}")
        finally:
            watchdog.cancel()
        return result

    def _stop(self, worker: "subprocess.Popen[bytes]") -> None:
        self._running.discard(worker)
        worker.kill()
        worker.wait()
        for pipe in filter(None, (worker.stdin, worker.stdout)):
            with suppress(OSError):
                pipe.close()

    def close(self) -> None:
        for worker in list(self._running):
            self._stop(worker)


def _memory_limit() -> str:
    return f"memory limit of {MAX_MEMORY // MEGABYTE} MB"


def _parse(*job: Any) -> ParsedFeed | WebPage:
    from pipeline.feeds.parse import parse  # Only a worker needs its libraries.

    return parse(*job)


def _serve() -> None:
    gc.set_threshold(50_000)  # Parsing makes many objects and few cycles.
    import pipeline.feeds.parse  # noqa: F401

    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # A lower limit is in force already.
            resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
    # Under PYTHONUNBUFFERED, sys.stdout would drop the rest of a write that a signal cuts short.
    answers = os.fdopen(sys.stdout.fileno(), "wb")
    while True:  # Ends with EOFError when the main process goes, however it goes.
        seconds, (work, *job) = pickle.load(sys.stdin.buffer)
        if sys.platform != "win32":
            signal.setitimer(signal.ITIMER_PROF, seconds)
        try:
            result = work(*job)
        except FeedError as error:
            result = error
        except MemoryError:
            result = FeedError(f"parsing passed the {_memory_limit()}")
        except Exception as error:  # Whatever one feed does to the parser costs only that feed.
            result = FeedError(f"it is too damaged to parse ({type(error).__name__})")
        pickle.dump(result, answers)
        answers.flush()


if __name__ == "__main__":
    _serve()
