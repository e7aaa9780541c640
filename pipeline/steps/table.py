"""Cluster a table of the user's own."""

from pathlib import Path

from pipeline.analysis import trees
from pipeline.clustering import methods
from pipeline.console import Console
from pipeline.errors import PipelineError
from pipeline.models import Table
from pipeline.settings import Settings
from pipeline.steps import rendering
from pipeline.tables.read import read_table
from pipeline.text import counted
from pipeline.tree import Scatter, Tree


def cluster_table(path: Path, settings: Settings, console: Console) -> None:
    limit = (
        methods.MAX_ROWS_FROM_MEANS
        if settings.rotate
        else methods.max_rows(settings.metric, settings.linkage)
    )
    reading = read_table(path, settings.header, settings.row_names, limit)
    summary, *guesses = reading.notes
    console.say(f"Read {path}: {summary}")
    for guess in guesses:
        console.warn(guess)
    try:
        tree = _tree(reading.table, settings)
    except ValueError as error:
        raise PipelineError(f"cannot cluster {path}: {error}") from error
    stem = f"{path.stem}-rotated" if settings.rotate else path.stem
    stem += "-table" if stem.lower() in rendering.OWN_STEMS else ""
    rendering.publish({stem: tree}, settings.output, console, console.warn)
    scatter = f" and {stem}-scatter.png" if tree.scatter else ""
    console.say(f"Open {settings.output / stem}.png{scatter}")


def _tree(table: Table, settings: Settings) -> Tree:
    rows, columns = table.values.shape
    compared, across = (rows, "row") if settings.rotate else (columns, "column")
    if settings.metric == "pearson" and compared <= 2:
        raise ValueError(
            f"Pearson's r over {counted(compared, across)} says nothing, since any two values "
            "lie on a line; use --metric euclidean"
        )
    if settings.rotate:
        methods.check_size(
            min(columns, settings.words or columns), rows, settings.metric, settings.linkage
        )
        return trees.cluster_columns(table, settings.method, "column", settings.words)
    tree = trees.cluster_rows(table, settings.method, "row").tree
    if columns == 2:
        tree.scatter = Scatter(axes=table.columns, points=table.values.tolist())
    return tree
