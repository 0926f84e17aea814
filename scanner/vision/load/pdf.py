"""The pages of a PDF as pictures."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Any

from templates.errors import UnreadableError
from templates.files.kinds import file_kind

if TYPE_CHECKING:
    from scanner.vision.arrays import Pixels
    from scanner.vision.load.page import Page

PDFIUM_LOCK = threading.RLock()
"""PDFium is not thread-safe: hold this for every use of it."""

MAX_PAGE_SIDE_MM = 3000  # scanning apps make a point of each pixel, so a photo may well be two metres wide
FINEST_SIDE_PX = 4000
LEAST_SIDE_PX = 2000
MM_PER_POINT = 25.4 / 72


@contextmanager
def _opened(data: bytes) -> Iterator[Any]:
    import pypdfium2

    with PDFIUM_LOCK:
        try:
            document = pypdfium2.PdfDocument(data)
            try:
                document.init_forms()  # else what was typed in a form's fields is not drawn
                yield document
            finally:
                document.close()
        except pypdfium2.PdfiumError as error:
            if error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD:
                raise UnreadableError("photo.pdf_locked") from error
            raise UnreadableError("photo.pdf_damaged") from error


def attachment_names(data: bytes) -> list[str]:
    """Of the files attached to a PDF, or pinned to its pages. Another or a damaged file has none."""
    if file_kind(data) != "PDF":
        return []
    from pypdfium2 import PdfAttachment, raw

    from scanner.vision.load.page import MAX_PAGES

    names = []
    with suppress(UnreadableError), _opened(data) as document:
        names += [document.get_attachment(index).get_name() for index in range(document.count_attachments())]
        for page in islice(document, MAX_PAGES):
            for index in range(raw.FPDFPage_GetAnnotCount(page)):
                annotation = raw.FPDFPage_GetAnnot(page, index)
                if pinned := raw.FPDFAnnot_GetFileAttachment(annotation):
                    names.append(PdfAttachment(pinned, document).get_name())
                raw.FPDFPage_CloseAnnot(annotation)
            page.close()
    return names


def pdf_pages(data: bytes) -> list["Page"]:
    from scanner.vision.load.page import MAX_PAGES, Page

    with _opened(data) as document:
        count = len(document)
        if count > MAX_PAGES:
            raise UnreadableError("photo.pdf_pages", count=count, most=MAX_PAGES)
        longest = (
            max((max(document.get_page_size(index)) for index in range(count)), default=0) * MM_PER_POINT
        )
    if longest > MAX_PAGE_SIDE_MM:
        raise UnreadableError("photo.pdf_page_size", length=longest / 1000, most=MAX_PAGE_SIDE_MM // 1000)
    return [Page(FINEST_SIDE_PX, partial(_render, data, index)) for index in range(count)]


async def _render(data: bytes, index: int, long_side_px: int) -> "Pixels":
    import numpy as np
    import pypdfium2.raw

    from scanner.vision.load.page import MAX_PIXELS

    with _opened(data) as document:
        page = document[index]
        for picture in page.get_objects(filter=[pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]):
            width, height = picture.get_px_size()
            if width * height > MAX_PIXELS:
                raise UnreadableError(
                    "photo.pdf_pixels", width=width, height=height, most=MAX_PIXELS // 10**6
                )
        scale = max(long_side_px, LEAST_SIDE_PX) / max(*page.get_size(), 1)
        return np.array(page.render(scale=scale, rev_byteorder=True).to_numpy()[..., :3])
