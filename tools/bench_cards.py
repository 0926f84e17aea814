"""How long the whole deck takes to print, start-up included, and how large its PDF is.

Run as `python -m tools.bench_cards`. It exits with 1 if a target is missed.
"""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

TARGET_SECONDS = 2.0
TARGET_BYTES = 2_000_000
RUNS = 5
CASES = (
    ("classic",),
    ("ducklings", "--style", "mono"),
    ("classic", "--paper", "letter", "--sides", "short-edge"),
    ("classic", "--sides", "fold"),
)


def measure(arguments: tuple[str, ...], output: Path) -> float:
    start = time.perf_counter()
    command = [sys.executable, "-m", "sheetgen", "cards", *arguments, "-o", str(output)]
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - start


def main() -> int:
    missed = False
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder) / "cards.pdf"
        for arguments in CASES:
            seconds = statistics.median(measure(arguments, output) for _ in range(RUNS))
            size = output.stat().st_size
            missed |= seconds >= TARGET_SECONDS or size >= TARGET_BYTES
            print(f"{' '.join(arguments):44} {seconds:5.2f} s {size / 1000:6.0f} kB")
    print(
        f"Targets: under {TARGET_SECONDS:g} s and {TARGET_BYTES // 1000} kB: {'MISSED' if missed else 'met'}"
    )
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
