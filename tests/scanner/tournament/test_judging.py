"""Real events: nobody is credited with another's sheet, and what is incomplete says so."""

from dataclasses import replace
from random import Random

import pytest

import scanner
from scanner.results import tables
from scanner.results.report import Reading
from scanner.results.sheet import Origin, Sheet
from scanner.results.tournament.compiling import compile_tournament
from scanner.rules.doubt import Doubt
from scanner.rules.record import blank_record
from scanner.rules.record_json import record_from_json
from sheetgen.tournament.planning import plan_tournament
from templates import load_template
from templates.tournament import edits
from templates.tournament.file import tournament_from_json
from tests.scanner.tournament.events import (
    NAMES,
    engine_standings,
    event,
    judged,
    messages,
    photos,
    standing,
    standings_of,
    truth,
    with_a_fence_less,
)
from tools.tournament_games import played_sheets


def uncoded(sheet, source, player="", suggested_name="", **origin):
    named = replace(sheet, record=replace(sheet.record, player=player), suggested_name=suggested_name)
    return replace(named.with_origin(source=source, **origin), seat=None)


def saved(report):
    return scanner.read(report.to_json()).sheets


def with_round(tournament, number, **changes):
    rounds = list(tournament.rounds)
    rounds[number - 1] = replace(rounds[number - 1], **changes)
    return replace(tournament, rounds=tuple(rounds))


def test_sheets_in_any_order_give_the_engines_standings():
    sheets = list(photos().values())
    Random(1).shuffle(sheets)
    report = judged(sheets)
    assert standings_of(report) == truth()
    assert report.final and not report.errors and not report.findings
    assert [one.rank for one in report.standings] == sorted(rank for rank, _, _ in truth().values())


def test_a_missing_sheet_is_marked_in_every_output():
    sheets = photos()
    del sheets[2, "Ada"]
    report = judged(sheets)
    ada = standing(report, "Ada")
    assert (ada.rounds, ada.provisional) == ((truth()["Ada"][2][0], None), ("missing",))
    assert [(seat.round, seat.player) for seat in report.missing] == [(2, "Ada")] and not report.final
    assert messages(report, "missing") == ["Round 2, table 1: the sheet of Ada is missing."]
    assert f",Ada,{ada.total},,{ada.total},missing" in report.to_csv()
    mates = [one for one in report.sheets if one.table == "Round 2, table 1"]
    assert any("temps" in one.provisional for one in mates) and not report.errors


def test_one_who_left_is_not_missing_and_their_sheet_has_no_seat():
    report = judged(photos(), edits.with_table(event(), 2, "Ada", None))
    assert standing(report, "Ada").states == ("final", "absent") and not report.missing
    assert "Ada's, who has no table in round 2" in messages(report, "unseated")[0]


def test_printed_sheets_follow_a_swap_and_a_late_player_plays_on_a_spare():
    first, second = (table[1] for table in event().rounds[0].tables)
    edited = edits.with_table(edits.with_table(event(), 1, first, 2), 1, second, 1)
    edited = edits.with_table(edits.with_player(edited, "Late"), 2, "Late", 2)
    sheets = [
        uncoded(Sheet(Origin(""), replace(record, round=None)), "round-2/late.jpg")
        if seat.player == "Late"
        else Sheet(
            Origin("a.jpg"), replace(record, round=None), seat=event().seat_of(seat.round, seat.player)
        )
        for seat, record in played_sheets(edited).items()
    ]
    report = judged(sheets, edited)
    assert standings_of(report) == engine_standings(edited) and report.final


def test_a_reordered_list_unseats_until_the_name_is_typed():
    reordered = replace(event(), players=("Bo", "Ada", *NAMES[2:]))
    report = judged(photos(), reordered)
    assert standing(report, "Ada").rounds == standing(report, "Bo").rounds == (None, None)
    assert len(messages(report, "unseated")) == 4
    sheet = photos()[1, "Ada"]
    fixed = scanner.score_tournament(reordered, Reading((sheet,)), corrections="name=Ada")
    assert [one.player for one in fixed.ranking] == ["Ada"]


def test_a_new_spelling_keeps_printed_and_saved_sheets():
    renamed = edits.with_new_name(edits.with_new_name(event(), "Ada", "Adda"), "Adda", "Ada L.")
    for sheets in (photos(), saved(judged(photos()))):
        assert standings_of(judged(sheets, renamed))["Ada L."] == truth()["Ada"]


def test_another_events_sheets_and_report_are_never_counted():
    other = plan_tournament(NAMES, rounds=2, table_size=3, seed=1, title="Spring cup")
    once = judged(saved(judged(photos())), other)
    for report in (judged(photos(), other), once, judged(saved(once), other)):
        assert {sheet.standing for sheet in report.sheets} == {"foreign"}
        assert len(messages(report, "foreign")) == len(report.missing) == 12


