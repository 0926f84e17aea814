"""A tab of WebKitGTK, the nearest to Safari on Linux. It needs Debian's webkit2gtk-driver and a screen."""

import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import httpx

from tools.app_client import Evaluate

_PATIENCE_SECONDS = 120


@contextmanager
def webkit_tab(url: str) -> Iterator[Evaluate]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    client = httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=_PATIENCE_SECONDS, trust_env=False)

    def ask(path: str, body: object) -> Any:
        answer = client.post(path, json=body)
        if answer.is_error:
            raise RuntimeError(answer.text)
        return answer.json()["value"]

    with client, subprocess.Popen(["WebKitWebDriver", f"--port={port}"]) as driver:
        try:
            time.sleep(1)
            wanted = {"capabilities": {"alwaysMatch": {"timeouts": {"script": 1000 * _PATIENCE_SECONDS}}}}
            session = f"/session/{ask('/session', wanted)['sessionId']}"
            try:
                ask(f"{session}/url", {"url": url})
                yield lambda function, value: ask(
                    f"{session}/execute/sync",
                    {"script": f"return ({function})(arguments[0])", "args": [value]},
                )
            finally:
                client.delete(session)
        finally:
            driver.terminate()
