import numpy as np
import pytest
import zxingcpp
from fastapi.testclient import TestClient

from scanner.cli.serve import lan_access
from scanner.web.app import create_app
from scanner.web.lan import qr_for_terminal

PATHS = ["/", "/api/setup", "/api/games", "/static/main.js", "/openapi.json", "/link.svg", "/icons/house.svg"]


@pytest.fixture
def lan(tmp_path):
    access = lan_access(["192.0.2.7"], 8765)  # only a name here: the test client opens no socket
    with TestClient(create_app(tmp_path, access), base_url="http://192.0.2.7:8765") as client:
        yield client, access


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "evil.example"},
        {"host": "localhost.evil.example"},
        {"origin": "http://evil.example"},
        {"origin": "http://localhost:1"},
        {"origin": "null"},
    ],
)
def test_a_foreign_host_or_origin_is_refused(client, headers):
    assert client.post("/api/games", json={}, headers=headers).status_code == 403
    assert client.get("/api/games", headers={"origin": "http://localhost"}).json() == []


def test_with_lan_every_route_needs_the_token(lan):
    client, access = lan
    assert {client.get(path, params={"token": "guess"}).status_code for path in PATHS} == {403}
    assert client.post("/api/score").status_code == 403
    assert client.get("/api/games", headers={"authorization": f"Bearer {access.token}"}).status_code == 200
    assert client.get(access.link).status_code == 200
    assert {client.get(path).status_code for path in PATHS} == {200}


def test_each_start_has_a_long_token_of_its_own(lan):
    assert len(lan[1].token) >= 22 and lan[1].token != lan_access([], 8765).token


def test_no_file_outside_the_page_is_served(client):
    assert client.get("/static/%2e%2e/store.py").status_code == 404


def test_the_code_in_the_terminal_holds_the_link(lan):
    lines = qr_for_terminal(lan[1].link, colour=False, blocks=True).split("\n")
    light = [[block in lit for block in line] for line in lines for lit in ("█▀", "█▄")]
    picture = np.kron(np.array(light), np.full((6, 6), 255)).astype(np.uint8)
    assert zxingcpp.read_barcode(picture).text == lan[1].link
