"""Nothing is lost."""

import base64
import json
import re
from contextlib import closing, suppress
from functools import partial

import pytest
from playwright.sync_api import Error, expect

from tests.scanner.commands import PHOTOS, STORED, holds
from tests.scanner.web.app.worker import installed, run_python
from tests.scanner.web.calls import BEN, correct, history, id_of, new_game
from tests.scanner.web.phones import choose, screen_of, tap, totals
from tools.app_client import app_client
from tools.browsing import CHROMIUM_OPTIONS

pytestmark = pytest.mark.app

STALL_READING = "import asyncio, scanner.executor as e\ne.EXECUTOR.side.pause = asyncio.Event().wait"
HALF_A_CHANGE = """
import os, sqlite3
db = sqlite3.connect("/games/games.sqlite3", isolation_level=None)
db.executescript("PRAGMA cache_size = 1; PRAGMA secure_delete = 1; BEGIN; UPDATE games SET state = '{';")
db.execute("UPDATE pictures SET jpeg = zeroblob(900000)")
os.path.getsize("/games/games.sqlite3-journal")
"""
FILL_UP = """() => {
  IDBObjectStore.prototype.put = () => { throw new DOMException("Full", "QuotaExceededError"); };
}"""
PLANT = """async (content) => {
  const root = await navigator.storage.getDirectory();
  const folder = await root.getDirectoryHandle("welcome-to-companion", { create: true });
  const file = await (await folder.getFileHandle("games.sqlite3", { create: true })).createWritable();
  await file.write(Uint8Array.fromBase64(content));
  await file.close();
}"""


def kill(page):
    """As a phone does, with no event for the page."""
    with page.expect_event("crash"), suppress(Error):
        page.goto("chrome://crash", timeout=3000)
    page.close()


def test_a_tab_that_is_killed_in_mid_write_keeps_all_that_it_showed_and_the_photo_that_it_had(app, host):
    game, (stored,) = new_game(app.api, PHOTOS / "ada.jpg")
    correct(app.api, stored, "name", "Zoe")
    picture = app.api.get(f"{stored}/picture.jpg").content
    page = app.open(screen_of(game))
    run_python(
        page,
        STALL_READING,
    )
    choose(page, PHOTOS / "ben.jpg")  # which now never ends, and so keeps the files open
    expect(page.locator(".upload[data-kept]")).to_contain_text("Reading")
    page.wait_for_function("() => navigator.locks.query().then(({ held }) => held.length > 1)")
    assert run_python(page, HALF_A_CHANGE) > 100_000
    kill(page)
    again = app.open(screen_of(game))
    expect(again.locator(".player .name a")).to_have_text(["Ben", "Zoe"])
    assert app_client(again.evaluate).get(f"{stored}/picture.jpg").content == picture


def test_a_photo_that_kills_the_tab_twice_is_set_aside_and_can_be_sent_again(app, host):
    host.cuts = lambda path: path.endswith(
        "ort.wasm"
    )  # so that its reading is under way for as long as needed
    screen = screen_of(new_game(app.api)[0])
    choose(page := app.open(screen), PHOTOS / "ben.jpg")
    for tries in (1, 2):
        page.wait_for_function(f"() => localStorage['unfinished readings']?.includes(':{tries}')")
        expect(page.locator(".upload[data-kept]")).to_be_visible()
        kill(page)
        page = app.open(screen)
    expect(page.get_by_text("The app stopped twice while it read this")).to_be_visible()
    host.cuts = lambda path: False
    tap(page, "Send again")
    expect(totals(page)).to_have_text(["75"])


def test_a_worker_that_dies_is_started_again(app, new_phone):
    page = app.open(screen_of(new_game(app.api, BEN)[0]))
    expect(totals(page)).to_have_text(["75"])
    page.workers[-1].evaluate("setTimeout(() => { throw new RangeError('Out of memory'); })")
    choose(page, PHOTOS / "ada.jpg")
    expect(totals(page)).to_have_text(["75", "38"])
    assert all("Out of memory" in problem for problem in new_phone.problems) and new_phone.problems
    new_phone.problems.clear()


def test_two_tabs_share_the_games_and_one_that_hangs_is_named(app, host):
    host.cuts = lambda path: path.endswith("ort.wasm")
    game, (stored,) = new_game(app.api, BEN)
    first, second = app.open(screen_of(game)), app.open(screen_of(game))
    for turn, tab in enumerate((first, second) * 2):
        correct(app_client(tab.evaluate), stored, "name", f"Name {turn}")
    assert len(history(app.api, game)) == 5
    choose(first, PHOTOS / "ada.jpg")
    first.get_by_text("Reading").wait_for()
    host.cuts = lambda path: False
    for tab in (first, second):
        expect(totals(tab)).to_have_text(["75", "38"])
    run_python(
        installed(first),
        STALL_READING,
    )
    choose(first, PHOTOS / "cleo.jpg")
    expect(installed(second).get_by_text("Waiting for another tab of this app.")).to_be_visible()
    first.close()
    expect(second.get_by_text("Waiting for another tab of this app.")).to_be_hidden()
    second.reload()
    expect(totals(second)).to_have_text(["72", "68", "38"])


