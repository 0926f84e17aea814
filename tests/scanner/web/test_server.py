"""What the server must get right on every system."""

import asyncio
import errno
import mimetypes
import socket
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

from scanner.web.app import create_app
from scanner.web.server import listen
from tests.scanner.commands import PHOTOS, ROOT, run
from tests.scanner.web.calls import files, new_game
from tools.serving import served


def test_a_folder_has_one_server_until_that_ends(tmp_path):
    data = tmp_path / "data"
    with served(data) as first:
        token = (data / "link-token").read_text()
        second = run("serve", "--port", 0, "--data", data, "--lan", "--new-link")
        assert (second.exit_code, "Another `scanner serve`" in second.stderr) == (2, True)
        assert (data / "link-token").read_text() == token
        first.process.kill()
    with served(data) as third, third.client() as client:
        assert client.get("/api/games").json() == []


def test_small_answers_are_not_held_back():
    async def no_delay():
        accepted = asyncio.get_running_loop().create_future()
        listener = listen("127.0.0.1", [0])
        async with await asyncio.start_server(lambda _, writer: accepted.set_result(writer), sock=listener):
            with socket.create_connection(listener.getsockname()):
                writer = await accepted
                setting = writer.get_extra_info("socket").getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
                writer.close()
        return setting

    with ThreadPoolExecutor() as elsewhere:  # the browser's driver may be running a loop in this thread
        assert elsewhere.submit(asyncio.run, no_delay()).result()


@pytest.mark.parametrize(("path", "kind"), [("styles/base.css", "text/css"), ("main.js", "text/javascript")])
def test_the_systems_idea_of_a_files_type_does_not_count(tmp_path, path, kind):
    mimetypes.add_type("text/plain", path[path.index(".") :])
    with TestClient(create_app(tmp_path), base_url="http://localhost") as client:
        assert client.get(f"/static/{path}").headers["content-type"].startswith(kind)


def test_a_change_goes_past_the_drives_cache(client):
    with client.app.state.context.store.reading() as db:
        assert [db.execute(f"PRAGMA {name}").fetchone() for name in ("fullfsync", "synchronous")] == [
            (1,),
            (3,),
        ]


def test_a_full_temporary_folder_is_not_blamed_on_the_photo(client, monkeypatch):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    game, _ = new_game(client)
    monkeypatch.setattr(Path, "write_bytes", full)
    answer = client.post(f"{game}/sheets", files=files(PHOTOS / "ben.jpg"))
    assert (answer.status_code, "temporary folder" in answer.json()["detail"]) == (507, True)


def test_pip_and_the_readme_name_the_pythons_that_onnx_runtime_has_wheels_for():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    assert project["requires-python"] == ">=3.11,<3.15"
    assert "Python 3.11 to 3.14" in (ROOT / "README.md").read_text(encoding="utf-8")
