"""The words that pictures and the page share."""

from datetime import date

from pipeline._util.text import counted
from pipeline._util.time import long_date
from pipeline.cluster.tree import Tree

_METRICS = {
    "pearson": "Pearson",
    "euclidean": "Euclidean",
    "sqeuclidean": "squared Euclidean",
    "cityblock": "city-block",
    "jaccard": "Jaccard",
}
_WEIGHTINGS = {"tfidf": "TF-IDF weighting", "meaning": "words weighted by meaning"}


def headline(tree: Tree) -> str:
    alone = sum(len(group.members) == 1 for group in tree.groups)
    if tree.kind != "blog" or alone in (0, len(tree.groups)):
        return f"{counted(len(tree.labels), tree.kind)} in {counted(len(tree.groups), 'group')}"
    groups = counted(len(tree.groups) - alone, "group")
    return f"{counted(len(tree.labels), 'blog')}: {groups}, and {alone:,} standing alone"


def method(tree: Tree) -> str:
    if not tree.method:
        return ""
    used = tree.method
    parts = [f"{_METRICS.get(used.metric, used.metric)} distance", f"{used.linkage} linkage"]
    parts.append(_WEIGHTINGS.get(used.weighting, "no weighting"))
    if used.by:
        parts.append(f"compared {used.by} by {used.by}")
    return ", ".join(parts)


def subtitle(tree: Tree) -> str:
    when = f"Posts up to {long_date(tree.as_of)}" if tree.as_of else long_date(date.today())
    return " · ".join(filter(None, (when, method(tree))))
