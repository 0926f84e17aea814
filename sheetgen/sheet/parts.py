"""The colour, picture and heading of each part of the score."""

from sheetgen.drawing.icons import Icon
from sheetgen.sheet.easel import Easel
from templates.town.fields import parse_field, parse_track
from templates.town.model import FAMILIES, PENALTIES, PHASES, FamilyName

PART_ICONS: dict[str, Icon] = {
    "plans": "plan",
    "parks": "park",
    "pools": "pool",
    "temps": "temp",
    "estates": "agent",
    "ducklings": "yellow",
    "bis": "bis",
    "roundabouts": "roundabout",
    "refusals": "refusal",
}
PHASE_FAMILIES: dict[int, tuple[FamilyName, ...]] = dict(
    zip(PHASES, (FAMILIES[:1], FAMILIES[1:], FAMILIES), strict=True)
)
# The colour of each part of the score, and of each field by its topic.
ROLES = {
    "lot": "ink",
    "total": "ink",
    "plan": "plan",
    "plans": "plan",
    "park": "park",
    "parks": "park",
    "pools": "pool",
    "temps": "temp",
    "estate": "agent",
    "estates": "agent",
    "count": "agent",
    "phase": "yellow",
    "ducklings": "yellow",
    "bis": "bis",
    "roundabouts": "roundabout",
    "refusals": "refusal",
}


def field_role(field: str) -> str:
    return ROLES[parse_field(field).topic]


def track_role(track: str) -> str:
    return ROLES[parse_track(track).topic]


def sum_heading(easel: Easel, part: str) -> str:
    places = easel.rules.temps.places
    if part == "temps" and places:
        return f"{easel.word(part)} {'/'.join(map(str, places))}"
    return easel.word(part)


def sign_before(part: str) -> str:
    """In the line of sums."""
    return "=" if part == "total" else "−" if part in PENALTIES else "+"
