"""The report, in a real browser."""

import re
from itertools import pairwise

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


def results(page, text):
    page.fill("#search", text)
    return page.locator("#results li").evaluate_all(
        "lines => lines.map(li => [li.firstChild.textContent, li.lastChild.firstChild.textContent])"
    )


def test_the_morning_reads_without_scripts_on_a_phone(visit, demo):
    page = visit(demo, java_script_enabled=False, viewport={"width": 390, "height": 800})
    sections = [section.get_attribute("id") for section in page.locator("section").all()]
    assert sections == ["topics", "subjects", "groups", "changes", "blogs", "words", "attention"]
    lead = page.locator(".first > .story")
    expect(lead.locator("h3")).to_contain_text("omet Halcyon")
    expect(lead.locator(".excerpt")).to_be_in_viewport()
    expect(lead.locator("details li:visible")).to_have_count(0)
    lead.get_by_text("All 5 posts").click()
    expect(lead.locator("details li:visible")).to_have_count(5)
    expect(page.locator("#watch")).to_contain_text("Weirside Mill")
    expect(page.locator("#muted")).to_contain_text("Muted")
    expect(page.locator(".group")).to_have_count(6)
    name = page.locator("#blogs .leaf", has_text="Estuary Hide").bounding_box()
    assert name["x"] > 0 and name["x"] + name["width"] <= 390
    expect(page.locator("input:visible")).to_have_count(0)


def test_the_archive_leads_back_a_day_at_a_time(browser, demo):
    page = browser.new_page()
    page.goto((demo / "index.html").as_uri())
    page.locator("a[rel=prev]").click()
    expect(page.locator("time")).to_have_text("Sunday 20 December 2026")
    expect(page.locator("body")).not_to_contain_text("Halcyon")
    page.get_by_text("Archive", exact=True).click()
    expect(page.locator(".day").first).to_contain_text("Halcyon")
    page.get_by_text("Monday 21").click()
    page.locator("a[rel=prev]").click()
    assert page.url.endswith("archive/2026-12-20.html")
    page.locator("a[rel=next]").click()
    expect(page.locator("time")).to_have_text("Monday 21 December 2026")
    page.get_by_text("Today").click()
    page.get_by_text("The week", exact=True).click()
    expect(page.locator("#subjects")).to_contain_text("Owls at dusk")
    page.close()


def test_search_finds_an_old_post_by_its_blog_its_subject_or_a_telling_word(page):
    for text in ("estuary hide owls", "birds owls", "marsh hunted", "shorteared"):
        page.fill("#search", text)
        expect(page.locator("#results")).to_contain_text("Owls at dusk")
    page.fill("#search", "a")
    page.get_by_role("button", name=re.compile(r"and \d+ more")).click()
    expect(page.locator("#results li")).to_have_count(120)


def test_a_subject_shows_its_weeks_its_trend_and_its_new_posts(page):
    first = page.locator(".subject").first
    expect(first).to_contain_text(re.compile("Northern lights.*New.*1 new post", re.DOTALL))
    expect(first.locator("svg")).to_have_attribute("aria-label", re.compile(r"week: (\d+, ){7}\d+"))
    expect(first.locator(".near").first).to_contain_text("aurora")
    expect(page.locator(".story .facts").first).to_contain_text("First: ")
    expect(page.locator(".group", has_text="Estuary Hide")).to_contain_text(
        re.compile(r"Birds\s\d+%")
    )


def test_the_trees_keep_their_readers_place(page):
    slider = page.locator("#blogs input[type=range]")
    width = slider.bounding_box()["width"]
    slider.fill("25")
    assert slider.bounding_box()["width"] == width
    page.locator("#blogs .leaf a").first.hover()
    expect(page.locator("#tip")).to_contain_text("Nearest: ")
    dot = page.locator("#words .dot").nth(2)
    dot.scroll_into_view_if_needed()
    before = dot.bounding_box()["y"]
    dot.click()
    expect(dot).to_be_in_viewport()
    assert dot.bounding_box()["y"] == pytest.approx(before, abs=2)


def test_search_is_blind_to_spelling_and_puts_exact_matches_first(page):
    expect(page.locator("#search")).to_be_in_viewport()
    assert results(page, "SOLDER")[:2] == [["Word", "solder"], ["Blog", "Solder Smoke"]]
    assert results(page, "cómet halcyons")[0][0] == "Story"
    assert ["Post", "Comet Halcyon's outburst, measured"] in results(page, "halcyon’s outbursts")
    assert "Group" in [kind for kind, _ in results(page, "telescopes")]
    assert results(page, "zzz") == []
    expect(page.locator("#found")).to_contain_text("Nothing found")


