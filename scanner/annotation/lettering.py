"""Users' text, as far as our font can draw it."""

from functools import cache

from sheetgen.drawing.fonts import Fonts, one_line
from templates.errors import UsageError

_MOST_LETTERS = 600


def drawable(text: str) -> str:
    """A letter that the font lacks must not cost the picture."""
    return "".join(letter if _in_font(letter) else "?" for letter in one_line(text[:_MOST_LETTERS]))


def lacking_letters(text: str) -> list[str]:
    return [letter for letter in dict.fromkeys(one_line(text[:_MOST_LETTERS])) if not _in_font(letter)]


@cache
def _in_font(letter: str) -> bool:
    try:
        Fonts().runs(letter, "regular")
    except UsageError:
        return False
    return True
