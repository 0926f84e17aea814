import errno
import os

import pytest

from sheetgen.output import write_file
from templates.errors import UsageError


def test_a_full_disk_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    def fail(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    target = tmp_path / "sheet.pdf"
    target.write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(UsageError, match="No space left"):
        write_file(target, b"new")
    assert target.read_bytes() == b"old"
    assert list(tmp_path.iterdir()) == [target]


def test_a_link_and_the_files_permissions_survive(tmp_path):
    target, link = tmp_path / "sheet.pdf", tmp_path / "link.pdf"
    target.write_bytes(b"old")
    target.chmod(0o640)
    link.symlink_to(target)
    write_file(link, b"new")
    assert link.is_symlink()
    assert (target.read_bytes(), target.stat().st_mode & 0o777) == (b"new", 0o640)


@pytest.mark.parametrize(
    ("name", "message"), [("none/sheet.pdf", "does not exist"), (".", "is a folder"), ("new/", "is a folder")]
)
def test_a_place_that_cannot_be_written_is_explained(tmp_path, name, message):
    with pytest.raises(UsageError, match=message):
        write_file(f"{tmp_path}/{name}", b"new")


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    pipe = tmp_path / "printer"
    os.mkfifo(pipe)
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as printer:
        write_file(pipe, b"new")
        assert printer.read() == b"new" and pipe.is_fifo()
