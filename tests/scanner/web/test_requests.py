"""Every request happens once, or says that it did not."""

import random
from collections import Counter

import pytest

from tests.scanner.rules.sheets import sheet
from tests.scanner.web.calls import BEN, files, history, new_game, sheets_of, then


def keyed(key):
    return {"Idempotency-Key": key}


def test_a_repeated_request_gets_the_same_outcome_and_changes_nothing(client):
    first, second = (client.post("/api/games", json={}, headers=keyed("new")).json()["id"] for _ in range(2))
    upload = {"url": f"/api/games/{first}/sheets", "files": files(BEN), "headers": keyed("photo")}
    added = [client.post(**upload).json()["added"] for _ in range(2)]
    assert (first, added[0]) == (second, added[1])
    assert [game["summary"] for game in client.get("/api/games").json()] == ["Ben"]
    assert client.get("/api/requests/photo").json()["outcome"]["added"] == added[0]


def test_a_key_that_is_reused_for_another_request_is_refused(client):
    (game, (stored,)), (other, _) = new_game(client, BEN), new_game(client)
    client.patch(game, json={"title": "One"}, headers=keyed("title"))
    client.post(f"{game}/sheets", files=files(("a.json", BEN.read_bytes())), headers=keyed("photo"))
    answers = [
        client.patch(game, json={"title": "Two"}, headers=keyed("title")),
        client.patch(other, json={"title": "One"}, headers=keyed("title")),
        client.delete(stored, headers=keyed("title")),
        client.post("/api/games", json={}, headers=keyed("title")),
        client.post(
            f"{game}/sheets", files=files(("a.json", BEN.read_bytes() + b" ")), headers=keyed("photo")
        ),
    ]
    assert [(one.status_code, "Idempotency-Key" in one.json()["detail"]) for one in answers] == [
        (422, True)
    ] * 5
    assert [(row["title"] == "One", row["summary"]) for row in client.get("/api/games").json()] == [
        (False, "No sheets"),
        (True, "Ben, Ben"),
    ]


def test_a_withdrawn_request_never_takes_effect(client):
    game, (stored,) = new_game(client, BEN)
    assert client.delete("/api/requests/late").json() == {"outcome": None}
    assert client.delete(stored, headers=keyed("late")).status_code == 409
    made = then(client, client.patch(game, json={"title": "X"}, headers=keyed("quick")))
    assert (len(made["sheets"]), client.delete("/api/requests/quick").json()["outcome"]["change"]) == (
        1,
        made["change"],
    )


def test_a_copy_of_a_refused_request_is_refused_even_if_it_would_now_succeed(client):
    game, _ = new_game(client)
    tap = {
        "url": f"{game}/dealer",
        "json": {"action": "next", "step": 0, "round": 0},
        "headers": keyed("tap"),
    }
    refusal = client.post(**tap).json()["detail"]
    client.put(f"{game}/dealer", json={})
    assert client.post(**tap).json()["detail"] == refusal


class Phone:
    """It acts on the state that it last saw, and repeats a request until that is answered or withdrawn."""

    def __init__(self, client, game, dice, number):
        self.client, self.game, self.dice, self.name = client, game, dice, f"phone {number}"
        self.screen = client.get(game).json()
        self.values = {}
        self.request = None
        self.acknowledged = {}  # the outcome of each request that it was told took effect
        self.sent = 0

    def poll(self):
        answer = self.client.get(self.game, params={"seen": self.screen["version"]}).json()
        if "sheets" in answer:
            self.screen = answer
            self.values = {one["id"]: one["values"] for one in sheets_of(self.client, self.game)}

    def choose(self):
        dice, screen, self.sent = self.dice, self.screen, self.sent + 1
        key, dealer = f"{self.name} {self.sent}", screen["dealer"]
        tap = {"step": dealer["step"], "round": dealer["round"]}
        choices = [
            ("POST", "/sheets", {"files": files((key, files(sheet("1 2 3"))[0][1][1]))}),
            ("PATCH", "", {"json": {"title": key, "seen": {"title": screen["own_title"]}}}),
            *[
                ("POST", "/dealer", {"json": {"action": action, **tap}})
                for action in ("next", "next", "undo")
            ],
            (
                "POST",
                "/dealer",
                {"json": {"action": "claim", "plan": dice.choice(dealer["plans"])["id"], **tap}},
            ),
            *[("POST", f"/changes/{change['id']}/undo", {}) for change in screen["history"][:3]],
        ]
        for one in dice.sample(screen["sheets"], min(2, len(screen["sheets"]))):
            field, path = f"lot.1.{dice.randint(1, 3)}", f"/sheets/{one['id']}"
            seen = self.values.get(one["id"], {}).get(field, field[-1])
            fix = {"field": field, "value": str(dice.randint(1, 15)), "seen": seen}
            choices += [("PATCH", path, {"json": fix})] * 3 + [("DELETE", path, {})] * (dice.random() < 0.3)
        method, path, body = dice.choice(choices)
        self.request = {
            "method": method,
            "url": self.game + path,
            "headers": keyed(key),
            **body,
        }

    def hear(self, outcome):
        if outcome and outcome.get("change"):
            self.acknowledged[outcome["change"]["id"]] = (self.request, outcome)
        self.request = None


