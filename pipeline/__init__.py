"""Find out which blogs belong together and what they are talking about."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pipeline.clustering.hierarchy import hcluster

__version__ = "1.0.0"
__all__ = ["hcluster"]


def __getattr__(name: str) -> object:
    # Loaded on first use, so that --help needs no numeric library.
    if name == "hcluster":
        from pipeline.clustering.hierarchy import hcluster

        return hcluster
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
