"""Feeds and blogs made to order."""

import random
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from pathlib import Path
from xml.sax.saxutils import escape

from pipeline.store.records import Post

CASES = Path(__file__).parent.with_name("cases")
PASSWORD = "s3cretOtter"
LAST_DAY = datetime(2024, 3, 10, 12, tzinfo=UTC)


def item(title, text="", days_ago=None, **fields):
    if days_ago is not None:
        fields["pubDate"] = format_datetime(LAST_DAY - timedelta(days=days_ago))
    fields = {"title": title, "description": text, **fields}
    return f"<item>{''.join(f'<{k}>{escape(v)}</{k}>' for k, v in fields.items())}</item>"


def rss(title, *items, site=""):
    head = f"<title>{escape(title)}</title><link>{escape(site)}</link>"
    return (
        f'<?xml version="1.0"?><rss version="2.0"><channel>{head}{"".join(items)}</channel></rss>'
    )


GLACIER = rss("Ice", item("Glacier", "The glacier moved.", guid="1"))


def prose(rng, subject, length=30):
    """Invented words: about half common to all subjects, the rest this one's own."""

    def word(stem):
        number = int(150 ** rng.random())
        return f"{chr(97 + number % 26)}{chr(97 + number // 26)}{stem}"

    return " ".join(word(rng.choice([subject, "common"])) for _ in range(length))


def blog_items(name, subject, posts=8, every=5):
    rng = random.Random(name)
    link = f"https://{name}.example/"
    return [
        item(prose(rng, subject, 4), prose(rng, subject), n * every, link=f"{link}{n}")
        for n in range(posts)
    ]


def blogs(**sizes):
    """File names and feeds, for as many blogs on each subject as asked."""
    names = [(f"{subject}{n}", subject) for subject, size in sizes.items() for n in range(size)]
    return {f"{name}.xml": rss(name, *blog_items(name, subject)) for name, subject in names}


def posts(*texts):
    return [Post(n, "", "", 0, words=f"\n{text}") for n, text in enumerate(texts)]
