"""The groups that the user has written under [groups]."""

from pipeline.blogs.listed import Blog, counting, find
from pipeline.config import FILE_NAME, Config
from pipeline.errors import PipelineError


def pinned_blogs(listed: list[Blog], config: Config) -> tuple[dict[int, str], tuple[str, ...]]:
    """By a blog's id, its group's name; and what is wrong. A fault does not stop the run."""
    pinned: dict[int, str] = {}
    faults = []
    ids = {blog.label: blog.id for blog in counting(listed)}
    for name, entries in config.groups.items():
        for entry in entries:
            try:
                label = find(listed, entry, config.feeds).label
            except PipelineError as error:
                faults.append(f"{FILE_NAME}, group '{name}': {error}")
                continue
            if label in ids and pinned.setdefault(ids[label], name) != name:
                faults.append(f"{FILE_NAME} has {label} in two groups; the first holds.")
    return pinned, tuple(faults)
