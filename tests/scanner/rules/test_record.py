import pytest

from scanner.rules.editing import record_from_fields, record_to_fields, with_field
from scanner.rules.record_json import record_from_json, record_to_json
from templates.errors import UnreadableError, UsageError
from templates.town.loader import load_template
from tests.scanner.commands import ROOT
from tests.scanner.rules.sheets import sheet
from tools.bots.games import play_table


def typed(*lots, street=None, **keys):
    first = {"lots": [*lots, *[""] * (10 - len(lots))], **(street or {})}
    return {"streets": [first, {"lots": [""] * 11}, {"lots": [""] * 12}], **keys}


@pytest.mark.parametrize("town", ["classic", "ducklings", ROOT / "samples/templates/mill-pond.toml"])
def test_a_record_survives_json_and_fields(town):
    (record,) = play_table(load_template(town), seed=2, advanced=True)
    assert record_from_json(record_to_json(record)) == record
    assert record_from_fields(record.template, record_to_fields(record)) == record


def test_loose_values_give_the_clean_record():
    loose = typed(4, "4 bis", "4B", None, "o", " 7 ", 8.0, street={"fences": [0, "4", 10]}, plans=[0, "8"])
    loose |= {"template": " Classic", "format": "1"}
    clean = typed("4", "4b", "4b", "", "O", "7", "8", street={"fences": [4]}, plans=[None, 8, None])
    assert record_from_json(loose) == record_from_json(clean)


@pytest.mark.parametrize(
    ("value", "message"),
    [
        (typed(*range(11)), r"streets\[1\].lots: street 1 has 10 lots, but 11"),
        (typed(tracks={"refusals": 4}), "tracks.refusals: 4 cannot be crossed"),
        (typed(tracks={"refusal": 1}), "tracks.refusal: .*Did you mean 'refusals'"),
        (typed(street={"fence": [1]}), r"streets\[1\].fence: .*Did you mean 'fences'"),
        (typed(street={"pools": [2]}), "pools of street 1 are on lots 3, 7, 8"),
        (typed("seven"), r"lots\[1\]"),
        (typed(True), r"lots\[1\]"),
        (typed(4.5), r"lots\[1\]"),
        (typed(plans=[-1]), "0 or more"),
        (typed(ducklings={"circled": ["Y1"]}), "no ducklings"),
        (typed(template="ducklings", ducklings={"circled": ["Y9"]}), "no duckling 'Y9'"),
        (typed(template="/etc/town.toml"), "not a built-in"),
        (typed(format=2, novelty=1), "newer release"),
        ({"player": "Ada"}, "streets"),
    ],
)
def test_a_record_that_does_not_fit_is_refused_with_its_place(value, message):
    with pytest.raises(UnreadableError, match=message):
        record_from_json(value)


def test_a_box_takes_those_before_it_along_unless_it_was_seen_alone():
    record = sheet(pools=2)
    assert with_field(record, "track.pools.5", "x").crossed["track.pools"] == 5
    assert with_field(record, "track.pools.5", "x", was="no").crossed["track.pools"] == 3
    assert with_field(record, "track.pools.1", "no").crossed["track.pools"] == 0


@pytest.mark.parametrize(("field", "value"), [("lot.1.11", "3"), ("lot.1.1", "x"), ("fence.1.1", "7")])
def test_a_wrong_edit_is_refused(field, value):
    with pytest.raises(UsageError, match=field):
        with_field(sheet(), field, value)
