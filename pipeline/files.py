"""Read the user's text files, and write files so that each is old or new, never half."""

import glob
import json
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from pipeline.errors import PipelineError

MEGABYTE = 1024 * 1024


def read_bytes(path: Path, what: str, limit: int) -> bytes:
    try:
        if path.stat().st_size <= limit:
            with path.open("rb") as file:
                data = file.read(limit + 1)  # A pipe has no size.
            if len(data) <= limit:
                return data
    except OSError as error:
        raise PipelineError(f"cannot read the {what} {path}: {error.strerror}") from error
    raise PipelineError(f"{path} is over the limit of {limit // MEGABYTE} MB for a {what}")


def read_text(path: Path, what: str, limit: int) -> str:
    from w3lib.encoding import html_to_unicode

    text = html_to_unicode(None, read_bytes(path, what, limit))[1]
    if "\0" in text:
        raise PipelineError(f"{path} is not a text file; save it as plain text in UTF-8")
    return text


def read_json(path: Path) -> Any:
    try:
        return json.loads(read_bytes(path, "saved result", 200 * MEGABYTE))
    except (ValueError, RecursionError) as error:
        raise PipelineError(
            f"{path} is not valid JSON ({error}); delete it and run again"
        ) from error


def prepare_folder(folder: Path) -> None:
    """Fail before any long work if its results could not be saved."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise PipelineError(f"cannot write to the folder {folder}: {error.strerror}") from error


@contextmanager
def replacing(path: Path, mode: int = 0o666) -> Iterator[IO[bytes]]:
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        for abandoned in path.parent.glob(f".{glob.escape(path.name)}.*.part"):
            abandoned.unlink(missing_ok=True)
        try:
            draft.touch(mode, exist_ok=False)
            with draft.open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise PipelineError(f"cannot write {path}: {error.strerror or error}") from error


def remove(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise PipelineError(f"cannot remove {path}: {error.strerror}") from error


def write_text(path: Path, text: str, mode: int = 0o666) -> None:
    with replacing(path, mode) as file:
        file.write(text.encode())


def write_json(path: Path, content: dict[str, Any]) -> None:
    """One key to a line: easy to look through, and small however large the tree."""
    lines = (
        f"{json.dumps(key)}: {json.dumps(value, ensure_ascii=False, allow_nan=False)}"
        for key, value in content.items()
    )
    write_text(path, "{\n" + ",\n".join(lines) + "\n}\n")
