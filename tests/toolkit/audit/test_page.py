"""report.html, in a real browser."""

import json
import shlex
import shutil

import pytest

import legalplay

from .pools import CLEAN, PLANTED, audited, magic, planted

BANE = PLANTED["magic"]["dead-card", "Wyrm Bane"][0]
SCRIPT, IMAGE = "</script><script>window.ran=1</script>", "<img src=x onerror=window.ran=1> @SCRIPT@"
GOAT, TORTOISE, SWIFT, _, SINGE, ROCKFALL, *_ = CLEAN["magic"]
PHONE = {"width": 390, "height": 800}


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not installed")
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=chromium, args=["--host-resolver-rules=MAP * ~NOTFOUND"])
        yield browser
        browser.close()


@pytest.fixture(scope="module")
def compared(tmp_path_factory):
    out = tmp_path_factory.mktemp("page")
    old = [GOAT | {"name": IMAGE}, TORTOISE, SWIFT | {"name": "Sweep's Swift"}, SINGE | {"name": SCRIPT}, ROCKFALL]
    new = [*old, BANE | {"name": "=1+1"}, magic("<script>", "G", "Sorcery", "Destory target <b>creature</b>.")]
    audited(new, out=out, games=2, compare=legalplay.load_cards(*old[:-1], ROCKFALL | {"cost": "R"}))
    return out


@pytest.fixture(scope="module")
def tab(browser):
    return browser.new_page()


@pytest.fixture
def opened(tab):
    """Open a report, and hold it to making no request and no error."""
    addresses, requests, errors = [], [], []
    handlers = {"request": lambda request: requests.append(request.url)}
    handlers |= dict.fromkeys(("pageerror", "console"), lambda error: errors.append(error))
    for event, handler in handlers.items():
        tab.on(event, handler)

    def open_report(out, size=None):
        tab.set_viewport_size(size or {"width": 1280, "height": 800})
        addresses.append((out / "report.html").as_uri())
        tab.goto(addresses[-1])
        return tab

    yield open_report
    for event, handler in handlers.items():
        tab.remove_listener(event, handler)
    assert (requests, errors) == (addresses, [])


@pytest.fixture
def page(opened, compared):
    return opened(compared)


def names(page):
    return page.locator("#cards tbody .link").all_inner_texts()


def open_card(page, name):
    page.locator("#cards").get_by_role("button", name=name, exact=True).click()
    return page.locator("dialog")


def unfold(page):
    page.evaluate("document.querySelectorAll('details').forEach((each) => { each.open = true; })")
    page.wait_for_selector(".board")


def test_the_sections_with_a_comparison_and_games(page):
    titles = page.locator("main h2").all_inner_texts()
    assert titles[:5] == ["Changes", "Findings", "Not understood", "Win rates", "Removal"]
    assert page.inner_text("#unread mark") == "Destory"
    assert "{R} → {3}{R}" in page.inner_text("#changes")
    assert "The bot played 2 games" in page.inner_text("#games")


def test_names_stay_text_and_the_words_are_a_designers(page):
    unfold(page)
    shown = page.inner_text("main")
    for name in names(page):
        page.evaluate("(name) => showCard(name)", name)
        shown += page.inner_text("dialog")
    assert {SCRIPT, IMAGE, "=1+1"} <= set(names(page))
    assert page.evaluate("[window.ran, document.scripts.length, document.images.length]") == [None, 2, 0]
    assert [word for word in ("targets.", "cost.unp", "explosion", "undefined", "null", "NaN") if word in shown] == []


def test_a_cards_panel_says_what_it_hits_and_what_answers_it_and_links_both_ways(page):
    panel = open_card(page, "Rockfall")
    assert "It answers 3 of 3 creatures" in panel.inner_text()
    panel.get_by_role("button", name="Hill Tortoise").first.click()
    assert "It is answered by 1 of 2 removal cards" in panel.inner_text()
    panel.get_by_text("Show it in the removal table").click()
    page.keyboard.press("ArrowDown")
    assert page.inner_text(".readout") == f"{SCRIPT} against Hill Tortoise: can target it, but it stays"
    page.keyboard.press("Enter")
    assert page.inner_text("#panel-title") == SCRIPT
    page.keyboard.press("Escape")
    open_card(page, "=1+1").get_by_text("See why").click()
    assert page.evaluate("document.activeElement.id") == "finding-1"
    assert "=1+1" in page.inner_text("#finding-1 .board .side:last-child .marked")


def test_tables_sort_both_ways_and_the_filter_forgives(page):
    heading, costs = page.locator("#cards th button", has_text="Cost"), page.locator("#cards td:nth-child(3)")
    for expected in ("1122244", "4422211"):
        heading.press("Enter")
        assert "".join(costs.all_inner_texts()) == expected
    queries = {
        " TURTLE": "Hill Tortoise",
        "tortoise  hill": "Hill Tortoise",
        "sweep’s": "Sweep's Swift",
        "dead": "=1+1",
    }
    for query, name in queries.items():
        page.fill("#cards input", query)
        assert names(page) == [name]
    page.fill("#cards input", "zebra")
    assert "No card matches" in page.inner_text("#cards")


def test_on_a_phone_all_fits_and_is_legible_and_focus_is_never_hidden(opened, compared):
    page = opened(compared, PHONE)
    unfold(page)
    sizes = "[...document.querySelectorAll('body *')].map((each) => parseFloat(getComputedStyle(each).fontSize))"
    assert min(page.evaluate(sizes)) >= 12
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    assert page.locator("#finding-1 p").nth(1).bounding_box()["width"] > 300
    box = open_card(page, "Rockfall").bounding_box()
    assert box["x"] >= 0 and box["x"] + box["width"] <= PHONE["width"]
    page.keyboard.press("Escape")
    page.locator(".heat").focus()
    for _ in range(25):
        page.keyboard.press("Shift+Tab")
        assert page.evaluate("document.activeElement.getBoundingClientRect().top") >= 42


def test_against_another_set(opened, tmp_path):
    audited([GOAT, SINGE], against=legalplay.load_cards(TORTOISE, SWIFT), out=tmp_path)
    page = opened(tmp_path)
    panel = open_card(page, "Quick Singe")
    panel.get_by_role("button", name="Chimney Swift").first.click()
    assert "It is answered by 1 of 1 removal card." in panel.inner_text()
    assert page.locator(".heat thead span").all_inner_texts() == ["Hill Tortoise", "Chimney Swift"]


def test_a_saved_witness_runs_with_the_command_beside_it(opened, run, tmp_path, monkeypatch):
    audited(planted("naruto")[:9], out=tmp_path / "out")
    page = opened(tmp_path / "out")
    finding = page.locator(".finding", has_text="Puppet Waltz")
    finding.locator("summary").click()
    with page.expect_download() as saving:
        finding.get_by_text("Save the position").click()
    saving.value.save_as(tmp_path / saving.value.suggested_filename)
    monkeypatch.chdir(tmp_path)
    status, printed, _ = run(*shlex.split(finding.locator(".command").inner_text())[1:], "--json")
    (reason,) = json.loads(printed)["reasons"]
    assert (status, reason["message"].rpartition(") ")[2] in finding.locator(".shows").inner_text()) == (0, True)
