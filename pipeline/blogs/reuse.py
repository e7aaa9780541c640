"""A step of the analysis is not done again while all that it rests on stays the same."""

import hashlib
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import msgspec
import numpy as np

from pipeline._util.table import Table
from pipeline.blogs.listed import Blog
from pipeline.blogs.sample import Sample
from pipeline.cluster.tree import Tree
from pipeline.config import Config
from pipeline.store.results import Result
from pipeline.types import Report, Summary

_Counts = tuple[list[str], list[str], bytes]
_Packed = tuple[Summary | None, Tree | None, Tree | None, tuple[str, ...], _Counts | None]


@dataclass(frozen=True)
class Reuse:
    sample: Sample
    listed: list[Blog]
    config: Config
    list_id: int | None  # None before the list's first run.
    claim: Callable[[], int]  # The id to record under.

    def result(self, step: str, work: Callable[[], Report], *options: object) -> Report:
        """Only a report's summary, trees, notices and counts are kept."""
        store, encodings = self.sample.store, self.sample.encodings
        basis = hashlib.sha256(repr((self._basis, options)).encode()).hexdigest()
        kept = store.results.read(self.list_id, step)
        if (
            kept
            and kept.basis == basis
            and (kept.encoder is None or kept.encoder == encodings.name)
        ):
            return _unpacked(kept.content)
        with store.transaction():  # First, since the work may be cut short after it has written.
            store.results.drop(self.list_id, step)
        report, list_id = work(), self.claim()
        encoder = encodings.name if encodings.was_sought else None
        with store.transaction():
            store.results.save(list_id, step, Result(basis, encoder, _packed(report)))
        return report

    @cached_property
    def _basis(self) -> object:
        sample, period = self.sample, self.sample.period
        # By its files, since the version does not change with every upgrade.
        program = max((f.stat().st_mtime_ns, f) for f in Path(__file__).parents[1].rglob("*.py"))
        return (
            program,
            sample.run,
            vars(self.config),
            [(b.source, b.id, b.label, b.site, b.secrets.fingerprint) for b in self.listed],
            (period.start, period.end, sample.store.posts.arrivals(period.late_since)),
        )


def _packed(report: Report) -> bytes:
    table = report.counts
    counts = table and (table.labels, table.columns, zlib.compress(table.values.data, 1))
    parts = (report.summary, report.blog_tree, report.word_tree, report.notices, counts)
    return msgspec.msgpack.encode(parts)


def _unpacked(content: bytes) -> Report:
    summary, blogs, words, notices, counts = msgspec.msgpack.decode(content, type=_Packed)
    table = None
    if counts:
        labels, columns, cells = counts
        values = np.frombuffer(bytearray(zlib.decompress(cells)), np.int32)
        table = Table(labels, columns, values.reshape(len(labels), len(columns)))
    return Report(summary, None, blogs, words, table, notices)
