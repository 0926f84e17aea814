"""The colour, picture and heading of each part of the score."""

from sheetgen.drawing.icons import Icon
from sheetgen.sheet.easel import Easel
from templates.model import FAMILIES, PENALTIES, PHASES, FamilyName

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
# By the first part of a field's id that is listed.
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


def role_of(name: str) -> str:
    """The colour of a field, a track or a part of the score."""
    parts = (part.rstrip("0123456789") for part in name.split("."))
    return next(ROLES[part] for part in parts if part in ROLES)


def sum_heading(easel: Easel, part: str) -> str:
    places = easel.rules.temps.places
    if part == "temps" and places:
        return f"{easel.word(part)} {'/'.join(map(str, places))}"
    return easel.word(part)


def sign_before(part: str) -> str:
    """In the line of sums."""
    return "=" if part == "total" else "−" if part in PENALTIES else "+"
