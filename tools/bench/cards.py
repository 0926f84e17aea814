"""How long the whole deck takes to print, start-up included, and how large its PDF is."""

import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.bench.measuring import Figures, median_seconds

CASES = ("classic", "classic --style mono", "--paper letter --sides short-edge", "--sides fold")


def main() -> None:
    figures = Figures()
    with TemporaryDirectory() as folder:
        output = Path(folder, "cards.pdf")
        for case in CASES:
            command = [sys.executable, "-m", "sheetgen", "cards", *case.split(), "-o", str(output)]
            seconds = median_seconds(partial(subprocess.run, command, check=True, capture_output=True))
            figures.show(f"cards {case}", seconds, "s", 2)
            figures.show("  its PDF", output.stat().st_size / 1e6, "MB", 2)
    figures.finish()


if __name__ == "__main__":
    main()