def test_another_events_sheet_can_serve_as_a_spare():
    sheets = photos()
    spare = replace(sheets[1, "Bo"], seat=replace(sheets[1, "Bo"].seat, tournament="0000"))
    sheets[1, "Bo"] = spare.corrected("name", "Bo").corrected("round", "1")
    assert standings_of(judged(sheets)) == standings_of(judged(saved(judged(sheets)))) == truth()


@pytest.mark.parametrize(
    ("source", "player", "changes", "seated"),
    [
        ("photos/round-2/Flo Li.jpg", "", {}, True),
        ("C:\\Round 02\\table-1\\flo_li.HEIC", "", {}, True),
        ("round-2.zip/Flo Li.jpg", "", {}, True),
        ("round-2/Ada.json", " flo  li", {}, True),
        ("Flo Li.jpg", "", {"folder": "/cup/round-2"}, True),
        ("Flo Li.jpg", "", {}, False),
        ("round-3/Flo Li.jpg", "", {}, False),
        ("round-2/Flo.jpg", "", {}, False),
        ("round-2/Flo Li.json", "Flo", {}, False),
        ("round-2/Flo Li.pdf", "", {"place": "page 2"}, False),
        ("round-2/IMG.jpg", "Flo Li", {"suggested_name": "Flo Li"}, False),
    ],
)
def test_a_sheet_without_a_code(source, player, changes, seated):
    sheets = photos()
    sheets[2, "Flo Li"] = uncoded(sheets[2, "Flo Li"], source, player, **changes)
    report = judged(sheets)
    assert (standings_of(report) == truth()) == seated == (not report.missing)
    assert len(messages(report, "unseated")) == (not seated) and not messages(report, "duplicate")


def test_handwriting_is_offered_as_a_correction_to_type():
    sheet = uncoded(photos()[2, "Flo Li"], "IMG.jpg", "Flo Ll", suggested_name="Flo Ll")
    (message,) = messages(judged([sheet]), "unseated")
    assert "--set 'IMG.jpg:name=Flo Li' --set IMG.jpg:round=N" in message and "--set" not in message.plain


def test_the_code_wins_over_a_files_name_and_says_so():
    sheets = photos()
    sheets[1, "Ada"] = sheets[1, "Ada"].with_origin(source="round-1/Bo.jpg")
    report = judged(sheets)
    assert standings_of(report) == truth() and "is filed as Bo's" in messages(report, "seat")[0]


def test_players_who_took_each_others_sheets():
    sheets = photos()
    ada, bo = sheets[1, "Ada"], sheets[1, "Bo"]
    sheets[1, "Ada"], sheets[1, "Bo"] = replace(ada, seat=bo.seat), replace(bo, seat=ada.seat)
    assert standings_of(judged(sheets)) == standings_of(judged(saved(judged(sheets)))) == truth()


def test_the_same_sheet_twice_counts_once():
    again = photos()[1, "Ada"].with_origin(source="again.jpg", digest="other")
    report = judged([*photos().values(), again])
    assert standings_of(report) == truth() and report.final
    assert "Ada's sheet of round 1 came twice" in messages(report, "duplicate")[0]


def test_two_photos_that_differ_are_provisional_until_one_is_set_aside():
    right = photos()[1, "Ada"]
    retaken = with_a_fence_less(right).with_origin(source="IMG_100.jpg")
    before, after = judged([retaken, *photos().values()]), judged([*photos().values(), retaken])
    assert standings_of(before) == standings_of(after) != truth()
    assert "duplicate" in standing(before, "Ada").provisional
    assert "duplicate" in standing(judged(saved(before)), "Ada").provisional
    settled = judged([*photos().values(), retaken.corrected("round", "0")])
    assert standings_of(settled) == standings_of(judged(saved(settled))) == truth() and settled.final


def test_of_two_photos_the_one_without_a_rule_error_counts():
    faulty = photos()[1, "Ada"].corrected("track.bis", "9").with_origin(source="IMG_999.jpg")
    assert standings_of(judged([*photos().values(), faulty])) == truth()


def test_a_saved_correction_outlasts_a_later_photo():
    misread = with_a_fence_less(photos()[1, "Ada"]).with_origin(source="IMG_999.jpg", digest="later")
    once = judged([misread, *saved(judged(photos()))])
    assert standings_of(once) == standings_of(judged(saved(once))) == truth()


def test_a_copy_of_a_photo_does_not_undo_what_was_said_of_it():
    photo = photos()[1, "Ada"]
    given_to_bo = photo.corrected("name", "Bo").corrected("round", "1")
    assert [one.player for one in judged([given_to_bo, photo]).ranking] == ["Bo"]
    aside = photo.corrected("round", "0")
    assert len(judged([aside, photo]).ranking) == 1
    assert not scanner.score_tournament(event(), Reading((photo, *saved(judged([aside]))))).ranking
    corrected = with_a_fence_less(photo)
    assert standings_of(judged([corrected, photo])) == standings_of(judged([corrected]))
    again = scanner.score_tournament(event(), Reading((photo, *saved(judged([corrected])))))
    assert again.to_json()["sheets"] == judged([corrected]).to_json()["sheets"]


