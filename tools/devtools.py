"""A tab of Chromium that nothing watches. Playwright has a tab keep a copy of all that it loads."""

import json
import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import IO, Any

from tools.browsing import CHROMIUM_OPTIONS

_QUIET = ("--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync")


class Tab:
    def __init__(self, commands: IO[bytes], answers: IO[bytes]) -> None:
        self._commands, self._answers, self._ids, self._unread = commands, answers, count(1), b""
        target = self.ask_browser("Target.createTarget", url="about:blank")
        self._session = self.ask_browser("Target.attachToTarget", flatten=True, **target)["sessionId"]

    def ask(self, method: str, **params: Any) -> Any:
        return self._exchange({"method": method, "params": params, "sessionId": self._session})

    def ask_browser(self, method: str, **params: Any) -> Any:
        return self._exchange({"method": method, "params": params})

    def evaluate(self, script: str) -> Any:
        answer = self.ask("Runtime.evaluate", expression=script, awaitPromise=True, returnByValue=True)
        if "exceptionDetails" in answer:
            raise RuntimeError(answer["exceptionDetails"])
        return answer["result"].get("value")

    def wait_for(self, condition: str) -> None:
        self.evaluate(f"""new Promise((done, fail) => {{
          const timer = setInterval(() => ({condition}) && done(clearInterval(timer)), 50);
          setTimeout(fail, 60000, "It did not come to that.");
        }})""")

    def choose(self, selector: str, file: Path) -> None:
        found = self.ask("Runtime.evaluate", expression=f"document.querySelector({json.dumps(selector)})")
        self.ask("DOM.setFileInputFiles", files=[str(file)], objectId=found["result"]["objectId"])
        self.ask("Runtime.releaseObject", objectId=found["result"]["objectId"])

    def megabytes(self, measure: str) -> float:
        """A line of the status of the largest renderer, which holds the page and its workers."""
        processes = self.ask_browser("SystemInfo.getProcessInfo")["processInfo"]
        files = (Path(f"/proc/{one['id']}/status") for one in processes if one["type"] == "renderer")
        return (
            max(int(file.read_text().partition(f"{measure}:")[2].split()[0]) for file in files) * 1024 / 1e6
        )

    def _exchange(self, command: dict[str, Any]) -> Any:
        self._commands.write(json.dumps({**command, "id": (number := next(self._ids))}).encode() + b"\0")
        while True:
            while b"\0" not in self._unread:
                if not (piece := self._answers.read(1 << 16)):
                    raise RuntimeError("Chromium has ended")
                self._unread += piece
            message, _, self._unread = self._unread.partition(b"\0")
            if (answer := json.loads(message)).get("id") == number:
                if "error" in answer:
                    raise RuntimeError(answer["error"])
                return answer["result"]


@contextmanager
def plain_tab(profile: Path) -> Iterator[Tab]:
    options = [
        "--headless",
        "--remote-debugging-pipe",
        f"--user-data-dir={profile}",
        *_QUIET,
        *CHROMIUM_OPTIONS,
    ]
    options += ["--no-sandbox"] if os.geteuid() == 0 else []
    # Chromium takes commands on descriptor 3, and answers on 4.
    command = [
        "sh",
        "-c",
        'exec "$@" 3<&0 4>&1 >/dev/null 2>&1',
        "sh",
        shutil.which("chromium") or "chromium",
        *options,
    ]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as browser:
        assert browser.stdin and browser.stdout
        tab = Tab(browser.stdin, browser.stdout)
        try:
            tab.ask(
                "Emulation.setDeviceMetricsOverride", width=390, height=844, deviceScaleFactor=2, mobile=True
            )
            yield tab
        finally:
            tab.ask_browser("Browser.close")
