"""From a picture file to sheets. Importing this costs OpenCV."""

import os
from collections import Counter
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from pathlib import Path
from threading import Event

from scanner.intake.kinds import is_named_like_sheet
from scanner.results.report import Reading
from scanner.results.sheet import Origin, Picture, Sheet, Unreadable
from scanner.rules.editing import record_from_fields
from scanner.vision.load.pdf import attachment_names
from scanner.vision.load.pictures import CODECS
from scanner.vision.pipeline import scan_file
from scanner.vision.result import EmptyPage, Engine, Scan
from templates.errors import Problem, UnreadableError
from templates.messages import Phrase
from templates.town.fields import MARKED, parse_field
from templates.town.model import Template

_ONLY_BACKS = Problem("input.only_backs")
_NEIGHBOUR = Problem("input.neighbour")


async def read_picture(
    name: str,
    data: bytes,
    template: Template | None,
    engine: Engine,
    pictures: Path | None,
    stop: Event | None = None,
    advance: Callable[[float], None] = lambda share: None,
) -> Reading:
    """Once `stop` is set, no further sheet or page is read."""
    scans = scan_file(data, template=template, engine=engine, advance=advance)
    return await reading_of(name, data, scans, pictures, stop)


async def reading_of(
    name: str,
    data: bytes,
    scans: AsyncGenerator[Scan | UnreadableError, None],
    pictures: Path | None = None,
    stop: Event | None = None,
) -> Reading:
    pages: list[tuple[int, Sheet]] = []
    unreadable: list[Unreadable] = []
    unread: dict[int, Unreadable] = {}  # by page
    notes: list[Problem] = []
    empty_pages = 0
    async with aclosing(scans):
        async for found in scans:
            if isinstance(found, EmptyPage):
                empty_pages += 1
            elif isinstance(found, UnreadableError):
                unreadable.append(Unreadable(name, found.problem))
            else:
                picture = await _keep_picture(found, pictures) if pictures else None
                pages.append((found.page, _sheet(name, found, picture)))
                notes += found.notes
                if found.beside_unread:
                    on_page = Problem("photo.on_page", page=found.page, cause=_NEIGHBOUR)
                    unread[found.page] = Unreadable(name, on_page if found.page > 1 else _NEIGHBOUR)
            del found  # its photo must be freed before the next page is decoded
            if stop and stop.is_set():
                break
    if empty_pages and not pages and not unreadable:
        unreadable.append(Unreadable(name, _ONLY_BACKS))
    elif empty_pages:
        notes.append(Problem("input.backs", count=empty_pages, name=name))
    unreadable += [
        Unreadable(name, Problem("input.attachment", name=attached))
        for attached in attachment_names(data)
        if is_named_like_sheet(attached)
    ]
    sheets = _with_places(pages)
    return Reading(sheets, tuple(unreadable), (*notes, *_blank_notes(sheets)), unread=tuple(unread.values()))


def _blank_notes(sheets: tuple[Sheet, ...]) -> list[Problem]:
    """Ink too faint to see reads as a blank sheet, whose 0 must not pass unremarked."""
    blank = [sheet for sheet in sheets if not sheet.doubts and sheet.record.is_blank]
    if not blank:
        return []
    others = Phrase("input.more_blank", count=len(blank) - 1) if len(blank) > 1 else ""
    return [Problem("input.no_writing", sheet=str(blank[0].origin), others=others)]


def _sheet(name: str, scan: Scan, picture: Picture | None) -> Sheet:
    boxes: dict[str, frozenset[int]] = {}
    for field in (parse_field(id) for id, value in scan.values.items() if value == MARKED):
        if field.kind == "box":
            boxes[field.track] = boxes.get(field.track, frozenset()) | {field.number}
    return Sheet(
        Origin(name, picture=picture),
        record_from_fields(scan.template, scan.values, scan.printed_name or scan.name),
        scan.doubts,
        suggested_name="" if scan.printed_name else scan.name,
        boxes=boxes,
        seat=scan.seat,
    )


async def _keep_picture(scan: Scan, folder: Path) -> Picture:
    file = folder / f"{os.urandom(8).hex()}.jpg"
    file.write_bytes(await CODECS.side.encode(scan.picture(), "JPEG"))
    return Picture(file, scan.layout.frame.size, scan.layout.fields)


def _with_places(pages: list[tuple[int, Sheet]]) -> tuple[Sheet, ...]:
    on_page = Counter(page for page, _ in pages)
    many_pages = any(page > 1 for page in on_page)
    seen: Counter[int] = Counter()
    sheets = []
    for page, sheet in pages:
        seen[page] += 1
        parts = (f"page {page}" if many_pages else "", f"sheet {seen[page]}" if on_page[page] > 1 else "")
        sheets.append(sheet.with_origin(place=", ".join(filter(None, parts))))
    return tuple(sheets)
