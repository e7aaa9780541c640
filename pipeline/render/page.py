"""The morning report: one HTML file that needs nothing else."""

import base64
import hashlib
from collections.abc import Callable
from datetime import date
from functools import cache
from typing import Any, NamedTuple

from markupsafe import Markup

from pipeline._util.text import counted, printable, shorten
from pipeline.cluster.tree import Citation, Tree
from pipeline.render import front
from pipeline.render.colours import GROUP_COLOURS, group_colours
from pipeline.render.live_tree import LiveTree, live_tree
from pipeline.render.templating import TEMPLATES, environment, is_web_link, short_date
from pipeline.types import ListedPost, Report

STALE_AFTER_DAYS = 2
MOST_HEATMAP_ROWS = 150  # Beyond that it has a row for each group.
ARCHIVE_FOLDER = "<!--archive/-->"  # Stands in links until it is known where the page will lie.


class Past(NamedTuple):
    """What the page can link to in the archive."""

    exists: bool = False
    day_before: date | None = None


def report_page(report: Report, past: Past) -> str:
    summary, blogs = report.summary, report.blog_tree
    script = _joined("tree.js", "search.js", "page.js")
    today = summary.date if summary else date.today()
    age = (today - summary.newest_post).days if summary and summary.newest_post else 0
    trees = {n: live_tree(t) for n, t in (("blogs", blogs), ("words", report.word_tree)) if t}
    sites = dict(zip(blogs.labels, blogs.sites, strict=False)) if blogs else {}
    blog_name = cache(lambda label: _link(shorten(label, 60), sites.get(label, "")))
    data: dict[str, Any] = {name: _for_script(tree) for name, tree in trees.items()}
    data["vocabulary"] = blogs and blogs.vocabulary and vars(blogs.vocabulary)
    news = report.news
    excerpts = dict(zip(news.new_posts, news.new_excerpts, strict=False)) if news else {}
    page = environment().get_template("index.html")
    return page.render(
        today=today,
        days_old=age if age >= STALE_AFTER_DAYS else 0,
        summary=summary,
        news=report.news,
        front=front.front_of(report),
        blogs=blogs,
        words=report.word_tree,
        trees=trees,
        colours=group_colours(blogs) if blogs else {},
        leaf_of={label: leaf for leaf, label in enumerate(blogs.labels if blogs else ())},
        sites=sites,
        heat_rows=_heat_rows(blogs) if blogs else [],
        past=past,
        archive=Markup(ARCHIVE_FOLDER),
        link=_link,
        blog_name=blog_name,
        post_line=_post_lines(blog_name, excerpts),
        day_of_post=front.day_of_post,
        posts_by_day=front.posts_by_day,
        developments=front.developments,
        data=data,
        palette=GROUP_COLOURS,
        style=Markup(_joined("base.css", "front.css", "tree.css")),
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def archive_index(title: str, headlines: dict[date, str]) -> str:
    page = environment().get_template("archive.html")
    days = sorted(headlines.items(), reverse=True)
    return page.render(title=title, days=days, style=Markup(_joined("base.css")), script_hash="")


def _joined(*names: str) -> str:
    return "".join((TEMPLATES / name).read_text("utf-8") for name in names)


def _link(text: str, address: str) -> Markup:
    if is_web_link(address):
        return Markup('<a dir="auto" href="%s">%s</a>') % (printable(address), printable(text))
    return Markup("<bdi>%s</bdi>") % printable(text)


def _post_lines(
    blog_name: Callable[[str], Markup], excerpts: dict[ListedPost, str]
) -> Callable[..., Markup]:
    """Here and not in a template, since a page has thousands."""

    def post_line(post: ListedPost | Citation, with_blog: bool = True) -> Markup:
        notes: list[str] = [blog_name(post.blog)] if with_blog else []
        if isinstance(post, ListedPost) and with_blog:
            notes += [short_date(front.day_of_post(post)), *["a copy"] * post.copy]
        kind = ' class="new"' if with_blog and getattr(post, "new", False) else ""
        note = f" <small>{' · '.join(notes)}</small>" if notes else ""
        if not with_blog and isinstance(post, ListedPost) and excerpts.get(post):
            note = Markup('<p class="excerpt" dir="auto">%s</p>') % printable(excerpts[post])
        return Markup(f"<li{kind}>{_link(shorten(post.title, 160), post.link)}{note}</li>")

    return post_line


def _heat_rows(tree: Tree) -> list[tuple[str, int, str]]:
    """Each with its name, its group's id, and a digit for each word."""
    if not tree.heatmap:
        return []
    shades = tree.heatmap.shades
    if len(shades) <= MOST_HEATMAP_ROWS:
        group_of = {leaf: group.id for group in tree.groups for leaf in group.members}
        return [(tree.labels[leaf], group_of[leaf], shades[leaf]) for leaf in tree.order]
    rows = []
    for group in tree.groups:
        if group.id in tree.heatmap.groups:
            size, columns = (
                len(group.members),
                zip(*(shades[m] for m in group.members), strict=True),
            )
            means = "".join(str(round(sum(map(int, column)) / size)) for column in columns)
            rows.append((f"{counted(size, 'blog')}: {group.name}", group.id, means))
    return rows


def _for_script(live: LiveTree) -> dict[str, Any]:
    tree = live.tree
    return {
        "nodes": [[n.first, n.last, n.line, n.x, n.parent, int(n.folded)] for n in live.nodes],
        "labels": live.labels[len(tree.labels) :],
        "leaves": tree.labels,
        "words": [", ".join(words) for words in tree.branch_words],
        "steps": live.steps,
        "usage": tree.usage and vars(tree.usage),
    }
