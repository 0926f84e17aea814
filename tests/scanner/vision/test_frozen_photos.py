"""Filled-in photos of every released layout keep their score. They need no public data."""

from pathlib import Path

import pytest

import scanner

PHOTOS = sorted((Path(__file__).parents[2] / "frozen" / "photos").glob("*/*.jpg"))


@pytest.mark.parametrize("photo", PHOTOS, ids=lambda photo: f"{photo.parent.name}/{photo.stem}")
def test_a_frozen_photo_scores_as_its_record(photo):
    (read,) = scanner.score(photo).sheets
    (true,) = scanner.score(photo.with_suffix(".json")).sheets
    assert read.score.parts == true.score.parts
    assert [finding for finding in read.findings if finding.severity == "error"] == []
    wrong = {field for field, value in true.values().items() if read.value(field) != value} - {"name"}
    assert wrong <= {doubt.field for doubt in read.doubts}
