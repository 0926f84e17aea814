"""Values as people type them. Each reader raises UsageError with what it expected."""

import re
import unicodedata
from dataclasses import dataclass

from templates.errors import UsageError
from templates.town.fields import BIS, MARKED, ROUNDABOUT, UNMARKED

MAX_DIGITS = 6

_WHOLE = re.compile(rf"[+-]?[0-9]{{1,{MAX_DIGITS}}}(?=(\.0*)?$)")
_COPY = re.compile(r"(.+?)[ .-]*(?:bis|b)\.?")
_MINUS_SIGNS = str.maketrans("−–—", "---")
_ROUNDABOUTS = ("o", "roundabout", "⊙")
_BLANKS = ("", "-", "_")
_MARKS = {
    **dict.fromkeys((MARKED, "y", "x", "true", "1"), True),
    **dict.fromkeys((UNMARKED, "n", "false", "0", *_BLANKS), False),
}


@dataclass(frozen=True)
class Lot:
    """Empty, a numbered house (`bis` if it carries the letter) or a roundabout."""

    number: int | None = None
    bis: bool = False
    roundabout: bool = False

    @property
    def built(self) -> bool:
        return self.roundabout or self.number is not None

    def __str__(self) -> str:
        if self.number is None:
            return ROUNDABOUT if self.roundabout else ""
        return f"{self.number}{BIS if self.bis else ''}"


def read_lot(value: object) -> Lot:
    text = _tidy(value)
    if text in _BLANKS:
        return Lot()
    if text in _ROUNDABOUTS:
        return Lot(roundabout=True)
    copy = _COPY.fullmatch(text)
    if number := _WHOLE.match(copy[1] if copy else text):
        return Lot(int(number[0]), bis=bool(copy))
    raise UsageError("correction.lot")


def read_number(value: object) -> int | None:
    """A whole number, or None for a blank."""
    text = _tidy(value).replace("- ", "-")
    if text in _BLANKS:
        return None
    if number := _WHOLE.match(text):
        return int(number[0])
    raise UsageError("correction.number", most=MAX_DIGITS)


def read_mark(value: object) -> bool:
    if (marked := _MARKS.get(_tidy(value))) is None:
        raise UsageError("correction.mark", marked=MARKED, unmarked=UNMARKED)
    return marked


def _tidy(value: object) -> str:
    if value is None:
        return ""
    if not isinstance(value, str | int | float):
        return "?"
    # NFKC turns full-width digits and no-break spaces into plain ones.
    return " ".join(unicodedata.normalize("NFKC", str(value)).translate(_MINUS_SIGNS).lower().split())
