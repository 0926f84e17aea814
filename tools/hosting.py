"""The built app on a plain static host of our own, under a sub-path."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from tools.options import ROOT

APP = ROOT / "build" / "app"
SUB_PATH = "/someone/welcome/"


@dataclass
class Host:
    folder: Path
    url: str = ""
    asked: list[str] = field(default_factory=list)  # below the sub-path
    cuts: Callable[[str], bool] = lambda path: False  # whether a file's answer breaks off halfway
    stop: Callable[[], None] = lambda: None


@contextmanager
def hosted(folder: Path = APP) -> Iterator[Host]:
    """It tells browsers to keep nothing, so what works without it is the app's own doing."""
    host = Host(folder)

    class Handler(SimpleHTTPRequestHandler):
        def translate_path(self, path: str) -> str:
            self.directory = str(host.folder)
            return super().translate_path(
                path.removeprefix(SUB_PATH) if path.startswith(SUB_PATH) else "none"
            )

        def end_headers(self) -> None:
            self.send_header("Cache-Control", "no-store")
            super().end_headers()

        def copyfile(self, source: Any, outputfile: Any) -> None:
            host.asked.append(path := self.path.removeprefix(SUB_PATH))
            content = source.read()
            with suppress(ConnectionError):
                outputfile.write(content[: len(content) // 2] if host.cuts(path) else content)

        def log_message(self, *_: Any) -> None:
            pass

    class Server(ThreadingHTTPServer):
        request_queue_size = 128

    with Server(("127.0.0.1", 0), Handler) as server:

        def stop() -> None:
            server.shutdown()
            server.server_close()

        host.url, host.stop = f"http://127.0.0.1:{server.server_port}{SUB_PATH}", stop
        threading.Thread(target=server.serve_forever, args=(0.05,)).start()
        try:
            yield host
        finally:
            stop()
