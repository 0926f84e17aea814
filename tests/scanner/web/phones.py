"""A player's thumbs, and a network that fails them."""

import json
import re
import time

from scanner.rules.record_json import record_to_json

_FAULTS = """() => {
  const unnamed = [...document.querySelectorAll("input:not([type=hidden]), select, textarea, button, a")]
    .filter((e) => !(e.labels?.length || e.ariaLabel || (e.matches("button, a") && e.textContent.trim())));
  const jargon = document.querySelector("main").innerText
    .match(/--[a-z]+|\\b(lot|fence|track|park|plan|players)\\.\\w+|\\bundefined\\b|\\bnull\\b|\\bNaN\\b/g);
  return [unnamed.map((e) => e.outerHTML), jargon ?? [], document.documentElement.scrollWidth];
}"""


def control(page, name, role="button"):
    return page.get_by_role(role, name=name, exact=isinstance(name, str)).first


def tap(page, name, role="button"):
    """Every screen that is tapped on must fit the phone, name its controls, and speak a player's words."""
    target = control(page, name, role)
    target.wait_for()
    unnamed, jargon, width = page.evaluate(_FAULTS)
    assert (unnamed, jargon) == ([], [])
    assert width <= page.viewport_size["width"]
    target.click()


def double_tap(page, target, gap_ms, position=None):
    """Both touches are sent from here at their time, whatever the page is busy with."""
    target.click(trial=True, position=position)
    box = target.bounding_box()
    offset = position or {"x": box["width"] / 2, "y": box["height"] / 2}
    point = {"x": box["x"] + offset["x"], "y": box["y"] + offset["y"]}
    session, start = page.context.new_cdp_session(page), time.time()
    for moment in (start, start + gap_ms / 1000):
        time.sleep(max(0, moment - time.time()))
        for kind, points in (("touchStart", [point]), ("touchEnd", [])):
            session.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": moment}
            )
    settled(page)


def settled(page):
    page.wait_for_function("() => !document.querySelector('.shield, #busy:not([hidden])')")


def screen_of(path):
    """Of a game's or a sheet's path on the server."""
    return path.removeprefix("/api/").replace("games/", "game/").replace("/sheets/", "/sheet/")


def typed(value, name="sheet.json"):
    value = value if isinstance(value, dict) else record_to_json(value)
    return {"name": name, "mimeType": "application/json", "buffer": json.dumps(value).encode()}


def choose(page, *files, label="Choose photos"):
    page.get_by_label(label).set_input_files(list(files))


def totals(page):
    return page.locator(".total strong")


def toast(page):
    return page.locator(".toast")


def download(page, name, role="button"):
    with page.expect_download() as saved:
        tap(page, name, role)
    return saved.value.path().read_bytes()


def first_change(page, pattern, mishap):
    """Hand the first request that changes something there to `mishap`. Gives a list that then holds it."""
    caught = []

    def handle(route):
        if caught or route.request.method == "GET":
            return route.fallback()
        caught.append(route)
        return mishap(route)

    page.route(re.compile(pattern), handle)
    return caught


def lose_answer(route):
    route.fetch()
    route.abort()


def hold_answer(route):
    route.fetch()


def hold_request(route):
    pass


def cut(page):
    """Gives the function that mends it."""
    page.route("**/api/**", lambda route: route.abort())
    return lambda: page.unroute("**/api/**")


def spot_of(page, api, sheet, field):
    """The picture of a sheet, and the place of a field on it."""
    picture = page.get_by_role("img", name="The sheet, with what was read")
    x, y, width, height = next(
        one["box"] for one in api.get(f"{sheet}/layout").json()["fields"] if one["id"] == field
    )
    to_pixels = """(svg, [x, y]) => {
      const point = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM()), box = svg.getBoundingClientRect();
      return { x: point.x - box.x, y: point.y - box.y };
    }"""
    return picture, picture.evaluate(to_pixels, [x + width / 2, y + height / 2])
