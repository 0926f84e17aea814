"""A `scanner serve` process of our own, for the tests and the benchmark."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import httpx


@dataclass(frozen=True)
class Served:
    process: "subprocess.Popen[str]"
    link: str  # as printed
    data: Path

    @property
    def url(self) -> str:
        """On loopback, whatever the link says."""
        return f"http://127.0.0.1:{urlsplit(self.link).port}"

    def client(self, timeout: float = 120) -> httpx.Client:
        return httpx.Client(base_url=self.url, timeout=timeout, trust_env=False)


@contextmanager
def served(
    data: Path, *options: str, python: str = sys.executable, stderr: int | None = None
) -> Iterator[Served]:
    """The port listens by the time the link is printed."""
    command = [python, "-m", "scanner", "serve", "--port", "0", "--data", str(data), *options]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=stderr, text=True, cwd=data.parent
    ) as process:
        assert process.stdout is not None
        try:
            yield Served(process, process.stdout.readline().removeprefix("Open ").strip(), data)
        finally:
            process.kill()
