"""Why a picture cannot be read, and what to do about it."""

from enum import Enum

from templates.errors import Problem, UnreadableError
from templates.messages import Phrase


class Cause(Enum):
    NO_SHEET = Problem("photo.no_sheet")
    BLANK = Problem("photo.blank")
    BACK = Problem("photo.back")
    TOO_SMALL = Problem("photo.too_small")
    BLURRED = Problem("photo.blurred")
    PARTIAL = Problem("photo.partial")
    OTHER_EDITION = Problem("photo.other_edition")
    FEW_MARKERS = Problem("photo.few_markers")


class Refusal(UnreadableError):
    """A sheet or page that is not read."""

    def __init__(self, cause: Cause, detail: Phrase | None = None) -> None:
        super().__init__(Problem("photo.refused", cause=cause.value, detail=detail))
        self.cause = cause
