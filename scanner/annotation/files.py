"""Writing the annotated pictures, and the sheets that a player contributes."""

import io
import re
from collections.abc import Iterator
from pathlib import Path

from PIL.PngImagePlugin import PngInfo

from scanner.annotation.contribution import contribution
from scanner.annotation.lettering import lacking_letters
from scanner.annotation.page import annotated
from scanner.executor import finish
from scanner.intake.kinds import ANNOTATED_SUFFIX
from scanner.results.report import Report
from scanner.results.sheet import file_name, labels
from sheetgen.output import write_file
from sheetgen.replacing import OutputKind
from templates.errors import Problem, UsageError
from templates.messages import Phrase

_STEM_CHARACTERS = 50
_COMPRESSION_LEVEL = 2  # a photo shrinks little further, and takes several times as long
_SOFTWARE = "scanner --annotate"
_ANNOTATED = OutputKind(Phrase("output.our_picture"), lambda png: _SOFTWARE.encode() in png[:100])


def write_annotations(report: Report, folder: Path, force: bool = False) -> list[Path]:
    files, maker = list(_files(report, folder)), PngInfo()
    maker.add_text("Software", _SOFTWARE)
    for file in files:
        _ANNOTATED.check(file, force)
    for index, (name, file) in enumerate(zip(labels(report.sheets), files, strict=True)):
        picture = io.BytesIO()
        annotated(report, index, name).save(picture, "PNG", compress_level=_COMPRESSION_LEVEL, pnginfo=maker)
        write_file(file, picture.getvalue())
    return files


def write_contributions(report: Report, folder: Path) -> Iterator[Problem]:
    """Says of each sheet where it went, or why it did not."""
    for label, sheet in zip(labels(report.sheets), report.sheets, strict=True):
        try:
            if not (picture := sheet.origin.picture):
                raise UsageError("output.contribute_no_picture")
            name, data = finish(contribution(sheet, picture.file.read_bytes(), picture.size, picture.fields))
        except UsageError as error:
            yield Problem("file.named", name=label, cause=error.problem)
        else:
            write_file(folder / name, data)
            yield Problem("output.contributed", name=label, file=folder / name)


def lettering_note(report: Report) -> Phrase | None:
    """None unless a name has letters that cannot be drawn."""
    names = [
        name for sheet in report.sheets for name in (sheet.player, str(sheet.origin)) if lacking_letters(name)
    ]
    return Phrase("picture.lacking_letters", name=names[0], more=len(names) - 1) if names else None


def _files(report: Report, folder: Path) -> Iterator[Path]:
    """Named after the sources, of which a saved report may say anything: only plain letters are kept."""
    taken = {file_name(sheet.source).casefold() for sheet in report.sheets}
    for sheet in report.sheets:
        words = [
            sheet.table if report.settings.tables else "",
            Path(file_name(sheet.source)).stem,
            sheet.place,
        ]
        stem = re.sub(r"[^\w-]+", "-", " ".join(words))[:_STEM_CHARACTERS].strip("-") or "sheet"
        name, number = f"{stem}{ANNOTATED_SUFFIX}", 1
        while name.casefold() in taken:
            number += 1
            name = f"{stem}-{number}{ANNOTATED_SUFFIX}"
        taken.add(name.casefold())
        yield folder / name
