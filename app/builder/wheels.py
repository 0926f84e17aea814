"""The Python packages of wheels.lock."""

import hashlib
import subprocess
import sys

from app.builder.folders import BUILD, ROOT, Files, files_in_zip

LOCK = ROOT / "app" / "wheels.lock"
PLATFORM = ("--python-version", "3.14", "--platform", "pyemscripten_2026_0_wasm32")


def unpacked_wheels() -> dict[str, Files]:
    """By the package's name. They are downloaded once for each state of the lock."""
    folder = BUILD / "wheels" / hashlib.sha256(LOCK.read_bytes()).hexdigest()[:12]
    if not folder.exists():
        options = [
            "--quiet",
            "--disable-pip-version-check",
            "--no-deps",
            "--only-binary",
            ":all:",
            "--require-hashes",
            *PLATFORM,
        ]
        arriving = folder.with_suffix(".part")
        subprocess.run(
            [sys.executable, "-m", "pip", "download", *options, "-r", LOCK, "-d", arriving], check=True
        )
        arriving.rename(folder)
    return {file.name.partition("-")[0]: files_in_zip(file) for file in sorted(folder.glob("*.whl"))}
