import json
import zipfile

import pytest

import scanner
from scanner.annotation.files import write_contributions
from tests.scanner.vision.pictures import (
    SAMPLES,
    sample_record,
    saved,
    values_of,
    with_a_question,
    written_page,
)
from tools.evaluation.cases import make_case
from tools.evaluation.contributions import contributed_case, contributions
from tools.evaluation.trial import try_case
from tools.simulator.evening import Simulator


def contributed(tmp_path, source, *corrections):
    (folder := tmp_path / "out").mkdir(exist_ok=True)
    report = scanner.score(scanner.read(source, pictures=tmp_path, corrections=corrections))
    return [outcome.message for outcome in write_contributions(report, folder)], folder


def test_a_printed_name_is_neither_in_the_picture_nor_in_the_zip(tmp_path):
    photo = ("Zebedee.jpg", saved(written_page(sample_record(), players=["Zebedee"])))
    assert scanner.read(photo).sheets[0].player == "Zebedee"
    _, folder = contributed(tmp_path, photo)
    (file,) = contributions(folder)
    assert b"Zebedee" not in file.read_bytes() + file.name.encode()
    (sheet,) = scanner.read(("sheet.jpg", zipfile.ZipFile(file).read("sheet.jpg"))).sheets
    assert (sheet.player, values_of(sheet.record)) == ("", values_of(sample_record()))


def test_the_record_has_the_corrections_and_the_evaluation_holds_the_reader_to_it(tmp_path):
    _, folder = contributed(tmp_path, SAMPLES / "photos" / "ben.jpg", "plan.1=99")
    assert json.loads(zipfile.ZipFile(contributions(folder)[0]).read("record.json"))["plans"][0] == 99
    assert [miss.field for _, miss in try_case(contributed_case(folder, 0)).misread] == ["plan.1"]


@pytest.mark.parametrize("town", ["pad-good", "pad-ice-cream"])
def test_a_pad_is_still_known_without_its_name(shared, tmp_path, town):
    case = make_case(Simulator(shared, "dev"), town, 0)
    asked = scanner.score(("pad.jpg", case.photo)).sheets[0].doubts
    _, folder = contributed(tmp_path, ("pad.jpg", case.photo), *(f"{one.field}={one.value}" for one in asked))
    assert try_case(contributed_case(folder, 0)).tally.counts["read"] == 1


def test_a_sheet_with_a_question_or_with_no_photo_is_left_out_and_says_why(tmp_path):
    said, folder = contributed(
        tmp_path, [("cleo.jpg", saved(with_a_question())), SAMPLES / "records" / "ada.json"]
    )
    assert "questions first" in said[0] and "no photo" in said[1] and not contributions(folder)
