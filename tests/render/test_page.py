"""The report, in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.render.test_pictures import chain, save
from tests.support.samples import CASES, blogs, item, rss


@pytest.fixture
def visit(browser):
    """Opens a report. The test fails if the page errs, opens a dialog or asks for anything."""
    trouble, pages = [], []

    def open_report(folder, **options):
        address = (folder / "index.html").as_uri()
        page = browser.new_page(**options)
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("console", lambda message: trouble.append(message.text))
        page.on("dialog", lambda dialog: (trouble.append("dialog"), dialog.dismiss()))
        page.on("request", lambda request: request.url == address or trouble.append(request.url))
        page.goto(address)
        pages.append(page)
        return page

    yield open_report
    for page in pages:
        page.close()
    assert not trouble


@pytest.fixture
def page(visit, demo):
    return visit(demo)


def test_the_content_is_there_without_javascript(visit, demo):
    page = visit(demo, java_script_enabled=False)
    sections = [section.get_attribute("id") for section in page.locator("section").all()]
    assert sections == ["topics", "groups", "changes", "blogs", "words", "attention"]
    expect(page.locator("#topics a").first).to_contain_text("aurora")
    expect(page.locator("#groups .card")).to_have_count(6)
    expect(page.locator("#blogs figure svg")).to_contain_text("Estuary Hide")
    expect(page.locator("input:visible")).to_have_count(0)


def test_search_finds_blogs_and_words_even_when_folded(page):
    page.locator("#blogs .branch").first.click()
    page.fill("input[type=search]", "SOLDER")
    expect(page.locator(".match")).to_have_text(["Solder Smoke", "solder"])
    expect(page.locator(".match").first).to_be_in_viewport()
    page.fill("input[type=search]", "zzz")
    expect(page.locator("#found")).to_have_text("Nothing found.")


def test_the_slider_changes_groups_names_and_colours(page):
    def groups():
        found = page.locator("#blogs .tree-group").all()
        return {g.locator(".name").text_content(): g.get_attribute("style") for g in found}

    saved = groups()
    assert sorted(saved) == sorted(page.locator("#groups h3").all_text_contents())
    for count in (2, 9):
        page.locator("#blogs input[type=range]").fill(str(count))
        assert len(groups()) == count
        assert groups().keys() - saved.keys()
    assert all(saved[name] == colour for name, colour in groups().items() if name in saved)
    page.locator("#blogs").get_by_text("Reset").click()
    assert groups() == saved


def test_a_branch_shows_its_words_and_folds(page):
    branch = page.locator('#blogs .branch[aria-label^="5 blogs: bike"]')
    branch.hover()
    expect(page.locator("#tip")).to_contain_text("5 blogs: bike, ride")
    branch.click()
    expect(page.locator("#blogs .leaf")).to_have_count(25)
    expect(branch).to_have_attribute("aria-expanded", "false")
    branch.click()
    expect(page.locator("#blogs .leaf")).to_have_count(30)


def test_the_keyboard_does_all_that_the_mouse_does(page):
    page.locator("#blogs input[type=range]").focus()
    for key in ("ArrowLeft", "Tab", "Tab", "ArrowDown"):
        page.keyboard.press(key)
    expect(page.locator("#blogs output")).to_have_text("5")
    expect(page.locator("#tip")).to_contain_text("blogs: ")
    page.keyboard.press("Enter")
    expect(page.locator("#blogs .branch:focus")).to_have_attribute("aria-expanded", "false")


def test_choosing_a_word_shows_who_uses_it(page):
    page.locator("#words .leaf", has_text="telescope").click()
    expect(page.locator("#users")).to_contain_text("Backyard Eyepiece")
    expect(page.locator("#users")).not_to_contain_text("Spoke Key")


@pytest.mark.parametrize("scripts", [True, False])
def test_a_phone_does_not_scroll_sideways(visit, demo, scripts):
    page = visit(demo, viewport={"width": 390, "height": 800}, java_script_enabled=scripts)
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_dark_mode_is_dark_but_prints_light(visit, demo):
    page = visit(demo, color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(21, 25, 29)")
    page.emulate_media(media="print")
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(page.locator("input:visible")).to_have_count(0)


def test_search_opens_a_large_folded_tree(visit, project):
    save(project, chain([f"blog {n}." for n in range(3000)]), "blogs")
    project.run("render")
    page = visit(project.output)
    assert page.locator(".leaf").count() < 400
    page.fill("input[type=search]", "blog 2500.")
    expect(page.locator(".match")).to_be_in_viewport()


def test_feed_text_stays_text(visit, project):
    closing = "&lt;/script&gt;&lt;img src=x onerror=alert(1)&gt; \u009b31m " + "W" * 300
    hostile = {
        "hostile.xml": (CASES / "text-stays-text.xml").read_bytes(),
        "closing.xml": rss(closing, item(closing, "glacier harbour", 400, link="data:text/html,x")),
    }
    project.follow_files(blogs(ice=2) | hostile)
    printed = "".join(project.run(*c).text for c in (["run"], ["status"], ["show", "closing.xml"]))
    assert all(line.isprintable() for line in printed.splitlines())
    page = visit(project.output, viewport={"width": 390, "height": 800})
    page.fill("input[type=search]", "</script>")
    expect(page.locator("#blogs .match").first).to_contain_text("<")
    expect(page.locator("img")).to_have_count(0)
    expect(page.locator("script")).to_have_count(2)
    assert all(
        link.get_attribute("href").startswith(("#", "http")) for link in page.locator("a").all()
    )
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert "<script" not in (project.output / "blogs.svg").read_text()
    assert "\n=" not in (project.output / "blogdata.txt").read_text()


def test_the_lead_says_when_the_posts_are_old_and_feeds_need_attention(visit, project):
    project.follow_files(blogs(ice=3) | {"broken.xml": "no feed", "mute.xml": rss("Mute")})
    project.run("run")
    page = visit(project.output)
    expect(page.locator(".lead")).to_contain_text("days old (10 March 2024)")
    expect(page.locator("#attention > ul > li")).to_have_text(
        [
            "broken.xml: it is not a feed (RSS, Atom or JSON Feed). It is not in the tree.",
            "Mute is not in the tree: it has no words to compare.",
        ]
    )
