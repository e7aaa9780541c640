"""The morning report: one HTML file that needs nothing else."""

import base64
import hashlib
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from pipeline.days import long_date
from pipeline.model.report import Report
from pipeline.render import captions, layout
from pipeline.render.colours import GROUP_COLOURS, group_colours
from pipeline.render.live_tree import LiveTree, live_tree
from pipeline.render.svg import to_svg
from pipeline.text import counted, printable, shorten

STALE_AFTER_DAYS = 2
_TEMPLATES = Path(__file__).with_name("templates")
_SCRIPTS = ("tree.js", "page.js")


@cache
def environment() -> jinja2.Environment:
    found = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    found.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    found.filters |= {
        "counted": counted,
        "long_date": long_date,
        "method": captions.method,
        "shorten": shorten,
    }
    found.tests["web_link"] = lambda link: link.lower().startswith(("http://", "https://"))
    return found


def report_page(report: Report) -> str:
    summary, blogs = report.summary, report.blog_tree
    script = "".join((_TEMPLATES / name).read_text("utf-8") for name in _SCRIPTS)
    today = summary.date if summary else date.today()
    age = (today - summary.newest_post).days if summary and summary.newest_post else 0
    trees = {n: live_tree(t) for n, t in (("blogs", blogs), ("words", report.word_tree)) if t}
    return (
        environment()
        .get_template("index.html")
        .render(
            today=today,
            days_old=age if age >= STALE_AFTER_DAYS else 0,
            summary=summary,
            topics=report.news,
            blogs=blogs,
            by_size=sorted(blogs.groups, key=lambda g: (-len(g.members), g.id)) if blogs else [],
            colours=group_colours(blogs) if blogs else {},
            words=report.word_tree,
            trees=trees,
            heatmap=Markup(to_svg(layout.heatmap(blogs))) if blogs and blogs.heatmap else "",
            data={name: _for_script(tree) for name, tree in trees.items()},
            palette=GROUP_COLOURS,
            style=Markup(
                "".join((_TEMPLATES / n).read_text("utf-8") for n in ("style.css", "tree.css"))
            ),
            script=Markup(script),
            script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        )
    )


def _for_script(live: LiveTree) -> dict[str, Any]:
    tree = live.tree
    return {
        "nodes": [[n.first, n.last, n.line, n.x, n.parent, int(n.folded)] for n in live.nodes],
        "labels": live.labels[len(tree.labels) :],
        "words": [", ".join(words) for words in tree.branch_words],
        "steps": live.steps,
        "usage": tree.usage and vars(tree.usage),
    }
