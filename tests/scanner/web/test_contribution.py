import io
import json
import zipfile

from tests.scanner.vision.pictures import SAMPLES, saved, with_a_question
from tests.scanner.web.calls import BEN, correct, new_game


def test_a_sheet_is_exported_once_its_questions_are_answered(client):
    _, (sheet,) = new_game(client, ("cleo.jpg", saved(with_a_question())))
    correct(client, sheet, "name", "Cleopatra")
    assert "questions first" in client.get(f"{sheet}/contribution.zip").json()["detail"]
    correct(client, sheet, "lot.1.2", "")
    answer = client.get(f"{sheet}/contribution.zip")
    archive = zipfile.ZipFile(io.BytesIO(answer.content))
    truth = json.loads((SAMPLES / "records" / "cleo.json").read_text())
    assert json.loads(archive.read("record.json"))["streets"] == truth["streets"]
    assert archive.namelist() == ["sheet.jpg", "record.json"]
    assert (
        "cleo" not in (archive.read("record.json").decode() + answer.headers["content-disposition"]).lower()
    )


def test_a_typed_sheet_has_nothing_to_export(client):
    _, (sheet,) = new_game(client, BEN)
    assert "no photo" in client.get(f"{sheet}/contribution.zip").json()["detail"]
