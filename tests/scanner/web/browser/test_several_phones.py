import re

import pytest
from playwright.sync_api import expect

from scanner.play.engine import to_record
from scanner.play.variants.ducklings import aaa_stack_at_phases
from templates.town.loader import template_from_json
from tests.scanner.web.bot_games import SMALL_POND, played
from tests.scanner.web.calls import BEN, move, new_game, stack_the_deck
from tests.scanner.web.phones import (
    choose,
    control,
    first_change,
    hold_request,
    screen_of,
    tap,
    toast,
    totals,
    typed,
)

pytestmark = pytest.mark.server_only

HAMLET = {
    "title": "Hamlet",
    "streets": [{"lots": 6, "pools": [2], "parks": [0, 2, 4]}],
}


def at_round(page, number):
    expect(page.get_by_role("heading", name=re.compile(rf"^Round {number}\b"))).to_be_visible()


def test_two_phones_at_the_dealer_deal_one_round_and_lose_no_claim(phone, api):
    game, _ = new_game(api, deal="basic")
    move(api, game, "next")
    ada, bo = (phone(f"{screen_of(game)}/dealer") for _ in range(2))
    expect(control(ada, "Reshuffle")).to_have_count(0)
    held = first_change(bo, "/dealer$", hold_request)
    tap(bo, re.compile("^Claim plan 1"))
    tap(ada, "Next round")
    at_round(ada, 2)
    held[0].continue_()
    expect(ada.get_by_text("points in round 1")).to_be_visible()

    bo.evaluate(
        "() => { const now = performance.now(); performance.now = () => now; }"
    )  # however slow the test
    tap(ada, "Next round")
    at_round(bo, 3)
    control(bo, "Next round").dispatch_event("click")
    expect(bo.get_by_text("It has just dealt round 3.")).to_be_visible()
    tap(bo, "Cancel")
    assert api.get(game).json()["dealer"]["round"] == 3


def test_two_phones_in_the_settings_are_merged_or_told(phone, api):
    game, _ = new_game(api)
    ada, bo, cy = (phone(f"{screen_of(game)}/settings") for _ in range(3))
    for page, plan in ((ada, "1A"), (bo, "2C"), (cy, "1B")):
        page.get_by_label(f"City plan {plan[0]}").select_option(plan)
    for page in (ada, bo):
        tap(page, "Save")
        expect(toast(page)).to_contain_text("Plan")
    tap(cy, "Save")
    expect(cy.get_by_text("another phone has just changed this. Plan 1: 1A.")).to_be_visible()
    tap(cy, "Save")
    expect(ada.get_by_text("Plans 1B, 2C")).to_be_visible()


def test_a_name_box_that_was_typed_in_follows_other_phones(phone, api):
    _, (stored,) = new_game(api, BEN)
    page = phone(screen_of(stored))
    name = page.get_by_label("Player's name")
    name.fill("Benny")
    tap(page, "Save name")
    expect(page.get_by_role("heading", level=1)).to_have_text("Benny")
    name.press_sequentially("x")
    name.press("Backspace")
    api.patch(stored, json={"field": "name", "value": "Benedict"})
    expect(name).to_have_value("Benedict")


def test_a_whole_expert_game_on_separate_phones(phone, api, server):
    template, people = template_from_json(HAMLET), ["Ada", "Bo"]
    match, rounds = played(template, "expert", seed=1, players=2)
    game, _ = new_game(
        api, template=HAMLET, deal="basic", people=people, options={"mode": "expert", "players": 2}
    )
    stack_the_deck(server.data, game, match.deal)
    phones = [phone(f"{screen_of(game)}/dealer") for _ in people]
    for page, name in zip(phones, people, strict=True):
        tap(page, name)
    for number, turn in enumerate(rounds, 1):
        tap(phones[0], "Next round" if number > 1 else "Turn the first cards")
        for page, hand, spare in zip(phones, turn.hands, turn.spares, strict=True):
            at_round(page, number)
            expect(page.locator(".playing-card .number")).to_have_text([str(card.number) for card in hand])
            expect(control(page, "Next round")).to_be_disabled()
            page.locator(".playing-card").nth(spare).click()
            expect(page.locator(".playing-card").nth(spare)).to_have_attribute("aria-pressed", "true")
        if number == 2:
            phones[1].reload()
            expect(phones[1].get_by_text("To Ada")).to_be_visible()
    for page, board in zip(phones, match.boards, strict=True):
        tap(page, "Game over: score the sheets", "link")
        choose(page, typed(to_record(template, board)))
    for page in phones:
        expect(page.get_by_text("All clear")).to_have_count(2)


def test_a_whole_game_against_the_aaa_with_a_second_phone_watching(phone, api, server):
    template = template_from_json(SMALL_POND)
    match, rounds = played(template, "aaa", seed=1)  # the player brings phase 1, and the AAA the others
    game, _ = new_game(api, template=SMALL_POND, deal="basic", options={"mode": "aaa", "aaa_points": 200})
    stack_the_deck(server.data, game, match.deal)
    player, watcher = (phone(f"{screen_of(game)}/dealer") for _ in range(2))
    for number, turn in enumerate(rounds, 1):
        control(player, "Next round" if number > 1 else "Turn the first cards").click()
        at_round(player, number)
        player.locator(".playing-card").nth(turn.spares[0]).click()
        expect(player.get_by_text("To the AAA", exact=True)).to_be_visible()
        for phase in (phase for phase in (1, 2, 3) if aaa_stack_at_phases(match)[phase - 1] == number):
            if not match.deal.specials_in(number):
                tap(player, "All yellow home")
            expect(watcher.get_by_text(f"Score phase {phase} at the end of this turn")).to_be_visible()
    given = [str(turn.hands[0][turn.spares[0]].number) for turn in rounds]
    expect(watcher.locator(".pile li")).to_have_text(given)
    drawn = [special for special in match.deal.specials if special.round <= len(rounds)]
    expect(watcher.get_by_text(re.compile(r"^Completed Plan \d was drawn"))).to_have_count(len(drawn))
    tap(player, "Game over: score the sheets", "link")
    choose(player, typed(to_record(template, match.boards[0])))
    expect(totals(player).first).to_have_text(
        str(200 + sum(cards // 2 for cards in aaa_stack_at_phases(match)))
    )
    expect(player.get_by_text("The AAA wins")).to_be_visible()
    expect(player.get_by_text("All clear")).to_be_visible()
