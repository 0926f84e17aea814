"""A saved report stands for the files that it names, so its corrections hold and nobody is counted twice.

A file that has been replaced since counts anew, as a retake.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import PureWindowsPath

from scanner.intake.inputs import Input, digest_of
from scanner.results.copies import same_houses, same_play
from scanner.results.report import Reading
from scanner.results.sheet import Sheet, Unreadable, file_name
from templates.errors import Problem, UnreadableError

Note = Callable[[Problem], None]


@dataclass(frozen=True)
class Superseded:
    """Inputs are known by their index."""

    readings: dict[int, Reading] = field(default_factory=dict)
    """The reports as they stand, and nothing for the files that they stand for."""
    replaced: dict[int, tuple[int, list[Sheet]]] = field(default_factory=dict)
    """For each file that has changed: its report, and what that holds of it."""

    def with_retakes(self, inputs: Sequence[Input], parts: Sequence[Reading]) -> list[Reading]:
        """A report keeps the sheets of a file that can no longer be read."""
        readings = list(parts)
        for index, (number, old) in self.replaced.items():
            if (part := readings[index]).sheets:
                kept = tuple(sheet for sheet in readings[number].sheets if sheet not in old)
                readings[number] = replace(readings[number], sheets=kept)
                file, report = inputs[index].name, inputs[number].name
                note = Problem("input.changed", file=file, report=report)
                sheets = tuple(_retaken(sheet, old) for sheet in part.sheets)
                readings[index] = replace(part, sheets=sheets, problems=(note, *part.problems))
        return readings


def supersede(inputs: Sequence[Input], documents: Mapping[int, Reading], note: Note) -> Superseded:
    """`documents` are the inputs that are JSON.

    Only files that came in a folder are left out. Of two reports there on one sheet, the newer stands.
    """
    reports = [n for n, reading in documents.items() if any(sheet.origin.saved for sheet in reading.sheets)]
    files = _Files({n: given for n, given in enumerate(inputs) if given.folder and n not in reports})
    result, newer = Superseded(), list[tuple[Input, Sheet]]()
    for number in sorted(reports, key=lambda index: (inputs[index].modified, index), reverse=True):
        report, reading = inputs[number], documents[number]
        sheets: list[Sheet] = []
        named: dict[int, list[Sheet]] = {}
        for sheet in reading.sheets:
            own = files.named(sheet.source, sheet.origin.digest, report)
            is_taken = any(index in result.readings or index in result.replaced for index in own)
            if not is_taken and not _is_outdated(report, sheet, newer):
                sheets.append(sheet)
                for index in own:
                    named.setdefault(index, []).append(sheet)
        if older := len(reading.sheets) - len(sheets):
            note(Problem("input.newer_report", report=report.name, count=older))
        for index in [n for n in named if files.has_changed(n, named[n], documents.get(n, Reading()))]:
            result.replaced[index] = number, named.pop(index)
        if named:
            note(Problem("input.stood_for", report=report.name, count=len(named)))
        kept = replace(
            reading,
            sheets=tuple(sheets),
            unreadable=files.still_lost(reading.unreadable, report, named),
            unread=files.still_lost(reading.unread, report, named),
        )
        result.readings.update({**dict.fromkeys(named, Reading()), number: kept if sheets else Reading()})
        newer += [(report, sheet) for sheet in sheets]
    return result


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

    def has_changed(self, index: int, saved: Sequence[Sheet], typed: Reading) -> bool:
        """`typed` is what the file now holds, if it is JSON. An early report has no digests to tell by."""
        if pictures := {sheet.origin.digest for sheet in saved if sheet.origin.digest}:
            return pictures != {self._digest(index)}
        records = {sheet.origin.record_digest for sheet in saved if sheet.origin.record_digest}
        return bool(records) and records != {sheet.origin.record_digest for sheet in typed.sheets}

    def still_lost(
        self, entries: Sequence[Unreadable], report: Input, stood_for: Mapping[int, object]
    ) -> tuple[Unreadable, ...]:
        """A file that was not read then, and is still here, is tried again. So is an inner folder."""
        return tuple(
            entry
            for entry in entries
            if stood_for.keys() >= set(self.named(entry.source, "", report))
            and not (entry.source.endswith("/") and self._files)
        )


def _retaken(sheet: Sheet, saved: Sequence[Sheet]) -> Sheet:
    """A new photo of the same sheet keeps its name and round, and the answers that it agrees with."""
    if sheet.origin.record_digest:
        return next((old for old in saved if old.origin.record_digest == sheet.origin.record_digest), sheet)
    if (old := next((old for old in saved if same_houses(old, sheet)), None)) is None:
        return sheet
    settled = old.values().items() - {(doubt.field, doubt.value) for doubt in old.doubts}
    doubts = tuple(doubt for doubt in sheet.doubts if (doubt.field, doubt.value) not in settled)
    sheet = replace(sheet, doubts=doubts, record=replace(sheet.record, round=old.round))
    return sheet.corrected("name", old.known_name) if old.known_name else sheet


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
        and (sheet.origin.digest == other.origin.digest != "" or same_play(sheet, other))
        for where, other in newer
    )


def _digest(given: Input) -> str:
    try:
        return digest_of(given.load())
    except UnreadableError:
        return ""
