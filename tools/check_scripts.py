"""Biome and `tsc --checkJs` on all JavaScript but the files in released_scripts.txt, which predate both."""

import shutil
import subprocess
import sys

from tools.options import ROOT

TSC_OPTIONS = (
    "--allowJs --checkJs --noEmit --strict --skipLibCheck --pretty false --target es2024 --module preserve"
)
# What runs in a page and what runs in a worker have other globals.
SOURCES = {
    "esnext,dom": ("scanner", "app/page", "app/builder"),
    "esnext,webworker": ("app/worker", "app/service-worker.js"),
}


def new_scripts(*places: str) -> list[str]:
    released = (ROOT / "tools" / "released_scripts.txt").read_text(encoding="utf-8").split()
    found = (
        file
        for place in places
        for file in (ROOT / place, *(ROOT / place).rglob("*"))
        if file.suffix == ".js"
    )
    return sorted({file.relative_to(ROOT).as_posix() for file in found} - set(released))


def type_errors(npx: str, library: str, source: list[str]) -> list[str]:
    command = [npx, "--no", "--", "tsc", *TSC_OPTIONS.split(), "--lib", library, *source]
    tsc = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    # tsc follows imports, so it also complains of the files that these use.
    lines = [line for line in (tsc.stdout + tsc.stderr).splitlines() if not line.startswith(" ")]
    return [
        line for line in lines if not line.startswith(("scanner/", "app/")) or line.startswith(tuple(source))
    ]


def main() -> int:
    npx = shutil.which("npx") or "npx"
    biome = subprocess.run(
        [
            npx,
            "--no",
            "--",
            "biome",
            "ci",
            "--error-on-warnings",
            "--colors=off",
            *new_scripts("app", "scanner", "tests"),
        ],
        cwd=ROOT,
    )
    errors = [
        line
        for library, places in SOURCES.items()
        for line in type_errors(npx, library, new_scripts(*places))
    ]
    print(*errors or ["tsc found no errors."], sep="\n")
    return 1 if biome.returncode or errors else 0


if __name__ == "__main__":
    sys.exit(main())
