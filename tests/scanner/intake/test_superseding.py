import json

import pytest

import scanner
from scanner.intake.inputs import digest_of

PHOTO = b"\xff\xd8\xff\xe0\x00 the first photo"
RECORD = {"streets": [{"lots": [""] * lots} for lots in (10, 11, 12)]}


@pytest.mark.parametrize(("photo", "is_named"), [(PHOTO, False), (PHOTO + b", taken again", True)])
def test_a_photo_that_has_changed_since_its_report_is_named(tmp_path, photo, is_named):
    report = scanner.score(RECORD).to_json()
    report["sheets"][0] |= {"source": "ada.jpg", "digest": digest_of(PHOTO)}
    (tmp_path / "report.json").write_text(json.dumps(report))
    (tmp_path / "ada.jpg").write_bytes(photo)
    reading = scanner.read(tmp_path)
    assert (len(reading.sheets), reading.unreadable) == (1, ())
    assert any("ada.jpg has changed since" in note for note in reading.notes) == is_named
