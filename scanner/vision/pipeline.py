"""From a file to its sheets: load, find, flatten, read the ink, decide."""

from collections.abc import Iterator
from functools import partial

from PIL import Image

from scanner.vision.decide.sheet import read_entries
from scanner.vision.find.finder import Finder, Found
from scanner.vision.find.pad.finder import find_pads
from scanner.vision.find.printed.finder import find_printed
from scanner.vision.find.refusals import Cause, Refusal
from scanner.vision.find.survey import survey
from scanner.vision.flatten.picture import straightened
from scanner.vision.ink import tesseract
from scanner.vision.ink.networks import start_loading_networks
from scanner.vision.load.page import Page
from scanner.vision.load.pictures import load_pages
from scanner.vision.result import EmptyPage, Engine, Scan
from templates.errors import Problem, UnreadableError, stored_problem
from templates.town.model import Template

FINDERS: tuple[Finder, ...] = (find_printed, find_pads)
# Of another sheet that shows: worth a note, and enough that it may have been meant. That is a third, less
# what the estimate may be off by.
LEAST_SHARE, LARGE_SHARE = 0.05, 0.29

_NEIGHBOUR = Problem("photo.neighbour")


def scan_file(
    data: bytes, *, template: Template | None = None, engine: Engine = "builtin"
) -> Iterator[Scan | UnreadableError]:
    """One item for each sheet found, and for each page or sheet refused. Threads may share it."""
    if engine == "tesseract":
        tesseract.require()
    try:
        pages = load_pages(data)
    except UnreadableError as error:
        yield error
        return
    start_loading_networks()
    for number, page in enumerate(pages, 1):
        for result in _scan_page(page, number, template, engine):
            if isinstance(result, UnreadableError) and len(pages) > 1:
                is_empty = isinstance(result, Refusal) and result.cause in (Cause.BLANK, Cause.BACK)
                result = (EmptyPage if is_empty else UnreadableError)(
                    Problem("photo.on_page", page=number, cause=result.problem)
                )
            yield result


def _scan_page(
    page: Page, number: int, template: Template | None, engine: Engine
) -> Iterator[Scan | UnreadableError]:
    try:
        seen = survey(page, FINDERS)
    except UnreadableError as error:
        yield error
        return
    for index, sighting in enumerate(seen.sightings, 1):
        try:
            found = seen.examine(sighting, template)
        except UnreadableError as error:
            count = len(seen.sightings)
            named = Problem("photo.of_several", number=index, count=count, cause=error.problem)
            yield UnreadableError(named) if count > 1 else error
            continue
        entries = read_entries(seen.photo.rgb, found, engine)
        yield Scan(
            found.template,
            found.layout,
            number,
            entries.values,
            entries.doubts,
            entries.suggested_name,
            (_NEIGHBOUR,) * (LEAST_SHARE <= seen.unread_share < LARGE_SHARE)
            + tuple(map(stored_problem, entries.notes)),
            partial(_picture, page, seen.side_px, found),
            found.printed_name,
            found.seat,
            seen.unread_share >= LARGE_SHARE,
        )


def _picture(page: Page, side_px: int, found: Found) -> Image.Image:
    """Decodes the page again, so that a scan need not hold on to its pixels."""
    return straightened(page.decode(side_px), found.surface, found.layout)
