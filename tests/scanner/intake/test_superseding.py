"""A file that was replaced after its report was saved."""

import json
import shutil
from pathlib import Path

import pytest

from tests.scanner.commands import PHOTOS, RECORDS, report, run, totals, write
from tests.scanner.vision.pictures import with_a_question

pytestmark = pytest.mark.usefixtures("empty_folder")


def saved_game(*files, corrections=()):
    Path("game").mkdir()
    for file in files:
        shutil.copy(file, "game")
    run(
        "score",
        "game",
        "--other-temps",
        "0",
        "--save",
        "game/report.json",
        *(f"--set={one}" for one in corrections),
    )


def test_another_photo_in_its_place_counts_and_takes_nothing_over():
    saved_game(PHOTOS / "ben.jpg", corrections=["name=Benjamin"])
    shutil.copy(PHOTOS / "ada.jpg", "game/ben.jpg")
    again = report("game")
    assert (totals(again), again["game"]["other_temps"]) == ([38], [0])
    assert again["sheets"][0]["record"]["player"] == "Ada"
    assert any("ben.jpg has changed since" in note for note in again["notes"])


def test_a_retake_keeps_the_name_and_the_answers_that_it_agrees_with():
    with_a_question().save("cleo.jpg", quality=90)
    saved_game("cleo.jpg", corrections=["name=Cleopatra", "lot.1.2="])
    with_a_question().save("game/cleo.jpg", quality=97)
    assert [
        doubt["field"] for doubt in report("game/cleo.jpg")["sheets"][0]["doubts"] if doubt["matters"]
    ] == ["lot.1.2"]
    (sheet,) = report("game")["sheets"]
    assert (sheet["record"]["player"], sheet["provisional"], sheet["score"]["total"]) == ("Cleopatra", [], 68)


def test_a_replacement_that_cannot_be_read_loses_nothing_and_is_not_final():
    saved_game(PHOTOS / "ben.jpg")
    Path("game/ben.jpg").write_bytes(b"\xff\xd8\xff\xe0")
    again = report("game")
    assert (totals(again), again["sheets"][0]["provisional"]) == ([75], ["unreadable"])


def test_an_edited_record_counts_and_the_others_keep_their_corrections():
    ada, ben = (json.loads((RECORDS / name).read_bytes()) for name in ("ada.json", "ben.json"))
    saved_game(write("both.json", [ada, ben]), corrections=["Ada:track.refusals=0"])
    Path("game/both.json").write_text(json.dumps([ada, ben], indent=4), encoding="utf-16")
    assert totals(report("game")) == [43, 75]
    write("game/both.json", [ada, {**ben, "plans": []}])
    assert totals(report("game")) == [43, 62]
