"""`search`, before and after the index has caught up."""

import json

import pytest

from tests.support.samples import blogs, item, rss

POSTS = [
    item("Café society", "O'Brien reviews three libraries.", 1, guid="1"),
    item("Learning C++", "A library of glaciers, and silicon valley.", 2, guid="2"),
    item("東京の天気", "A valley of silicon, in plain C.", 3, guid="3"),
]


def found(project, *text):
    return [post["title"][0] for post in json.loads(project.run("search", *text, "--json").out)]


@pytest.mark.parametrize("command", ["fetch", "run"])
def test_spellings_phrases_and_order(project, command):
    project.follow_files(blogs(ice=2) | {"a.xml": rss("A", *POSTS)})
    project.run(command)
    for text, expected in {
        "CAFE": "C",
        "obrien": "C",
        "O’Brien": "C",
        "library": "CL",
        "libraries glacier": "L",
        "silicon valley": "L東",
        '"silicon valley"': "L",
        "c++": "L",
        "天気": "東",
        'NEAR(cafe OR "glacier*': "",
    }.items():
        assert "".join(found(project, text)) == expected, text
    (post,) = json.loads(project.run("search", "society", "--json").out)
    assert post == {
        "title": "Café society",
        "link": "",
        "blog": "A",
        "date": "2024-03-09T12:00:00Z",
    }
    assert "words to search for" in project.run("search", "?!", status=1).err


def test_edits_are_followed_and_a_removed_blog_is_still_searched(project):
    project.follow_files(blogs(ice=2) | {"a.xml": rss("A", *POSTS)})
    project.run("run")
    project.write("a.xml", rss("A", POSTS[0].replace("reviews", "praises"), *POSTS[1:]))
    project.run("fetch")
    project.run("remove", "a.xml")
    assert (found(project, "reviews"), found(project, "praises")) == ([], ["C"])
