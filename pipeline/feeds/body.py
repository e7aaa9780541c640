"""Take in a feed's bytes, up to the size limit and no further."""

import hashlib
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from typing import IO, NamedTuple

from pipeline._util.files import MEGABYTE
from pipeline.errors import FeedError, PipelineError

MAX_BYTES = 32 * MEGABYTE
CHUNK = 128 * 1024
_GZIP_MAGIC = b"\x1f\x8b"


class Body(NamedTuple):
    file: IO[bytes]
    digest: str


def collect(chunks: Iterable[bytes]) -> Body:
    """Large bodies wait on disk, so that many at once cost little memory."""
    file = tempfile.SpooledTemporaryFile(MEGABYTE)  # noqa: SIM115 (the caller closes it)
    digest = hashlib.sha256()
    try:
        for chunk in _bounded(_decompressed(_bounded(chunks))):
            digest.update(chunk)
            try:
                file.write(chunk)
            except OSError as error:  # Our disk's fault, not the feed's.
                folder = tempfile.gettempdir()
                raise PipelineError(f"cannot write to {folder}: {error.strerror}") from error
    except BaseException:
        file.close()
        raise
    return Body(file, digest.hexdigest())


def _bounded(chunks: Iterable[bytes]) -> Iterator[bytes]:
    size = 0
    for chunk in chunks:
        size += len(chunk)
        if size > MAX_BYTES:
            raise FeedError(f"it is over the size limit of {MAX_BYTES // MEGABYTE} MB")
        yield chunk


def _decompressed(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """Unpacked here because urllib3 passes a cut-off stream off as a whole one."""
    data = b""
    while len(data) < 2 and (more := next(chunks, None)) is not None:
        data += more
    is_zlib = data[:1] == b"\x78" and int.from_bytes(data[:2]) % 31 == 0
    if not data.startswith(_GZIP_MAGIC) and not is_zlib:
        yield data
        yield from chunks
        return
    while data:  # A gzip stream may have several members.
        stream = zlib.decompressobj(zlib.MAX_WBITS | 32)
        while not stream.eof:
            data = data or next(chunks, b"")
            try:
                piece = stream.decompress(data, CHUNK)
            except zlib.error as error:
                raise FeedError("its compressed data is damaged") from error
            if not data and not piece and not stream.eof:
                raise FeedError("its compressed data is cut off")
            data = stream.unconsumed_tail
            yield piece
        data = stream.unused_data or next(chunks, b"")
        data = data if data.startswith(_GZIP_MAGIC[:1]) else b""
