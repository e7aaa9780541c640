"""Invented blogs, and stories to plant in them."""

import random

from tests.support.samples import blog_items, item, prose

NAMES = [f"blog{letter}" for letter in "abcdefghij"]
STORY = ["volcano", "eruption", "lava", "iceland", "ash"]


def uneventful():
    """Six weeks of each blog's items."""
    return {name: blog_items(name, "ice", posts=28, every=1.5) for name in NAMES}


def tell(feeds, names, words, days_ago=1, lead=""):
    for name in names:
        rng = random.Random(f"{name}{words}{len(feeds[name])}")
        title = " ".join([lead, *rng.sample(words, min(len(words), 3)), prose(rng, "ice", 1)])
        text = " ".join(rng.sample(words + prose(rng, "ice", 12).split(), len(words) + 12))
        link = f"https://{name}.example/news/{len(feeds[name])}"
        feeds[name].append(item(title, text, days_ago, link=link))
