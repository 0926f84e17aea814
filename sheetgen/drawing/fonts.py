"""Fonts: which one prints each letter, and how wide text comes out. Sizes are in millimetres."""

import hashlib
import io
import os
import re
import threading
import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Literal

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from templates.errors import UsageError
from templates.messages import Phrase

Weight = Literal["regular", "bold", "black"]
FontPath = str | os.PathLike[str]

CAP_HEIGHT = 0.66  # of the size
MAX_FONT_BYTES = 64 * 2**20
FONT_LOCK = threading.RLock()
"""reportlab shares its fonts among all documents, and reads each through one cursor."""

_LEAST_SHARE = 0.01
_WORD = r"(?:« )?[^ ]+(?: [:;?!»][^ ]*)*"  # French sets these marks off by a space, where no line may break
_BUILT_IN = {"regular": "SourceSansPro", "bold": "SourceSansProBold", "black": "SourceSansProBlack"}


class Fonts:
    """The built-in font, and the user's own if there is one.

    The user's font sets all words, and the built-in one fills in the letters that it lacks.
    Bare numbers always use the built-in font, for which the room beside each box was measured.
    """

    def __init__(self, own: FontPath | None = None) -> None:
        if not isinstance(own, str | os.PathLike | None):
            raise UsageError("printing.font_type", type=type(own).__name__)
        self._own = None if own is None else _own_font(Path(own))
        self._widths: dict[tuple[str, Weight], float] = {}
        self._own_name = None if own is None else Path(own).name

    def runs(self, text: str, weight: Weight) -> list[tuple[str, str]]:
        """The text in pieces, each after the name of its font. Raises UsageError if it cannot be printed."""
        text = one_line(text)
        fonts = [built_in_font(weight)]
        if self._own:
            fonts.insert(0 if any(letter.isalpha() for letter in text) else 1, self._own)
        pieces = groupby(text, lambda letter: self._font_for(letter, text, fonts))
        return [(font, "".join(letters)) for font, letters in pieces]

    def can_print(self, text: str) -> bool:
        try:
            self.width(text, 1, "bold")
        except UsageError:
            return False
        return True

    def width(self, text: str, size: float, weight: Weight = "regular") -> float:
        if (text, weight) not in self._widths:  # fitting a paragraph measures the same lines at many sizes
            runs = self.runs(text, weight)
            self._widths[text, weight] = sum(pdfmetrics.stringWidth(piece, font, 1) for font, piece in runs)
        return self._widths[text, weight] * size

    def fit(self, text: str, size: float, width: float, weight: Weight = "regular") -> float:
        """The largest size, up to `size`, at which the text is no wider than `width`."""
        natural = self.width(text, size, weight)
        return size if natural <= width else size * max(width, 0) / natural

    def wrap(self, text: str, size: float, width: float, weight: Weight = "regular") -> list[str]:
        """Lines broken at spaces and newlines. A word wider than `width` gets a line of its own."""
        lines: list[str] = []
        for paragraph in text.splitlines():
            line = ""
            for word in re.findall(_WORD, paragraph):
                if line and self.width(f"{line} {word}", size, weight) > width:
                    lines.append(line)
                    line = word
                else:
                    line = f"{line} {word}" if line else word
            lines.append(line)
        return lines

    def _font_for(self, letter: str, text: str, fonts: list[TTFont]) -> str:
        if unicodedata.bidirectional(letter) in ("R", "AL"):
            raise UsageError("printing.right_to_left", text=text)
        if unicodedata.category(letter) == "Cs":
            raise UsageError("printing.invalid_text", text=text)
        for font in fonts:
            if font.face.charToGlyph.get(ord(letter)):
                return font.fontName
        lacking = (
            Phrase("printing.both_fonts_lack", font=self._own_name)
            if self._own
            else Phrase("printing.font_lacks")
        )
        code = f"U+{ord(letter):04X} {unicodedata.name(letter, '')}".strip()
        raise UsageError("printing.missing_letter", text=text, lacking=lacking, letter=letter, number=code)


def shrinking(length: float, step: float) -> Iterator[float]:
    """The sizes to try for a text, down to a hundredth. Every search for a fit goes by this, and so ends."""
    share = 1.0
    while share > _LEAST_SHARE:
        yield length
        length, share = length * step, share * step


def one_line(text: str) -> str:
    """One line, with accents joined to their letters and nothing invisible left to print as a box."""
    line = " ".join(unicodedata.normalize("NFC", text).split())
    return "".join(letter for letter in line if not _invisible(letter))


def _invisible(letter: str) -> bool:
    return unicodedata.category(letter) in ("Cc", "Cf") or "\ufe00" <= letter <= "\ufe0f"


@cache
def built_in_font(weight: Weight) -> TTFont:
    import font_source_sans_pro

    return _register(
        f"sheetgen-{weight}", Path(font_source_sans_pro.font_files_ttf[_BUILT_IN[weight]]).read_bytes()
    )


def _own_font(path: Path) -> TTFont:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FONT_BYTES + 1)
    except OSError as error:
        raise UsageError("printing.font_unopened", path=path, reason=error.strerror) from error
    if len(data) > MAX_FONT_BYTES:
        raise UsageError("printing.font_too_large", path=path, most=MAX_FONT_BYTES // 2**20)
    try:
        return _register(f"sheetgen-{hashlib.sha256(data).hexdigest()[:16]}", data)
    except Exception as error:  # reportlab's parser fails on a damaged font in many ways
        raise UsageError("printing.not_a_font", path=path) from error


def _register(name: str, data: bytes) -> TTFont:
    with FONT_LOCK:
        if name not in pdfmetrics.getRegisteredFontNames():
            pdfmetrics.registerFont(TTFont(name, io.BytesIO(data), asciiReadable=False))
        font = pdfmetrics.getFont(name)
    assert isinstance(font, TTFont)
    return font
