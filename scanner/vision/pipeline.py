"""From a file to its sheets: load, find, flatten, read the ink, decide."""

from collections.abc import AsyncGenerator, AsyncIterator, Callable
from functools import partial

from scanner.executor import EXECUTOR
from scanner.vision.decide.sheet import read_entries
from scanner.vision.find.finder import Finder
from scanner.vision.find.pad.finder import find_pads
from scanner.vision.find.printed.finder import find_printed
from scanner.vision.find.refusals import Cause, Refusal
from scanner.vision.find.survey import survey
from scanner.vision.flatten.picture import straightened
from scanner.vision.ink import tesseract
from scanner.vision.ink.networks import RUNTIME
from scanner.vision.load.page import Page
from scanner.vision.load.pictures import load_pages
from scanner.vision.result import EmptyPage, Engine, Scan
from templates.errors import Problem, UnreadableError
from templates.town.model import Template

FINDERS: tuple[Finder, ...] = (find_printed, find_pads)
# Of another sheet that shows: worth a note, and enough that it may have been meant. That is a third, less
# what the estimate may be off by.
LEAST_SHARE, LARGE_SHARE = 0.05, 0.29

_NEIGHBOUR = Problem("photo.neighbour")


async def scan_file(
    data: bytes,
    *,
    template: Template | None = None,
    engine: Engine = "builtin",
    advance: Callable[[float], None] = lambda share: None,
) -> AsyncGenerator[Scan | UnreadableError, None]:
    """One item for each sheet found, and for each page or sheet refused. `advance` hears the share done."""
    if engine == "tesseract":
        tesseract.require()
    try:
        pages = load_pages(data)
    except UnreadableError as error:
        yield error
        return
    RUNTIME.side.start_loading()

    def advance_on(number: int, share: float) -> None:
        advance((number - 1 + share) / len(pages))

    for number, page in enumerate(pages, 1):
        await EXECUTOR.side.pause()
        async for result in _scan_page(page, number, template, engine, partial(advance_on, number)):
            if isinstance(result, UnreadableError) and len(pages) > 1:
                is_empty = isinstance(result, Refusal) and result.cause in (Cause.BLANK, Cause.BACK)
                result = (EmptyPage if is_empty else UnreadableError)(
                    Problem("photo.on_page", page=number, cause=result.problem)
                )
            yield result
            del result  # its photo must be freed before the next page is decoded


async def _scan_page(
    page: Page, number: int, template: Template | None, engine: Engine, advance: Callable[[float], None]
) -> AsyncIterator[Scan | UnreadableError]:
    try:
        seen = await survey(page, FINDERS)
    except UnreadableError as error:
        yield error
        return
    count = len(seen.sightings)
    for index, sighting in enumerate(seen.sightings, 1):
        advance(index / (count + 1))  # finding them takes about as long as reading one
        try:
            found = seen.examine(sighting, template)
        except UnreadableError as error:
            named = Problem("photo.of_several", number=index, count=count, cause=error.problem)
            yield UnreadableError(named) if count > 1 else error
            continue
        entries = await read_entries(seen.photo.rgb, found, engine)
        yield Scan(
            found.template,
            entries.layout,
            number,
            entries.evidence,
            entries.values,
            entries.doubts,
            entries.suggested_name,
            (_NEIGHBOUR,) * (LEAST_SHARE <= seen.unread_share < LARGE_SHARE) + entries.notes,
            partial(straightened, seen.photo.rgb, found.surface, found.layout),
            found.printed_name,
            found.seat,
            seen.unread_share >= LARGE_SHARE,
        )
