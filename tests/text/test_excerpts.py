"""An excerpt is the post's opening prose."""

import json

import pytest

from pipeline.text.excerpts import Excerpts
from tests.support.samples import CASES

PROSE = "The ferry left an hour late because of the fog."


def test_every_case_starts_as_it_should(project):
    lines = (CASES / "excerpts/expected.jsonl").read_text("utf-8").splitlines()
    project.write("a.xml", "<rss><channel><item><title>First</title></item></channel></rss>")
    project.follow("a.xml")
    project.open().fetch()
    project.write("a.xml", (CASES / "excerpts/feed.xml").read_bytes())
    project.open().fetch()
    newest = min(post.date for post in project.open().search("-first"))
    news = project.open(clock=newest.timestamp).report().news
    excerpts = {
        post.link: text for post, text in zip(news.new_posts, news.new_excerpts, strict=True)
    }
    for case in map(json.loads, lines):
        assert excerpts[case["link"]].startswith(case["starts"]), case["why"]


@pytest.mark.parametrize(
    "before",
    [
        "Photo: A Photographer/Getty Images",
        "\x89PNG 0x1A IHDR 7f@@ 9z#$% ^&*01 }{ 3a9 ||| 88 zz9 ~~ 4k4 ++ 71 q0 == 55 ab ;; 19",
        "A late ferry",
        "Posted on 3 March 2024",
    ],
)
def test_what_is_not_prose_is_passed_over(before):
    assert (
        Excerpts([]).of("A late ferry", f"{before}\n{PROSE}\nAnother paragraph is here.") == PROSE
    )
