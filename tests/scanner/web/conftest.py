import pytest
from fastapi.testclient import TestClient

from scanner.web.app import create_app
from tools.serving import served

PATIENCE_MS = 30_000


@pytest.fixture
def client(tmp_path):
    with TestClient(create_app(tmp_path / "data"), base_url="http://localhost") as client:
        yield client


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A real one, on loopback. Tests share it, each with games of its own."""
    with served(tmp_path_factory.mktemp("server") / "data") as running:
        yield running


@pytest.fixture
def api(server):
    with server.client() as client:
        yield client


@pytest.fixture(scope="session")
def browser(chromium):
    from playwright.sync_api import expect

    from tools.browsing import launched

    expect.set_options(timeout=PATIENCE_MS)
    with launched(chromium) as browser:
        yield browser


@pytest.fixture
def phone(browser, server):
    """Opens a screen on one more phone. No script may fail, and nothing may be asked of another host."""
    from tools.browsing import SMALL_PHONE

    contexts, problems = [], []

    def note(line):
        # The browser logs every refusal and every cut, which the page itself deals with.
        if line.type == "error" and not line.text.startswith("Failed to load resource"):
            problems.append(line.text)

    def open_screen(screen="", device=SMALL_PHONE, url=None):
        contexts.append(browser.new_context(**device))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.set_default_navigation_timeout(4 * PATIENCE_MS)
        page.on("console", note)
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("request", lambda sent: "//127.0.0.1:" in sent.url or problems.append(sent.url))
        page.on("response", lambda answer: answer.status == 500 and problems.append(answer.url))
        page.goto(f"{url or server.url + '/'}#/{screen}")
        return page

    yield open_screen
    for context in contexts:
        context.close()
    assert problems == []
