"""From inputs to sheets, several at a time."""

from collections.abc import AsyncGenerator, Callable, Iterator, Sequence
from contextlib import aclosing
from dataclasses import dataclass, field, replace
from pathlib import Path
from threading import Event

from scanner.cores import usable_cores
from scanner.executor import finish
from scanner.intake.inputs import Input, digest_of
from scanner.intake.kinds import (
    is_expected_beside_sheets,
    is_plainly_no_sheet,
    is_raw_photo,
    raw_twins,
)
from scanner.intake.limits import MAX_READERS
from scanner.intake.placing import placed
from scanner.intake.saved import NoSheetError, read_document
from scanner.intake.superseding import Superseded, supersede
from scanner.results.copies import find_copies
from scanner.results.report import Reading
from scanner.results.sheet import Unreadable, file_name
from scanner.vision.result import Engine
from templates.errors import DISK_FULL, CompanionError, Problem, UnreadableError, UsageError
from templates.files.jsontext import check_json_size, parse_json
from templates.files.kinds import FileKind
from templates.messages import Phrase
from templates.town.model import Template

Progress = Callable[[int, int], None]
"""Called with the number of inputs that are done, and of all."""

_MOST_NAMED = 5
_INNER_FOLDER = Problem("input.inner_folder")
_REFUSALS: dict[FileKind | None, Problem] = {
    "empty": Problem("file.empty"),
    "rich text": Problem("input.rich_text"),
    "text": Problem("input.text"),
    "office": Problem("input.office"),
    "video": Problem("input.video"),
    "zip": Problem("input.inner_zip"),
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
    advance: Callable[[float], None] = lambda share: None  # hears how much of a picture file has been read

    async def read_all(self, inputs: Sequence[Input], progress: Progress | None = None) -> Reading:
        notes: list[Problem] = []
        known, superseded = await self._without_pictures(inputs, notes.append)
        parts: list[_Part] = []
        report = progress or (lambda done, total: None)
        report(0, len(inputs))
        unknown = [one for n, one in enumerate(inputs) if n not in known]
        async with aclosing(self._side_by_side(unknown)) as rest:
            for index in range(len(inputs)):
                parts.append(known.get(index) or await anext(rest))
                report(len(parts), len(inputs))
        readings = list(placed(inputs, superseded.with_retakes(inputs, list(_with_repeats(inputs, parts)))))
        return Reading(
            sheets=tuple(sheet for part in readings for sheet in part.sheets),
            unreadable=tuple(entry for part in readings for entry in part.unreadable),
            problems=tuple(dict.fromkeys((*notes, *(note for part in readings for note in part.problems)))),
            saved_options=tuple(saved for part in readings for saved in part.saved_options),
            unread=tuple(entry for part in readings for entry in part.unread),
        )

    async def _without_pictures(
        self, inputs: Sequence[Input], note: Callable[[Problem], None]
    ) -> tuple[dict[int, _Part], Superseded]:
        """What is settled before any picture is read, by index: the JSON, and what is passed over."""
        known = {n: await self._read_one(given) for n, given in enumerate(inputs) if given.kind == "JSON"}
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
            note(Problem("input.strays", files=_listed(inputs, strays)))
        if twins := raw_twins(inputs):
            note(Problem("input.raw_twins", files=_listed(inputs, twins)))
        known |= dict.fromkeys((*expected, *strays, *twins), _Part())
        superseded = supersede(inputs, {index: part.reading for index, part in known.items()}, note)
        for index, reading in superseded.readings.items():
            known[index] = replace(known[index], reading=reading) if reading.sheets else _Part()
        return known | dict(_barren_folders(in_folders, {*expected, *strays})), superseded

    async def _side_by_side(self, inputs: Sequence[Input]) -> AsyncGenerator[_Part, None]:
        threads = min(len(inputs), self.threads or reader_count())
        if threads <= 1:
            for given in inputs:
                yield await self._read_one(given)
            return
        from concurrent.futures import ThreadPoolExecutor

        with ThreadPoolExecutor(threads) as pool:
            done = 0
            try:
                for part in pool.map(lambda given: finish(self._read_one(given)), inputs):
                    done += 1
                    yield part
            finally:
                if done < len(inputs):  # as on Ctrl-C, which must not wait for a long PDF
                    self.stop.set()

    async def _read_one(self, given: Input) -> _Part:
        try:
            return await self._read_content(given)
        except UsageError:
            raise  # such as an engine that is not installed, which no other file would escape
        except CompanionError as error:
            refusal = Reading(unreadable=(Unreadable(given.name, error.problem),))
            return _Part(refusal, no_sheet=isinstance(error, NoSheetError))
        except MemoryError:
            cause = Problem("input.no_memory")
        except Exception as error:  # a fault of ours on one file must not cost the rest of the batch
            if isinstance(error, OSError) and error.errno in DISK_FULL:
                raise  # no fault of this file, and no other would escape it
            cause = Problem("input.failed", error=error)
        return _Part(Reading(unreadable=(Unreadable(given.name, cause),)))

    async def _read_content(self, given: Input) -> _Part:
        if given.is_inner_folder:
            return _Part(Reading(unread=(Unreadable(given.name, _INNER_FOLDER),)))
        kind = given.kind
        if self.stop.is_set():
            raise UnreadableError("input.stopped_before")
        if kind in _REFUSALS:
            raise UnreadableError(_REFUSALS[kind])
        if kind == "JSON":
            check_json_size(given.size)
            data = given.load()
            return _Part(read_document(given.name, parse_json(data), self.template), digest_of(data))
        data = given.load()
        from scanner.intake.photos import read_picture

        digest = digest_of(data)
        reading = await read_picture(
            given.name, data, self.template, self.engine, self.pictures, self.stop, advance=self.advance
        )
        if self.stop.is_set():
            raise UnreadableError("input.stopped")
        if is_raw_photo(given.name) and not reading.sheets:
            raise UnreadableError("input.raw")
        return _Part(
            replace(reading, sheets=tuple(one.with_origin(digest=digest) for one in reading.sheets)), digest
        )


def _listed(inputs: Sequence[Input], indexes: Sequence[int]) -> Phrase:
    names: list[object] = [file_name(inputs[index].name) for index in indexes[:_MOST_NAMED]]
    if len(indexes) > _MOST_NAMED:
        names.append(Phrase("input.more", count=len(indexes) - _MOST_NAMED))
    return Phrase("term.all_of", items=names)


def reader_count() -> int:
    return min(usable_cores(), MAX_READERS)


def _barren_folders(in_folders: dict[int, Input], passed_over: set[int]) -> Iterator[tuple[int, _Part]]:
    """If nothing else came in folders, what was passed over must not look like a table with nothing wrong."""
    if passed_over and passed_over == in_folders.keys():
        for folder, index in {given.folder: index for index, given in in_folders.items()}.items():
            cause = Problem("input.barren_folder")
            yield index, _Part(Reading(unreadable=(Unreadable(folder, cause),)))


def _with_repeats(inputs: Sequence[Input], parts: Sequence[_Part]) -> Iterator[Reading]:
    originals = find_copies(parts, key=lambda part: part.digest)
    for index, part in enumerate(parts):
        earlier = inputs[originals[index]].name if index in originals else ""
        sheets = (
            one.with_origin(same_file_as=one.origin.same_file_as or earlier) for one in part.reading.sheets
        )
        yield replace(part.reading, sheets=tuple(sheets))
