"""From inputs to sheets, several at a time."""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path
from threading import Event

from scanner.cores import usable_cores
from scanner.intake.inputs import Input, digest_of
from scanner.intake.kinds import (
    FileKind,
    is_expected_beside_sheets,
    is_plainly_no_sheet,
    is_raw_photo,
    kind_of,
    raw_twins,
)
from scanner.intake.limits import MAX_READERS
from scanner.intake.placing import placed
from scanner.intake.saved import NoSheetError, read_document
from scanner.intake.superseding import Superseded, supersede
from scanner.results.report import Reading
from scanner.results.sheet import Unreadable, file_name
from scanner.rules.wording import listing
from scanner.vision.result import Engine
from templates.errors import DISK_FULL, CompanionError, Message, UnreadableError, UsageError
from templates.files.jsontext import check_json_size, parse_json
from templates.town.model import Template

Progress = Callable[[int, int], None]
"""Called with the number of inputs that are done, and of all."""

_MOST_NAMED = 5
_INNER_FOLDER = Message(
    "This folder may hold sheets, and was not read. Name it too, or say with --players that all were read.",
    "This folder may hold sheets, and was not read.",
)
_REFUSALS: dict[FileKind, str] = {
    "empty": "The file is empty. Copy or save it again.",
    "rich text": "It is a rich text document. Save it as plain text.",
    "text": "It is a text file, but no record or report, which start with {. Give a photo, a PDF or JSON.",
    "document": "It is an office document. Give a photo, a PDF or JSON.",
    "video": "It is a video. Give a photo of the sheet.",
    "zip": "It is a zip inside a zip. Unpack the outer one.",
}


@dataclass(frozen=True)
class _Part:
    """What one input gave."""

    reading: Reading = field(default_factory=Reading)
    digest: str = ""
    no_sheet: bool = False


