"""Mistakes as data, and wrong arguments to the public functions."""

import pickle
from pathlib import Path

import pytest

from scanner.web.designer.review import design_mistakes
from sheetgen import calibration_pdf, cards_pdf, deal_pdf
from templates import UsageError, deal_game, deal_to_json, load_template, parse_template, template_toml
from templates.errors import UnreadableError
from templates.files.node import Node
from templates.town.loader import template_at


def test_each_mistake_has_its_key_and_cause():
    document = {"title": 3, "plans": {"1A": {"first": 0}, "2A": {"later": 50}}, "colours": {"roof": "red"}}
    mistakes = design_mistakes(document)
    assert [mistake.about for mistake in mistakes] == ["plans.1A.first", "plans.2A", "title", "colours.roof"]
    first = pickle.loads(pickle.dumps(mistakes[0]))
    assert str(first.cause) == "must be a whole number from 1 to 99, not 0."
    assert str(first) == first.message == f"plans.1A.first: {first.cause}"
    assert design_mistakes({"title": "Fine"}) == []


def test_a_wrong_street_brings_no_mistakes_that_only_follow_from_it():
    plans = {"1Z": {"kind": "full-street", "street": 4, "first": 5, "later": 2}}
    (mistake,) = design_mistakes({"streets": [{"lots": 5, "pools": [6]}] * 4, "plans": plans})
    assert mistake.about == "streets[1].pools[1]"


def test_a_mistake_in_an_embedded_template_is_one_of_its_document():
    record = Node({"template": {"tracks": {"temps": -1}}}, ("record",), UnreadableError)
    with pytest.raises(UnreadableError, match=r"^record\.template\.tracks\.temps: must be"):
        template_at(record.entries()["template"])


def test_a_template_may_be_given_as_itself_or_by_name():
    town = load_template("ducklings")
    deal = deal_game(town.rules, "solo", 3)
    assert deal_game(town, "solo", 3) == deal_game("ducklings", "solo", 3) == deal
    assert template_toml("ducklings") == template_toml(town)
    assert deal_pdf("ducklings", deal_to_json(deal)) == deal_pdf(town, deal)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: load_template(b"title = 'x'"), "A template is needed, not bytes"),
        (lambda: parse_template(Path("town.toml")), "Try load_template"),
        (lambda: deal_game(None), "A template is needed"),
        (lambda: deal_game("classic", seed="7"), "The seed must be a whole number"),
        (lambda: deal_game("classic", "expert", players=2.5), "players must be a whole number"),
        (lambda: deal_to_json("deal.json"), "deal: must be a table"),
        (lambda: deal_pdf(deal_game("classic"), "classic"), "A template is needed, not Deal"),
        (lambda: cards_pdf(load_template().rules), "A template is needed, not Rules"),
        (lambda: cards_pdf("classic", font=b"\0\1"), "path of its .ttf file"),
        (lambda: calibration_pdf(back_offset="1,2"), "two numbers of millimetres"),
    ],
)
def test_a_wrong_argument_is_named(call, message):
    with pytest.raises(UsageError, match=message):
        call()
