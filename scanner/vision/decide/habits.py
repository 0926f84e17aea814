"""What a ring, a scribble or a dash means in this hand. Each field is judged by the others alone."""

from collections.abc import Mapping
from math import inf

from scanner.rules.guess import HABIT, SLIP
from scanner.vision.decide.streets import copies
from scanner.vision.ink.looks import Odds, normalised
from scanner.vision.ink.vocabulary import CANCELLED, ILLEGIBLE, RINGED, VOID
from templates.town.fields import BIS, MARK_KINDS, MARKED, NUMBER_KINDS, UNMARKED, field_kind, parse_field
from templates.town.model import Rules


def habit(times: float) -> float:
    """How likely a player does a thing here, who has done it so many times elsewhere.

    With no such habit, each time is as rare as a slip.
    """
    odds: float = HABIT / SLIP ** min(max(times, -9), 9)
    return SLIP + (1 - SLIP) * odds / (1 + odds)


def marks_meant(rules: Rules, looks: Mapping[str, Odds]) -> dict[str, Odds]:
    """Rings or scribbles count if most marks are such. A ring after a track's crosses may show its worth."""
    meant = {}
    for kind in MARK_KINDS:
        own = {field: odds for field, odds in looks.items() if field_kind(field) == kind}
        totals = {
            look: sum(odds.get(look, 0) for odds in own.values()) for look in (MARKED, RINGED, CANCELLED)
        }
        counting, worths = _rings_on_tracks(rules, own) if kind == "box" else ({}, {})
        all_counting, all_worths = sum(counting.values()), sum(worths.values())
        for field, odds in own.items():
            plain, ring, scribble = (odds.get(look, 0) for look in (MARKED, RINGED, CANCELLED))
            if kind == "ring":
                meant[field] = {MARKED: ring, UNMARKED: 1 - ring}
                continue
            usual = totals[MARKED] - plain
            as_worth = all_worths - worths.get(field, 0)
            rings = habit(
                max(totals[RINGED] - ring - usual, all_counting - counting.get(field, 0)) - as_worth
            )
            scribbles = habit(totals[CANCELLED] - scribble - usual)
            worth = habit(as_worth) if field in worths else SLIP
            meant[field] = {
                MARKED: plain + ring * rings + scribble * scribbles,
                UNMARKED: odds.get(UNMARKED, 0)
                + ring * worth * (1 + SLIP - rings)
                + scribble * HABIT * (1 + SLIP - scribbles),
            }
    return meant


def _rings_on_tracks(rules: Rules, boxes: Mapping[str, Odds]) -> tuple[Odds, Odds]:
    """For each box, the chance of a ring that more marks follow, and of one that follows the crosses."""
    counting, worths = {}, {}
    for field, odds in boxes.items():
        box, ring = parse_field(field), odds.get(RINGED, 0)
        before, after = (boxes.get(f"{box.track}.{box.number + step}", {}) for step in (-1, 1))
        goes_on = 1 - after.get(UNMARKED, 0 if after else 1)
        counting[field] = ring * goes_on
        if box.track in rules.valued_tracks:
            worths[field] = ring * before.get(MARKED, 0) * (1 - goes_on)
    return counting, worths


def by_habit(looks: Mapping[str, Odds]) -> dict[str, Odds]:
    """Who voids empty fields, writes a copy as a letter alone, or adds up, does so more than once."""
    numbers = {field: odds for field, odds in looks.items() if field_kind(field) in NUMBER_KINDS}
    sums = [field for field in numbers if parse_field(field).group == "written"]
    for fields, is_shown, most in (
        (numbers, VOID.__eq__, inf),
        (numbers, BIS.__eq__, copies(looks)),
        (sums, _is_written, inf),
    ):
        shown = {f: sum(chance for look, chance in numbers[f].items() if is_shown(look)) for f in fields}
        times = sum(shown.values())
        for field in filter(shown.__getitem__, fields):
            weight = habit(min(times, most) - shown[field])
            odds = {
                look: chance * weight if is_shown(look) else chance for look, chance in numbers[field].items()
            }
            numbers[field] = normalised(odds)
    return numbers


def _is_written(look: str) -> bool:
    return look not in ("", VOID, ILLEGIBLE)
