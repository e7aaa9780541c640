"""Read the user's text files, and write files so that each is old or new, never half."""

import glob
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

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
    from frostwork.encoding import autodetect_encoding, bom_encoding, decode

    data = read_bytes(path, what, limit)
    encoding, start = bom_encoding(data) or (autodetect_encoding(data), 0)
    text = decode(data[start:], encoding)
    if "\0" in text:
        raise PipelineError(f"{path} is not a text file; save it as plain text in UTF-8")
    return text


def prepare_folder(folder: Path) -> None:
    """Fail before any long work if its results could not be saved."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise PipelineError(f"cannot write to the folder {folder}: {error.strerror}") from error


@contextmanager
def replacing(path: Path, mode: int = 0o666) -> Iterator[Path]:
    """Yields a draft to fill, which then takes the file's place."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        for abandoned in path.parent.glob(f".{glob.escape(path.name)}.*.part"):
            abandoned.unlink(missing_ok=True)
        try:
            path.parent.mkdir(exist_ok=True)
            draft.touch(mode, exist_ok=False)
            yield draft
            with draft.open("r+b") as file:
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


def write_bytes(path: Path, content: bytes, mode: int = 0o666) -> None:
    with replacing(path, mode) as draft:
        draft.write_bytes(content)
