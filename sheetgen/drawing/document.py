"""A PDF in memory: vector, with its fonts embedded, and the same bytes on every run."""

import io
from collections.abc import Iterator
from contextlib import contextmanager

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from sheetgen.drawing.fonts import FONT_LOCK, FontPath, Fonts, built_in_font, one_line
from sheetgen.drawing.pen import Pen
from sheetgen.replacing import PDF_CREATOR

_REPEATS_WORTH_SHARING = 10  # fewer add a few kilobytes, which is not worth loading pypdf for


class Document:
    """Draw each page inside `with document.page() as pen`, then take `finish()`."""

    def __init__(self, page_mm: tuple[float, float], title: str, font: FontPath | None = None) -> None:
        self._height_mm = page_mm[1]
        self._contents: list[str] = []
        self._buffer = io.BytesIO()
        self._canvas = Canvas(
            self._buffer,
            pagesize=(page_mm[0] * mm, page_mm[1] * mm),
            invariant=True,
            pageCompression=1,
            # Else Helvetica is listed, unembedded. reportlab's stubs take this name for a number.
            initialFontName=built_in_font("regular").fontName,  # type: ignore[arg-type]
        )
        self._canvas.setTitle(one_line(title).encode(errors="replace").decode())
        self._canvas.setAuthor("")
        self._canvas.setSubject("")
        self._canvas.setCreator(PDF_CREATOR)
        self.prefer("PrintScaling", "None")
        self._pen = Pen(self._canvas, Fonts(font))

    @property
    def fonts(self) -> Fonts:
        return self._pen.fonts

    def prefer(self, setting: str, value: str) -> None:
        """Preset the print dialogue, with one of PDF's viewer preferences."""
        self._canvas.setViewerPreference(setting, value)

    @contextmanager
    def page(self) -> Iterator[Pen]:
        self._canvas.transform(mm, 0, 0, -mm, 0, self._height_mm * mm)
        yield self._pen
        self._contents.append(self._canvas.getCurrentPageContent())
        self._canvas.showPage()

    def finish(self) -> bytes:
        with FONT_LOCK:
            self._canvas.save()
        firsts: dict[str, int] = {}
        originals = [firsts.setdefault(content, index) for index, content in enumerate(self._contents)]
        if len(originals) - len(firsts) < _REPEATS_WORTH_SHARING:
            return self._buffer.getvalue()
        from sheetgen.drawing.copies import share_repeated_pages

        return share_repeated_pages(self._buffer.getvalue(), originals)
