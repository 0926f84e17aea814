"""A zip as inputs. Its files are read from it one by one, and never unpacked to disk."""

import os
import threading
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from functools import partial
from time import mktime
from typing import IO

from scanner.intake.inputs import Input, natural_order
from scanner.intake.kinds import is_hidden
from scanner.intake.limits import MAX_FILE_BYTES, MAX_FILES, MAX_UNPACKED_BYTES, MAX_ZIP_RATIO, megabytes
from templates.errors import Problem, UnreadableError
from templates.files.text import valid_text

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OSError, ValueError)
_ENCRYPTED, _NAME_IN_UTF_8 = 0x1, 0x800
_END_OF_DIRECTORY = b"PK\x05\x06"
_LONGEST_END = 22 + 0xFFFF
_MOST_DIRECTORY_BYTES = 2000 * MAX_FILES
_TOO_MANY = Problem("input.zip_files", most=MAX_FILES)


def zip_inputs(given: Input, cleanup: ExitStack) -> list[Input]:
    """Each folder in it is a folder of inputs. The zip stays open until `cleanup` ends."""
    folder = given.folder or given.name
    try:
        file = cleanup.enter_context(given.open())
        _check_directory(file, given.size)
        archive = cleanup.enter_context(zipfile.ZipFile(file))
        members = [member for member in archive.infolist() if _is_users(member)]
        _check_members(members, given.size)
    except _DAMAGE:
        return [Input.refused(given.name, Problem("input.zip_damaged"), folder)]
    except UnreadableError as error:
        return [Input.refused(given.name, error.problem, folder)]
    members.sort(key=lambda member: natural_order(_name(member)))
    opener = partial(_opened, archive, threading.Lock())
    return [_member_input(given.name, member, partial(opener, member)) for member in members]


def _name(member: zipfile.ZipInfo) -> str:
    """macOS and Info-ZIP write UTF-8 without the flag that says so. Other names are seldom valid UTF-8."""
    with suppress(UnicodeError):
        if not member.flag_bits & _NAME_IN_UTF_8:
            return member.filename.encode("cp437").decode()
    return member.filename


def _parts(member: zipfile.ZipInfo) -> list[str]:
    return [part for part in _name(member).replace("\\", "/").split("/") if part not in ("", ".", "..")]


def _is_users(member: zipfile.ZipInfo) -> bool:
    parts = _parts(member)
    return bool(parts) and not member.filename.endswith(("/", "\\")) and not any(map(is_hidden, parts))


def _check_directory(file: IO[bytes], size: int) -> None:
    """Opening a zip loads its whole directory, so that one's stated length is looked at first."""
    file.seek(-min(size, _LONGEST_END), os.SEEK_END)
    length = file.read().rpartition(_END_OF_DIRECTORY)[2][8:12]
    if len(length) == 4 and _MOST_DIRECTORY_BYTES < int.from_bytes(length, "little") <= size:
        raise UnreadableError(_TOO_MANY)


def _check_members(members: list[zipfile.ZipInfo], packed: int) -> None:
    if not members:
        raise UnreadableError("input.zip_empty")
    if len(members) > MAX_FILES:
        raise UnreadableError(_TOO_MANY)
    # A file past its own limit is refused unread, and costs the others nothing.
    unpacked = sum(member.file_size for member in members if member.file_size <= MAX_FILE_BYTES)
    if unpacked > (most := min(MAX_UNPACKED_BYTES, MAX_FILE_BYTES + MAX_ZIP_RATIO * packed)):
        raise UnreadableError("input.zip_size", most=megabytes(round(most, -6)))


def _member_input(
    zip_name: str, member: zipfile.ZipInfo, opener: Callable[[], AbstractContextManager[IO[bytes]]]
) -> Input:
    parts = [zip_name, *map(valid_text, _parts(member))]
    name, folder = "/".join(parts), "/".join(parts[:-1])
    if member.flag_bits & _ENCRYPTED:
        return Input.refused(name, Problem("input.zip_password"), folder)
    # With the other methods, Python unpacks more than it was asked for, so no limit would hold.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return Input.refused(name, Problem("input.zip_method"), folder)
    modified = mktime((*member.date_time, 0, 0, -1))
    return Input(name, opener, member.file_size, folder, modified)


@contextmanager
def _opened(archive: zipfile.ZipFile, turn: threading.Lock, member: zipfile.ZipInfo) -> Iterator[IO[bytes]]:
    """One at a time: early Python 3.12 and 3.13 mix up the files of a zip that threads share (gh-127847)."""
    try:
        with turn, archive.open(member) as file:
            yield file
    except _DAMAGE:
        raise UnreadableError("input.zip_member") from None
