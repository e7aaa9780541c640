"""Give each blog the rules that pipeline.toml has for it."""

import difflib
from dataclasses import replace

from pipeline._util.text import folded
from pipeline.blogs.listed import Blog, matching
from pipeline.config import FILE_NAME, Config, quoted_key


def with_rules(blogs: list[Blog], config: Config) -> tuple[list[Blog], tuple[str, ...]]:
    """Less those that are skipped; and what is wrong with any key, which does not stop the run."""
    rules, faults = {}, []
    for key, own in config.blogs.items():
        found = matching(blogs, key, config.feeds, whole_words=True) or matching(
            blogs, key, config.feeds, whole_words=False
        ) * (not own.skip)
        if len(found) == 1:
            rules[found[0].source.key] = own
            continue
        labels = {folded(blog.label): blog.label for blog in found or blogs}
        (nearest,) = difflib.get_close_matches(folded(key), labels, 1, 0)
        fault = f"fits {len(found):,} blogs" if found else "names no blog of the list"
        faults.append(
            f"{FILE_NAME}: [blogs.{quoted_key(key)}] {fault}; the nearest is {labels[nearest]}."
        )
    ruled = (replace(blog, rules=rules.get(blog.source.key, blog.rules)) for blog in blogs)
    return [blog for blog in ruled if not blog.rules.skip], tuple(faults)
