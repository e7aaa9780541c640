"""No secret part of an address is published or printed, and no ordinary word is taken for one."""

from urllib.parse import quote

import pytest

from pipeline._util.privacy import Secrets, secrets_in
from tests.support.samples import blog_items, blogs, item, rss

TOKEN = "k9Xq27vTz41LmB8w"
UUID = "0b9c1d2e-77aa-4f10-9c3e-5d1e2f3a4b5c"


@pytest.mark.parametrize(
    ("address", "secret"),
    [
        ("https://me:hunter2@a.example/feed", "hunter2"),
        ("https://t0kenvalue@a.example/feed", "t0kenvalue"),
        ("https://a.example/feed?api_key=opensesame&format=rss", "opensesame"),
        ("https://a.example/feed?key=42", "key=42"),
        (f"https://a.example/feed?u={TOKEN}", TOKEN),
        (f"https://a.example/feed?{TOKEN}", TOKEN),
        (f"https://a.example/feeds/{TOKEN}.xml", TOKEN),
        (f"https://a.example/f/{UUID}/rss", UUID),
        ("https://a.example/f/9f86d081884c7d65", "9f86d081884c7d65"),
        ("https://a.example/f/SECRETVALUE1234567890/feed", "SECRETVALUE1234567890"),
        ("https://a.example/f/xQmZrTbWnLpKvHcD/feed", "xQmZrTbWnLpKvHcD"),
        ("https://a.example/private/s3cret/feed", "s3cret"),
        ("https://a.example/feed?token=a%2Bb%2Fc%3D%3D", "a+b/c=="),
    ],
)  # fmt: skip
def test_what_is_secret(address, secret):
    assert secrets_in(address) == {secret}


@pytest.mark.parametrize(
    "rest",
    [
        "feed", "my-long-name-for-a-glacier-blog/feed.xml", "TheDailyGlacierReport", "html5doctor",
        "r/MachineLearning/.rss", "blog2024/atom.xml", "2024-01-02/index.rss", "private/all.xml",
        "feed?category=programming-languages&format=rss", "feed?keyword=glacier&author=someone",
        "feeds/videos.xml?channel_id=UCx9Xq27vTz41LmB8wAb3dEf", "top-10-web-2-0-tips/feed",
    ],
)  # fmt: skip
def test_what_is_not(rest):
    assert not secrets_in(f"https://a.example/{rest}")


@pytest.mark.parametrize(
    ("link", "public"),
    [
        (f"https://a.example/1?p=1&other={TOKEN}#top", "https://a.example/1?p=1#top"),
        (f"https://a.example/1#{TOKEN}", "https://a.example/1"),
        (f"https://a.example/{TOKEN.lower()}/1", ""),
        (f"https://a.example/%6B{TOKEN[1:]}/1", ""),
        ("https://a.example/go?to=" + quote(quote("/a+b/c==", ""), ""), "https://a.example/go"),
        ("https://a.example/feed/1", "https://a.example/feed/1"),
    ],
)
def test_links_lose_a_secret_in_any_spelling(link, public):
    assert Secrets([TOKEN, "a+b/c=="]).public_link(link) == public


@pytest.mark.slow
@pytest.mark.parametrize("path", ["/{}/feed", "/feed?token={}", "/feed?password={}"])
def test_secrets_are_neither_printed_nor_published(project, server, path):
    listed = [server.add(f"/{name}", feed) for name, feed in blogs(ice=2, fire=2).items()]
    for name in ("club", "guild"):
        leaks = [
            item(f"Ice {TOKEN}", f"aaice x{TOKEN} baice", 0, link=f"/{TOKEN}/{name}"),
            item("", f"{TOKEN} aaice {name}", 0, link=f"https://a.example/{name}?ref2={TOKEN}"),
            item(f"Ice {name}", "aaice", 0, link="relative"),
        ]
        feed = rss(f"{name} for {TOKEN}", *leaks, *blog_items(name, "ice"), site=f"/{TOKEN}/")
        listed.append(server.add(f"/{name}{path.format(TOKEN)}", feed))
    listed.append(f"{server.base}/dead{path.format(TOKEN)}")
    project.follow(*(address.replace("//", "//me:hunter2@") for address in listed))
    commands = [["run"], ["status"], ["show", "guild"], ["remove", "/dead/"]]
    printed = "".join(project.run(*command).text for command in commands)
    printed += project.run("show", f"{listed[-1]}x", status=1).text
    printed += project.run("status", listed[-1], status=2).text
    assert "/dead/" in printed
    published = project.published() | {"the terminal": printed.encode()}
    assert b"https://ice0.example/" in published["index.html"]
    for name, content in published.items():
        assert TOKEN.lower().encode() not in content.lower(), name
        assert b"hunter2" not in content, name
    assert ("password" in path) != (TOKEN in project.run("status", "--json").out)
