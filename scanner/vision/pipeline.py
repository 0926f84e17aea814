"""From a file to its sheets: load, locate, identify, align, read, decode."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import cv2
import numpy as np
from PIL import Image

from scanner.vision.arrays import percentile
from scanner.vision.decide.decode import decode
from scanner.vision.find import refusals
from scanner.vision.find.printed.identify import identify
from scanner.vision.find.printed.locate import Sighting, is_plain, locate
from scanner.vision.flatten.align import align
from scanner.vision.flatten.lighting import evened_in_colour
from scanner.vision.flatten.surface import Surface, surface_through
from scanner.vision.ink import tesseract
from scanner.vision.ink.crops import flat_sheet
from scanner.vision.ink.networks import read_ink, start_loading_networks
from scanner.vision.load.page import Page
from scanner.vision.load.pictures import load_pages
from scanner.vision.result import Engine, Scan
from templates.errors import UnreadableError
from templates.layouts.frame import MARKER_SIDE, MARKERS_PER_FRAME
from templates.model import Template

USUAL_SIDE_PX = 1500  # a 12-megapixel photo is decoded at half size
FINEST_SIDE_PX = 3200
AMPLE_PX_PER_UNIT = 4.5
ROW_HEIGHT = 0.5  # of a sheet: sheets whose middles are this level are read from left to right
PICTURE_WIDTH_PX = 1800
PICTURE_LIGHT_WINDOW = 1 / 14  # of its width: enough to reach white paper from anywhere, so tints stay


@dataclass(frozen=True, eq=False)
class _View:
    """A page, as it was decoded and searched."""

    page: Page
    number: int
    side_px: int
    sighting: Sighting
    notes: tuple[str, ...]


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
            is_page_refused = isinstance(result, UnreadableError) and len(pages) > 1
            yield UnreadableError(f"Page {number}: {result}") if is_page_refused else result


def _scan_page(
    page: Page, number: int, template: Template | None, engine: Engine
) -> Iterator[Scan | UnreadableError]:
    try:
        side_px, sighting = _find_sheets(page)
    except UnreadableError as error:
        yield error
        return
    surfaces, notes = _surfaces(sighting)
    if not surfaces:
        yield refusals.why_no_sheet(sighting)
    for index, surface in enumerate(surfaces, 1):
        try:
            yield _read_sheet(_View(page, number, side_px, sighting, notes), surface, template, engine)
        except UnreadableError as error:
            where = f"Sheet {index} of {len(surfaces)} in the picture: " if len(surfaces) > 1 else ""
            yield UnreadableError(f"{where}{error}")


def _find_sheets(page: Page) -> tuple[int, Sighting]:
    """Decodes the page more finely only if its sheets are small in it."""
    sighting = locate(page.decode("L", USUAL_SIDE_PX))
    sides = [percentile([marker.side_px for marker in sheet]) for sheet in sighting.sheets]
    is_ample = bool(sides) and min(sides) >= AMPLE_PX_PER_UNIT * MARKER_SIDE
    if is_ample or is_plain(sighting.grey) or max(sighting.grey.shape) * 1.5 > page.long_side_px:
        return USUAL_SIDE_PX, sighting
    finer = locate(page.decode("L", FINEST_SIDE_PX))
    return (FINEST_SIDE_PX, finer) if len(finer.sheets) >= len(sighting.sheets) else (USUAL_SIDE_PX, sighting)


def _surfaces(sighting: Sighting) -> tuple[list[Surface], tuple[str, ...]]:
    """The sheets in reading order. A neighbour's that only reaches into the picture gets a note."""
    found = [(surface, len(group)) for group in sighting.sheets if (surface := surface_through(group))]
    whole = [
        s
        for s, markers in found
        if 2 * markers > MARKERS_PER_FRAME and not refusals.is_cut_off(sighting.grey, s)
    ]
    surfaces = whole or [surface for surface, _ in found[:1]]
    notes = (
        ("Another sheet is only partly in the picture, and was not read.",)
        if len(found) > len(surfaces)
        else ()
    )
    return _in_reading_order(surfaces), notes


def _in_reading_order(surfaces: list[Surface]) -> list[Surface]:
    if len(surfaces) < 2:
        return surfaces
    middles = np.vstack([surface.to_picture(np.array([surface.frame.bounds.centre])) for surface in surfaces])
    x, y = cv2.perspectiveTransform(middles[None], np.linalg.inv(surfaces[0].homography))[0].T
    downwards = np.argsort(y)
    rows = np.cumsum(np.diff(y[downwards], prepend=y.min()) > ROW_HEIGHT * surfaces[0].frame.size[1])
    return [surfaces[index] for index in downwards[np.lexsort((x[downwards], rows))]]


def _read_sheet(view: _View, surface: Surface, supplied: Template | None, engine: Engine) -> Scan:
    grey, notes = view.sighting.grey, view.notes
    if refusals.is_cut_off(grey, surface):
        raise UnreadableError(refusals.PARTIAL)
    refusals.check_size(surface)
    template, layout = identify(grey, surface, supplied)
    aligned = align(grey, surface, layout)
    surface = aligned.surface
    visibility = aligned.visibility | dict.fromkeys(refusals.outside(grey, surface, layout), 0.0)
    refusals.check_whole(visibility)
    sheet = flat_sheet(grey, surface, layout)
    values, doubts = decode(template, read_ink(sheet), visibility)
    if engine == "tesseract":
        values, doubts = tesseract.reread_numbers(grey, surface, layout.fields, values, doubts)
    name = ""
    if tesseract.has_name(sheet):
        if tesseract.is_installed():
            name = tesseract.read_name(grey, surface, layout.fields["name"])
        else:
            notes += (f"Reading players' names needs Tesseract. {tesseract.HOW_TO_INSTALL}",)
    picture = partial(_picture, view.page, view.side_px, view.sighting.mirrored, surface)
    return Scan(template, layout, view.number, values, tuple(doubts), name, notes, picture)


def _picture(page: Page, side_px: int, mirrored: bool, surface: Surface) -> Image.Image:
    colour = page.decode("RGB", side_px)
    flat = surface.flatten(
        cv2.flip(colour, 1) if mirrored else colour, PICTURE_WIDTH_PX / surface.frame.size[0]
    )
    return Image.fromarray(evened_in_colour(flat, round(PICTURE_WIDTH_PX * PICTURE_LIGHT_WINDOW)))
