"""Every screen in a phone's own language: with no English, nothing cut off, and nothing that axe minds."""

import re

import pytest
from playwright.sync_api import expect

from templates.town.language_files import read_language
from tests.conftest import ROOT, needed
from tests.scanner.web.browser.tour import tour
from tests.scanner.web.calls import BEN, new_game
from tests.scanner.web.phones import download, screen_of, tap
from tests.templates.test_languages import texts
from tools.browsing import PHONE
from tools.serving import served

NARROW = {**PHONE, "viewport": {"width": 360, "height": 740}}
AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
OF_THE_TESTS = {"winter", "cup", "english", "scanner", "serve"}  # a title, the switch, and a command

SAID = """() => [document.title, document.body.innerText, ...[...document.querySelectorAll("*")]
  .flatMap((e) => ["aria-label", "alt", "placeholder", "title"].map((key) => e.getAttribute(key)))].join()"""
CUT_OFF = """() => {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), cut = [];
  for (let text; (text = walker.nextNode()); ) {
    const range = new Range();
    range.selectNode(text);
    const { left, right, width } = range.getBoundingClientRect();
    if (!width || !text.data.trim() || text.parentElement.closest("svg, .unseen")) continue;
    for (let box = text.parentElement; box; box = box.parentElement) {
      const { overflowX } = getComputedStyle(box), edge = box.getBoundingClientRect();
      if (["auto", "scroll"].includes(overflowX) && !box.matches("dialog")) break;
      const isEdge = overflowX !== "visible" || box.matches("html, button, .button, .card, .chip");
      if (isEdge && (left < edge.left - 1 || right > edge.right + 1)) cut.push(text.data);
    }
  }
  return [...new Set(cut), ...(document.documentElement.scrollWidth > 360 ? ["the page"] : [])];
}"""
SERIOUS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
  .filter(({ impact }) => ["serious", "critical"].includes(impact))
  .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 120)}`))"""


def words(text):
    return set(re.findall(r"[^\W\d_]{2,}", re.sub(r"{\w+|`.*?`", "", text).lower()))


def vocabulary(language):
    printed = read_language(language)
    return words(
        " ".join(map(str, (*texts(language).values(), *printed.texts.values(), *printed.titles.values())))
    )


@pytest.mark.parametrize("language", ["fr", "de"])
def test_an_evening_in_the_phones_own_language(new_phone, tmp_path, language):
    axe = needed(AXE.exists() and AXE, "axe-core (run `npm ci`)").read_text(encoding="utf-8")
    english = vocabulary("en") - vocabulary(language) - OF_THE_TESTS
    assert len(english) > 1000
    faults = {}
    with served(tmp_path / "data") as server, server.client() as api:
        page = new_phone(NARROW, locale=f"{language}-CH", reduced_motion="reduce").new_page()
        page.goto(server.url)
        page.evaluate(axe)
        for screen in tour(page, api, language):
            faults[screen] = [*(words(page.evaluate(SAID)) & english), *page.evaluate(CUT_OFF)]
            if language == "fr":  # what axe looks at is the same in each
                faults[screen] += page.evaluate(SERIOUS)
    assert len(faults) > 30
    assert {screen: found for screen, found in faults.items() if found} == {}


def test_the_switch_overrules_the_phone_and_the_csv_follows(phone, api):
    page = phone(screen_of(new_game(api, BEN)[0]))
    assert b",total," in download(page, "Save as CSV")
    page.get_by_label("Language").select_option("es")
    spanish = texts("es")
    expect(page.locator("html")).to_have_attribute("lang", "es")
    assert b";total;" in download(page, spanish["page.ranking.save_as_csv"])
    tap(page, re.compile("Ben"), "link")
    expect(page.get_by_text(re.compile("^Calle 3")).first).to_be_visible()
