"""Pictures, opened with Pillow, librsvg and Poppler."""

import io
import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from builders import WEEK, discussion, graph, graphs
from exporting import AWKWARD, chain, output_of, pages_of, texts, with_text
from hypothesis import example, given
from PIL import Image, ImageColor

import mootmap
from mootmap.app.theme import LIGHT
from mootmap.app.tree import pictures, sheets
from mootmap.app.tree.layout import Layout

pytestmark = pytest.mark.usefixtures("qapp")
COLOURS = {ImageColor.getrgb(colour) for colour in (LIGHT.supports, LIGHT.attacks, LIGHT.topic)}


def colours_of(path):
    with Image.open(path) as image:
        return {colour for _, colour in image.convert("RGB").getcolors(1 << 24)}


def svg_texts(discussions):
    root = ElementTree.fromstring(pictures.svg(discussions))
    tags = {element.tag.split("}")[1] for element in root.iter()}
    assert tags <= set(
        "svg title desc defs g rect path polygon polyline circle ellipse text".split()
    )
    return [text.strip() for text in root.itertext() if text.strip()]


@given(texts)
@example(AWKWARD)
def test_svg_holds_users_text_as_text(text):
    drawn = svg_texts([with_text(f"<b>{text}")])
    assert {"For", "Against"} <= set(drawn)
    assert sum(line.startswith("<b>") for line in drawn) >= 2


def test_png_and_svg_show_both_relations(tmp_path):
    for name in ("out.png", "out.svg"):
        mootmap.write(mootmap.read(WEEK), tmp_path / name)
    output_of("rsvg-convert", tmp_path / "out.svg", "-o", tmp_path / "svg.png")
    assert colours_of(tmp_path / "out.png") & colours_of(tmp_path / "svg.png") >= COLOURS


@given(graphs(min_size=30, max_size=90))
def test_the_parts_of_a_tree_hold_every_link_and_fit_their_pages(tree):
    parts = sheets.parts_of(discussion(tree), tree, 0, 0)
    drawn = {(c, i) for part in parts for i, ids in part.layout.children.items() for c in ids}
    assert drawn == {(node.id, node.link.parent) for node in tree.nodes.values()}
    for i, pointer in (pair for part in parts for pair in part.pointers.items()):
        assert parts[int(pointer.split()[-1]) - 1].layout.root == i
    for page in sheets.arrange(parts, *sheets.PAGE):
        assert page.width <= sheets.PAGE[0]
        assert page.height <= sheets.PAGE[1]


def test_a_tree_200_000_pixels_wide_is_whole_and_legible(tmp_path):
    wide = chain(620)
    assert Layout(wide.shown).bounds[2] > 200_000
    for suffix in ("png", "svg", "pdf"):
        mootmap.write([wide], tmp_path / f"out.{suffix}")
    points = {f"point {i}" for i in range(1, 621)}
    assert points <= set(svg_texts([wide]))
    assert points == set(re.findall(r"point \d+", " ".join(pages_of(tmp_path / "out.pdf"))))
    box = ElementTree.parse(tmp_path / "out.svg").getroot().get("viewBox").split()
    with Image.open(tmp_path / "out.png") as image:
        assert image.width >= int(box[2])
        assert image.width / image.height == pytest.approx(int(box[2]) / int(box[3]), 0.01)
        assert max(image.size) < 2 * min(image.size)


def test_a_png_that_cannot_hold_every_card_shows_the_largest_branches(monkeypatch):
    monkeypatch.setattr(pictures, "MAX_PIXELS", 1_000_000)
    tree = graph("+T " * 200 + "-200 -201")
    with Image.open(io.BytesIO(pictures.png([discussion(tree)]))) as image:
        assert image.width * image.height <= 1_002_000
        assert {colour for _, colour in image.getcolors(1 << 24)} >= COLOURS
    with pytest.raises(mootmap.MootmapError, match="too many threads"):
        pictures.png([discussion(graph("+T"))] * 100)


def test_each_thread_starts_a_page_of_the_pdf(tmp_path):
    cars = discussion(replace(graph("-T"), topic="<b>Cars</b>"), "u")
    mootmap.write([discussion(graph("+T -1")), cars], tmp_path / "out.pdf")
    first, second = pages_of(tmp_path / "out.pdf")
    assert "2 comments · 1 for · 1 against" in first
    assert "Page 2 of 2 · <b>Cars</b>" in second
