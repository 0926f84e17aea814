"""Which files an output may replace: only one of its own kind that we made, unless the user forces it."""

import io
import os
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from templates.errors import UsageError
from templates.files.kinds import file_kind
from templates.messages import Phrase

FORCE_HELP = "Replace a file even if it is not an earlier output of the same kind."
PDF_CREATOR = "sheetgen"
_PDF_DATE = "D:20000101000000"  # reportlab's, for the same bytes on every run
_LARGEST_OUTPUT_BYTES = 200_000_000


class OutputKind(NamedTuple):
    name: Phrase | None  # such as "a PDF that we made"
    is_ours: Callable[[bytes], bool]  # it may raise on another kind of file

    def describes(self, file: Path) -> bool:
        try:
            return file.stat().st_size <= _LARGEST_OUTPUT_BYTES and self.is_ours(file.read_bytes())
        except Exception:  # whatever cannot be opened or parsed is someone else's
            return False

    def check(self, path: str | os.PathLike[str], force: bool) -> None:
        """Raises UsageError if writing there would destroy someone's work. An empty file holds none."""
        file = Path(path)
        is_taken = os.fspath(path) != "-" and os.path.isfile(file) and file.stat().st_size  # noqa: PTH113
        if is_taken and not force and not self.describes(file):
            cause = Phrase("output.is_not", kind=self.name) if self.name else Phrase("output.may_be_work")
            raise UsageError("output.exists", about="force", file=file, cause=cause)


def _is_our_pdf(data: bytes) -> bool:
    """As we wrote it. One that has been filled in on a screen is a player's sheet."""
    if file_kind(data) != "PDF" or data.count(b"%%EOF") != 1:  # an edit is often appended
        return False
    from pypdf import PdfReader

    pdf = PdfReader(io.BytesIO(data), strict=True)
    return (
        (facts := pdf.metadata) is not None
        and facts.creator == PDF_CREATOR
        and str(facts.modification_date_raw).startswith(_PDF_DATE)
        and not any("/Annots" in page for page in pdf.pages)
    )


PDF = OutputKind(Phrase("output.our_pdf"), _is_our_pdf)
HAND_EDITED = OutputKind(None, lambda _: False)
"""Templates and tournament files, which are made to be edited."""
