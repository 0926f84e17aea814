"""A saved report stands for the files that it names, so its corrections hold and nobody is counted twice."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import PureWindowsPath

from scanner.intake.inputs import Input, digest_of
from scanner.results.repeats import same_play
from scanner.results.report import Reading
from scanner.results.sheet import Sheet, file_name
from scanner.rules.wording import count_of
from templates.errors import UnreadableError


def supersede(
    inputs: Sequence[Input], reports: Mapping[int, Reading], note: Callable[[str], None]
) -> dict[int, Reading]:
    """What stands in place of reading some inputs, by index: the reports, and nothing for the files they name.

    Only files that came in a folder are left out. Of two reports there on one sheet, the newer stands.
    """
    digest = cache(lambda index: _digest(inputs[index]))
    files = [index for index, given in enumerate(inputs) if given.folder and index not in reports]
    by_name: dict[str, list[int]] = {}
    for index in files:
        by_name.setdefault(file_name(inputs[index].name).casefold(), []).append(index)
    by_digest = cache(lambda: {digest(index): index for index in files})

    def file_of(report: Input, source: str, known: str) -> Iterator[int]:
        same_name = by_name.get(file_name(source).casefold(), [])
        same = [index for index in same_name if known and digest(index) == known]
        renamed = [by_digest()[known]] if known and not same and known in by_digest() else []
        yield from same or renamed or (index for index in same_name if _is_named(inputs[index], source, report))

    standing: dict[int, Reading] = {}
    told: dict[int, str] = {}  # the report that stands for each file
    newer: list[tuple[Input, Sheet]] = []
    for number in sorted(reports, key=lambda index: (inputs[index].modified, index), reverse=True):
        report, reading = inputs[number], reports[number]
        sheets, named = [], {}
        for sheet in reading.sheets:
            own = dict.fromkeys(file_of(report, sheet.source, sheet.digest), sheet)
            if not (any(index in told for index in own) or _is_outdated(report, sheet, newer)):
                sheets.append(sheet)
                named |= own
        if len(sheets) < len(reading.sheets):
            note(f"{report.name}: {count_of(len(reading.sheets) - len(sheets), 'sheet')} passed over for a newer report's.")
        _note_files(report, {inputs[index].name: sheet.digest not in ("", digest(index)) for index, sheet in named.items()}, note)
        told |= dict.fromkeys(named, report.name)
        newer += [(report, sheet) for sheet in sheets]
        # A file that could not be read then, and is still here, is tried again.
        lost = [one for one in reading.unreadable if set(file_of(report, one.source, "")) <= named.keys()]
        kept = replace(reading, sheets=tuple(sheets), unreadable=tuple(lost))
        standing[number] = kept if sheets or not reading.sheets else Reading()
    return standing | dict.fromkeys(told, Reading())


def _is_named(file: Input, source: str, report: Input) -> bool:
    """By its path from the report's folder, which may itself have been moved or renamed since."""
    folder, parts = _parts(report.folder), _parts(file.name)
    inside = bool(report.folder) and parts[: len(folder)] == folder
    within = parts[len(folder) :]
    return _parts(source)[-len(within) :] == within if inside else _parts(source) == parts


def _parts(path: str) -> tuple[str, ...]:
    return PureWindowsPath(path.casefold()).parts


def _is_outdated(report: Input, sheet: Sheet, newer: Iterable[tuple[Input, Sheet]]) -> bool:
    return any(
        (other.source, other.place, where.folder) == (sheet.source, sheet.place, report.folder)
        and (sheet.digest == other.digest != "" or same_play(sheet, other))
        for where, other in (newer if report.folder else ())
    )


def _note_files(report: Input, changed: Mapping[str, bool], note: Callable[[str], None]) -> None:
    if changed:
        note(f"{report.name} stands for {count_of(len(changed), 'file')} that it names. Move it away to read anew.")
    for name in (name for name, has_changed in changed.items() if has_changed):
        note(f"{name} has changed since {report.name} was saved, and was not read again.")


def _digest(given: Input) -> str:
    try:
        return digest_of(given.load())
    except UnreadableError:
        return ""
