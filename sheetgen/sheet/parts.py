"""The colour, picture and heading of each part of the score."""

from sheetgen.drawing.icons import Icon
from sheetgen.sheet.easel import Easel
from templates.town.fields import parse_field, parse_track
from templates.town.model import PENALTIES, Rules
from templates.town.variant import Badge, part_badges, variant_panels

PART_ICONS: dict[str, Icon] = {
    "plans": "plan",
    "parks": "park",
    "pools": "pool",
    "temps": "temp",
    "estates": "agent",
    "bis": "bis",
    "roundabouts": "roundabout",
    "refusals": "refusal",
}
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
    "bis": "bis",
    "roundabouts": "roundabout",
    "refusals": "refusal",
}


def part_badge(rules: Rules, part: str) -> Badge:
    return part_badges(rules).get(part) or Badge(part, PART_ICONS.get(part, ""), ROLES[part])


def panel_badges(rules: Rules, panel: str) -> list[Badge]:
    """Variants may share one."""
    owners = (variant for variant in rules.variants if variant.panel(rules.streets).name == panel)
    return [variant.badge for variant in owners] or [part_badge(rules, panel)]


def field_role(rules: Rules, field: str) -> str:
    if panel := next((name for name, own in variant_panels(rules).items() if field in own.boxes), None):
        return panel_badges(rules, panel)[0].colour
    return part_badge(rules, parse_field(field).topic).colour


def track_role(track: str) -> str:
    return ROLES[parse_track(track).topic]


def sum_heading(easel: Easel, part: str) -> str:
    places = easel.rules.temps.places
    if part == "temps" and places:
        return f"{easel.word(part)} {'/'.join(map(str, places))}"
    return easel.word(part_badge(easel.rules, part).word)


def sign_before(part: str) -> str:
    """In the line of sums."""
    return "=" if part == "total" else "−" if part in PENALTIES else "+"
