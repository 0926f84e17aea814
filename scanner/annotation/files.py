"""Writing the annotated pictures."""

import io
import re
from collections.abc import Iterator
from pathlib import Path

from scanner.annotation.page import annotated
from scanner.results.report import Report
from scanner.results.sheet import file_name, labels
from sheetgen.output import write_file

_STEM_CHARACTERS = 50
_COMPRESSION_LEVEL = 2  # a photo shrinks little further, and takes several times as long


def write_annotations(report: Report, folder: Path) -> list[Path]:
    files = list(_files(report, folder))
    for index, (name, file) in enumerate(zip(labels(report.sheets), files, strict=True)):
        picture = io.BytesIO()
        annotated(report, index, name).save(picture, "PNG", compress_level=_COMPRESSION_LEVEL)
        write_file(file, picture.getvalue())
    return files


def _files(report: Report, folder: Path) -> Iterator[Path]:
    """Named after the sources, of which a saved report may say anything: only plain letters are kept."""
    taken = {file_name(sheet.source).casefold() for sheet in report.sheets}
    for sheet in report.sheets:
        words = [sheet.table * report.settings.tables, Path(file_name(sheet.source)).stem, sheet.place]
        stem = re.sub(r"[^\w-]+", "-", " ".join(words))[:_STEM_CHARACTERS].strip("-") or "sheet"
        name, number = f"{stem}.annotated.png", 1
        while name.casefold() in taken:
            number += 1
            name = f"{stem}-{number}.annotated.png"
        taken.add(name.casefold())
        yield folder / name
