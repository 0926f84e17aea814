"""A test that takes a `phone` runs on the server, and again in the app, where its phones are tabs."""

from functools import cached_property

import pytest
from fastapi.testclient import TestClient

from scanner.web.app import create_app
from tests.conftest import needed
from tools.app_client import app_client
from tools.hosting import APP, hosted
from tools.serving import served

PATIENCE_MS = 30_000


def pytest_generate_tests(metafunc):
    marks = {mark.name for mark in metafunc.definition.iter_markers()}
    if "phone" in metafunc.fixturenames and "server_only" not in marks:
        metafunc.parametrize("platform", ["server", pytest.param("app", marks=pytest.mark.app)])


@pytest.fixture
def platform():
    return "server"


@pytest.fixture
def client(tmp_path):
    with TestClient(create_app(tmp_path / "data"), base_url="http://localhost") as client:
        yield client


@pytest.fixture
def other(tmp_path):
    """A second scorer, with games of its own."""
    with TestClient(create_app(tmp_path / "other"), base_url="http://localhost") as client:
        yield client


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A real one, on loopback. Tests share it, each with games of its own."""
    with served(tmp_path_factory.mktemp("server") / "data") as running:
        yield running


@pytest.fixture(scope="session")
def built_app():
    return needed(APP.is_dir() and APP, "the built app (run `make app`, with Node)")


@pytest.fixture
def host(built_app):
    with hosted(built_app) as running:
        yield running


@pytest.fixture(scope="session")
def browser(chromium):
    from playwright.sync_api import expect

    from tools.browsing import launched

    expect.set_options(timeout=PATIENCE_MS)
    with launched(chromium) as browser:
        yield browser


def watched_context(browser, problems, device=None, **options):
    """No script may fail, and nothing may be asked of another host."""
    from tools.browsing import SMALL_PHONE

    def note(line):
        # The browser logs every refusal and every cut, which the page itself deals with.
        if line.type == "error" and not line.text.startswith("Failed to load resource"):
            problems.append(line.text)

    context = browser.new_context(**(device or SMALL_PHONE), **options)
    context.set_default_timeout(PATIENCE_MS)
    context.set_default_navigation_timeout(4 * PATIENCE_MS)
    context.on("console", note)
    context.on("weberror", lambda failure: problems.append(str(failure.error)))
    context.on("request", lambda sent: "//127.0.0.1:" in sent.url or problems.append(sent.url))
    context.on("response", lambda answer: answer.status == 500 and problems.append(answer.url))
    return context


@pytest.fixture
def new_phone(browser):
    """Gives a browser with nothing stored."""
    contexts, problems = [], []

    def new_context(*device, **options):
        contexts.append(watched_context(browser, problems, *device, **options))
        return contexts[-1]

    new_context.problems = problems
    yield new_context
    for context in contexts:
        context.close()
    assert problems == []


class AppPhone:
    """One phone with the app. Its first tab also takes the test's own requests."""

    def __init__(self, context, url):
        self.context, self.url, self.shown = context, url, 0

    @cached_property
    def page(self):
        page = self.context.new_page()
        page.goto(self.url)
        return page

    @cached_property
    def api(self):
        return app_client(self.page.evaluate)

    def open(self, screen="", device=None):
        page = self.context.new_page() if self.shown else self.page
        self.shown += 1
        if device:
            page.set_viewport_size(device["viewport"])
        page.goto(f"{self.url}#/{screen}")
        return page


@pytest.fixture
def app(host, new_phone):
    """On its first visit."""
    return AppPhone(new_phone(), host.url)


@pytest.fixture(scope="session")
def lasting_phone(browser, built_app):
    with hosted(built_app) as host, watched_context(browser, problems := []) as context:
        yield context, host.url, problems


@pytest.fixture
def installed_app(lasting_phone):
    """With no games. It keeps the app's files from test to test, as their download takes half of a start."""
    context, url, problems = lasting_phone
    problems.clear()
    yield AppPhone(context, url)
    for page in context.pages:
        page.close()
    with context.new_page() as page:
        stored = {"origin": url, "storageTypes": "cookies,file_systems,indexeddb,local_storage"}
        context.new_cdp_session(page).send("Storage.clearDataForOrigin", stored)
    assert problems == []


@pytest.fixture
def api(request, platform):
    if platform == "app":
        yield request.getfixturevalue("installed_app").api
        return
    with request.getfixturevalue("server").client() as client:
        yield client


@pytest.fixture
def phone(request, platform, new_phone):
    """Opens a screen on one more phone."""
    if platform == "app":
        return request.getfixturevalue("installed_app").open
    server = request.getfixturevalue("server")

    def open_screen(screen="", *device, url=None, **options):
        page = new_phone(*device, **options).new_page()
        page.goto(f"{url or server.url + '/'}#/{screen}")
        return page

    return open_screen
