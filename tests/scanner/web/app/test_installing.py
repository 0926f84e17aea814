"""Downloading, working with no network, and updating."""

import io
import json
import re
import shutil

import pypdf
import pytest
from playwright.sync_api import expect

import scanner
from scanner.rules.record_json import record_to_json
from tests.scanner.commands import PHOTOS
from tests.scanner.web.app.worker import installed
from tests.scanner.web.calls import BEN, new_game
from tests.scanner.web.phones import choose, control, download, screen_of, tap, totals
from tools.evaluation.cases import make_case
from tools.simulator.evening import Simulator

pytestmark = pytest.mark.app

LINGERING_TAB = """(lock) => new Promise((held) => navigator.locks.request(lock, { mode: "shared" }, () => {
    held();
    return new Promise((closed) => addEventListener("click", () => setTimeout(closed, 300)));
}))"""


def start_game(page):
    tap(page, re.compile("^Score a game"), "link")
    tap(page, "Start the game")


def test_it_scores_the_samples_and_then_with_no_host_finds_the_game_scores_a_pad_and_prints(
    app, host, shared
):
    origins = set()
    app.context.on("request", lambda sent: origins.add(sent.url.removeprefix("blob:").split("/")[2]))
    start_game(page := app.page)
    choose(page, *sorted(PHOTOS.iterdir()))
    expect(totals(page)).to_have_text(["72", "68", "38"])
    installed(page)
    host.stop()
    page.reload()
    expect(totals(page)).to_have_text(["72", "68", "38"])

    page.goto(host.url)
    expect(page.locator(".games li")).to_have_count(1)
    start_game(page)
    pad = make_case(Simulator(shared, "test"), "pad-good", 0)
    choose(page, {"name": "pad.jpg", "mimeType": "image/jpeg", "buffer": pad.photo})
    expect(totals(page)).to_have_text(
        [str(scanner.score(record_to_json(pad.records[0])).sheets[0].score.total)]
    )
    tap(page, "Print", "link")
    expect(page.get_by_alt_text(re.compile("^Preview"))).to_be_visible()
    assert (
        "Maple Grove" in pypdf.PdfReader(io.BytesIO(download(page, "Download PDF"))).pages[0].extract_text()
    )
    assert origins == {host.url.split("/")[2]}


def test_the_browser_can_install_it_and_its_licences_are_there_offline(app, host):
    session = app.context.new_cdp_session(page := installed(app.page))
    errors = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}
    assert json.loads(session.send("Page.getAppManifest")["data"])["display"] == "standalone"
    host.stop()
    tap(page, "Licences", "link")
    for name in ("pyodide", "onnxruntime-web", "numpy", "pypdfium2", "font-source-sans-pro"):
        expect(page.get_by_text(name, exact=True)).to_be_visible()


def test_the_first_screen_and_the_first_score_do_not_wait_for_the_rest(app, host):
    host.cuts = lambda path: "pyodide" in path
    expect(control(page := app.page, re.compile("^Score a game"), "link")).to_be_visible()
    expect(page.get_by_role("progressbar", name="Download")).to_be_visible()
    host.cuts = lambda path: path.startswith(("pdf", "highs", "spreadsheets"))
    tap(page, re.compile("^Score a game"), "link")
    page.get_by_label("Name of the game").fill("Soirée")
    tap(page, "Start the game")
    choose(page, PHOTOS / "ben.jpg")
    expect(totals(page)).to_have_text(["75"])


def test_a_broken_download_says_so_even_offline_and_goes_on_where_it_was(app, host):
    host.cuts = lambda path: path.endswith("ort.wasm")
    start_game(page := app.page)
    choose(page, PHOTOS / "ben.jpg")
    expect(page.locator(".upload[data-kept]")).to_be_visible()
    expect(page.get_by_text("The download broke off.")).to_be_visible()
    host.cuts = lambda path: True
    page.reload()
    expect(page.get_by_text("The download broke off.")).to_be_visible()
    host.asked.clear()
    host.cuts = lambda path: False
    expect(totals(page)).to_have_text(["75"])
    assert {path.partition("-")[0] for path in host.asked} <= {
        "onnxruntime",
        "pdf",
        "highs",
        "spreadsheets",
        "index.html",
        "manifest.json",
        "service",
        "icon",
    }


