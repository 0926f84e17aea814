"""What may be a sheet, and was not read, keeps its table provisional."""

import io
import shutil
import threading
import zipfile
from contextlib import ExitStack
from pathlib import Path

import pytest
from pypdf import PdfWriter
from pypdfium2 import PdfDocument, raw

import scanner
from scanner.intake import zips
from scanner.intake.folders import file_input
from sheetgen import sheet_pdf
from tests.scanner.commands import PHOTOS, RECORDS, ROOT, report, run, totals, write
from tests.scanner.rules.sheets import sheet

pytestmark = pytest.mark.usefixtures("empty_folder")


def provisional(result):
    return [sheet["provisional"] for sheet in result["sheets"]]


@pytest.fixture
def game():
    Path("game/late").mkdir(parents=True)
    for name in ("ada.json", "ben.json"):
        shutil.copy(RECORDS / name, "game")
    shutil.copy(PHOTOS / "cleo.jpg", "game/late")
    return Path("game")


def test_a_folder_of_photos_inside_the_folder(game):
    result = report(game)
    assert (provisional(result), result["verdict"]) == ([["unreadable"]] * 2, "undecided")
    assert result["notes"] == run("score", game).stderr.splitlines() and "late" in result["notes"][0]
    assert run("score", game, "--csv").stdout.count(",unreadable") == 2
    assert [run(command, game).exit_code for command in ("score", "check")] == [0, 4]
    assert provisional(report(game, "--players", 2)) == [[], []]
    assert "unreadable" in provisional(report(game, "--players", 3))[0]
    for named in ("game/late", "game/late/cleo.jpg"):
        assert provisional(report(game, named)) == [[], [], []]


def test_it_holds_only_its_own_table(game):
    write("other/di.json", sheet("1 2"))
    assert provisional(report(game, "other", "--tables")) == [["unreadable"], ["unreadable"], []]


def test_a_saved_report_remembers_it_until_the_folder_is_read_again(game):
    run("score", game, "--save", game / "report.json")
    assert provisional(report(game / "report.json")) == [["unreadable"]] * 2
    Path("game/late/cleo.jpg").rename("game/cleo.jpg")
    assert provisional(report(game)) == [[], [], []]


def test_a_folder_of_our_own_outputs_is_nothing_to_miss(game):
    Path("game/late/cleo.jpg").unlink()
    run("score", game, "--annotate", "game/late", "--save", "game/late/r.json", "--csv", "game/late/r.csv")
    assert (provisional(report(game)), report(game)["notes"]) == ([[], []], [])


def test_a_double_feed(shared):
    sheets = shared / "faults" / "files" / "ben-doublefeed-y40.jpg", RECORDS / "ada.json"
    saved = write("saved.json", report(*sheets))
    assert provisional(report(saved)) == [["unreadable"]] * 2
    assert provisional(report(saved, "--players", 2)) == [[], []]


def test_a_photo_attached_to_a_pdf_is_listed():
    pdf = PdfWriter(clone_from=io.BytesIO(sheet_pdf("classic")))
    pdf.add_attachment("cleo.jpg", (PHOTOS / "cleo.jpg").read_bytes())
    pdf.add_attachment("press.joboptions", b"<< >>")
    pdf.write("scan.pdf")
    (entry,) = (result := report("scan.pdf"))["unreadable"]
    assert "'cleo.jpg' is attached" in entry["message"] and provisional(result) == [["unreadable"]]


def test_a_photo_pinned_to_a_page_is_listed():
    document = PdfDocument(sheet_pdf("classic"))
    annotation = raw.FPDFPage_CreateAnnot(page := document[0], raw.FPDF_ANNOT_FILEATTACHMENT)
    name = "cleo.jpg\0".encode("utf-16-le")
    raw.FPDFAnnot_AddFileAttachment(annotation, (raw.FPDF_WCHAR * 9).from_buffer_copy(name))
    raw.FPDFPage_CloseAnnot(annotation)
    page.close()
    document.save("scan.pdf")
    assert "'cleo.jpg' is attached" in report("scan.pdf")["unreadable"][0]["message"]


def test_what_is_typed_in_a_pdfs_form_field_is_read(shared):
    assert totals(report(shared / "faults" / "files" / "ben-formfield.pdf", "--other-temps", 0)) == [75]


def test_a_sheet_whose_printer_cut_its_codes_asks_for_its_template(shared):
    clipped = shared / "faults" / "files" / "clip-riverside-left-12.7.jpg"
    (entry,) = report(clipped)["unreadable"]
    assert "--template" in entry["message"] and "sharper" not in entry["message"]
    assert totals(report(clipped, "--template", ROOT / "samples" / "templates" / "riverside.toml")) == [0]


@pytest.mark.parametrize(
    ("photo", "twin"), [("a.JPG", "a.dng"), ("P.RAW-01.COVER.jpg", "P.RAW-02.ORIGINAL.dng")]
)
def test_a_raw_file_is_passed_over_beside_its_photo_and_named_alone(photo, twin):
    Path("game").mkdir()
    shutil.copy(PHOTOS / "ben.jpg", Path("game", photo))
    Path("game", twin).write_bytes(b"II*\0\x08\0\0\0" + bytes(100))
    result = report("game", "--other-temps", 0)
    assert (totals(result), provisional(result), result["unreadable"]) == ([75], [[]], [])
    Path("game", twin).rename("game/other.dng")
    assert "RAW" in report("game")["unreadable"][0]["message"]


def test_a_zip_with_names_in_utf_8_that_does_not_say_so():
    with zipfile.ZipFile("old.zip", "w") as archive:
        archive.writestr("Zo__.json", (RECORDS / "ada.json").read_bytes())
        archive.writestr("Ren_.json", (RECORDS / "ben.json").read_bytes())
    data = (
        Path("old.zip").read_bytes().replace(b"Zo__", "Zoë".encode()).replace(b"Ren_", "René".encode("cp437"))
    )
    assert [sheet.source for sheet in scanner.read(("z", data)).sheets] == ["z/René.json", "z/Zoë.json"]


def test_threads_take_turns_at_a_zip():
    with zipfile.ZipFile("game.zip", "w") as archive:
        archive.writestr("a.jpg", b"a")
        archive.writestr("b.jpg", b"b")
    with ExitStack() as cleanup:
        first, second = zips.zip_inputs(file_input("game.zip"), cleanup)
        other = threading.Thread(target=second.load)
        with first.open():
            other.start()
            other.join(0.2)
            assert other.is_alive()
        other.join()


def test_the_same_sheet_twice_is_not_final_and_does_not_fill_a_seat():
    twice = RECORDS / "ada.json", RECORDS / "ben.json", RECORDS / "ben.json"
    assert provisional(report(*twice)) == [[], ["duplicate"], ["duplicate"]]
    assert provisional(report(*twice, "--players", 3)) == [["duplicate"]] * 3
    assert provisional(report(*twice, "--set", "3:name=Bea")) == [[]] * 3
