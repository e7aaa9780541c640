"""Rules for one blog, and its full text."""

import pytest

from pipeline import PipelineError
from pipeline.feeds import destinations
from tests.support.samples import item, rss
from tests.support.server import redirect, reply

pytestmark = pytest.mark.slow
ARTICLE = "The walrus slept on the slipway all afternoon, and nobody could launch a boat. "
PARAGRAPHS = "".join(f"<p>{ARTICLE}Part {n}.</p>" for n in range(9))
PAGE = f"<html><body><nav>Menu</nav><article>{PARAGRAPHS}</article></body></html>"


def test_mute_only_favourite_and_skip(project, server, clock):
    titles = ("Quoting a friend", "On SQLite", "On gardens")
    outlines = "".join(
        f'<outline text="{name}" xmlUrl="{server.add(f"/{name}", rss(name, *posts))}"/>'
        for name in ("Muted", "Only", "Loved", "Skipped")
        for posts in [[item(f"{title} {name}", "", 0.1) for title in titles]]
    )
    project.write("list.opml", f"<opml>{outlines}</opml>")
    project.write(
        "pipeline.toml",
        """feeds = "list.opml"
        [blogs.Muted]
        mute = "quoting"
        [blogs.only]
        only = ["sqlite OR python"]
        [blogs.Loved]
        favourite = true
        [blogs.Skipped]
        skip = true
        [blogs.Lovd]
        favourite = true""",
    )
    assert (
        '[blogs."Lovd"] names no blog of the list; the nearest is Loved' in project.run("run").err
    )
    new = [post["blog"] for post in project.result("topics")["new_posts"]]
    assert sorted(new) == ["Loved"] * 3 + ["Muted"] * 2 + ["Only"]
    assert "/Skipped" not in server.paths
    digest = project.open().report().digests[0]
    assert [line.note for line in digest.sections[0].lines] == ["Loved"] * 3


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[blogs.A]\nfavorite = true", "the nearest is 'favourite'"),
        ("[blogs.A]\nskip = [1]", "write true or false"),
        ('[blogs]\n"https://me:SECRET@a.example/SECRET" = 1', 'blogs."https://a.example/…"'),
        ('weekly_day = "samedi"', "English name of a day"),
    ],
)
def test_a_faulty_rule_is_named(project, text, cause):
    project.write("pipeline.toml", text)
    with pytest.raises(PipelineError, match=cause):
        project.open()


@pytest.fixture
def teasers(project, server, clock):
    def follow(*paths):
        items = [item(f"Post{path}", "Read on.", 0.1, link=server.base + path) for path in paths]
        project.follow(server.add("/feed", rss("Teaser", *items)).replace("//", "//me:pw@"))
        project.write("pipeline.toml", "[blogs.Teaser]\nfull_text = true")

    return follow


def test_an_article_is_fetched_once_politely_and_used(project, server, teasers):
    teasers("/a", "/broken", "/private/b", "/moved")
    server.add("/robots.txt", "User-agent: *\nDisallow: /private/")
    server.add("/a", PAGE)
    server.add("/moved", redirect("/private/c"))
    for _ in range(2):
        project.run("run", "--force")
    pages = [request for request in server.requests if request.path != "/feed"]
    assert sorted(request.path for request in pages) == ["/a", "/broken", "/moved", "/robots.txt"]
    assert not any("Authorization" in request.headers for request in pages)
    assert [post.title for post in project.open().search("walrus")] == ["Post/a"]
    assert "slipway" in project.show("Teaser")["words"]
    assert len(project.open().search('"read on"')) == 3


def test_while_robots_txt_fails_no_page_is_asked_for(project, server, teasers):
    teasers("/a", "/b")
    server.add("/a", PAGE)
    server.add("/robots.txt", reply(status=500))
    project.run("fetch")
    assert "/a" not in server.paths
    server.add("/robots.txt", reply(status=404))
    project.run("fetch")
    assert len(project.open().search("walrus")) == 1


def test_a_public_feed_never_leads_to_a_private_page(project, server, serve, monkeypatch):
    public = serve(host="127.0.0.2")
    monkeypatch.setattr(destinations, "is_public", lambda address, host: address == "127.0.0.2")
    project.follow(
        public.add("/feed", rss("Teaser", item("A", "", 0, link=server.add("/a", PAGE))))
    )
    project.write("pipeline.toml", "[blogs.Teaser]\nfull_text = true")
    project.run("fetch")
    assert not server.requests


def test_status_points_out_teasers_and_an_article_gives_the_excerpt(project, server, clock):
    items = [item(n, "Read on.", 0.1, link=server.add(f"/{n}", PAGE)) for n in "ab"]
    project.follow(server.add("/feed", rss("Teaser", *items)))
    project.run("fetch")
    assert "only teasers" in project.run("status").out
    project.write("pipeline.toml", "[blogs.Teaser]\nfull_text = true")
    project.run("run")
    assert "only teasers" not in project.run("status").out
    assert project.result("topics")["new_excerpts"][0].startswith("The walrus slept")
