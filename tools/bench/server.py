"""80 photos of 12 megapixels at once, to a server of our own on loopback. For Linux."""

import re
import time
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import httpx

from tools.bench.measuring import Figures, median_seconds
from tools.bench.photos import large_photos
from tools.options import data_option
from tools.serving import served

UPLOADS = 80
PATIENCE_SECONDS = 300
PROBE_EVERY_SECONDS = 0.2


def flood(client: httpx.Client, path: str, photos: list[bytes], key: str, figures: Figures) -> float:
    """`key` is where an answer lists the sheets that were read, unless it takes one for a retake.

    Gives the seconds that it took.
    """

    def is_read(number: int) -> bool:
        answer = client.post(path, files={"files": ("image.jpg", photos[number % len(photos)])})
        return answer.is_success and (len(answer.json()[key]) == 1 or bool(answer.json().get("question")))

    start, waits = time.perf_counter(), [0.0]
    with ThreadPoolExecutor(UPLOADS) as phones:
        uploads = [phones.submit(is_read, number) for number in range(UPLOADS)]
        while wait(uploads, PROBE_EVERY_SECONDS).not_done:
            waits.append(median_seconds(lambda: client.get("/").raise_for_status(), 1))
    seconds = time.perf_counter() - start
    figures.show("  all answered after", seconds, "s")
    figures.show("  lost", sum(not upload.result() for upload in uploads), "", 0)
    figures.show("  longest wait for the page meanwhile", max(waits), "s")
    return seconds


@click.command(help=__doc__)
@data_option
def main(data: Path) -> None:
    photos, figures = [file.read_bytes() for file in large_photos(data)], Figures()
    with (
        TemporaryDirectory() as folder,
        served(Path(folder, "data")) as server,
        server.client(PATIENCE_SECONDS) as client,
    ):
        client.post(
            "/api/score", files={"files": ("image.jpg", photos[0])}
        )  # the reader's start-up is not timed
        click.echo(f"{UPLOADS} at once to /api/score")
        scoring = flood(client, "/api/score", photos, "sheets", figures)
        click.echo(f"{UPLOADS} at once into one game")
        game = client.post("/api/games", json={}).json()["id"]
        keeping = flood(client, f"/api/games/{game}/sheets", photos, "added", figures)
        figures.show("  against /api/score", keeping / scoring, "×", 1.5)
        peak_kib = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.process.pid}/status").read_text())[0]
    figures.show("The server's most memory", int(peak_kib) / 1024, "MiB", 1024)
    figures.finish()


if __name__ == "__main__":
    main()
