"""Find out which blogs belong together and what they are talking about."""

from importlib import import_module
from typing import TYPE_CHECKING

from pipeline.version import VERSION

if TYPE_CHECKING:
    from pipeline.errors import PipelineError
    from pipeline.model.report import Report
    from pipeline.model.table import Method
    from pipeline.notebook.clustering import Clustering, hcluster
    from pipeline.project.api import Project, open_project

__version__ = VERSION
__all__ = ["Clustering", "Method", "PipelineError", "Project", "Report", "hcluster", "open_project"]

_HOMES = {
    "Clustering": "notebook.clustering",
    "Method": "model.table",
    "PipelineError": "errors",
    "Project": "project.api",
    "Report": "model.report",
    "hcluster": "notebook.clustering",
    "open_project": "project.api",
}


def __getattr__(name: str) -> object:
    # Loaded on first use, so that --help needs no numeric library.
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
