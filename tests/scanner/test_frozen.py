"""What users stored with format 1 opens for ever. Never regenerate these files: add new ones beside them."""

import json

import pytest

from scanner.rules.record_json import record_from_json, record_to_json
from templates import deal_from_json, deal_game, deal_to_json, load_template
from templates.town.model import MODES
from tests.scanner.commands import STORED, holds, report, totals


def stored(name):
    return json.loads((STORED / name).read_text(encoding="utf-8"))


def test_a_typed_record():
    # An estate of 2 houses 3, park 2, pool 3, one duckling home 1, bis −1, roundabout −3.
    assert totals(report(STORED / "record.json")) == [5]


def test_a_record_with_its_own_town():
    assert holds(record_to_json(record_from_json(stored("custom-record.json"))), stored("custom-record.json"))


def test_a_record_with_lights_eggs_cones_and_free_boxes():
    (sheet,) = report(STORED / "mixed-record.json")["sheets"]
    assert holds(sheet["record"], stored("mixed-record.json"))
    assert sheet["score"]["extras"] == (3 + 5 + 4) + 10 + (3 + 1 + 2 + 4 + 2) + (14 - 10)


def test_a_report():
    assert holds(report(STORED / "report.json"), stored("report.json"))


def test_a_report_of_photos_with_a_doubt_and_a_lost_sheet():
    assert holds(report(STORED / "report-photos.json"), stored("report-photos.json"))


@pytest.mark.parametrize("mode", MODES)
def test_a_deal_opens_and_its_seed_deals_it_again(mode):
    saved = stored("deals.json")[mode]
    assert holds(deal_to_json(deal_from_json(saved)), saved)
    assert deal_game(load_template("classic@1").rules, mode, 7, 3, True) == deal_from_json(saved)
