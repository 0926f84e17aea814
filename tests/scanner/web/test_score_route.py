import json
import sqlite3

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from scanner.web import limits
from sheetgen import sheet_pdf
from templates import parse_template
from tests.scanner.commands import PHOTOS, RECORDS, STORED, report, totals
from tests.scanner.vision.pictures import png_header
from tests.scanner.web.calls import BEN, files

FORM = {"content-type": "multipart/form-data; boundary=x"}


def test_the_report_is_that_of_the_command_and_nothing_is_stored(client, tmp_path, monkeypatch):
    monkeypatch.chdir(PHOTOS)
    options = {"other_temps": "9", "plans": "3F", "players": "3"}
    inputs = files(PHOTOS / "ada.jpg", PHOTOS / "ben.jpg")
    answer = client.post("/api/score", files=inputs, data=options).json()
    assert answer == report("ada.jpg", "ben.jpg", "--other-temps", "9", "--plans", "3F", "--players", "3")
    with sqlite3.connect(tmp_path / "data" / "games.sqlite3") as database:
        assert database.execute("SELECT count(*) FROM games").fetchone() == (0,)


def test_an_unreadable_input_is_listed(client):
    answer = client.post("/api/score", files=files(("../cat.jpg", b"\xff\xd8\xffmiaow"), BEN)).json()
    assert (totals(answer), answer["unreadable"][0]["source"]) == ([75], "../cat.jpg")


def test_a_deal_and_a_template_come_as_files(client):
    deal = json.dumps(json.loads((STORED / "deals.json").read_text())["solo"])
    toml = b'title = "Mine"\n[tracks]\nestate1 = [1, 2]'
    extras = [("deal", ("deal.json", deal)), ("template", ("town.toml", toml))]
    answer = client.post(
        "/api/score", files=files(("a.pdf", sheet_pdf(parse_template(toml)))) + extras
    ).json()
    assert (answer["game"]["mode"], answer["sheets"][0]["record"]["template"]["title"]) == ("solo", "Mine")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ({"mode": "fast"}, "choose from"),
        ({"player": "3"}, "Did you mean 'players'"),
        ({"deal": str(RECORDS / "ada.json")}, "uploaded file"),
        ({"template": "town.toml"}, "uploaded file"),
        ({"set": "lot.9.9=1"}, "no field"),
        ({"mode": ["solo", "aaa"]}, "given twice"),
    ],
)
def test_a_wrong_option_gets_its_reason(client, data, cause):
    answer = client.post("/api/score", files=files(BEN), data=data)
    assert answer.status_code == 422 and cause in answer.json()["detail"]


@pytest.mark.parametrize(
    ("limit", "value", "cause"),
    [("MAX_UPLOAD_BYTES", 500, "ben.json is larger"), ("MAX_UPLOAD_FILES", 1, "at most 1 files")],
)
def test_a_limit_is_named(client, monkeypatch, limit, value, cause):
    monkeypatch.setattr(limits, limit, value)
    answer = client.post("/api/score", files=files(BEN, BEN))
    assert answer.status_code == 413 and cause in answer.json()["detail"]


def test_too_many_pixels_are_refused_by_the_header(client):
    answer = client.post("/api/score", files=files(("giant.png", png_header(40_000, 40_000))))
    assert answer.status_code == 413 and "40,000 × 40,000" in answer.json()["detail"]


def test_the_description_fits_the_answer(client):
    described = client.get("/openapi.json").json()["paths"]["/api/score"]["post"]
    assert "files" in described["requestBody"]["content"]["multipart/form-data"]["schema"]["properties"]
    answer = client.post("/api/score", files=files(STORED / "report.json")).json()
    report_schema = described["responses"]["200"]["content"]["application/json"]["schema"]
    assert answer.keys() <= report_schema["properties"].keys()
    assert answer["sheets"][0].keys() <= report_schema["properties"]["sheets"]["items"]["properties"].keys()


PIECES = [
    b"--x",
    b"--",
    b"\r\n",
    b"\r\n\r\n",
    b'Content-Disposition: form-data; name="files"',
    b'; filename="a"',
]


@settings(max_examples=120, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(st.sampled_from(PIECES) | st.binary(max_size=6), max_size=8), st.booleans())
def test_a_damaged_form_never_gets_a_5xx(client, pieces, framed):
    body = b"".join(pieces)
    body = b"--x\r\n" + PIECES[4] + body + b"\r\n--x--\r\n" if framed else body
    assert client.post("/api/score", content=body, headers=FORM).status_code < 500