def test_a_words_result_shows_who_uses_it_and_the_keyboard_lands_there(page):
    page.keyboard.press("/")
    page.keyboard.type("telescope")
    page.keyboard.press("Enter")
    expect(page.locator("#results li:focus-within")).to_contain_text("Backyard Eyepiece")
    page.keyboard.press("Enter")
    expect(page.locator("#users")).to_be_focused()
    expect(page.locator("#users")).not_to_contain_text("Spoke Key")
    page.keyboard.press("Escape")
    expect(page.locator("#results .word").first).to_be_focused()


def test_every_word_in_the_bars_works(page):
    for fold in page.locator(".evidence summary").all():
        fold.click()
    words = page.locator(".bars .word").all()
    assert len(words) == 36
    for word in words:
        word.dispatch_event("click")
        expect(page.locator("#users h3")).to_contain_text(f"“{word.text_content()}” is used by")
        assert page.locator("#users li").count() >= 2


def test_a_blog_leads_to_its_site_its_group_and_back(page):
    page.locator("#blogs .leaf").get_by_text("Estuary Hide").click()
    chip = page.locator(".group:focus .names li", has_text="Estuary Hide")
    expect(chip.locator("a").first).to_have_attribute("href", "https://estuary-hide.example/")
    page.locator("#blogs .dot").first.click()
    expect(page.locator("#blogs .leaf:visible")).to_have_count(0)
    page.locator(".names li", has_text="Estuary Hide").locator(".to-tree").click()
    expect(page.locator("#blogs a:focus")).to_have_text("Estuary Hide")


def test_the_slider_agrees_with_the_top_and_keeps_colours(page):
    def groups():
        return page.locator("#blogs .band:not([hidden])").evaluate_all(
            "bands => bands.map(band => [band.dataset.node, band.classList[1]])"
        )

    expect(page.locator(".lead")).to_contain_text("in 6 groups")
    expect(page.locator("#blogs output")).to_have_text("6 groups")
    saved, seen = groups(), {}
    for count in range(2, 13):
        page.locator("#blogs input[type=range]").fill(str(count))
        colours = [colour for _, colour in groups()]
        assert len(colours) == count
        assert all(a != b or a == "alone" for a, b in pairwise(colours))
        assert all(seen.setdefault(node, colour) == colour for node, colour in groups())
    page.locator("#blogs").get_by_text("Reset").click()
    assert groups() == saved


def test_a_branch_shows_its_words_and_folds_by_keyboard_too(page):
    page.locator("#blogs input[type=range]").focus()
    for key in ("Tab", "Tab", "ArrowDown"):
        page.keyboard.press(key)
    expect(page.locator("#tip")).to_be_visible()
    page.keyboard.press("Enter")
    expect(page.locator("#blogs .dot:focus")).to_have_attribute("aria-expanded", "false")
    assert page.locator("#blogs .leaf:visible").count() < 30


def test_touch_gets_its_own_hints_and_print_readable_labels(visit, demo):
    page = visit(demo, viewport={"width": 390, "height": 800}, has_touch=True, is_mobile=True)
    expect(page.locator("#blogs .controls p:visible")).to_have_text("Tap a dot to fold its branch.")
    page.emulate_media(media="print")
    size = page.locator(".heat th span").first.evaluate("e => getComputedStyle(e).fontSize")
    assert float(size.removesuffix("px")) * 0.75 >= 6.99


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
    assert page.locator(".leaf:visible").count() < 400
    assert results(page, "blog 2500")[0] == ["Blog", "blog 2500."]
    page.locator("#results a").first.click()
    expect(page.locator("#blogs a:focus")).to_have_text("blog 2500.")
    expect(page.locator("#blogs a:focus")).to_be_in_viewport()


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
    assert any("<" in name for _, name in results(page, "</script>"))
    expect(page.locator("img")).to_have_count(0)
    expect(page.locator("script")).to_have_count(2)
    assert all(
        link.get_attribute("href").startswith(("#", "http", "archive/", "week.html", "digest.xml"))
        for link in page.locator("a[href]").all()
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


def test_a_long_lists_older_posts_are_loaded_for_its_search(browser, project, monkeypatch):
    monkeypatch.setattr("pipeline.render.page.SEARCHED_IN_THE_PAGE", 5)
    project.follow_files(blogs(ice=3) | {"a.xml": rss("A", item("Wi-Fi woes", "", 50))})
    project.run("run")
    page = browser.new_page()
    page.goto((project.output / "index.html").as_uri())
    page.fill("#search", "wifi")
    expect(page.locator("#results")).to_contain_text("Wi-Fi woes")
    page.close()
