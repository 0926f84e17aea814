"""Writing a result so that a failed run leaves the old file as it was."""

import os
import secrets
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from templates.errors import UsageError
from templates.messages import Phrase

STANDARD_OUTPUT = "-"


def write_file(path: str | os.PathLike[str], data: bytes) -> None:
    """Write all of `data` or none of it. `-` is standard output. Raises UsageError."""
    if os.fspath(path) == STANDARD_OUTPUT:
        if sys.stdout is None:
            raise UsageError("output.stream_closed")
        with writing_standard_output():
            sys.stdout.buffer.write(data)
            sys.stdout.buffer.flush()
        return
    target = Path(path)
    try:
        if os.fspath(path).endswith(("/", os.sep)):
            raise IsADirectoryError
        if target.exists() and not target.is_file():
            target.write_bytes(data)  # a device or a pipe must not be replaced
        else:
            _replace(Path(os.path.realpath(target)), data)
    except OSError as error:
        raise UsageError("output.unwritten", target=target, cause=_cause(error, target)) from error


def make_folder(folder: Path) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UsageError("output.folder_unmade", folder=folder, reason=error.strerror) from None
    return folder


@contextmanager
def writing_standard_output() -> Iterator[None]:
    """Raises UsageError if it cannot take what is written."""
    try:
        yield
    except BrokenPipeError:
        raise  # the reader has seen enough, as `head` has, and click ends quietly
    except OSError as error:
        with suppress(OSError):
            sys.stdout.close()  # else Python tries the same bytes again as it exits
        raise UsageError("output.stream_failed", reason=error.strerror) from error


def _replace(target: Path, data: bytes) -> None:
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError  # renaming would get round the file's write protection
    draft = target.with_name(f".sheetgen-{secrets.token_hex(6)}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            _flush_to_disk(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _flush_to_disk(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # where fsync leaves it in the drive's cache
        import fcntl

        with suppress(OSError):  # a network drive has no such call
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def _cause(error: OSError, target: Path) -> Phrase:
    if isinstance(error, FileNotFoundError):
        return Phrase("output.no_folder", folder=target.parent)
    if isinstance(error, IsADirectoryError):
        return Phrase("output.is_folder")
    if isinstance(error, PermissionError):
        return Phrase("output.denied")
    return Phrase("output.failed", reason=error.strerror)
