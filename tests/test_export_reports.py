"""The report in Chromium, and the briefing in LibreOffice."""

import os
import zipfile
from dataclasses import replace

import pytest
from builders import discussion, graph, predicted_project
from driving import answering, choosing, run
from exporting import AWKWARD, batches, chain, output_of, pages_of, program, with_texts
from hypothesis import Phase, given, settings
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

import mootmap
from mootmap import corrections
from mootmap.app.cli import main
from mootmap.core.analysis.sampling import SpotCheck
from mootmap.core.graph import Review, Source
from mootmap.core.quality.assessment import Assessment
from mootmap.core.text import one_line, printable
from mootmap.core.thread import Comment

QUIET = "headless disable-gpu disable-quic no-first-run disable-background-networking disable-sync"


@pytest.fixture(scope="module")
def browser():
    options = webdriver.ChromeOptions()
    options.binary_location = program("chromium")
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    for flag in (*QUIET.split(), "disable-component-update", *["no-sandbox"] * is_root):
        options.add_argument(f"--{flag}")
    with webdriver.Chrome(options, webdriver.ChromeService(program("chromedriver"))) as driver:
        driver.set_network_conditions(offline=True, latency=0, throughput=0)
        yield driver


def show(browser, folder, discussions, **options):
    mootmap.write(discussions, folder / "report.html", **options)
    browser.get((folder / "report.html").as_uri())
    assert browser.get_log("browser") == []  # A blocked script or request would be here.
    return browser.find_element(By.TAG_NAME, "body").text


def visible_points(browser):
    found = browser.find_elements(By.CSS_SELECTOR, ".tree summary span")
    return [point.text for point in found if point.is_displayed()]


def reviewed():
    """Of 5 links, one is confirmed, one corrected and one accepted in bulk. #2 is pinned."""
    tree = graph("+T -1 -2 -T ?T", model="m")
    one, two, three, *_ = tree.nodes.values()
    made = discussion(
        tree.with_nodes(
            [
                replace(one, link_review=Review.CONFIRMED, summary_review=Review.CORRECTED),
                replace(two, link_review=Review.CORRECTED, pinned=True, note="private"),
                replace(three, link_review=Review.BULK),
            ]
        )
    )
    comments = [replace(c, author="annie") for c in made.thread.comments]
    comments[1] = Comment("2", "> Somebody else’s words\nRats love it.", "bobby")
    return replace(made, thread=replace(made.thread, comments=tuple(comments), size_on_site=20))


SAID = [
    "Of 5 links: 1 confirmed by a person; 1 set or corrected by a person; 1 accepted in bulk, "
    "perhaps unread; 2 not reviewed.",
    "Of 5 summaries: 1 set or corrected by a person; 4 not reviewed.",
    "The file holds 5 of the thread’s 20 comments (25%).",
    "counted but not listed",
    "not who is right",
    "Rats love it.",
    "#2 · bobby · Against",
    "with its replies: 3 comments by 2 people · 1 unreviewed",
]


def test_the_report_says_what_was_counted_reviewed_and_left_out(browser, tmp_path):
    text = show(browser, tmp_path, [reviewed()], clean=True)
    assert [s for s in (*SAID, "2 for", "2 against", "1 set aside") if s not in text] == []
    assert "private" not in browser.page_source
    assert "point 5" not in browser.page_source


def test_a_reader_unfolds_searches_and_follows_points_to_their_comments(browser, tmp_path):
    show(browser, tmp_path, [reviewed()])
    assert visible_points(browser) == ["point 1", "point 4", "point 5"]
    browser.find_element(By.ID, "t1c1").click()
    assert visible_points(browser) == ["point 1", "point 2", "point 4", "point 5"]
    browser.find_element(By.CSS_SELECTOR, "[value=close]").click()
    browser.find_element(By.TAG_NAME, "input").send_keys("RATS")
    WebDriverWait(browser, 10).until(lambda _: visible_points(browser) == ["point 1", "point 2"])
    browser.find_element(By.CSS_SELECTOR, "a[href='#t1c3']").click()
    assert "Comment text 3" in browser.find_element(By.CLASS_NAME, "tree").text
    assert len(visible_points(browser)) == 5


def test_a_reader_sorts_filters_and_sizes_the_report_by_quality(browser, tmp_path):
    scores = {str(i): Assessment(s, None, 0.5) for i, s in enumerate([0.5, 0.6, 0.4, 0.9, 0.1], 1)}
    text = show(browser, tmp_path, [replace(reviewed(), assessments=scores)])
    assert "Strongest arguments for\npoint 1\n#1 · quality 0.25" in text
    assert "Best rebuttal\npoint 2" in text
    for name in ("sort", "size"):
        browser.find_element(By.NAME, name).click()
    assert visible_points(browser) == ["point 4", "point 1", "point 5"]
    first, *_, last = browser.find_elements(By.CSS_SELECTOR, ".tree summary span")
    assert first.size["height"] > last.size["height"]
    browser.find_element(By.CSS_SELECTOR, "option[value='0.75']").click()
    assert visible_points(browser) == ["point 4", "point 1", "point 2"]


