"""report.html, in a real browser."""

import json
import shutil
from pathlib import Path

import pytest

import legalplay

from .pools import CLEAN, PLANTED, audited, magic

BANE = PLANTED["magic"]["dead-card", "Wyrm Bane"][0]
SCRIPT, IMAGE = "</script><script>window.ran=1</script>", "<img src=x onerror=window.ran=1> @SCRIPT@"
GOAT, TORTOISE, SWIFT, _, SINGE, ROCKFALL, *_ = CLEAN["magic"]


@pytest.fixture(scope="module")
def opened(tmp_path_factory):
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not installed")
    out = tmp_path_factory.mktemp("page")
    old = [GOAT | {"name": IMAGE}, TORTOISE, SWIFT, SINGE | {"name": SCRIPT}, ROCKFALL]
    new = [*old, BANE | {"name": "=1+1"}, magic("<script>", "G", "Sorcery", "Juggle <b>thrice</b>.")]
    audited(new, out=out, compare=legalplay.load_cards(*old[:-1], ROCKFALL | {"cost": "R"}))
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=chromium, args=["--host-resolver-rules=MAP * ~NOTFOUND"])
        page, requests, errors = browser.new_page(), [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", errors.append)
        page.on("console", errors.append)
        page.goto((out / "report.html").as_uri())
        yield page
        browser.close()
    assert (requests, errors) == ([(out / "report.html").as_uri()], [])


@pytest.fixture
def page(opened):
    opened.evaluate("document.querySelectorAll('.detail').forEach((row) => row.previousSibling.click())")
    return opened


def column(page, section, number):
    return [text.strip() for text in page.locator(f"#{section} tr.opens td:nth-child({number})").all_inner_texts()]


def test_what_was_not_understood_comes_first(page):
    titles = page.locator("main h2").all_inner_texts()
    assert titles == ["Not understood", "Changes", "Findings", "Playability", "Removal", "Cards", "Assumptions"]
    assert "<script>" in page.inner_text("#unread")
    assert "not win rates" in page.inner_text("#assumptions")
    assert "{R} → {3}{R}" in page.inner_text("#changes")
    assert page.locator("#playability polyline").count() == 3


def test_names_stay_text(page):
    page.evaluate("document.querySelectorAll('tr.opens').forEach((row) => row.click())")
    assert {SCRIPT, IMAGE, "=1+1 dead-card"} <= set(column(page, "cards", 1))
    assert page.evaluate("[window.ran, document.scripts.length, document.images.length]") == [None, 2, 0]


def test_tables_sort_both_ways_and_filter(page):
    heading = page.locator("#cards th", has_text="Cost")
    heading.click()
    assert column(page, "cards", 3) == ["1", "1", "2", "2", "2", "4", "4"]
    heading.click()
    assert column(page, "cards", 3) == ["4", "4", "2", "2", "2", "1", "1"]
    page.fill("#cards input", "turtle")
    assert column(page, "cards", 1) == ["Hill Tortoise"]
    page.fill("#cards input", "")


def test_the_heat_map_says_what_a_cell_means(page):
    page.select_option("#removal select >> nth=0", "name")
    page.locator("svg.heat path[fill='#a9c4e6']").hover()
    assert page.inner_text("#tip") == f"{SCRIPT} against Hill Tortoise: can target it, but it stays"


def test_a_witness_can_be_saved_from_the_page(page):
    page.locator("#findings tr.opens").first.click()
    with page.expect_download() as saving:
        page.get_by_text("Save the position").click()
    position = legalplay.load_position(json.loads(Path(saving.value.path()).read_text()))
    assert (position.describe("card")["name"], legalplay.plays(position, "card").count) == ("=1+1", 0)
