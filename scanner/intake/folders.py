"""Files and folders on disk as inputs."""

import os
import stat
import sys
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from pathlib import Path

from scanner.intake.inputs import Input, cannot_open, natural_order, read_stream
from scanner.intake.kinds import is_hidden, may_be_sheet
from scanner.intake.limits import MAX_FILES, MAX_FOLDER_DEPTH
from templates.errors import Problem, UnreadableError
from templates.files.text import valid_text
from templates.messages import Phrase


def file_input(name: str, folder: str = "") -> Input:
    path, shown = Path(name), valid_text(name)
    try:
        status = path.stat()
        if stat.S_ISREG(status.st_mode):
            return Input(shown, lambda: path.open("rb"), status.st_size, folder, status.st_mtime)
        with path.open("rb") as pipe:  # which can be read only once
            return Input.holding(shown, read_stream(pipe), folder)
    except (OSError, ValueError) as error:
        return Input.refused(shown, cannot_open(error).problem, folder)
    except UnreadableError as error:
        return Input.refused(shown, error.problem, folder)


@dataclass(frozen=True)
class Folders:
    skip: Collection[Path] = ()
    deep: bool = False  # folders inside a folder are read too

    def inputs(self, folder: Path, named: Collection[Path] = ()) -> list[Input]:
        """`named` are all paths that were given, which are read in any case."""
        name = valid_text(str(folder))
        try:
            files = list(islice(self._files(folder, MAX_FOLDER_DEPTH if self.deep else 0), MAX_FILES + 1))
            inner = [entry for entry in self._entries(folder) if entry.is_dir() and not self.deep]
        except OSError as error:
            return [Input.refused(name, cannot_open(error).problem, name)]
        if len(files) > MAX_FILES:
            return [Input.refused(name, Problem("input.large_folder", most=MAX_FILES), name)]
        if not files:
            advice = (
                Phrase("input.give_inner", folder=valid_text(str(folder / "*")))
                if inner
                else Phrase("input.put_photos")
            )
            return [Input.refused(name, Problem("input.empty_folder", advice=advice), name)]
        others = replace(self, skip=[*self.skip, *named])
        left = [
            one for one in inner if _identity(one) not in others._skipped and others._may_hold_sheets(one)
        ]
        return [
            *(file_input(str(file), valid_text(str(file.parent))) for file in files),
            *(Input.inner_folder(valid_text(f"{one}/"), name) for one in left),
        ]

    def _may_hold_sheets(self, folder: Path) -> bool:
        try:
            files = islice(self._files(folder, MAX_FOLDER_DEPTH), MAX_FILES)
            return any(may_be_sheet(file_input(str(file))) for file in files)
        except OSError:
            return True

    def _files(self, folder: Path, depth: int) -> Iterator[Path]:
        for entry in self._entries(folder):
            # A broken link is a lost sheet, and is reported. A pipe would wait for ever.
            if entry.is_file() or not entry.exists():
                yield entry
            elif depth and entry.is_dir() and not entry.is_symlink():
                yield from self._files(entry, depth - 1)

    @cached_property
    def _skipped(self) -> set[str]:
        return {_identity(path) for path in self.skip}

    def _entries(self, folder: Path) -> list[Path]:
        entries = (entry for entry in folder.iterdir() if not is_hidden(entry.name))
        kept = (
            entry for entry in entries if _identity(entry) not in self._skipped and not _is_our_output(entry)
        )
        return sorted(kept, key=lambda entry: natural_order(entry.name))


def _identity(path: Path) -> str:
    """By name, as some network drives number every file 0."""
    return os.path.normcase(os.path.realpath(path))


def _is_our_output(path: Path) -> bool:
    """The shell makes the file that `>` names before we start, and it may lie in the folder."""
    with suppress(OSError, ValueError, AttributeError):
        output, file = os.fstat(sys.stdout.fileno()), path.stat()
        return (
            stat.S_ISREG(output.st_mode)
            and os.path.samestat(output, file)
            and bool(file.st_ino or not file.st_size)
        )
    return False
