"""Random changes, undos and restarts. After each, the server must show what a plain model holds."""

import random
from contextlib import ExitStack

import pytest
from fastapi.testclient import TestClient

from scanner.web.app import create_app
from tests.scanner.rules.sheets import sheet
from tests.scanner.web.calls import files, move, new_game, sheets_of

PHOTO = sheet("1 2 3 4 5 6 7 8", "1 2 3 4 5 6 7 8")
ON_PHOTO = {"lot.1.9": "", "lot.2.9": "", "name": ""}
STEPS = 120


class Model:
    """A game is a flat dictionary. The keys of a sheet start with its number."""

    def __init__(self):
        self.facts = {("title",): "Game", ("people",): ()}
        self.changes = {}  # by id, the facts before and after; it goes once it is undone

    def change(self, outcome, facts):
        facts = {key: value for key, value in {**self.facts, **facts}.items() if value is not None}
        assert bool(outcome["change"]) == (facts != self.facts)
        if outcome["change"]:
            self.changes[outcome["change"]["id"]] = self.facts, facts
        self.facts = facts

    def reversal(self, change):
        """The facts that undoing sets, or None if later work stands in the way."""
        before, after = self.changes[change]
        keys = {key for key in {*before, *after} if before.get(key) != after.get(key)}
        if number := next((key[0] for key in keys if isinstance(key[0], int)), None):
            was, became, now = (of_sheet(facts, number) for facts in (before, after, self.facts))
            if not now and was and became:
                return None  # it has been removed since
            if not (was and became) and now not in (was, became):
                return None  # a sheet comes and goes whole
            if was and became and (number, "photo") in keys:  # a retake's undo spares the answers since
                keys -= {key for key in now if key[1] != "photo" and now[key] != became.get(key)}
        if any(self.facts.get(key) not in (before.get(key), after.get(key)) for key in keys):
            return None
        undone = {key: before.get(key) for key in keys}
        rounds = rounds_in({**self.facts, **undone})
        return undone if rounds == list(range(1, len(rounds) + 1)) else None

    @property
    def numbers(self):
        return sorted(key[0] for key in self.facts if key[1:] == ("photo",))

    def shown(self):
        sheets = [
            (
                self.facts[n, "photo"],
                {field: self.facts.get((n, field), read) for field, read in ON_PHOTO.items()},
            )
            for n in self.numbers
        ]
        return self.facts["title",], self.facts["people",], len(rounds_in(self.facts)), sheets


def of_sheet(facts, number):
    return {key: value for key, value in facts.items() if key[0] == number}


def rounds_in(facts):
    return sorted(key[1] for key, value in facts.items() if key[0] == "round" and value)


class Evening:
    def __init__(self, data, seed, stack):
        self.data, self.dice, self.stack, self.model = data, random.Random(seed), stack, Model()
        self.restart()
        self.game, _ = new_game(self.client, title="Game", deal="basic")
        self.sheets_added = self.refusals = 0

    def restart(self):
        self.stack.close()
        self.client = self.stack.enter_context(TestClient(create_app(self.data), base_url="http://localhost"))

    def settings(self):
        key, value = self.dice.choice(
            [("title", "A"), ("title", "B"), ("people", ("Al",)), ("people", ("Bo", "Cy"))]
        )
        self.model.change(self.client.patch(self.game, json={key: value}).json(), {(key,): value})

    def deal(self):
        dealt = len(rounds_in(self.model.facts))
        self.model.change(move(self.client, self.game, "next").json(), {("round", dealt + 1): True})

    def add(self):
        outcome = self.client.post(f"{self.game}/sheets", files=files(PHOTO)).json()
        self.sheets_added += 1
        self.model.change(outcome, {(self.sheets_added, "photo"): outcome["added"][0]})

    def answer(self, number, upload):
        field = self.dice.choice(list(ON_PHOTO))
        value = self.dice.choice(["Al", "Bo"] if field == "name" else ["10", "11"])
        outcome = self.client.patch(f"{self.game}/sheets/{upload}", json={"field": field, "value": value})
        self.model.change(outcome.json(), {(number, field): value})

    def remove(self, number, upload):
        outcome = self.client.delete(f"{self.game}/sheets/{upload}").json()
        self.model.change(outcome, dict.fromkeys(of_sheet(self.model.facts, number)))

    def retake(self, number, upload):
        """The photo shows none of the corrected houses, so it may drop them only after asking."""
        houses = [key for key in of_sheet(self.model.facts, number) if key[1].startswith("lot")]
        outcome = self.client.post(f"{self.game}/sheets?replace={upload}", files=files(PHOTO)).json()
        assert ("question" in outcome) == bool(houses)
        if houses:
            waiting = f"{self.game}/sheets/{outcome['question']['sheet']}"
            outcome = self.client.post(f"{waiting}/accept", json={"replace": upload}).json()
        self.model.change(outcome, {(number, "photo"): outcome["added"][0], **dict.fromkeys(houses)})

    def undo(self):
        if not self.model.changes:
            return
        change = self.dice.choice(list(self.model.changes)[-8:])
        facts, answer = self.model.reversal(change), self.client.post(f"{self.game}/changes/{change}/undo")
        assert answer.status_code == (409 if facts is None else 200)
        self.refusals += facts is None
        if facts is not None:
            if answer.json()["change"]:
                del self.model.changes[change]
            self.model.change(answer.json(), facts)

    def step(self):
        if self.model.numbers and self.dice.random() < 0.4:
            number = self.dice.choice(self.model.numbers)
            action = self.dice.choice([*[self.answer] * 3, self.retake, self.remove])
            return action(number, self.model.facts[number, "photo"])
        return self.dice.choice([*[self.undo] * 5, self.settings, self.deal, self.add, self.restart])()

    def shown(self):
        view = self.client.get(self.game).json()
        sheets = [
            (one["id"], {field: one["values"].get(field, "") for field in ON_PHOTO})
            for one in sheets_of(self.client, self.game)
        ]
        return view["title"], tuple(view["people"]), view["dealer"]["round"], sheets


@pytest.mark.parametrize("seed", range(3))
def test_the_server_agrees_with_a_plain_model(tmp_path, seed):
    with ExitStack() as stack:
        evening = Evening(tmp_path, seed, stack)
        for _ in range(STEPS):
            evening.step()
            assert evening.shown() == evening.model.shown()
    assert evening.refusals and evening.sheets_added
