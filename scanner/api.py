"""Read, score and check. The command line and the web page are shells over these."""

import os
from collections.abc import Collection, Iterable
from dataclasses import replace
from pathlib import Path
from typing import Literal, Unpack

from scanner.intake.batch import Progress, Reader
from scanner.intake.corrections import corrected, parse_correction
from scanner.intake.inputs import Source, gather
from scanner.intake.option_files import load_options
from scanner.results.compiling import compile_report
from scanner.results.options import Options, settle
from scanner.results.report import Check, Reading, Report
from templates.errors import UsageError
from templates.loader import load_template
from templates.model import Template

ENGINES = ("builtin", "tesseract")


def read(
    inputs: Source | Iterable[Source],
    *,
    template: Template | str | os.PathLike[str] | None = None,
    engine: Literal["builtin", "tesseract"] = "builtin",
    corrections: Iterable[str] = (),
    pictures: str | os.PathLike[str] | None = None,
    skip: Collection[str | os.PathLike[str]] = (),
    threads: int | None = None,
    progress: Progress | None = None,
) -> Reading:
    """Read photos, PDFs, records, saved reports and folders of them.

    An input that cannot be read raises nothing: it is listed in `unreadable`. `template` is for a sheet whose
    codes do not carry its rules. `corrections` are written as "ada.jpg:lot.2.4=7". Each straightened sheet is
    saved in the folder `pictures`, if given. The files in `skip` are left out of folders. There is one
    thread a core, at most 4, unless `threads` says otherwise.
    """
    if engine not in ENGINES:
        raise UsageError(f"There is no engine {engine!r}. Choose {' or '.join(ENGINES)}.")
    changes = [
        parse_correction(text) for text in ([corrections] if isinstance(corrections, str) else corrections)
    ]
    if template is not None and not isinstance(template, Template):
        template = load_template(template)
    reader = Reader(template, engine, None if pictures is None else make_folder(Path(pictures)), threads)
    notes: list[str] = []
    reading = reader.read_all(gather(inputs, notes.append, [Path(file) for file in skip]), progress)
    return corrected(replace(reading, notes=(*notes, *reading.notes)), changes)


def score(inputs: Reading | Source | Iterable[Source], **options: Unpack[Options]) -> Report:
    """Score, rank and check the sheets as one table. Takes what `read` takes, or what it gave.

    The options are those of the command line, and override any that a saved report brings.
    """
    given = load_options(options)
    reading = inputs if isinstance(inputs, Reading) else read(inputs)
    return compile_report(reading, settle(given, reading.saved_options))


def check(inputs: Reading | Source | Iterable[Source], **options: Unpack[Options]) -> Check:
    """As `score`, for a yes or no: the result is true if every input was read and broke no rule."""
    return Check(score(inputs, **options))


def make_folder(folder: Path) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UsageError(f"Cannot make the folder {folder} ({error.strerror}). Choose another.") from None
    return folder
