"""Pictures are to scale, whole and readable."""

import io
import json
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import newTable
from fontTools.ttLib.tables.sbixStrike import Strike
from PIL import Image

from pipeline.cluster.tree import Group, Tree
from pipeline.render import fonts, layout
from pipeline.render.colours import COLOURS
from pipeline.render.drawing import Drawing, Line, Text, box
from pipeline.render.raster import encoded, painted
from pipeline.render.substitutes import Substitutes


def chain(labels, heights=None):
    count, leaves = len(labels), tuple(range(len(labels)))
    heights = heights or range(1, count)
    merges = [(count + n - 1 if n else 0, n + 1, h, n + 2) for n, h in enumerate(heights)]
    return Tree(tuple(labels), tuple(merges), (Group(1, "all", (), leaves),), order=leaves)


def save(project, tree, name="tree"):
    keys = {"labels": tree.labels, "merges": tree.merges, "left_out": []}
    groups = [
        {key: vars(g)[key] for key in ("id", "name", "words", "members")} for g in tree.groups
    ]
    project.write(f"output/{name}.json", json.dumps({"format": 1, **keys, "groups": groups}))


def test_branches_are_to_scale_and_never_cross_the_labels():
    marks = layout.dendrogram(chain(list("abcd"), [4, 1, 2])).marks
    limbs = [mark.points for mark in marks if isinstance(mark, Line) and len(mark.points) == 4]
    edge = limbs[0][0][0]
    lengths = np.array([edge - points[1][0] for points in limbs])
    assert lengths / lengths[1] == pytest.approx([4, 1, 2])
    assert all(mark.x > edge for mark in marks if isinstance(mark, Text) and mark.text in "abcd")


@pytest.mark.slow
def test_a_chain_5000_deep_folds_and_draws(project):
    save(project, chain([f"row {n}" for n in range(5001)]), "blogs")
    project.run("render")
    assert max(Image.open(project.output / "blogs.png").size) < 16_384
    assert "4,762 blogs" in (project.output / "blogs.svg").read_text()


def test_the_tallest_unfolded_tree_is_under_the_limit():
    assert 2 * layout.dendrogram(chain(["a"] * layout.MOST_LEAVES)).height < 16_384


def test_long_labels_are_shortened_and_never_clipped(project):
    save(project, chain(["W" * 500, "line\nbreak <b>&\x1b", "Ελλάδα Россия é"]))
    project.run("render")
    texts = [node.text for node in ElementTree.parse(project.output / "tree.svg").iter()]
    assert "line break <b>&" in texts
    assert any(text and text.endswith("W…") for text in texts)
    pixels = np.array(Image.open(project.output / "tree.png"))
    assert pixels[:, -20:].min() == pixels[-20:].min() == 255


@pytest.fixture
def installed(monkeypatch):
    paths = []
    monkeypatch.setattr(fonts, "_installed", lambda: paths)
    fonts.face_for.cache_clear()
    yield paths
    fonts.face_for.cache_clear()


def test_without_a_font_a_blog_is_labelled_by_its_host(installed):
    tree = chain(["Ελλάδα Россия é", "東京日記", "Ice 🧊"])
    tree = replace(tree, sources=("a.example#1", "tokyo.example#2", "c.example#3"))
    substitutes = Substitutes()
    assert substitutes.drawable(tree).labels == ("Ελλάδα Россия é", "tokyo.example", "Ice")
    assert "fonts-noto-cjk" in substitutes.advice()


def build_font(path, bitmaps=False):
    font = FontBuilder(1000)
    font.setupGlyphOrder([".notdef", "east"])
    font.setupCharacterMap({ord("東"): "east"})
    font.setupGlyf(dict.fromkeys([".notdef", "east"], TTGlyphPen(None).glyph()))
    font.setupHorizontalMetrics(dict.fromkeys([".notdef", "east"], (1000, 0)))
    font.setupHorizontalHeader(ascent=800, descent=-200)
    if bitmaps:  # As in a Mac's emoji font.
        font.font["sbix"] = newTable("sbix")
        font.font["sbix"].strikes[20] = Strike(ppem=20)
    font.save(path)
    return str(path)


def test_an_installed_font_draws_other_scripts(installed, project):
    unusable = [project.write("broken.ttf", "no font"), build_font(project.folder / "b.ttf", True)]
    installed += [*map(str, unusable), build_font(project.folder / "east.ttf")]
    assert [font.path for font, run in fonts.runs("a東", 13, False) if run == "東"] == installed[2:]
    assert Substitutes().drawable(chain(["a東", "b"])).labels == ("a東", "b")


@pytest.mark.parametrize("name", ["blogs", "words", "heatmap"])
def test_no_text_overlaps_or_leaves_the_svg_in_a_browser(browser, demo, name):
    page = browser.new_page()
    page.goto((demo / f"{name}.svg").as_uri())
    width, height = page.evaluate(
        "['width', 'height'].map(a => +document.rootElement.getAttribute(a))"
    )
    boxes = page.evaluate(
        """[...document.querySelectorAll('text:not([transform])')]
            .map(text => text.getBBox()).map(b => [b.x, b.y, b.x + b.width, b.y + b.height])"""
    )
    page.close()
    assert len(boxes) > 30
    for place, (left, top, right, bottom) in enumerate(boxes):
        assert 0 <= left < right <= width and 0 <= top < bottom <= height
        assert not any(
            a < right and left < c and b < bottom and top < d for a, b, c, d in boxes[:place]
        )


def test_a_png_keeps_its_colours():
    drawing = Drawing("Colours", 40 * len(COLOURS), 90)
    for place, colour in enumerate(COLOURS):
        drawing.marks += [
            box(40 * place, 0, 40, 2, colour),
            box(40 * place, 30, 40, 60, colour, 0.12),
        ]
        drawing.marks.append(Text(40 * place, 60, "Ice"))
    image = painted(drawing)
    saved = np.array(Image.open(io.BytesIO(encoded(image, "png"))).convert("RGB"), dtype=int)
    errors = np.abs(saved - np.array(image))
    assert errors[:50].max() == 0
    assert errors.max() < 32  # At the edges of letters.


@pytest.mark.parametrize("anchor", ["start", "end"])
def test_ascii_is_painted_where_shaped_text_is(anchor):
    def ink(text):
        image = painted(Drawing("", 300, 40, [Text(150, 25, text, anchor=anchor)]))
        return 255 - np.array(image.convert("L"), dtype=float)

    plain, shaped = ink("minimum hill 1080"), ink("minimum\xa0hill 1080")
    assert plain.sum() == pytest.approx(shaped.sum(), rel=0.02)
    for ours, theirs in zip(np.nonzero(plain), np.nonzero(shaped), strict=True):
        assert (ours.min(), ours.max()) == pytest.approx((theirs.min(), theirs.max()), abs=3)
