"""The app answers as the server does."""

import io
import json
import re
import zipfile

import openpyxl
import pillow_heif
import pypdf
import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

import scanner
import sheetgen
from scanner.web.designer.playtests import playtest_view
from templates.town.loader import template_from_json
from tests.scanner.commands import PHOTOS
from tests.scanner.vision.pictures import png_header, saved
from tests.scanner.web.calls import BEN, files, move, new_game
from tests.scanner.web.phones import choose, screen_of, tap, totals

pytestmark = pytest.mark.app

JPEG = (PHOTOS / "ben.jpg").read_bytes()


def photo():
    return Image.open(io.BytesIO(JPEG))


def outcome(client, name, content):
    game, _ = new_game(client)
    answer = client.post(f"{game}/sheets", files=files((name, content))).json()
    refusals = [answer["detail"]] if "detail" in answer else [one["message"] for one in answer["unreadable"]]
    return [sheet["score"]["total"] for sheet in client.get(game).json()["sheets"]], refusals


def zipped(**members):
    with zipfile.ZipFile(archive := io.BytesIO(), "w") as packing:
        for name, content in members.items():
            packing.writestr(f"{name}.jpg", content)
    return archive.getvalue()


def whole_table():
    table = Image.new("RGB", (4000, 3000), (120, 85, 55))
    for place, file in enumerate(sorted(PHOTOS.iterdir())):
        sheet = Image.open(file)
        sheet = sheet.rotate(90 * (sheet.height > sheet.width), expand=True)
        sheet.thumbnail((2000, 1500))
        table.paste(sheet, (place % 2 * 2000, place // 2 * 1500))
    return saved(table, quality=90)


def test_good_files_of_every_kind_give_the_server_s_totals(installed_app, client):
    exif = Image.Exif()
    exif[0x0112] = 6
    page = photo()
    page.thumbnail((1800, 1800))
    good = {
        "turned.jpg": saved(photo(), exif=exif),
        "progressive.jpg": saved(photo(), progressive=True),
        "cmyk.jpg": saved(photo().convert("CMYK")),
        "unended.jpg": JPEG[:-2],
        "50 megapixels.jpg": saved(
            photo().resize((8160, 6144) if page.width > page.height else (6144, 8160))
        ),
        **{f"ben.{kind}": saved(page, kind) for kind in ("PNG", "WEBP", "AVIF", "BMP", "GIF", "PDF")},
        "ben.json": BEN.read_text(encoding="utf-8").replace("Ben", "Bén").encode("cp1252"),
        "ben.zip": zipped(ben=JPEG),
    }
    for name, content in good.items():
        assert outcome(installed_app.api, name, content) == outcome(client, name, content) == ([75], []), name
    assert outcome(installed_app.api, "table.jpg", table := whole_table()) == outcome(
        client, "table.jpg", table
    )
    assert sorted(outcome(installed_app.api, "table.jpg", table)[0]) == [38, 68, 72]


def test_bad_files_get_the_server_s_messages(installed_app, client):
    png, locked = saved(photo().reduce(2), "PNG"), pypdf.PdfWriter()
    locked.add_blank_page(100, 100)
    locked.encrypt("secret")
    locked.write(pdf := io.BytesIO())
    bad = {
        "empty.jpg": b"",
        "start.jpg": JPEG[:3],
        "half.jpg": JPEG[: len(JPEG) // 2],
        "half.png": png[: len(png) // 2],
        "spoilt.png": png[:100] + bytes(5000) + png[5100:],
        "half.webp": saved(photo(), "WEBP")[:20_000],
        "half.gif": saved(photo().reduce(2), "GIF")[:50_000],
        "half.bmp": saved(photo().reduce(2), "BMP")[:500_000],
        "huge.png": png_header(20_000, 20_000),
        "grey.jpg": saved(Image.new("RGB", (2000, 1500), "grey")),
        "tiny.jpg": saved(photo().reduce(12)),
        "diary.txt": b"Dear diary",
        "film.mov": b"\0\0\0\x14ftypqt  " + bytes(100),
        "half.pdf": sheetgen.sheet_pdf("classic")[:3000],
        "locked.pdf": pdf.getvalue(),
        "half.zip": zipped(ben=JPEG)[:5000],
        "half.json": BEN.read_bytes()[:200],
    }
    theirs = {name: outcome(client, name, content) for name, content in bad.items()}
    assert {name: outcome(installed_app.api, name, content) for name, content in bad.items()} == theirs
    assert all(refusals and not totals for totals, refusals in theirs.values())


def test_a_format_that_the_browser_cannot_decode_is_named(installed_app):
    small = photo().reduce(4)
    pillow_heif.from_pillow(small).save(heic := io.BytesIO())
    for kind, content in (("HEIC", heic.getvalue()), ("TIFF", saved(small, "TIFF"))):
        assert outcome(installed_app.api, "photo", content)[1][0].startswith(
            f"The app cannot open this {kind} picture"
        )


def test_prints_and_rosters_are_the_server_s(installed_app, client):
    for job in (
        {"players": ["Łucja"], "copies": 2},
        {"template": "ducklings", "language": "fr"},
        {"kind": "cards"},
    ):
        ours, theirs = (
            pypdf.PdfReader(io.BytesIO(one.post("/api/print", json=job).content)).pages
            for one in (installed_app.api, client)
        )
        assert [page.extract_text() for page in ours] == [page.extract_text() for page in theirs]
        assert ours[0].get_contents().get_data() == theirs[0].get_contents().get_data()
    names, book = ["Zoë", "Åke", "José", "Renée"], openpyxl.Workbook()
    for name in ("Name", *names):
        book.active.append([name])
    book.save(xlsx := io.BytesIO())
    for roster in (xlsx.getvalue(), "\n".join(names).encode("cp1252")):
        assert (
            installed_app.api.post("/api/tournaments/upload", files={"roster": roster}).json()["names"]
            == names
        )


def test_tournaments_are_seated_as_on_the_server(installed_app, client):
    for players, rounds, size in ((6, 3, 4), (7, 9, 3), (23, 5, 4)):
        roster = "\n".join(f"Player {number}" for number in range(players))
        wanted = {"roster": roster, "rounds": rounds, "table_size": size, "seed": 5}
        games = (
            (one, one.post("/api/tournaments", json=wanted).json()["id"])
            for one in (installed_app.api, client)
        )
        ours, theirs = (
            one.get(f"/api/games/{game}/tournament/files/tournament.json").json() for one, game in games
        )
        assert ours["rounds"] == theirs["rounds"]


def test_the_screen_stays_alive_and_shows_progress_while_a_long_file_is_read_and_cancel_stops_it(
    installed_app,
):
    game, (stored,) = new_game(installed_app.api, BEN)
    page = installed_app.open(screen_of(game))
    pages = [photo()] * 40
    choose(
        page,
        {
            "name": "scan.pdf",
            "mimeType": "application/pdf",
            "buffer": saved(pages[0], "PDF", save_all=True, append_images=pages[1:]),
        },
    )
    expect(page.get_by_text(re.compile(r"Reading, \d+%"))).to_be_visible()
    installed_app.api.patch(stored, json={"field": "name", "value": "Bo"}).raise_for_status()
    expect(page.get_by_role("link", name="Bo")).to_be_visible()
    tap(page, "Cancel")
    tap(page, "Cancel the photo")
    choose(page, PHOTOS / "ada.jpg")
    expect(totals(page)).to_have_text(["75", "38"], timeout=15_000)  # the 40 pages would take longer


def test_a_town_is_playtested_as_on_a_computer_and_its_charts_are_printed(installed_app):
    town = installed_app.api.post("/api/towns", json={}).json()["id"]
    trial = {"design": installed_app.api.get(f"/api/towns/{town}").json()["design"], "games": 4, "players": 6}
    seen = set()
    while "progress" in (answer := installed_app.api.post("/api/designs/playtest", json=trial).json()):
        seen.add(tuple(answer["progress"]))
    assert seen & {(1, 4), (2, 4), (3, 4)}
    natively = playtest_view(scanner.playtest(template_from_json(trial["design"]), games=4, players=6))
    assert answer["result"] == json.loads(json.dumps(natively))
    assert installed_app.api.post("/api/designs/playtest.pdf", json=trial).content.startswith(b"%PDF")


def test_a_qr_code_opens_the_same_cards_on_another_phone(app, host, new_phone):
    game, _ = new_game(app.api, deal="basic")
    for _ in range(2):
        move(app.api, game, "next")
    tap(page := app.open(f"{screen_of(game)}/dealer"), "Share the cards")
    page.set_viewport_size({"width": 390, "height": 844})
    code = Image.open(io.BytesIO(page.get_by_alt_text("QR code of the link").screenshot()))
    other = new_phone().new_page()
    other.goto(zxingcpp.read_barcode(code).text)
    tap(page, "Close")
    for number in (2, 3):
        for phone in (page, other):
            expect(phone.get_by_role("heading", name=f"Round {number}")).to_be_visible()
        assert other.locator(".table").inner_text() == page.locator(".table").inner_text()
        for phone in (page, other):
            tap(phone, "Next round")
    tap(page, "Invite")
    expect(page.get_by_role("dialog")).to_contain_text("scanner serve --lan")
