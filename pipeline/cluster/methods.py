"""The metrics and linkages on offer, and their limits. Imports nothing heavy."""

from dataclasses import dataclass

ANGULAR = ("pearson", "cosine")
GEOMETRIC = (*ANGULAR, "euclidean", "sqeuclidean")  # Those that a matrix product gives.
METRICS = (*GEOMETRIC, "cityblock", "jaccard", "precomputed")
LINKAGES = ("average", "midpoint", "single", "complete", "ward")
WEIGHTINGS = ("meaning", "tfidf", "none")

LARGEST_VALUE = 1e100  # Squares of larger ones could overflow.
MAX_CELLS = 60_000_000
MAX_ROWS_FROM_MEANS = 100_000
MAX_ROWS_FROM_PAIRS = 20_000  # Holding every pair then takes 3.2 GB.


@dataclass(frozen=True)
class Method:
    """How to cluster. None leaves a choice to the data."""

    metric: str = "pearson"
    linkage: str = "average"
    weighting: str | None = None
    groups: int | None = None
    height: float | None = None


def works_from_means(metric: str, linkage: str) -> bool:
    is_average = linkage == "average" and metric != "euclidean"
    return metric in GEOMETRIC and (is_average or linkage in ("single", "ward"))


def max_rows(metric: str, linkage: str) -> int:
    return MAX_ROWS_FROM_MEANS if works_from_means(metric, linkage) else MAX_ROWS_FROM_PAIRS


def check_method(metric: str, linkage: str, weighting: str | None = None) -> None:
    if weighting not in (None, *WEIGHTINGS):
        raise ValueError(f"unknown weighting {weighting!r}; choose from {', '.join(WEIGHTINGS)}")
    if metric == "precomputed" and weighting not in (None, "none"):
        raise ValueError("precomputed distances take no weighting")
    if metric not in METRICS:
        raise ValueError(f"unknown metric {metric!r}; choose from {', '.join(METRICS)}")
    if linkage not in LINKAGES:
        raise ValueError(f"unknown linkage {linkage!r}; choose from {', '.join(LINKAGES)}")
    if linkage == "midpoint" and metric in ("cityblock", "jaccard"):
        raise ValueError(f"midpoint linkage is not defined for {metric}; use average")
    if linkage == "ward" and metric not in ("euclidean", "precomputed"):
        raise ValueError(
            "ward linkage measures variance about a mean, "
            f"which needs the euclidean metric, not {metric}"
        )


def check_size(rows: int, columns: int, metric: str, linkage: str) -> None:
    limit = max_rows(metric, linkage)
    if rows > limit:
        raise ValueError(
            f"{rows:,} rows are over the limit of {limit:,} for {metric} with {linkage} linkage"
        )
    if rows * columns > MAX_CELLS and metric != "precomputed":
        raise ValueError(f"{rows * columns:,} cells are over the limit of {MAX_CELLS:,}")
