"""Which table the sheets of each input belong to, should tables be kept apart."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import PureWindowsPath

from scanner.intake.inputs import Input
from scanner.results.options import BY_TABLE
from scanner.results.report import Reading
from scanner.results.sheet import file_name


def placed(inputs: Sequence[Input], parts: Sequence[Reading]) -> Iterator[Reading]:
    """A table that a report has saved stays that table. Else a folder is one, or a file of several sheets."""
    folders = _brief_names(given.folder for given in inputs if given.folder)
    saved = Counter(table for part in parts for table in {sheet.origin.table for sheet in part.sheets})
    stems = Counter(PureWindowsPath(given.name).stem for given in inputs)
    for given, part in zip(inputs, parts, strict=True):
        several = bool(part.saved_options) or len(part.sheets) > 1
        stem = PureWindowsPath(given.name).stem
        lead = f"{stem if stems[stem] == 1 else given.name}/"
        tables = {sheet.origin.table for sheet in part.sheets} | {
            one.table for one in (*part.unreadable, *part.unread)
        }
        clash = any(saved[table] > 1 for table in tables if table)
        names = {table: lead + table if clash else table for table in tables}
        # Where every sheet has a table, an unreadable input with none was given alone, and may be anyone's.
        all_seated = bool(part.sheets) and all(sheet.origin.table for sheet in part.sheets)
        names[""] = "" if all_seated else folders.get(given.folder) or (given.name if several else "")
        yield _renamed(part, names, given.folder or os.path.dirname(given.name))  # noqa: PTH120, "" for none


def _brief_names(folders: Iterable[str]) -> dict[str, str]:
    """A folder's own name, or its whole path if another has the same name."""
    names = {folder: file_name(folder) for folder in folders}
    counts = Counter(names.values())
    return {folder: name if counts[name] == 1 else folder for folder, name in names.items()}


def _renamed(part: Reading, names: dict[str, str], folder: str) -> Reading:
    """Each table of a saved report keeps the options that it was saved with."""
    tables = {sheet.origin.table for sheet in part.sheets}
    saved = []
    for source, options in part.saved_options:
        own = {names[table]: options.get(BY_TABLE, {}).get(table, options) for table in sorted(tables)}
        saved.append((source, {**options, BY_TABLE: own}))
    return Reading(
        tuple(sheet.with_origin(table=names[sheet.origin.table], folder=folder) for sheet in part.sheets),
        tuple(replace(entry, table=names[entry.table]) for entry in part.unreadable),
        part.problems,
        tuple(saved),
        tuple(replace(entry, table=names[entry.table]) for entry in part.unread),
    )
