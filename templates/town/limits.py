"""How far a template may go. A limit may be widened in a later release, never narrowed."""

FORMAT = 1
FILE_BYTES = 256 * 1024
DOTS_PER_LINE = 300  # tomllib takes quadratic time over the parts of a dotted key

STREETS = range(1, 5)
LOTS = range(4, 15)
POINTS = range(100)
HOUSE_NUMBERS = range(30)

PARK_VALUES = range(1, 11)
ESTATE_VALUES = range(1, 10)
TRACK_VALUES = range(1, 22)
REFUSAL_VALUES = range(2, 22)  # the last refusal box ends the game, so there must be one
ESTATE_SIZES = range(1, 7)

TEMP_BOXES = range(25)
TEMP_SHIFT = range(10)
TEMP_PLACES = range(9)

DECK_CARDS = range(12, 301)
CARD_COPIES = range(31)

PLAN_ESTATES = range(1, 9)
PLAN_COUNT = range(1, 25)

TITLE_CHARACTERS = 80
WORDING_CHARACTERS = 400
