import io
import json
import re
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pypdf
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PIL import Image

import scanner
from scanner.web.games.scoring import score_table
from tests.scanner.commands import PHOTOS, RECORDS, STORED, totals
from tests.scanner.rules.sheets import sheet
from tests.scanner.web.calls import BEN, correct, files, new_game, then
from tests.strategies import ANY_JSON

EXIF_GPS, EXIF_MAKE = 0x8825, 0x010F


def test_temps_are_ranked_again_as_sheets_arrive_and_leave(client):
    game, _ = new_game(client, BEN)
    assert totals(client.get(game).json()) == [75]
    answer = then(client, client.post(f"{game}/sheets", files=files(RECORDS / "cleo.json")))
    assert totals(answer) == [72, 68]
    assert totals(then(client, client.delete(f"{game}/sheets/{answer['added'][0]}"))) == [75]


def test_a_retake_keeps_the_seat_and_a_failed_one_keeps_the_sheet(client):
    game, (first, _) = new_game(client, BEN, RECORDS / "ada.json")
    retake = f"{game}/sheets?replace={first.rpartition('/')[2]}"
    failed = then(client, client.post(retake, files=files(("blur.jpg", b"\xff\xd8\xff"))))
    assert (len(failed["unreadable"]), totals(failed)) == (1, [75, 38])
    waiting = client.post(retake, files=files(sheet("1|"))).json()["question"]["sheet"]
    accepted = client.post(f"{game}/sheets/{waiting}/accept", json={"replace": first.rpartition("/")[2]})
    sheets = then(client, accepted)["sheets"]
    assert [(one["name"], one["score"]["total"]) for one in sheets] == [("Ben", 1), ("Ada", 38)]
    assert client.patch(first, json={"field": "name", "value": "X"}).status_code == 404


def test_a_stored_picture_keeps_nothing_of_the_camera(client, tmp_path):
    exif, photo = Image.Exif(), io.BytesIO()
    exif[EXIF_MAKE], exif[EXIF_GPS] = "Tellphone", {1: "N", 2: (52.0, 13.0, 0.0)}
    Image.open(PHOTOS / "ada.jpg").save(photo, "JPEG", quality=90, exif=exif)
    _, (stored,) = new_game(client, ("ada.jpg", photo.getvalue()))
    assert not Image.open(io.BytesIO(client.get(f"{stored}/picture.jpg").content)).getexif()
    assert b"Tellphone" not in (tmp_path / "data" / "games.sqlite3").read_bytes()


def test_a_saved_game_scores_the_same_on_the_command_line(client):
    game, (first, _) = new_game(client, BEN, RECORDS / "cleo.json", options={"other_temps": "9"})
    correct(client, first, "name", "=1+1")
    saved = client.get(f"{game}/report.json").json()
    assert scanner.score(saved).to_json() == saved
    assert ",'=1+1," in client.get(f"{game}/standings.csv").text


def test_games_and_their_downloads_are_told_apart(client):
    games = [new_game(client, sheet("1|"), suggested_title='Żaneta\'s "night"')[0] for _ in range(2)]
    assert [game["title"] for game in client.get("/api/games").json()] == [
        'Żaneta\'s "night" (2)',
        'Żaneta\'s "night"',
    ]
    saved = client.get(f"{games[1]}/standings.csv")
    assert re.fullmatch(
        r"attachment; filename=\"Zaneta-s-night-2-[\d-]+\.csv\"; filename\*=UTF-8''%C5%BBaneta.*",
        saved.headers["content-disposition"],
    )
    assert ",Sheet 1," in saved.text


def test_findings_call_a_sheet_what_its_row_does(client):
    game, _ = new_game(client, BEN, BEN, sheet("1|"))
    view = client.get(game).json()
    names = [one["name"] for one in view["sheets"]]
    assert names == ["Ben (sheet 1)", "Ben (sheet 2)", "Sheet 3"]
    assert all(name in " ".join(finding["message"] for finding in view["findings"]) for name in names)


def test_a_score_is_provisional_while_a_named_player_has_no_sheet(client):
    game, _ = new_game(client, BEN, RECORDS / "cleo.json", people=["Ben", "Cleo", "Ada"])
    assert all("temp" in one["provisional"] for one in client.get(game).json()["sheets"])
    answer = then(client, client.post(f"{game}/sheets", files=files(RECORDS / "ada.json")))
    assert [one["provisional"] for one in answer["sheets"]] == ["", "", ""]


