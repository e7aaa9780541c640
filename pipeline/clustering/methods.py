"""The metrics and linkages on offer, and their limits. Imports nothing heavy."""

METRICS = ("pearson", "euclidean", "sqeuclidean")
LINKAGES = ("average", "midpoint", "single", "complete", "ward")

LARGEST_VALUE = 1e100  # Squares of larger ones could overflow.
MAX_CELLS = 60_000_000
MAX_ROWS_FROM_MEANS = 100_000
MAX_ROWS_FROM_PAIRS = 20_000  # Holding every pair then takes 3.2 GB.


def works_from_means(metric: str, linkage: str) -> bool:
    return linkage == "average" and metric != "euclidean"


def max_rows(metric: str, linkage: str) -> int:
    return MAX_ROWS_FROM_MEANS if works_from_means(metric, linkage) else MAX_ROWS_FROM_PAIRS


def check_method(metric: str, linkage: str) -> None:
    if metric not in METRICS:
        raise ValueError(f"unknown metric {metric!r}; choose from {', '.join(METRICS)}")
    if linkage not in LINKAGES:
        raise ValueError(f"unknown linkage {linkage!r}; choose from {', '.join(LINKAGES)}")
    if linkage == "ward" and metric != "euclidean":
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
    if rows * columns > MAX_CELLS:
        raise ValueError(f"{rows * columns:,} cells are over the limit of {MAX_CELLS:,}")
