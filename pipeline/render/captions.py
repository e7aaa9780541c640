"""The words that pictures and the page share."""

from datetime import date

from pipeline.text import counted
from pipeline.tree import Tree

_METRICS = {"pearson": "Pearson", "euclidean": "Euclidean", "sqeuclidean": "squared Euclidean"}


def long_date(day: str) -> str:
    parsed = date.fromisoformat(day)
    return f"{parsed.day} {parsed:%B %Y}"


def headline(tree: Tree) -> str:
    alone = sum(len(group.members) == 1 for group in tree.groups)
    if tree.kind != "blog" or alone in (0, len(tree.groups)):
        return f"{counted(len(tree.labels), tree.kind)} in {counted(len(tree.groups), 'group')}"
    groups = counted(len(tree.groups) - alone, "group")
    return f"{counted(len(tree.labels), 'blog')}: {groups}, and {alone:,} standing alone"


def method(tree: Tree) -> str:
    if not tree.method:
        return ""
    metric, linkage, weighting = (tree.method[key] for key in ("metric", "linkage", "weighting"))
    parts = [f"{_METRICS[metric]} distance", f"{linkage} linkage"]
    parts.append("TF-IDF weighting" if weighting == "tfidf" else "no weighting")
    if "by" in tree.method:
        parts.append(f"compared {tree.method['by']} by {tree.method['by']}")
    return ", ".join(parts)


def subtitle(tree: Tree) -> str:
    when = f"Posts up to {long_date(tree.as_of)}" if tree.as_of else long_date(str(date.today()))
    return " · ".join(filter(None, (when, method(tree))))
