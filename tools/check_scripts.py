"""Biome and `tsc --checkJs` on all JavaScript but the files in released_scripts.txt, which predate both."""

import shutil
import subprocess
import sys

from tools.options import ROOT

SOURCE, TESTS = "scanner", "tests"
TSC_OPTIONS = "--allowJs --checkJs --noEmit --strict --pretty false --target es2023 --module es2022"


def new_scripts(folder: str) -> list[str]:
    released = (ROOT / "tools" / "released_scripts.txt").read_text(encoding="utf-8").split()
    found = (file.relative_to(ROOT).as_posix() for file in (ROOT / folder).rglob("*.js"))
    return sorted(set(found) - set(released))


def main() -> int:
    npx, source = shutil.which("npx") or "npx", new_scripts(SOURCE)
    biome = subprocess.run(
        [npx, "--no", "--", "biome", "ci", "--error-on-warnings", *source, *new_scripts(TESTS)], cwd=ROOT
    )
    tsc = subprocess.run(
        [npx, "--no", "--", "tsc", *TSC_OPTIONS.split(), *source], cwd=ROOT, capture_output=True, text=True
    )
    # tsc follows imports, so it also complains of the released files that a new one uses.
    lines = [line for line in (tsc.stdout + tsc.stderr).splitlines() if not line.startswith(" ")]
    errors = [line for line in lines if not line.startswith(f"{SOURCE}/") or line.startswith(tuple(source))]
    print(*errors or ["tsc found no errors."], sep="\n")
    return 1 if biome.returncode or errors else 0


if __name__ == "__main__":
    sys.exit(main())