def test_a_full_store_changes_nothing_says_so_and_keeps_the_photo(chromium, browser, host, tmp_path):
    """With a profile on disk: a private one counts its files against another limit."""
    with closing(
        browser.browser_type.launch_persistent_context(
            tmp_path, executable_path=chromium, args=CHROMIUM_OPTIONS
        )
    ) as context:
        (page,) = context.pages
        page.goto(host.url)
        game, _ = new_game(app_client(installed(page).evaluate), BEN)
        page.goto(f"{host.url}#/{screen_of(game)}")
        quota = partial(context.new_cdp_session(page).send, "Storage.overrideQuotaForOrigin")
        origin = page.evaluate("location.origin")
        quota({"origin": origin, "quotaSize": 1})
        choose(page, PHOTOS / "ada.jpg")
        expect(page.get_by_text("the storage for the games is full")).to_be_visible()
        expect(totals(page)).to_have_text(["75"])
        quota({"origin": origin})
        tap(page, "Send again")
        expect(totals(page)).to_have_text(["75", "38"])
        page.reload()
        expect(totals(page)).to_have_text(["75", "38"])


def in_the_worker(context, script):
    """Gives a tab whose worker runs `script` first."""
    page = context.new_page()
    page.add_init_script(f"""window.Worker = class extends Worker {{
      constructor(url, options) {{
        const script = (text) => URL.createObjectURL(new Blob([text], {{ type: "text/javascript" }}));
        super(script(`import "${{script({json.dumps(script)})}}"; import "${{url}}";`), options);
      }}
    }}""")
    context.new_cdp_session(page).send("Page.setBypassCSP", {"enabled": True})
    return page


def test_a_private_window_keeps_its_games_while_it_is_open_and_says_what_it_will_lose(app):
    page = in_the_worker(
        app.context, "StorageManager.prototype.getDirectory = () => Promise.reject(new Error());"
    )
    page.goto(f"{app.url}#/new")
    tap(page, "Start the game")
    choose(page, BEN)
    expect(totals(page)).to_have_text(["75"])
    page.reload()
    expect(totals(page)).to_have_text(["75"])
    expect(page.get_by_text("Games are lost when this tab is closed")).to_be_visible()


def test_a_browser_with_no_file_system_keeps_its_games_as_well_and_after_it_gains_one(app, new_phone):
    first, second = (in_the_worker(app.context, "delete self.FileSystemSyncAccessHandle;") for _ in range(2))
    for tab in (first, second):
        tab.goto(app.url)
    one, other = app_client(first.evaluate), app_client(second.evaluate)
    gone, _ = new_game(one, PHOTOS / "ada.jpg")
    game, (stored,) = new_game(other, BEN)
    one.delete(gone).raise_for_status()
    correct(other, stored, "name", "Bo")
    expect(first.get_by_text("Games are lost")).to_have_count(0)
    second.close()

    first.workers[-1].evaluate(FILL_UP)
    refused = one.patch(stored, json={"field": "name", "value": "Unsaved"})
    assert (refused.status_code, "is full" in refused.json()["detail"]) == (503, True)
    assert [sheet["player"] for sheet in one.get(game).json()["sheets"]] == ["Bo"]
    assert history(app.api, game) == ["Added Ben.", "Ben is now called Bo."]
    assert [row["id"] for row in app.api.get("/api/games").json()] == [id_of(game)]
    new_phone.problems.remove("QuotaExceededError: Full")


def test_lasting_storage_is_asked_for_and_safari_is_told_of_the_home_screen(app):
    app.context.add_init_script("""
      Object.defineProperty(Navigator.prototype, "vendor", { get: () => "Apple Computer, Inc." });
      if (isSecureContext) StorageManager.prototype.persist = async () => (window.asked = true);""")
    expect((page := app.page).get_by_text("Add this to your Home Screen")).to_be_visible()
    tap(page, "Not now")
    expect(page.get_by_text("Add this to your Home Screen")).to_be_hidden()
    assert not page.evaluate("window.asked")
    tap(page, re.compile("^Score a game"), "link")
    tap(page, "Start the game")
    page.wait_for_function("() => window.asked")


def test_the_games_that_format_1_of_its_storage_holds_open(app):
    page = app.context.new_page()
    page.goto(f"{app.url}manifest.json")
    page.evaluate(PLANT, base64.b64encode((STORED / "games-4.sqlite3").read_bytes()).decode())
    for game, was in json.loads((STORED / "games-4.json").read_text(encoding="utf-8"))["games"].items():
        assert holds(app.api.get(f"/api/games/{game}/report.json").json(), was["report"])


def test_a_backup_moves_from_the_app_to_a_server_and_back(app, client):
    ours, (stored,) = new_game(app.api, PHOTOS / "ben.jpg")
    theirs, _ = new_game(client, PHOTOS / "ada.jpg")
    for source, target in ((app.api, client), (client, app.api)):
        summary = target.post("/api/backup", content=source.get("/api/backup").content).json()["summary"]
        assert summary.startswith("Added 1 game")
    for path in (f"{ours}/report.json", f"{theirs}/report.json", f"{stored}/picture.jpg"):
        assert app.api.get(path).content == client.get(path).content
