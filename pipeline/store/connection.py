"""Open the store: to write, alone and in the current format; or to read, changing nothing."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from pipeline.errors import PipelineError
from pipeline.store import migrations
from pipeline.store.clusters import Groups, Stories, Subjects
from pipeline.store.feeds import Feeds
from pipeline.store.history import History
from pipeline.store.posts import Posts
from pipeline.store.results import Results
from pipeline.store.search import Index
from pipeline.store.vectors import Vectors

LEAST_SQLITE = (3, 32)  # For iif().
_SEARCH_SECONDS = 1800  # A first search by meaning may encode a year of posts.


class Store:
    def __init__(
        self, db: sqlite3.Connection, path: Path, writable: bool, is_new: bool = False
    ) -> None:
        self.feeds, self.posts, self.history = Feeds(db), Posts(db), History(db)
        self.groups, self.stories = Groups(db), Stories(db)
        self.subjects, self.vectors, self.results = Subjects(db), Vectors(db), Results(db)
        self.index = Index(db, writable)
        self.path = path
        self.writable = writable
        self.is_new = is_new
        self._db = db

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """No method of the store commits by itself."""
        with self._db:
            yield

    def copy_to(self, path: Path) -> None:
        with closing(sqlite3.connect(path)) as copy:
            self._db.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")  # So the copy is one file for good.


@contextmanager
def open_for_writing(path: Path, *, create: bool, is_search: bool = False) -> Iterator[Store]:
    """Without `create`, a store that does not exist yet reads as empty and is not made."""
    with _plain_errors(path), ExitStack() as stack:
        if create:
            _create_file(path)
        db = stack.enter_context(
            closing(sqlite3.connect(path if path.exists() else "", timeout=30))
        )
        _format_of(db, path)  # Refuses another program's file before a lock is left beside it.
        if path.exists():
            stack.enter_context(_only_writer(path, is_search))
        version = _format_of(db, path)
        if not version and not create:
            db = stack.enter_context(closing(sqlite3.connect("")))
        db.execute("PRAGMA journal_mode = WAL")
        # In WAL mode a power cut can then cost the last few feeds, but never the file.
        db.execute("PRAGMA synchronous = NORMAL")
        migrations.migrate(db, version)
        yield Store(db, path, writable=True, is_new=create and not version)


@contextmanager
def open_for_reading(path: Path) -> Iterator[Store]:
    """It takes no lock and needs no right to write. An older format is migrated in a copy."""
    with _plain_errors(path), ExitStack() as stack:
        db = stack.enter_context(closing(_reader(path, stack)))
        version = _format_of(db, path)
        if version < migrations.FORMAT:
            stored, db = db, stack.enter_context(closing(sqlite3.connect("")))
            if version:
                stored.backup(db)
            migrations.migrate(db, version)
        yield Store(db, path, writable=False)


def _reader(path: Path, stack: ExitStack) -> sqlite3.Connection:
    if not path.exists():
        return sqlite3.connect("")
    path = path.resolve()
    if os.access(path.parent, os.W_OK) and os.access(path, os.W_OK):
        return sqlite3.connect(path, timeout=30)
    # WAL mode needs to write an index beside the file, even to read.
    log = Path(f"{path}-wal")
    if not log.exists():
        return sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)
    if Path(f"{path}-shm").exists():
        return sqlite3.connect(f"{path.as_uri()}?mode=ro", timeout=30, uri=True)
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
    for file in (path, log):
        shutil.copyfile(file, folder / file.name)
    return sqlite3.connect(folder / path.name)


@contextmanager
def _plain_errors(path: Path) -> Iterator[None]:
    if sqlite3.sqlite_version_info < LEAST_SQLITE:
        raise PipelineError(
            f"{path} needs SQLite {'.'.join(map(str, LEAST_SQLITE))} or later, "
            f"and this Python has {sqlite3.sqlite_version}"
        )
    try:
        yield
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_NOTADB:
            raise _foreign(path) from error
        raise PipelineError(f"cannot use the store {path}: {error}") from error


def _create_file(path: Path) -> None:
    try:
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(0o600)  # It holds the addresses of private feeds.
    except OSError as error:
        raise PipelineError(f"cannot create the store {path}: {error.strerror}") from error


def _foreign(path: Path) -> PipelineError:
    return PipelineError(f"{path} is not a blog-pipeline store; name another file with --store")


def _format_of(db: sqlite3.Connection, path: Path) -> int:
    """0 for a blank file."""
    owner, version, tables = db.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) "
        "FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if owner != migrations.APPLICATION_ID and (owner or version or tables):
        raise _foreign(path)
    if version > migrations.FORMAT:
        raise PipelineError(f"{path} has store format {version}; upgrade blog-pipeline to open it")
    return int(version)


@contextmanager
def _only_writer(path: Path, is_search: bool) -> Iterator[None]:
    """A run leaves if another is at work. It waits for a search, or a morning would be missed."""
    from filelock import FileLock, Timeout

    lock, searching = (FileLock(f"{path.resolve()}.{end}") for end in ("lock", "search.lock"))
    with ExitStack() as stack:
        try:
            stack.enter_context(searching.acquire(timeout=0 if is_search else _SEARCH_SECONDS))
            stack.enter_context(lock.acquire(blocking=False))
        except Timeout as error:
            raise PipelineError(
                f"another run is already using {path}; this one is leaving"
            ) from error
        except OSError as error:
            raise PipelineError(
                f"cannot write beside the store {path}: {error.strerror}"
            ) from error
        if not is_search:
            searching.release()
        yield