@pytest.fixture
def later_release(built_app, tmp_path):
    """The same, but for the page's folder and a word. The old folder is gone, as on a real host."""
    shutil.copytree(built_app, folder := tmp_path / "later")
    (old,) = folder.glob("page-*")
    old.rename(folder / "page-later")
    html = (folder / "index.html").read_text(encoding="utf-8").replace(old.name, "page-later")
    html = html.replace('"version": "', '"version": "later').replace("<small>companion", "<small>later")
    (folder / "index.html").write_text(html, encoding="utf-8")
    return folder


def test_an_update_waits_until_it_is_whole_and_no_other_tab_is_open(app, host, later_release):
    game, _ = new_game(app.api, BEN)
    page = installed(app.open(screen_of(game)))
    host.folder, host.cuts = later_release, lambda path: path.endswith("main.js")
    host.asked.clear()
    for _ in range(2):  # the first finds the update, and the second must not take half of it
        with page.expect_request(re.compile("page-later.*main.js")):
            page.reload()
        expect(page.locator(".brand")).to_contain_text("companion")
    host.cuts = lambda path: False
    other = app.open()
    expect(other.get_by_text("A new version is ready.")).to_be_visible()
    tap(other, "Update")
    expect(other.get_by_text("Close the app's other tabs first.")).to_be_visible()
    other.reload()
    expect(other.get_by_text("A new version is ready.")).to_be_visible()  # so it has decided not to switch
    expect(other.locator(".brand")).to_contain_text("companion")
    expect(totals(page)).to_have_text(["75"])
    assert not any(path.startswith(("pyodide", "opencv")) for path in host.asked)

    page.close()
    host.stop()
    loaded = []
    tap(other, "Update")
    expect(other.locator(".brand")).to_contain_text("later")
    other.on("request", lambda sent: loaded.append(sent.url))
    other.reload()
    tap(other, re.compile("^Maple Grove"), "link")
    expect(totals(other)).to_have_text(["75"])
    assert {re.search(r"page-\w+", url)[0] for url in loaded if "/page-" in url} == {"page-later"}


def test_an_update_outwaits_a_closed_tab_and_does_not_count_on_a_quick_reload(app, host, later_release):
    page = installed(app.page)
    host.folder = later_release
    page.reload()
    expect(page.get_by_text("A new version is ready.")).to_be_visible()
    # As on a busy phone: a closed tab still has its share, and a start gives up waiting for the page before.
    app.context.add_init_script("AbortSignal.timeout = () => AbortSignal.abort()")
    page.evaluate(LINGERING_TAB, f"tabs of {host.url}")
    tap(page, "Update")
    expect(page.locator(".brand")).to_contain_text("later")


def test_a_release_that_is_replaced_in_mid_download_offers_the_new_one(app, host, later_release):
    host.cuts = lambda path: path.endswith("licences.html")
    expect((page := app.page).get_by_text("The download broke off.")).to_be_visible()
    host.folder, host.cuts = later_release, lambda path: False
    tap(page, "Update")
    expect(page.locator(".brand")).to_contain_text("later")
    installed(page)


def test_a_browser_that_is_too_old_is_told_so_and_downloads_nothing(app, host):
    app.context.add_init_script("delete window.OffscreenCanvas")
    expect(
        app.page.get_by_text("This browser is too old to run the app. It needs Safari 16.4")
    ).to_be_visible()
    app.page.wait_for_load_state("networkidle")
    assert not any("pyodide" in path for path in host.asked)


def test_with_no_service_worker_it_still_scores_and_says_that_it_needs_the_network(app):
    app.context.add_init_script("delete Navigator.prototype.serviceWorker")
    expect(app.page.get_by_text("it needs the network each time")).to_be_visible()
    assert app.api.get(new_game(app.api, PHOTOS / "ben.jpg")[0]).json()["sheets"][0]["score"]["total"] == 75
