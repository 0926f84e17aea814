import ifaddr
import numpy as np
import pytest
import zxingcpp
from fastapi.testclient import TestClient

from scanner.cli.serve import lan_access
from scanner.web.app import create_app
from scanner.web.guard import Access
from scanner.web.lan import lan_addresses
from scanner.web.link_codes import qr_for_terminal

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


def test_a_phone_stays_in_across_a_restart_until_the_host_revokes_the_link(tmp_path):
    def started(client_address):
        access = lan_access(["192.0.2.7"], 8765, tmp_path)
        app = create_app(tmp_path, access)
        return TestClient(app, base_url="http://192.0.2.7:8765", client=(client_address, 50000)), access

    phone, first = started("192.0.2.99")
    assert "Max-Age" in phone.get(first.link).headers["set-cookie"]
    host, second = started("192.0.2.7")
    assert second.link == first.link and len(first.token) >= 22
    assert (phone.get("/api/link").json()["host"], phone.post("/api/link").status_code) == (False, 403)
    host.get(second.link)
    host.post("/api/link").raise_for_status()
    assert host.get("/api/link").json()["link"] == started("")[1].link != first.link
    host.cookies.clear()
    refusal = host.get(first.link, headers={"accept": "text/html"})
    assert (refusal.status_code, "revoked" in refusal.text, "viewport" in refusal.text) == (403, True, True)


def test_each_folder_has_a_token_of_its_own(tmp_path):
    assert lan_access([], 8765, tmp_path / "a").token != lan_access([], 8765, tmp_path / "b").token


@pytest.mark.parametrize(
    ("virtual", "real"),
    [
        ("VirtualBox Host-Only Ethernet Adapter", "Intel(R) Wi-Fi 6 AX201 160MHz"),
        ("VMware Virtual Ethernet Adapter for VMnet8", "Realtek PCIe GbE Family Controller"),
        ("Microsoft Wi-Fi Direct Virtual Adapter", "Qualcomm QCA9377 802.11ac Wireless Adapter"),
        ("bridge100", "en0"),
        ("docker0", "eth0"),
        ("enp3s0", "wlp2s0"),
    ],
)
def test_the_link_has_the_address_of_the_wi_fi(monkeypatch, virtual, real):
    addresses = {"lo": "127.0.0.1", virtual: "192.168.56.1", real: "10.0.0.5"}
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in addresses.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert lan_addresses() == ["10.0.0.5", "192.168.56.1"]


def test_no_file_outside_the_page_is_served(client):
    assert client.get("/static/%2e%2e/store.py").status_code == 404


def test_the_code_in_the_terminal_holds_the_link(lan):
    lines = qr_for_terminal(lan[1].link, colour=False, blocks=True).split("\n")
    light = [[block in lit for block in line] for line in lines for lit in ("█▀", "█▄")]
    picture = np.kron(np.array(light), np.full((6, 6), 255)).astype(np.uint8)
    assert zxingcpp.read_barcode(picture).text == lan[1].link


def test_the_hosts_open_tab_stays_in_when_phones_are_let_in(tmp_path):
    with TestClient(
        create_app(tmp_path, Access(token_file=tmp_path / "link-token")), base_url="http://localhost:8765"
    ) as tab:
        tab.get("/")
    with TestClient(
        create_app(tmp_path, lan_access(["192.0.2.7"], 8765, tmp_path)), base_url="http://localhost:8765"
    ) as later:
        assert later.get("/api/games").status_code == 403
        later.cookies = tab.cookies
        assert later.get("/api/games").status_code == 200
