import json
from dataclasses import replace

import pytest
from PIL import Image

import scanner
from scanner.annotation.overlay import overlay
from scanner.annotation.page import annotated
from scanner.annotation.rendering import blank_layout
from scanner.results.sheet import Origin, Picture, Sheet
from templates import load_template
from templates.layouts.pad import pad_layout
from tests.scanner.commands import run, write
from tests.scanner.rules.sheets import doubt, sheet

BOXES = blank_layout(load_template()).fields
DOUBTS = (doubt("lot.1.2", "5", "1"), doubt("lot.1.1", "2", "3"))


def report_of(record, picture=None, **more):
    return scanner.score(scanner.Reading((Sheet(Origin("a.jpg", picture=picture), record, DOUBTS, **more),)))


def marks(boxes=BOXES, **options):
    report = report_of(sheet("2 5 8|9", "9 7"))
    return overlay(report.sheets[0], boxes, report.findings_of(0), **options)


def test_what_is_marked():
    assert [
        (mark.kind, mark.text, *mark.fields) for mark in marks() if mark.kind not in ("reading", "tick")
    ] == [
        ("estate", "+3", "lot.1.1", "lot.1.2", "lot.1.3"),
        ("error", "", "lot.2.1"),
        ("error", "", "lot.2.2"),
        ("doubt", "", "lot.1.1"),
        ("question", "5 or 1?", "lot.1.2"),
        ("badge", "1", "lot.2.1", "lot.2.2"),
    ]
    assert [mark.text for mark in marks(photo=False) if mark.kind == "writing"][:2] == ["2", "5"]


def test_an_estates_outline_holds_its_lots_and_leaves_the_fence_clear():
    box = marks()[0].box
    assert (
        box.x < BOXES["lot.1.1"].centre[0]
        and BOXES["lot.1.3"].centre[0] < box.right < BOXES["fence.1.3"].centre[0]
    )


def test_marks_shrink_with_the_sheet_and_are_json():
    half = marks({field: [length / 2 for length in box] for field, box in BOXES.items()})[0]
    assert half.shapes[0].width == pytest.approx(marks()[0].shapes[0].width / 2)
    assert json.loads(json.dumps(half.to_json()))["shapes"][0]["shape"] == "rect"


def test_a_layout_may_lack_a_field_or_have_one_more(tmp_path):
    record = sheet("2 5 8|", written={"estates": 9, "penalties": 3})
    layout, file = pad_layout(), tmp_path / "pad.jpg"
    Image.new("RGB", (300, 300), "white").save(file)
    on_pad = report_of(record, picture=Picture(file, layout.frame.size, layout.fields))
    warned = [
        mark.fields
        for mark in overlay(on_pad.sheets[0], layout.fields, on_pad.findings_of(0))
        if mark.kind == "warning"
    ]
    assert warned == [("written.penalties",)]
    ours = replace(on_pad, sheets=(on_pad.sheets[0].with_origin(picture=None),))
    assert annotated(on_pad, 0, "A").height > annotated(ours, 0, "A").height


@pytest.mark.usefixtures("empty_folder")
def test_a_name_that_the_font_lacks_gets_a_note():
    assert (
        "font lacks, in '花子'"
        in run("score", write("a.json", sheet("1"), player="花子"), "--annotate", "out").stderr
    )
