"""Folders and zips as people really have them."""

import io
import json
import os
import shutil
import subprocess
import sys
import threading
import tracemalloc
import zipfile
from pathlib import Path

import pytest

import scanner
from scanner.intake import photos, zips
from scanner.intake.limits import MAX_FILES
from tests.scanner.commands import PHOTOS, RECORDS, ROOT, report, run, totals, write

pytestmark = pytest.mark.usefixtures("empty_folder")
TOTALS = [38, 72, 68]
BEN = (RECORDS / "ben.json").read_bytes()
VIDEO = b"\0\0\0\x14ftypqt  " + bytes(100)


@pytest.fixture
def game():
    return Path(shutil.copytree(RECORDS, "game"))


def zipped(files, name="game.zip", method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(name, "w", method) as archive:
        for member, data in files.items():
            archive.writestr(member, data)
    return Path(name)


def records_in(folder=""):
    return {folder + file.name: file.read_bytes() for file in RECORDS.iterdir()}


def process(*arguments, **settings):
    command = [sys.executable, "-m", "scanner", *map(str, arguments)]
    return subprocess.run(command, env={**os.environ, "PYTHONPATH": str(ROOT)}, timeout=120, **settings)


def test_what_lies_beside_the_sheets_does_no_harm(game):
    run("score", game, "--csv", game / "standings.csv")
    shutil.copy(PHOTOS / "ada.jpg", game / "ada.annotated.png")
    (game / "IMG_1.MOV").write_bytes(VIDEO)
    (game / "clip").write_bytes(VIDEO)
    assert (run("score", game).stderr, totals(report(game))) == ("", TOTALS)
    (game / "notes.txt").write_text("Bo owes Cy a pizza")
    (game / "town.toml").write_text("[tracks]\nbis = [0, 1]")
    write(game / "deal.json", {"rounds": []})
    zipped({"[Content_Types].xml": ""}, game / "scores.xlsx")
    zipped(records_in(), game / "download.zip")
    result = run("score", game, "--json")
    assert (result.exit_code, totals(json.loads(result.stdout))) == (0, TOTALS)
    assert result.stderr == "Passed over what is no sheet: deal.json, notes.txt, scores.xlsx and town.toml.\n"


@pytest.mark.parametrize(
    ("name", "data"), [("dev.jpg", b""), ("dev.jpg", b"Not found"), ("dev.json.txt", b"lots")]
)
def test_but_what_may_be_a_lost_sheet_is_reported(game, name, data):
    (game / name).write_bytes(data)
    assert [Path(entry["source"]).name for entry in report(game)["unreadable"]] == [name]


def test_a_folder_of_nothing_else_or_a_video_alone_is_unreadable():
    Path("videos").mkdir()
    Path("videos/a.mov").write_bytes(VIDEO)
    assert [run("check", given).exit_code for given in ("videos", "videos/a.mov")] == [3, 3]


def test_a_saved_report_stands_for_the_files_that_it_names(game):
    write(game / "saved.json", report(game, "--set", "ben:plan.3=7"))
    assert totals(report(game)) == [38, 66, 68]
    moved = game.rename("elsewhere")
    write(moved / "dev.json", json.loads(BEN), player="Dev")
    assert [one["record"]["player"] for one in report(moved)["sheets"]] == ["Dev", "Ada", "Ben", "Cleo"]


def test_of_two_reports_the_newer_stands(game):
    older = write(game / "z.json", report(game))
    os.utime(older, (0, 0))
    write(game / "a.json", report(older, "--set", "ben:plan.3=7"))
    assert totals(report(game)) == [38, 66, 68]


def test_a_photo_is_known_by_its_content_and_one_that_was_unreadable_is_tried_again():
    Path("game").mkdir()
    shutil.copy(PHOTOS / "ada.jpg", "game/image.jpg")
    Path("game/ben.json").write_text("{")
    write("saved.json", report("game", "--set", "image.jpg:name=Adelheid"))
    Path("game/image.jpg").rename("game/renamed.jpg")
    Path("game/ben.json").write_bytes(BEN)
    again = report("saved.json", "game")
    assert ([one["record"]["player"] for one in again["sheets"]], again["unreadable"]) == (
        ["Adelheid", "Ben"],
        [],
    )


def test_a_report_does_not_stand_for_a_namesake_in_another_folder():
    write("round-1/ben.json", json.loads(BEN))
    write("saved.json", report("round-1"))
    write("round-2/ben.json", json.loads(BEN), plans=[])
    sheets = scanner.read(".", deep=True).sheets
    assert [(Path(one.source).parent.name, one.origin.saved) for one in sheets] == [
        ("round-2", False),
        ("round-1", True),
    ]


def test_the_file_that_the_output_goes_to_is_no_input(game):
    with (game / "report.json").open("w") as output:
        assert process("score", game, "--json", stdout=output).returncode == 0
    assert totals(json.loads((game / "report.json").read_text())) == TOTALS


def test_a_drive_that_numbers_every_file_0(game, monkeypatch):
    stat = os.stat

    def unnumbered(*arguments, **settings):
        mode, _, *rest = stat(*arguments, **settings)
        return os.stat_result((mode, 0, *rest))

    monkeypatch.setattr(os, "stat", unnumbered)
    assert [one.player for one in scanner.read(game, skip=[game / "ada.json"]).sheets] == ["Ben", "Cleo"]


def test_a_zip_is_a_folder():
    junk = {"__MACOSX/._ada.json": b"\0\5", "night/.DS_Store": b"\0\1", "night/IMG.MOV": VIDEO}
    file = zipped({**records_in("night/"), **junk})
    result = report(file)
    assert (totals(result), result["sheets"][0]["source"]) == (TOTALS, "game.zip/night/ada.json")
    assert totals(report("-", stdin=file.read_bytes())) == TOTALS
    assert [
        one.score.total for one in scanner.score(("upload", io.BytesIO(file.read_bytes()))).sheets
    ] == TOTALS


def test_its_folders_are_tables_and_its_photos_are_read():
    file = zipped({**records_in("one/"), "two/ada.jpg": (PHOTOS / "ada.jpg").read_bytes()})
    result = report(file, "--tables")
    assert ([one["table"] for one in result["sheets"]], totals(result)) == (
        ["one"] * 3 + ["two"],
        [*TOTALS, 38],
    )


def test_a_zip_is_never_unpacked_to_paths_of_its_own(tmp_path):
    Path("inner").mkdir()
    file = zipped({"../escape.json": BEN, f"{tmp_path}/absolute.json": BEN}, "inner/game.zip")
    assert len(report(file)["sheets"]) == 2
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["game.zip", "inner"]


def test_a_zip_is_held_to_the_limits_of_a_folder(monkeypatch):
    def refusal(file):
        (entry,) = report(file)["unreadable"]
        return entry["message"]

    assert "more than 5,000 files" in refusal(zipped(dict.fromkeys(map(str, range(MAX_FILES + 1)), b"")))
    monkeypatch.setattr("scanner.intake.inputs.MAX_FILE_BYTES", 1_000_000)
    monkeypatch.setattr(zips, "MAX_FILE_BYTES", 1_000_000)
    assert "larger than 1 MB" in refusal(zipped({"ben.json": BEN, "large.jpg": bytes(1_000_001)}))
    assert "Unpacked" in refusal(zipped({f"{n}.jpg": bytes(900_000) for n in range(3)}))
    assert "unusual way" in refusal(zipped({"ben.json": BEN}, method=zipfile.ZIP_BZIP2))
    assert "zip inside a zip" in refusal(zipped({"inner.zip": zipped({"ben.json": BEN}).read_bytes()}))
    assert "no files" in refusal(zipped({}))


def test_a_damaged_zip():
    data = zipped(records_in(), method=zipfile.ZIP_STORED).read_bytes()
    assert "cut short" in scanner.read(data[:-40]).unreadable[0].message
    reading = scanner.read(data.replace(b'"Ben"', b'"Bem"'))
    assert (len(reading.sheets), "damaged" in reading.unreadable[0].message) == (2, True)


def test_small_files_and_floods_of_brackets_take_little_memory():
    Path("flood.json").write_text("[" + "{}," * 6_600_000 + "{}]")
    for file, most in ((RECORDS / "ben.json", 15_000_000), ("flood.json", 60_000_000)):
        tracemalloc.start()
        reading = scanner.read(file)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert peak < most
    assert "lists and objects" in reading.unreadable[0].message


def test_ctrl_c_stops_a_long_file_and_is_not_taken_for_an_error(monkeypatch):
    started, stopped = threading.Event(), []

    async def read_picture(name, *arguments, advance):
        if name.endswith("ada.jpg"):
            started.wait(20)
            raise KeyboardInterrupt
        started.set()
        stopped.append(arguments[-1].wait(20))
        return scanner.Reading()

    monkeypatch.setattr(photos, "read_picture", read_picture)
    monkeypatch.setattr("scanner.intake.batch.reader_count", lambda: 2)
    result = run("check", PHOTOS / "ada.jpg", PHOTOS / "ben.jpg")
    assert (result.exit_code, stopped) == (130, [True])


@pytest.mark.parametrize("form", [[], ["--json"], ["--csv"]])
def test_a_full_disk_gets_one_line(form):
    if not Path("/dev/full").exists():
        pytest.skip("needs /dev/full")
    with Path("/dev/full").open("w") as full:
        result = process("score", RECORDS, *form, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (result.returncode, result.stderr) == (
        2,
        "Error: Cannot write to standard output: No space left on device.\n",
    )
