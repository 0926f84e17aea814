"""Why a picture cannot be read, and what to do about it."""

from enum import Enum

from templates.errors import UnreadableError


class Cause(Enum):
    NO_SHEET = (
        "No score sheet was found. Photograph the whole sheet, sharp and close: one of ours with the black "
        "squares round its edge, or one from the base game's pad."
    )
    BLANK = "No score sheet was found: there is next to nothing in the picture."
    BACK = "This is the back of a sheet, with the print showing through. Turn it over."
    TOO_SMALL = "The sheet is too small in the picture to read. Move closer, and send the photo at full size."
    BLURRED = "The photo is too blurred to read. Hold the phone still, let it focus, and take it again."
    PARTIAL = (
        "Only part of the sheet can be seen. Take the photo again with the whole sheet in it, "
        "all four corners included, and nothing lying on it."
    )
    OTHER_EDITION = (
        "This looks like another edition or an expansion, and only the base game's pad can be scored. "
        "If it is that pad, lay it flat with nothing on it, and take the photo again."
    )
    FEW_MARKERS = (
        "Too few of the sheet's black squares can be made out: it is small or blurred, or partly hidden. "
        "Move closer, hold the phone still, and take in the whole sheet."
    )


class Refusal(UnreadableError):
    """A sheet or page that is not read."""

    def __init__(self, cause: Cause, detail: str = "") -> None:
        super().__init__(f"{cause.value} {detail}".strip())
        self.cause = cause
