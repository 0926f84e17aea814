"""Read, score and check. The command line and the web page are shells over these."""

import os
from collections.abc import Collection, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from threading import Event
from typing import Unpack, get_args

from scanner.executor import finish
from scanner.intake.batch import Progress, Reader
from scanner.intake.corrections import corrected, parse_correction
from scanner.intake.folders import Folders
from scanner.intake.option_files import load_options
from scanner.intake.sources import Source, gather
from scanner.results.compiling import compile_report
from scanner.results.option_list import Options
from scanner.results.options import settle
from scanner.results.plan_names import plan_ids
from scanner.results.report import Check, Reading, Report
from scanner.results.sheet import labels
from scanner.rules.wording import named
from scanner.vision.result import Engine
from sheetgen.output import make_folder
from templates.errors import Problem, UsageError
from templates.town.loader import load_template
from templates.town.model import Template

ENGINES: tuple[Engine, ...] = get_args(Engine)


def read(
    inputs: Source | Iterable[Source],
    *,
    template: Template | str | os.PathLike[str] | None = None,
    engine: Engine = "builtin",
    corrections: Iterable[str] = (),
    pictures: str | os.PathLike[str] | None = None,
    skip: Collection[str | os.PathLike[str]] = (),
    threads: int | None = None,
    progress: Progress | None = None,
    deep: bool = False,
    stop: Event | None = None,
) -> Reading:
    """Read photos, PDFs, records, saved reports, and folders and zips of them.

    An input that cannot be read raises nothing: it is listed in `unreadable`. `template` is for a sheet whose
    codes do not carry its rules, a record that names none, and the retail pad. `corrections` are written as
    "ada.jpg:lot.2.4=7". Each straightened sheet is saved in the folder `pictures`, if given. The files in
    `skip` are left out of folders, and with `deep` the folders inside them are read too. There is one thread
    a core, at most 4, unless `threads` says otherwise. Once `stop` is set, what is left is unreadable.
    """
    if engine not in ENGINES:
        raise UsageError("option.no_engine", engine=engine, engines=ENGINES)
    changes = [
        parse_correction(text) for text in ([corrections] if isinstance(corrections, str) else corrections)
    ]
    if template is not None and not isinstance(template, Template):
        template = load_template(template)
    folder = None if pictures is None else make_folder(Path(pictures))
    reader = Reader(template, engine, folder, threads, stop or Event())
    folders = Folders([Path(file) for file in ([skip] if isinstance(skip, str) else skip)], deep)
    return corrected(finish(read_with(reader, inputs, folders, progress)), changes)


async def read_with(
    reader: Reader, inputs: Source | Iterable[Source], folders: Folders, progress: Progress | None
) -> Reading:
    with ExitStack() as cleanup:
        reading = await reader.read_all(gather(inputs, folders, cleanup), progress)
    return replace(reading, problems=(*reading.problems, *_unused(reading, reader.template, reader.engine)))


def _unused(reading: Reading, template: Template | None, engine: Engine) -> Iterator[Problem]:
    sheets = zip(labels(reading.sheets), reading.sheets, strict=True)
    if template and (others := [name for name, sheet in sheets if sheet.record.rules != template.rules]):
        yield Problem("option.idle_template", about="template", sheets=named(others))
    if (
        engine != ENGINES[0]
        and reading.sheets
        and not any(one.origin.digest and not one.origin.saved for one in reading.sheets)
    ):
        yield Problem("option.idle_engine", about="engine")


def score(inputs: Reading | Source | Iterable[Source], **options: Unpack[Options]) -> Report:
    """Score, rank and check the sheets as one table. Takes what `read` takes, or what it gave.

    The options are those of the command line, and override any that a saved report brings.
    """
    given = load_options(options)
    reading = inputs if isinstance(inputs, Reading) else read(inputs)
    if "plans" in given:
        towns = dict.fromkeys(sheet.record.rules for sheet in reading.sheets)
        given["plans"] = plan_ids(given["plans"], list(towns))
    return compile_report(reading, settle(given, reading.saved_options))


def check(inputs: Reading | Source | Iterable[Source], **options: Unpack[Options]) -> Check:
    """As `score`, for a verdict: legal, illegal or undecided. The result is true only if it is legal."""
    return Check(score(inputs, **options))