def test_a_spare_wins_over_the_sheet_that_was_spoilt():
    whole = photos()[1, "Ada"]
    spoilt = replace(whole, record=blank_record(event().template, "Ada")).with_origin(source="z.jpg")
    spare = uncoded(whole, "round-1/Ada.jpg")
    others = [sheet for sheet in photos().values() if sheet != whole]
    assert judged([spoilt, spare, *others]).final
    begun = spoilt.corrected("lot.1.1", "3")
    assert standings_of(judged([*saved(judged([begun])), spare, *others])) == truth()


def test_one_photo_under_two_names_is_held():
    sheets = photos()
    sheets[1, "Bo"] = uncoded(sheets[1, "Ada"], "round-1/Bo.jpg")
    report = judged(sheets)
    assert all("duplicate" in standing(report, name).provisional for name in ("Ada", "Bo"))


def test_an_unused_sheet_accuses_nobody():
    sheets = photos()
    sheets[1, "Ada"] = replace(sheets[1, "Ada"], record=blank_record(event().template, "Ada"))
    report = judged(sheets)
    assert not report.errors and standing(report, "Ada").provisional == ("blank",)
    assert standing(report, "Ada").rounds[0] == 0


def test_another_towns_sheet_is_not_counted():
    sheet = photos()[1, "Ada"]
    report = judged([replace(sheet, record=blank_record(load_template("ducklings"), "Ada"))])
    assert not report.ranking and messages(report, "town")


def test_each_round_is_audited_under_its_own_deal_unless_it_has_none():
    wrong = with_round(event(), 2, deal=event().rounds[0].deal)
    report = judged(photos(), wrong)
    assert {one.round for one in report.sheets if any(f.rule == "deal" for f in one.findings)} == {2}
    assert "Most sheets of round 2 do not fit its deal" in messages(report, "deal")[0]
    real_cards = judged(photos(), with_round(wrong, 2, deal=None))
    assert standings_of(real_cards) == truth() and real_cards.final


def test_a_sheet_of_the_wrong_round_is_recognised():
    sheets = photos()
    sheets[1, "Ada"] = replace(sheets.pop((2, "Ada")), seat=sheets[1, "Ada"].seat)
    assert "fits the deal of round 2" in messages(judged(sheets), "deal")[0]


def test_a_doubt_holds_its_players_total():
    sheets = photos()
    points = sheets[1, "Ada"].value("plan.1")
    sheets[1, "Ada"] = replace(
        sheets[1, "Ada"], doubts=(Doubt("plan.1", points, ("4" if points != "4" else "8",), 0.5),)
    )
    assert standing(judged(sheets), "Ada").provisional == ("doubts",)


def test_ties_go_by_the_estates_of_all_rounds():
    def sheet(player, number, lots, fences):
        streets = [
            {"lots": lots + [""] * (10 - len(lots)), "fences": fences},
            {"lots": [""] * 11},
            {"lots": [""] * 12},
        ]
        return Sheet(
            Origin("typed"), record_from_json({"player": player, "round": number, "streets": streets})
        )

    hands = {
        "Four": (([1, 2, 3, 4], [4]), ([1], [])),
        "Twos": (([1, 2], [2]), ([1, 2], [2])),
        "Twins": (([1, 2, 3, 4], [2, 4]), ([1], [])),
        "Ones": (([1], [1]), ([1, 2, 3], [3])),
    }
    alone = {"tables": [[name] for name in hands]}
    tournament = tournament_from_json({"id": "test", "players": list(hands), "rounds": [alone, alone]})
    report = judged(
        [sheet(name, n, *hand) for name in hands for n, hand in enumerate(hands[name], 1)], tournament
    )
    assert [(one.player, one.rank, one.total) for one in report.standings] == [
        ("Ones", 1, 4), ("Twos", 2, 4), ("Twins", 2, 4), ("Four", 4, 4)
    ]  # fmt: skip
    assert (
        report.ties["Ones"]
        == "Tie at 4: Ones is ahead of Twos and Twins with more estates of 1 house, 1 to 0."
    )
    assert report.ties["Four"] == "Tie at 4: Twos and Twins are ahead of Four with more estates, 2 to 1."
    assert "share the rank" in report.ties["Twins"]
    assert [(one.wins_tie_by, one.shares_rank) for one in report.standings[::3]] == [
        (1, False),
        (None, False),
    ]


def test_kept_tables_are_reused_and_never_stale():
    sheets = photos()

    def again(tournament):
        return compile_tournament(tournament, Reading(tuple(sheets.values())))

    before = again(event())
    sheets[1, "Ada"] = sheets[1, "Ada"].corrected("track.bis", "9")
    after = again(event())
    changed = [
        old.table for old, new in zip(before.sheets, after.sheets, strict=True) if old.score is not new.score
    ]
    assert set(changed) == {"Round 1, table 1"}
    for edited in (event(), edits.with_table(event(), 2, "Ada", 2), with_round(event(), 1, deal=None)):
        remembered = again(edited).to_json()
        tables._judge.cache_clear()
        assert remembered == again(edited).to_json()