def test_a_town_given_later_reads_the_sheet_that_needed_it(client):
    stored = STORED.parent / "sheets" / "digest-only.pdf"
    game, _ = new_game(client)
    (unreadable,) = client.post(f"{game}/sheets", files=files(stored)).json()["unreadable"]
    assert (unreadable["about"], "--" in unreadable["message"]) == ("template", False)
    town = json.loads((stored.parent / "index.json").read_text(encoding="utf-8"))[stored.stem]
    client.patch(game, json={"template": town["template"]}).raise_for_status()
    assert len(client.post(f"{game}/sheets", files=files(stored)).json()["added"]) == 1


def test_the_sheets_of_a_zip_join_the_game(client):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name in ("ben.json", "cleo.json"):
            archive.write(RECORDS / name, name)
    game, _ = new_game(client, ("table.zip", packed.getvalue()))
    assert totals(client.get(game).json()) == [72, 68]


def test_too_many_pages_are_refused_before_any_is_read(client, monkeypatch):
    pages = pypdf.PdfWriter()
    for _ in range(101):
        pages.add_blank_page(100, 100)
    pages.write(pdf := io.BytesIO())
    monkeypatch.setattr("scanner.api.read_with", lambda *_, **__: pytest.fail("it was read"))
    answer = client.post(f"{new_game(client)[0]}/sheets", files=files(("scan.pdf", pdf.getvalue())))
    assert (answer.status_code, "at most 100 sheets" in answer.json()["detail"]) == (422, True)


@pytest.mark.parametrize(
    ("path", "body", "words"),
    [
        ("/api/print", {"players": ["x" * 81]}, "A name must have at most 80 characters, not 81."),
        ("/api/print", {"copies": 201}, "The number of copies must be a whole number from 1 to 200"),
        ("/api/print", {"paper": "a5", "per_page": 2}, "half"),
        ("/api/print", {"title": "花子"}, "花"),
        ("/api/games", {"options": {"other_temps": "many"}}, "temps cannot be 'many'"),
        ("/api/games", {"options": {"plans": "1Z"}}, "no plan"),
        ("{game}/sheets/typed", {"values": {"lot.1.2": "x7"}}, "treet 1, lot 2"),
    ],
)
def test_a_refusal_is_in_a_player_s_words(client, path, body, words):
    detail = client.post(path.format(game=new_game(client)[0]), json=body).json()["detail"]
    assert words in detail and not re.search(r"--\w|\w\.\d|String|Input", detail)


def test_a_version_is_scored_once_however_many_phones_ask(client, monkeypatch):
    game, (stored,) = new_game(client, BEN)
    scored = []
    monkeypatch.setattr(
        "scanner.web.views.game.score_table", lambda state: scored.append(state) or score_table(state)
    )
    client.patch(stored, json={"field": "name", "value": "Bo"})
    with ThreadPoolExecutor(6) as phones:
        answers = list(phones.map(client.get, [game, stored, f"{game}/report.json"] * 2))
    assert (len(scored), all('"Bo"' in answer.text for answer in answers)) == (1, True)


REQUESTS = [
    ("POST", "/api/games", ("template", "title", "options", "deal")),
    ("PATCH", "{game}", ("title", "options", "template", "people", "seen")),
    ("POST", "{game}/sheets/typed", ("values",)),
    ("POST", "{sheet}/accept", ("replace",)),
    ("PATCH", "{sheet}", ("field", "value", "seen")),
    ("PUT", "{game}/dealer", ("advanced",)),
    ("POST", "{game}/dealer", ("action", "step", "round", "plan", "seat", "subject")),
    ("POST", "/api/print", ("template", "paper", "style", "per_page", "title", "players", "only", "sides")),
]
PLAUSIBLE = st.sampled_from(
    ["next", "claim", "lot.1.1", "track.bis", "name", "\ud800", 0, 2, {"players": 10**30}]
)


@settings(max_examples=100, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.sampled_from(REQUESTS), st.data())
def test_junk_never_gets_a_5xx_or_spoils_a_game(client, request_shape, data):
    method, path, keys = request_shape
    game, (stored,) = new_game(client, sheet("1|"), deal="basic")
    body = data.draw(st.dictionaries(st.sampled_from(keys), PLAUSIBLE | ANY_JSON, min_size=1, max_size=2))
    assert (
        client.request(method, path.format(game=game, sheet=stored), content=json.dumps(body)).status_code
        < 500
    )
    assert client.get(game).status_code == 200
    client.delete(game)
