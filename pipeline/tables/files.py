"""Cluster a table of the user's own, with no list or store."""

from dataclasses import replace
from pathlib import Path

from pipeline.cluster import methods
from pipeline.cluster.methods import Method
from pipeline.cluster.tree import Tree
from pipeline.edition.publish import word_stem
from pipeline.errors import PipelineError
from pipeline.tables.cluster import holds_distances, table_tree
from pipeline.tables.read import Reading, read_table

_OWN_STEMS = {"blogs", "words", "topics", "index", "heatmap", "digest", "subjects", "trend"}


def read(
    path: Path, method: Method, rotate: bool, header: bool | None, row_names: bool | None
) -> Reading:
    most = methods.max_rows(method.metric, method.linkage)
    return read_table(path, header, row_names, methods.MAX_ROWS_FROM_MEANS if rotate else most)


def method_for(reading: Reading, method: Method, is_metric_given: bool) -> Method:
    is_open = not is_metric_given and method.weighting in (None, "none")
    is_distances = is_open and holds_distances(reading.table)
    return replace(method, metric="precomputed") if is_distances else method


def cluster(
    path: Path,
    reading: Reading,
    method: Method,
    rotate: bool,
    words: int | None,
    around: str | None,
) -> tuple[str, Tree]:
    """The stem of the files to write, and the tree."""
    try:
        methods.check_method(method.metric, method.linkage, method.weighting)
        tree = table_tree(reading.table, method, rotate, words, around)
    except ValueError as error:
        raise PipelineError(f"cannot cluster {path}: {error}") from error
    stem = word_stem(tree, f"{path.stem}-rotated") if rotate else path.stem
    return stem + "-table" * (stem.lower() in _OWN_STEMS), tree
