"""A real server, on loopback."""

import io
import signal
import socket
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest
from PIL import Image

from scanner.web.limits import MAX_REQUEST_BYTES, MAX_UPLOAD_BYTES
from sheetgen import sheet_pdf
from templates import load_template
from tests.scanner.commands import PHOTOS, run, totals
from tests.scanner.rules.sheets import sheet
from tests.scanner.web.calls import correct, files, new_game, sheets_of, sql
from tools.serving import served


def test_eight_large_photos_at_once_are_all_read(server):
    photo = io.BytesIO()
    Image.open(PHOTOS / "ada.jpg").resize((4032, 3024)).save(photo, "JPEG", quality=92)
    with server.client() as client, ThreadPoolExecutor(8) as phones:
        game, _ = new_game(client)
        upload = files(("image.jpg", photo.getvalue()))
        answers = list(phones.map(lambda _: client.post(f"{game}/sheets", files=upload).json(), range(8)))
        for asked in filter(None, (answer.get("question") for answer in answers)):  # is it a retake?
            client.post(f"{game}/sheets/{asked['sheet']}/accept", json={}).raise_for_status()
        assert totals(client.get(game).json()) == [38] * 8


def test_phones_correcting_one_sheet_lose_nothing_even_to_a_kill(tmp_path):
    changes = {f"lot.{street}.{lot}": str(lot) for street in (1, 2, 3) for lot in range(1, 11)}
    with served(tmp_path / "data") as first, first.client() as client, ThreadPoolExecutor(6) as phones:
        game, (stored,) = new_game(client, sheet())
        list(phones.map(lambda change: correct(client, stored, *change), changes.items()))
        first.process.kill()
    with served(tmp_path / "data") as second, second.client() as client:
        assert changes.items() <= sheets_of(client, game)[0]["values"].items()


@pytest.mark.parametrize(
    ("declared", "sent"), [(MAX_REQUEST_BYTES + 1, 0), (MAX_REQUEST_BYTES, MAX_UPLOAD_BYTES + 1)]
)
def test_an_upload_is_refused_before_it_has_all_arrived(server, declared, sent):
    head = (
        f"POST /api/score HTTP/1.1\r\nHost: localhost\r\nContent-Length: {declared}\r\n"
        "Content-Type: multipart/form-data; boundary=x\r\n\r\n"
        '--x\r\nContent-Disposition: form-data; name="files"; filename="a.jpg"\r\n\r\n'
    )
    with socket.create_connection(("127.0.0.1", urlsplit(server.url).port), timeout=30) as connection:
        connection.sendall(head.encode() + bytes(sent))
        assert connection.recv(100).startswith(b"HTTP/1.1 413")


def test_without_lan_it_is_on_loopback_with_no_token(server):
    assert server.link == f"{server.url}/"


def test_a_port_that_is_taken_is_explained(server, tmp_path):
    result = run("serve", "--port", urlsplit(server.url).port, "--data", tmp_path)
    assert (result.exit_code, "--port" in result.stderr) == (2, True)


def test_ctrl_c_during_a_read_says_so_stores_nothing_and_ends_quietly(tmp_path):
    scan = files(("scan.pdf", sheet_pdf(load_template(), copies=90)))
    with (
        served(tmp_path / "data", stderr=subprocess.PIPE) as running,
        running.client() as client,
        ThreadPoolExecutor(1) as phone,
    ):
        game, _ = new_game(client)
        upload = phone.submit(client.post, f"{game}/sheets", files=scan, headers={"Idempotency-Key": "scan"})
        while not client.get("/api/requests/scan").json()["working"]:
            time.sleep(0.05)
        running.process.send_signal(signal.SIGINT)
        answer = upload.result()
        assert (answer.status_code, "nothing was saved" in answer.json()["detail"]) == (503, True)
        assert "Traceback" not in running.process.communicate(timeout=60)[1]
        assert running.process.returncode == 0
    assert sql(tmp_path / "data", "SELECT count(*) FROM sheets") == [(0,)]
