"""The frame, with the header and the line of sums that lie between its squares."""

from templates.layouts.frame import FRAMES, Box, Frame, MarkedFrame
from templates.layouts.two.measures import LAYOUT_2, Measures
from templates.layouts.two.places import POINTS, Places
from templates.town.model import PENALTIES, Rules

BAND_HEIGHT = 12.2
FIRST_MARKER = 36  # lower ids are layout 1's
MARKER_SIDE = 6.4
IDENTITY_SIDE = 11.0
HOLDER_SIDE = 12.0
RULE_CODE_SIDE = 18.0
RULE_CODE_GAP = 2.4
CLEARANCE = 1.5  # of white round a marker or a code
SIGN = 3.4  # room for a printed +, − or =
MOUNT = 0.4  # the coloured edge round a sum


def marked(number: int, frame: Frame, measures: Measures) -> MarkedFrame:
    """Three markers along the top, and three along the bottom.

    Too few ids are free for each frame to have its own. So each place has two, and its choice tells a bit of
    the frame's number, or both bits' parity. Any three markers then tell the frame.
    """
    area = frame.bounds.scaled(1 / frame.unit)

    def square(x: float, y: float, side: float) -> Box:
        return Box(x, y, side, side).scaled(frame.unit)

    right, bottom = area.right - MARKER_SIDE, area.bottom - MARKER_SIDE
    corners = [
        *((x, area.y) for x in (area.x, area.x + measures.top_marker, right)),
        *((x, bottom) for x in (area.x, area.right - measures.bottom_marker, right)),
    ]
    bits = (number & 1, number >> 1, number.bit_count() & 1)
    markers = {FIRST_MARKER + 2 * n + bits[n % 3]: square(*xy, MARKER_SIDE) for n, xy in enumerate(corners)}
    identity = (
        square(area.x + MARKER_SIDE + CLEARANCE, area.y, IDENTITY_SIDE),
        square(right - CLEARANCE - IDENTITY_SIDE, area.bottom - IDENTITY_SIDE, IDENTITY_SIDE),
    )
    top = area.y + BAND_HEIGHT + RULE_CODE_GAP / 2
    rules = tuple(
        square(area.x, top + n * (RULE_CODE_SIDE + RULE_CODE_GAP), RULE_CODE_SIDE) for n in range(3)
    )
    holder = tuple(
        square(area.x + measures.top_marker - n * (HOLDER_SIDE + CLEARANCE), area.y, HOLDER_SIDE)
        for n in (1, 2)
    )
    return MarkedFrame(frame.size, frame.margins, frame.unit, markers, identity, rules, holder)


MARKED_FRAMES = tuple(marked(number, frame, LAYOUT_2) for number, frame in enumerate(FRAMES))


def place_bands(rules: Rules, frame: MarkedFrame, measures: Measures) -> Places:
    """In units of the frame."""
    area, *squares = (
        box.scaled(1 / frame.unit) for box in (frame.bounds, *frame.markers.values(), *frame.identity_codes)
    )
    _, top_middle, top_right, bottom_left, bottom_middle, _, top_code, bottom_code = squares
    header = area._replace(h=BAND_HEIGHT)
    sums = area._replace(y=area.bottom - BAND_HEIGHT, h=BAND_HEIGHT)
    places = Places(areas={"title": _between(header, top_code, top_middle), "sums": sums})
    rest = _between(header, top_middle, top_right)
    places.fields["name"] = Box(rest.x + MOUNT, rest.bottom - POINTS - MOUNT, measures.name_width, POINTS)
    beside_name = measures.name_width + 2 * MOUNT + CLEARANCE
    places.areas["key"] = rest._replace(x=rest.x + beside_name, w=rest.w - beside_name)
    gains = [part for part in rules.score_parts if part not in PENALTIES]
    _place_sums(places, gains, _between(sums, bottom_left, bottom_middle))
    losses = _between(sums, bottom_middle, bottom_code)
    _place_sums(places, [*PENALTIES, "total"], losses._replace(x=losses.x + 2.6, w=losses.w - 2.6))
    return places


def _between(band: Box, left: Box, right: Box) -> Box:
    return band._replace(x=left.right + CLEARANCE, w=right.x - left.right - 2 * CLEARANCE)


def _place_sums(places: Places, parts: list[str], room: Box) -> None:
    pitch = (room.w + SIGN) / len(parts)
    for n, part in enumerate(parts):
        places.fields[f"written.{part}"] = Box(
            room.x + n * pitch + MOUNT, room.bottom - MOUNT - POINTS, pitch - SIGN - 2 * MOUNT, POINTS
        )
