"""`search`, `watch` and `mute`, before and after the index has caught up."""

import json

import pytest

from tests.support.samples import CASES, blogs, item, rss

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
        'NEAR(cafe "glacier*': "",
        "cafe OR glacier": "CL",
        "silicon -library": "東",
    }.items():
        assert "".join(found(project, text)) == expected, text
    (post,) = json.loads(project.run("search", "society", "--json").out)
    assert post.pop("id")
    assert post == {
        "snippet": "O'Brien reviews three libraries.",
        "subject": None,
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


def test_search_and_watch_agree_with_every_case(project):
    lines = (CASES / "search/expected.jsonl").read_text("utf-8").splitlines()
    cases = {case["query"]: set(case["finds"]) for case in map(json.loads, lines)}
    project.follow(CASES / "search/feed.xml")
    project.open().fetch()
    searched = {query: {post.link for post in project.open().search(query)} for query in cases}
    assert searched == cases
    project.write("notes.xml", rss("Notes", item("First", days_ago=9000)))
    project.follow("notes.xml")
    opened = project.open(watch=list(cases), store="new.sqlite")
    opened.fetch()
    project.write("notes.xml", (CASES / "search/feed.xml").read_bytes())
    opened.fetch()
    watched = {one.term: {post.link for post in one.posts} for one in opened.report().news.watched}
    assert watched == cases


@pytest.mark.parametrize(
    ("query", "finds", "misses"),
    [
        ("dogs", "One dog barks", "A dogma"),
        ("R", "Words. " * 200 + "Written in R.", "R&D budgets"),
        ("Łodz", "A night in lodz", "A lodge"),
        ("ΑΘΗΝΑ", "Η Αθήνα σήμερα", "Αθηναίος"),
        ("पानी", "साफ़ पानी", "पीना"),
        ("서울", "서울에서 만나요", "서쪽 울산"),
        ("e-mail", "Send an email", "The mail came"),
        ("F#", "Learning F# slowly", "Plan F"),
    ],
)
def test_other_words_and_scripts(project, clock, query, finds, misses):
    project.follow_files({"a.xml": rss("A", item("Yes", finds, 0.1), item("No", misses, 0.2))})
    opened = project.open(watch=[query])
    opened.fetch()
    assert [post.title for post in opened.search(query)] == ["Yes"]
    assert [post.title for post in opened.report().news.watched[0].posts] == ["Yes"]


def test_a_muted_post_stays_hidden_and_is_counted(project, clock):
    posts = [item("Cats at the Oscars", "", 0.1), item("A cat", "", 0.2), item("Oscar", "", 3)]
    project.follow_files({"a.xml": rss("A", *posts)})
    project.write("pipeline.toml", 'watch = ["cats"]\nmute = ["oscars"]')
    project.run("run")
    files = project.published()
    assert not any(b"Oscars" in content for content in files.values())
    assert b"Muted: 1 post of the day" in files["index.html"]
    assert b"1 post was muted" in files["digest.md"]


def test_new_and_edited_posts_are_found_before_and_after_each_run(project):
    def found(word, *titles):
        posts = (item(t, "Some text.", link=f"https://a.example/{n}") for n, t in enumerate(titles))
        project.follow_files({"a.xml": rss("A", *posts)})
        project.run("fetch")
        before = len(project.open().search(word))
        project.run("run")
        return before, len(project.open().search(word))

    assert found("otters", "Otters at dusk") == (1, 1)
    assert found("herons", "Otters at dusk", "Herons at noon") == (1, 1)
    assert found("beavers", "Beavers at dusk", "Herons at noon") == (1, 1)


def test_fetching_alone_keeps_the_index_from_falling_far_behind(project, monkeypatch):
    monkeypatch.setattr("pipeline.project._MOST_UNINDEXED", 30)

    def unindexed_after_fetching(count):
        posts = (item(f"Otter {n}", link=f"https://a.example/{n}") for n in range(count))
        project.follow_files({"a.xml": rss("A", *posts)})
        opened = project.open()
        opened.fetch()
        assert len(opened.search("otters")) == count
        with opened.locked() as store:
            return store.index.unindexed()

    assert [unindexed_after_fetching(count) for count in (10, 40, 45)] == [10, 0, 5]