def replayed(acknowledged, start):
    """What the acknowledged requests add up to, each taken once, by a model apart from the store."""
    state, effects = dict(start), {}
    for number, (request, outcome) in sorted(acknowledged.items()):
        *_, kind, last = request["url"].split("/")
        body = request.get("json", {})
        if last == "undo":
            effect = effects[int(kind)]
        elif last == "sheets":
            added = outcome["added"][0]
            state |= {(added, f"lot.1.{n}"): str(n) for n in (1, 2, 3)}
            effect = {("shown", added): True}
        elif kind == "sheets":
            effect = {(last, body["field"]): body["value"]} if body else {("shown", last): False}
        elif last != "dealer":
            effect = {"title": body["title"]}
        elif body["action"] == "claim":
            effect = {("claim", body["plan"]): body["round"]}
        elif body["action"] == "next":
            effect = {("round", body["round"] + 1): True}
        else:
            plan = outcome["change"]["text"].partition("plan ")[2][:2]
            effect = {("claim", plan) if plan else ("round", body["round"]): False}
        effects[number] = {place: state.get(place, False) for place in effect}
        state |= effect
    return state


@pytest.mark.parametrize("seed", range(3))
def test_phones_on_a_bad_network_lose_nothing_repeat_nothing_and_end_alike(client, seed):
    dice, (game, _) = random.Random(seed), new_game(client, deal="basic", title="start")
    phones, strays, fates = [Phone(client, game, dice, number) for number in range(4)], [], Counter()

    def step(phone, fate):
        fates[fate] += 1
        if fate == "request held up":
            strays.append(phone.request)
        elif fate == "withdrawn":
            phone.hear(
                client.delete(f"/api/requests/{phone.request['headers']['Idempotency-Key']}").json()[
                    "outcome"
                ]
            )
        elif fate != "request lost":
            answer = client.request(**phone.request)
            assert answer.status_code in (200, 404, 409, 422)
            fates[answer.status_code] += 1
            if fate != "answer lost":
                strays.extend([phone.request] * (fate == "sent twice"))
                phone.hear(answer.json())

    mishaps = ["request lost", "request held up", "answer lost", "sent twice", "withdrawn"]
    for _ in range(220):
        phone = dice.choice(phones)
        if dice.random() < 0.6:
            phone.poll()
        if not phone.request:
            phone.choose()
        step(phone, dice.choice([*mishaps, *["answered"] * 4]))
        if strays and dice.random() < 0.2:
            client.request(**strays.pop(dice.randrange(len(strays))))
    for phone in phones:
        if phone.request:
            step(phone, "answered")
    for stray in strays:
        client.request(**stray)
    for phone in phones:
        phone.poll()

    acknowledged, end = (
        {n: made for phone in phones for n, made in phone.acknowledged.items()},
        phones[0].screen,
    )
    assert all(phone.screen == client.get(game).json() for phone in phones)
    assert history(client, game) == [
        outcome["change"]["text"] for _, (_, outcome) in sorted(acknowledged.items())
    ]
    assert (
        len(acknowledged) > 40
        and fates[409]
        and any(text.startswith("Undone") for text in history(client, game))
    )
    model = replayed(acknowledged, {"title": "start"})
    held = {place for place, value in model.items() if value}
    assert model["title"] == end["title"]
    assert sorted(place[1] for place in held if place[0] == "round") == list(
        range(1, end["dealer"]["round"] + 1)
    )
    assert all(
        model.get(("claim", plan["id"]), False) == (plan["claimed_in"] or False)
        for plan in end["dealer"]["plans"]
    )
    assert {place[1] for place in held if place[0] == "shown"} == {one["id"] for one in end["sheets"]}
    lots = [(one, f"lot.1.{n}") for one in sheets_of(client, game) for n in (1, 2, 3)]
    assert [one["values"][field] for one, field in lots] == [model[one["id"], field] for one, field in lots]
