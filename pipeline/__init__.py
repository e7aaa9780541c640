"""Find out which blogs belong together and what they are talking about."""

from importlib import import_module
from typing import TYPE_CHECKING

from pipeline.version import VERSION

if TYPE_CHECKING:
    from pipeline.cluster.methods import Method
    from pipeline.errors import PipelineError
    from pipeline.project import Project, open_project
    from pipeline.tables.api import Clustering, hcluster
    from pipeline.types import Report

__version__ = VERSION
__all__ = ["Clustering", "Method", "PipelineError", "Project", "Report", "hcluster", "open_project"]

_HOMES = {
    "Clustering": "tables.api",
    "Method": "cluster.methods",
    "PipelineError": "errors",
    "Project": "project",
    "Report": "types",
    "hcluster": "tables.api",
    "open_project": "project",
}


def __getattr__(name: str) -> object:
    # Loaded on first use, so that --help needs no numeric library.
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