def test_the_report_keeps_every_parent_of_a_chain_deeper_than_browsers_nest(browser, tmp_path):
    show(browser, tmp_path, [discussion(graph("+T"), "u"), chain(600)])
    parents = browser.execute_script(
        """return [...document.querySelectorAll("#t2 .tree details")].map((point) =>
        point.parentElement.closest("details")?.firstChild.id ?? point.previousElementSibling.id)"""
    )
    assert [parent[3:] for parent in parents[1:]] == [str(i) for i in range(1, 600)]


@settings(max_examples=5, phases=[Phase.generate])
@given(batches)
def test_the_report_obeys_nothing_in_a_text(browser, tmp_path_factory, each):
    made = with_texts([*each, AWKWARD]).under(f"</title>{AWKWARD}")
    show(browser, tmp_path_factory.mktemp("report"), [made])
    comments, scripts, marked_up = browser.execute_script(
        """return [[...document.querySelectorAll(".tree blockquote")].map((e) => e.textContent),
        document.scripts.length, document.querySelectorAll("h1 *, blockquote *, span *").length]"""
    )
    assert (scripts, marked_up) == (1, 0)
    assert list(map(one_line, comments)) == [one_line(printable(t)) for t in (*each, AWKWARD)]


def test_a_report_of_a_project_gives_the_shares_that_were_checked(browser, tmp_path):
    with predicted_project(tmp_path / "p.mootmap") as project:
        for i, side in zip("1234", ("For", "Against", "For", "For"), strict=True):
            project.apply("t", SpotCheck(project, "t").label(i, side))
        project.apply("t", corrections.set_group(project.graph("t"), ["1", "4"], "Smell"))
    assert main(["convert", str(tmp_path / "p.mootmap"), "-o", str(tmp_path / "r.html")]) == 0
    browser.get((tmp_path / "r.html").as_uri())
    text = browser.find_element(By.CLASS_NAME, "overview").text
    assert "4 comments checked at random, with 95% intervals: for 75% (75% to 75%)" in text
    assert "Smell\n#1 · like this: 2 comments" in text


def briefing_pages(folder, discussions, **options):
    mootmap.write(discussions, folder / "briefing.docx", **options)
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    output_of("soffice", profile, "--headless", "--convert-to", "pdf", "briefing.docx", cwd=folder)
    return [one_line(page) for page in pages_of(folder / "briefing.pdf")]


def test_the_window_writes_a_briefing_and_reports_a_failure(opened, tmp_path):
    def choose(dialog):
        dialog.format.setCurrentIndex(dialog.format.findData("docx"))
        dialog.ok.click()

    answering(choose, choosing(tmp_path / "out.docx"))
    run(opened, "export")
    assert b"Bins" in zipfile.ZipFile(tmp_path / "out.docx").read("word/document.xml")
    opened.workspace.select("1")
    run(opened, "none")

    def choose_branch(dialog):
        dialog.scope.setCurrentIndex(1)
        choose(dialog)

    answering(choose_branch, choosing(tmp_path / "branch.docx"))
    run(opened, "export")
    assert "that branch is set aside" in opened.banner.message.text()


def test_the_briefing_says_what_the_report_does_and_obeys_nothing(tmp_path):
    other = discussion(graph("+T"), "u").under("</w:t><b>&amp; {PAGE}\x01")
    first, second = briefing_pages(tmp_path, [reviewed(), other], clean=True)
    assert [s for s in (*SAID, "2 comments for", "1 comment set aside") if s not in first] == []
    assert "Somebody else" not in first
    assert second.startswith("</w:t><b>&amp; {PAGE}")
    assert "does not say who checked it" in second


@pytest.mark.parametrize("words", ["Much the same words again ", "WOW MUCH LOUD ", "垃圾每周收集"])
def test_the_fullest_briefing_fits_two_pages(tmp_path, words):
    tree = graph("+T " * 8 + "-T " * 8 + "-1 -2 -3 -9 +1 ?T +T", model="m" * 60)
    made = with_texts([f"{i} " + (words + f"x{i} ") * 200 for i in tree.nodes], tree)
    nodes = [
        replace(n, pinned=True, conflicts=("x",), link_review=[None, *Review][int(n.id) % 4])
        for n in made.graph.nodes.values()
    ]
    unjudged = replace(nodes[-1].link, relation=None)
    nodes[-1] = replace(nodes[-1], link=unjudged, sources=(Source("23", 0, 9),))
    made = replace(made, graph=tree.with_nodes(nodes)).under(words * 50)
    with mootmap.Project.create(tmp_path / "p.mootmap", [made], "ann") as project:
        for i in tree.nodes:
            project.apply("t", SpotCheck(project, "t").label(i, "For"))
        pages = briefing_pages(tmp_path, [made], clean=True, project=project)
    assert len(pages) == 2
    assert "15 more quotations" in " ".join(pages)
