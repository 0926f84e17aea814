"""An evening that passes every screen, in any language. Each part names a screen when that is ready."""

import re

from playwright.sync_api import expect

from templates.messages.language import catalogue
from tests.scanner.commands import RECORDS, with_doubt
from tests.scanner.rules.sheets import sheet
from tests.scanner.tournament.events import photos
from tests.scanner.web.calls import BEN, move, new_game
from tests.scanner.web.phones import screen_of, totals, typed
from tests.scanner.web.test_tournaments import change, started

LONG_NAME = "Marie-Antoinette Großmüller"


class Visitor:
    """Finds controls by the keys of their texts."""

    def __init__(self, page, api, language):
        self.page, self.api, self.texts = page, api, catalogue(language, "page")

    def text(self, key):
        section, name = key.split(".")
        return re.compile(".*".join(map(re.escape, re.split(r"{.*?}", self.texts[section][name]))))

    def press(self, key, role="button"):
        self.page.get_by_role(role, name=self.text(key)).last.click()

    def sees(self, key):
        expect(self.page.get_by_text(self.text(key)).first).to_be_visible()

    def visit(self, screen):
        shown = self.page.query_selector("main > *")
        self.page.evaluate("(screen) => { location.hash = `/${screen}` }", screen)
        shown.wait_for_element_state("hidden")

    def send(self, *files):
        self.page.get_by_label(self.text("photos.choose_photos")).set_input_files(list(files))


def scoring(visitor):
    page = visitor.page
    yield "home"
    visitor.press("home.score_game", "link")
    visitor.sees("settings.nothing_here_required")
    yield "new-game"
    visitor.press("settings.start_game")
    visitor.sees("ranking.no_sheets_yet")
    game = page.url.partition("#/")[2]
    visitor.send({"name": "1.jpg", "mimeType": "image/jpeg", "buffer": b"\xff\xd8\xff"})
    visitor.sees("photos.name_could_not")
    yield "unreadable"
    visitor.press("photos.dismiss")
    visitor.send(*(RECORDS / f"{name}.json" for name in ("ada", "ben", "cleo")))
    expect(totals(page)).to_have_count(3)
    yield "ranking"
    visitor.press("ranking.share")
    visitor.sees("share.log_in_bg")
    yield "share"
    visitor.press("share.close")
    page.get_by_role("link", name="Cleo").click()
    visitor.sees("explanation.how_adds_up")
    yield "sheet"
    visitor.visit(game)
    visitor.send(typed(with_doubt(sheet("5 1 9", "8 4"), "lot.1.2", "1", "7"), "2.json"))
    visitor.sees("doubts.answer_decides_whether")
    yield "doubt"
    visitor.press("rules.rule")
    visitor.sees("rules.close")
    yield "rule"
    visitor.press("rules.close")
    visitor.press("doubts.other")
    yield "editor"
    page.get_by_role("dialog").get_by_role("button", name="7", exact=True).click()
    expect(page.locator(".doubt-card")).to_have_count(0)
    for tab in ("history", "settings", "enter"):
        visitor.visit(f"{game}/{tab}")
        yield tab


def records(visitor):
    page = visitor.page
    visitor.visit(screen_of(new_game(visitor.api, BEN, title="Solo", options={"mode": "solo"})[0]))
    visitor.sees("par.half_them_reach")
    yield "par"
    visitor.visit("players")
    yield "players"
    page.get_by_role("link", name=re.compile("^Ben")).first.click()
    visitor.sees("players_record.where_points_come")
    yield "record"
    visitor.visit("rules")
    yield "rules"
    visitor.visit("print")
    page.get_by_role("img", name=visitor.text("print.preview_page")).wait_for()
    yield "print"
    visitor.press("frame.invite")
    visitor.sees("invite.invite_table")
    yield "invite"
    visitor.press("invite.close")


def dealing(visitor):
    expert = {"people": ["Ada", LONG_NAME], "options": {"mode": "expert", "players": 2}}
    aaa = {"template": "ducklings", "options": {"mode": "aaa"}}
    for name, settings in (("dealer", {}), ("expert", expert), ("aaa", aaa)):
        game, _ = new_game(visitor.api, title="Cup", deal="advanced", **settings)
        move(visitor.api, game, "next")
        visitor.visit(f"{screen_of(game)}/dealer")
        yield name


def organising(visitor):
    sheets = photos()
    del sheets[2, "Bo"]
    sheets[1, "Ada"] = sheets[1, "Ada"].corrected("plan.1", "99")
    game, _ = started(visitor.api, sheets.values())
    change(visitor.api, game, "rename", player="Zoë", name=LONG_NAME)
    visitor.visit("tournaments/new")
    yield "new-tournament"
    home = game.replace("/api/games", "tournaments")
    visitor.visit(home)
    yield "standings"
    visitor.page.get_by_role("button", name=re.compile("^Bo")).click()
    visitor.press("tournament_ruling.mark_as_lost")
    visitor.page.get_by_role("link", name=re.compile("^Ada,")).click()
    visitor.press("tournament_ruling.accept_anyway")
    visitor.page.get_by_label(visitor.text("tournament_ruling.penalty_in_points")).fill("5")
    yield "ruling"
    visitor.press("tournament_ruling.accept_sheet")
    visitor.sees("tournament_ruling.change_ruling")
    visitor.visit(home)
    visitor.sees("tournament_standings.final_standings")
    yield "final-standings"
    for tab in ("tables", "print", "history", "send", "wall"):
        visitor.visit(f"{home}/{tab}")
        yield f"tournament-{tab}"


def designing(visitor):
    page = visitor.page
    visitor.visit("towns")
    yield "towns"
    visitor.press("designer_list.make_new_town")
    tabs = ("editor.streets", "editor.tracks", "editor.plans", "variants.extras", "editor.look")
    for tab in tabs:
        page.get_by_role("tab", name=visitor.text(f"designer_{tab}")).click()
        yield f"designer-{tab.partition('.')[2]}"
    page.route(
        "**/playtest", lambda route: route.continue_(post_data=route.request.post_data_json | {"games": 5})
    )
    visitor.press("designer_editor.playtest")
    visitor.sees("designer_playtest.download_charts")
    yield "playtest"


def tour(page, api, language):
    visitor = Visitor(page, api, language)
    for part in (scoring, records, dealing, organising, designing):
        for name in part(visitor):
            page.wait_for_function("() => document.querySelector('main:not([inert]) h1') && busy.hidden")
            yield name
