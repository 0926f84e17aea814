import copy
import json

import pytest

from templates.errors import UsageError
from templates.layouts.codes.holder import Seat
from templates.tournament.file import load_tournament, parse_tournament, tournament_from_json, tournament_text

DEAL = {"plans": ["1A"], "rounds": [[[8, "surveyor"], [3, "pool"], [11, "park"]]]}
FILE = {
    "format": 1,
    "id": "k3Tq",
    "title": "Winter cup",
    "template": "classic",
    "players": ["Ada", "Bo", "Cy", "Zoë"],
    "rounds": [
        {"deal": {}, "tables": [["Ada", "Bo"], ["Cy", "Zoë"]]},
        {"deal": DEAL, "tables": [["Ada", "Cy"], ["Bo", "Zoë"]]},
    ],
}


def edited(path, value):
    document = target = copy.deepcopy(FILE)
    for key in path[:-1]:
        target = target[key]
    if value is ...:
        del target[path[-1]]
    else:
        target[path[-1]] = value
    return document


def test_it_is_written_as_it_was_read_and_names_stay_legible():
    tournament = tournament_from_json({**FILE, "renamed": {"Adda": "Ada"}, "language": "fr", "seed": 7})
    text = tournament_text(tournament)
    assert parse_tournament(text.encode()) == tournament and "Zoë" in text
    assert [bool(played.deal) for played in tournament.rounds] == [False, True]


@pytest.mark.parametrize("version", ["1", 1.0, None, ...])
def test_the_format_as_editors_save_it(version):
    assert tournament_from_json(edited(("format",), version)) == tournament_from_json(FILE)


def test_a_struck_name_and_another_letter_case_are_understood():
    tournament = tournament_from_json(edited(("rounds", 0, "tables"), [[], [" ada", "", None, "ZOË"]]))
    assert tournament.rounds[0].tables == ((), ("Ada", "Zoë"))
    assert (tournament.table_of(1, "Ada"), tournament.table_of(1, "Bo")) == (2, None)


def test_a_seat_is_only_ever_its_own_players():
    seat = Seat.of("k3Tq", 1, 0, "Ada")

    def holder(**changes):
        return tournament_from_json({**FILE, "rounds": [{"tables": []}], **changes}).holder_of(seat)

    assert holder() == holder(players=["Ada", "Late"]) == "Ada"
    assert holder(players=["Bo", "Ada"]) is holder(players=["Ada L."]) is holder(id="k3Tr") is None
    assert holder(players=["Ada L."], renamed={"Ada": "Ada L."}) == "Ada L."


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (("format",), 3, "format: is from a newer release"),
        (("id",), ..., "the key 'id' is missing"),
        (("id",), "", "id: must be the letters and digits"),
        (("titel",), "x", "titel: unknown key. Did you mean 'title'?"),
        (("title",), "x" * 121, "title: has 121 letters"),
        (("template",), "clasic", "template: 'clasic' is not a built-in"),
        (("language",), "xx", "language: 'xx' is unknown"),
        (("players",), "Ada", "players: must be a list of names"),
        (("players", 2), "ADA", "players[3]: 'ADA' is players[1] too"),
        (("players", 1), "", "players[2]: is empty"),
        (("players", 1), ..., "rounds[1].tables[1][2]: 'Bo' is not in `players`"),
        (("renamed",), {"Ada": "Nobody"}, "renamed.Ada: is still in `players`"),
        (("renamed",), {"Adda": "Eve"}, "renamed.Adda: 'Eve' is not in `players`"),
        (("rounds",), [], "rounds: must have 1 to 30 rounds"),
        (("rounds", 1, "tables"), ..., "rounds[2]: the key 'tables' is missing"),
        (("rounds", 1, "tables"), ["Ada", "Bo"], "rounds[2].tables[1]: must be a list of names"),
        (("rounds", 1, "tables", 1, 0), "Adda", "[2][1]: 'Adda' is not in `players`. Did you mean 'Ada'?"),
        (("rounds", 1, "tables", 1, 0), "Ada", "rounds[2].tables[2][1]: 'Ada' already sits at table 1"),
        (("rounds", 1, "deal", "rounds", 0, 1, 1), "pol", "rounds[2].deal.rounds[1][2][2]: 'pol' is unknown"),
        (("rounds", 1, "deal", "plans", 0), "1Z", "rounds[2].deal.plans[1]: this town has no plan '1Z'"),
        (("rounds", 1, "deal", "mode"), "solo", "rounds[2].deal: is for mode solo"),
        (("rounds", 1, "plans"), ["1B"], "rounds[2].plans: are for a round with real cards"),
        (("rounds", 0, "plans"), ["1B", "1C"], "rounds[1].plans[2]: 1C and 1B are of the same set"),
    ],
)  # fmt: skip
def test_a_mistake_gets_its_place_and_cause(path, value, message):
    with pytest.raises(UsageError) as refusal:
        tournament_from_json(edited(path, value))
    assert message in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (json.dumps(FILE, indent=1).replace('"Cy",\n  "Zo', '"Cy"\n  "Zo'), "not valid JSON at line 10"),
        (json.dumps(DEAL), "not a tournament file"),
        (None, "cannot be read"),
    ],
    ids=["a lost comma", "a deal", "no file"],
)
def test_a_file_that_is_no_tournament_is_wrong_usage(tmp_path, text, message):
    file = tmp_path / "event.json"
    if text:
        file.write_text(text)
    with pytest.raises(UsageError, match=f"event.json: .*{message}"):
        load_tournament(file)
