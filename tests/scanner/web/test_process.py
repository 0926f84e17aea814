"""A real server, on loopback."""

import io
import socket
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import httpx
import pytest
from PIL import Image

from scanner.web.limits import MAX_REQUEST_BYTES, MAX_UPLOAD_BYTES
from tests.scanner.commands import PHOTOS, run, totals
from tests.scanner.rules.sheets import sheet
from tests.scanner.web.calls import correct, files, new_game
from tools.serving import served


def connect(server):
    return httpx.Client(base_url=server.url, timeout=120, trust_env=False)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with served(tmp_path_factory.mktemp("server") / "data") as running:
        yield running


def test_eight_large_photos_at_once_are_all_read(server):
    photo = io.BytesIO()
    Image.open(PHOTOS / "ada.jpg").resize((4032, 3024)).save(photo, "JPEG", quality=92)
    with connect(server) as client, ThreadPoolExecutor(8) as phones:
        game, _ = new_game(client)
        upload = files(("image.jpg", photo.getvalue()))
        list(phones.map(lambda _: client.post(f"{game}/sheets", files=upload).raise_for_status(), range(8)))
        assert totals(client.get(game).json()) == [38] * 8


def test_phones_correcting_one_sheet_lose_nothing_even_to_a_kill(tmp_path):
    changes = {f"lot.{street}.{lot}": str(lot) for street in (1, 2, 3) for lot in range(1, 11)}
    with served(tmp_path / "data") as first, connect(first) as client, ThreadPoolExecutor(6) as phones:
        game, (stored,) = new_game(client, sheet())
        list(phones.map(lambda change: correct(client, stored, *change), changes.items()))
        first.process.kill()
    with served(tmp_path / "data") as second, connect(second) as client:
        assert changes.items() <= client.get(game).json()["sheets"][0]["values"].items()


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