@dataclass(frozen=True)
class Reader:
    template: Template | None = None
    engine: Engine = "builtin"
    pictures: Path | None = None  # a folder for the straightened sheets
    threads: int | None = None
    stop: Event = field(default_factory=Event)  # once it is set, no further page is read

    def read_all(self, inputs: Sequence[Input], progress: Progress | None = None) -> Reading:
        notes: list[str] = []
        known, superseded = self._without_pictures(inputs, notes.append)
        parts: list[_Part] = []
        report = progress or (lambda done, total: None)
        report(0, len(inputs))
        with closing(self._side_by_side([one for n, one in enumerate(inputs) if n not in known])) as rest:
            for index in range(len(inputs)):
                parts.append(known.get(index) or next(rest))
                report(len(parts), len(inputs))
        readings = list(placed(inputs, superseded.with_retakes(inputs, list(_with_repeats(inputs, parts)))))
        return Reading(
            sheets=tuple(sheet for part in readings for sheet in part.sheets),
            unreadable=tuple(entry for part in readings for entry in part.unreadable),
            notes=tuple(dict.fromkeys((*notes, *(note for part in readings for note in part.notes)))),
            saved_options=tuple(saved for part in readings for saved in part.saved_options),
            unread=tuple(entry for part in readings for entry in part.unread),
        )

    def _without_pictures(
        self, inputs: Sequence[Input], note: Callable[[str], None]
    ) -> tuple[dict[int, _Part], Superseded]:
        """What is settled before any picture is read, by index: the JSON, and what is passed over."""
        known = {n: self._read_one(given) for n, given in enumerate(inputs) if kind_of(given) == "json"}
        in_folders = {
            index: given for index, given in enumerate(inputs) if given.folder and not given.is_inner_folder
        }
        expected = [index for index, given in in_folders.items() if is_expected_beside_sheets(given)]
        strays = [
            index
            for index, given in in_folders.items()
            if index not in expected and (is_plainly_no_sheet(given) or known.get(index, _Part()).no_sheet)
        ]
        if strays:
            note(f"Passed over what is no sheet: {_listed(inputs, strays)}.")
        if twins := raw_twins(inputs):
            note(f"Passed over the RAW copy of a photo: {_listed(inputs, twins)}.")
        known |= dict.fromkeys((*expected, *strays, *twins), _Part())
        superseded = supersede(inputs, {index: part.reading for index, part in known.items()}, note)
        for index, reading in superseded.readings.items():
            known[index] = replace(known[index], reading=reading) if reading.sheets else _Part()
        return known | dict(_barren_folders(in_folders, {*expected, *strays})), superseded

    def _side_by_side(self, inputs: Sequence[Input]) -> Generator[_Part, None, None]:
        threads = min(len(inputs), self.threads or reader_count())
        if threads <= 1:
            yield from map(self._read_one, inputs)
            return
        from concurrent.futures import ThreadPoolExecutor

        with ThreadPoolExecutor(threads) as pool:
            done = 0
            try:
                for part in pool.map(self._read_one, inputs):
                    done += 1
                    yield part
            finally:
                if done < len(inputs):  # as on Ctrl-C, which must not wait for a long PDF
                    self.stop.set()

    def _read_one(self, given: Input) -> _Part:
        try:
            return self._read_content(given)
        except UsageError:
            raise  # such as an engine that is not installed, which no other file would escape
        except CompanionError as error:
            refusal = Reading(unreadable=(Unreadable(given.name, error.message),))
            return _Part(refusal, no_sheet=isinstance(error, NoSheetError))
        except MemoryError:
            cause = "There is not enough memory to read it. Close other programs, or give a smaller file."
        except Exception as error:  # a fault of ours on one file must not cost the rest of the batch
            if isinstance(error, OSError) and error.errno in DISK_FULL:
                raise  # no fault of this file, and no other would escape it
            cause = f"Reading it failed unexpectedly ({error!r}). Try another photo, and report this one."
        return _Part(Reading(unreadable=(Unreadable(given.name, cause),)))

    def _read_content(self, given: Input) -> _Part:
        if given.is_inner_folder:
            return _Part(Reading(unread=(Unreadable(given.name, _INNER_FOLDER),)))
        kind = kind_of(given)
        if self.stop.is_set():
            raise UnreadableError("Reading was stopped before it got to this file.")
        if kind in _REFUSALS:
            raise UnreadableError(_REFUSALS[kind])
        if kind == "json":
            check_json_size(given.size)
            data = given.load()
            return _Part(read_document(given.name, parse_json(data), self.template), digest_of(data))
        data = given.load()
        from scanner.intake.photos import read_picture

        digest = digest_of(data)
        reading = read_picture(given.name, data, self.template, self.engine, self.pictures, self.stop)
        if self.stop.is_set():
            raise UnreadableError("Reading was stopped before the end of this file.")
        if is_raw_photo(given.name) and not reading.sheets:
            raise UnreadableError("It is a camera's RAW file. Save it as a JPEG.")
        return _Part(
            replace(reading, sheets=tuple(replace(one, digest=digest) for one in reading.sheets)), digest
        )


def _listed(inputs: Sequence[Input], indexes: Sequence[int]) -> str:
    names = [file_name(inputs[index].name) for index in indexes]
    names[_MOST_NAMED:] = [f"{len(names) - _MOST_NAMED} more"] * (len(names) > _MOST_NAMED)
    return listing(names)


def reader_count() -> int:
    return min(usable_cores(), MAX_READERS)


def _barren_folders(in_folders: dict[int, Input], passed_over: set[int]) -> Iterator[tuple[int, _Part]]:
    """If nothing else came in folders, what was passed over must not look like a table with nothing wrong."""
    if passed_over and passed_over == in_folders.keys():
        for folder, index in {given.folder: index for index, given in in_folders.items()}.items():
            cause = "The folder holds no photo, PDF, record or report. Put the photos in it."
            yield index, _Part(Reading(unreadable=(Unreadable(folder, cause),)))


def _with_repeats(inputs: Sequence[Input], parts: Sequence[_Part]) -> Iterator[Reading]:
    first_with: dict[str, str] = {}
    for given, part in zip(inputs, parts, strict=True):
        earlier = first_with.get(part.digest, "")
        first_with.setdefault(part.digest, given.name)
        sheets = (replace(sheet, same_file_as=sheet.same_file_as or earlier) for sheet in part.reading.sheets)
        yield replace(part.reading, sheets=tuple(sheets))
