"""The morning report: one HTML file that needs nothing else."""

import base64
import hashlib
from datetime import date
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from pipeline.render import captions, layout
from pipeline.render.drawing import GROUP_COLOURS, colour_of
from pipeline.render.svg import to_svg
from pipeline.text import counted, printable, shorten
from pipeline.tree import Tree

STALE_AFTER_DAYS = 2
_PAGE = Path(__file__).with_name("page")
_SCRIPTS = ("model.js", "view.js", "page.js")


def report_page(
    blogs: Tree | None, words: Tree | None, topics: dict[str, Any], summary: dict[str, Any]
) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_PAGE),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    environment.filters |= {
        "colour": colour_of,
        "counted": counted,
        "long_date": captions.long_date,
        "method": captions.method,
        "shorten": shorten,
    }
    environment.tests["web_link"] = lambda link: link.lower().startswith(("http://", "https://"))
    script = "".join((_PAGE / name).read_text("utf-8") for name in _SCRIPTS)
    today = summary.get("date") or str(date.today())
    newest = summary.get("newest_post")
    age = (date.fromisoformat(today) - date.fromisoformat(newest)).days if newest else 0
    trees = {name: tree for name, tree in (("blogs", blogs), ("words", words)) if tree}
    drawings = {name: layout.dendrogram(tree, heading=False) for name, tree in trees.items()}
    if blogs and blogs.heatmap:
        drawings["heatmap"] = layout.heatmap(blogs, heading=False)
    return environment.get_template("index.html").render(
        today=today,
        days_old=age if age >= STALE_AFTER_DAYS else 0,
        summary=summary,
        topics=topics,
        blogs=blogs,
        by_size=sorted(blogs.groups, key=lambda g: (-len(g.members), g.id)) if blogs else [],
        words=words,
        pictures={
            name: Markup(to_svg(drawing, in_page=True)) for name, drawing in drawings.items()
        },
        data={name: _for_script(tree) for name, tree in trees.items()},
        palette=GROUP_COLOURS,
        style=Markup((_PAGE / "style.css").read_text("utf-8")),
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _for_script(tree: Tree) -> dict[str, Any]:
    return {
        "kind": tree.kind,
        "colours": len(GROUP_COLOURS),
        "mostLeaves": layout.MOST_LEAVES,
        "rowsWhenFolded": layout.ROWS_WHEN_FOLDED,
        "labels": tree.labels,
        "order": tree.order,
        "merges": [[a, b, float(f"{max(height, 0):.4g}")] for a, b, height, _ in tree.merges],
        "words": [", ".join(words) for words in tree.branch_words],
        "groups": [{"id": g.id, "name": g.name, "members": g.members} for g in tree.groups],
        "usage": tree.usage,
    }
