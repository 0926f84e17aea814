"""A saved report stands for the files that it names, so its corrections hold and nobody is counted twice."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import PureWindowsPath

from scanner.intake.inputs import Input, digest_of
from scanner.results.repeats import same_play
from scanner.results.report import Reading
from scanner.results.sheet import Sheet, file_name
from scanner.rules.wording import count_of
from templates.errors import UnreadableError

Note = Callable[[str], None]


def supersede(inputs: Sequence[Input], reports: Mapping[int, Reading], note: Note) -> dict[int, Reading]:
    """By the index of each input: the reports as they stand, and nothing for the files that they name.

    Only files that came in a folder are left out. Of two reports there on one sheet, the newer stands.
    """
    files = _Files({n: given for n, given in enumerate(inputs) if given.folder and n not in reports})
    standing: dict[int, Reading] = {}
    newer: list[tuple[Input, Sheet]] = []
    for number in sorted(reports, key=lambda index: (inputs[index].modified, index), reverse=True):
        report, reading = inputs[number], reports[number]
        sheets: list[Sheet] = []
        named: dict[int, str] = {}
        for sheet in reading.sheets:
            own = dict.fromkeys(files.named(sheet.source, sheet.digest, report), sheet.digest)
            if own.keys().isdisjoint(standing) and not _is_outdated(report, sheet, newer):
                sheets.append(sheet)
                named |= own
        if older := len(reading.sheets) - len(sheets):
            note(f"{report.name}: passed over {count_of(older, 'sheet')}, for those of a newer report.")
        for text in files.notes(report, named):
            note(text)
        # A file that could not be read then, and is still here, is tried again.
        lost = [one for one in reading.unreadable if named.keys() >= set(files.named(one.source, "", report))]
        kept = replace(reading, sheets=tuple(sheets), unreadable=tuple(lost))
        standing |= {**dict.fromkeys(named, Reading()), number: kept if sheets else Reading()}
        newer += [(report, sheet) for sheet in sheets]
    return standing


class _Files:
    """The files of the folders, by their index among the inputs."""

    def __init__(self, files: Mapping[int, Input]) -> None:
        self._files = files
        self._digest = cache(lambda index: _digest(files[index]))
        self._by_digest = cache(lambda: {self._digest(index): index for index in files})
        self._by_name: dict[str, list[int]] = {}
        for index, given in files.items():
            self._by_name.setdefault(file_name(given.name).casefold(), []).append(index)

    def named(self, source: str, digest: str, report: Input) -> list[int]:
        """Those with the same name and content; else with the content; else at the same place."""
        alike = self._by_name.get(file_name(source).casefold(), [])
        if digest and (same := [index for index in alike if self._digest(index) == digest]):
            return same
        if digest and digest in self._by_digest():
            return [self._by_digest()[digest]]
        return [index for index in alike if _is_at(self._files[index], source, report)]

    def notes(self, report: Input, digests: Mapping[int, str]) -> Iterator[str]:
        if digests:
            files = count_of(len(digests), "file")
            yield f"{report.name} stands for {files} that it names. To read anew, move it away."
        for index, digest in digests.items():
            if digest and digest != self._digest(index):
                name = self._files[index].name
                yield f"{name} has changed since {report.name} was saved, but was not read."


def _is_at(file: Input, source: str, report: Input) -> bool:
    """By its path from the report's folder, which may itself have been moved or renamed since."""
    folder, path, named = (
        PureWindowsPath(name.casefold()).parts for name in (report.folder, file.name, source)
    )
    if not report.folder or path[: len(folder)] != folder:
        return named == path
    return named[len(folder) - len(path) :] == path[len(folder) :]


def _is_outdated(report: Input, sheet: Sheet, newer: Sequence[tuple[Input, Sheet]]) -> bool:
    return bool(report.folder) and any(
        (other.source, other.place, where.folder) == (sheet.source, sheet.place, report.folder)
        and (sheet.digest == other.digest != "" or same_play(sheet, other))
        for where, other in newer
    )


def _digest(given: Input) -> str:
    try:
        return digest_of(given.load())
    except UnreadableError:
        return ""
