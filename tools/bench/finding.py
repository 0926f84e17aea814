"""What the benchmarks of the finders share."""

from scanner.executor import finish
from scanner.vision.find.finder import Found
from scanner.vision.find.survey import survey
from scanner.vision.load.page import Page
from scanner.vision.pipeline import FINDERS
from templates.errors import UnreadableError


def first_sheet(page: Page) -> Found | UnreadableError:
    try:
        seen = finish(survey(page, FINDERS))
        return seen.examine(seen.sightings[0], None)
    except UnreadableError as error:
        return error
