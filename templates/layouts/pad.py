"""Where everything is on a sheet of the base game's retail pad.

The positions are model-labelled, from the publisher's blank. They are middles and sizes, in millimetres on
the sheet as it is sold.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from templates.layouts.frame import Box, Frame
from templates.layouts.layout import Layout
from templates.messages import Phrase
from templates.town.fields import WRITTEN_PENALTIES, record_field_ids
from templates.town.loader import built_in
from templates.town.model import Rules

PAD_TOWN = "classic@1"
PAD_FRAME = Frame((196.0, 196.0), margins=(0.0, 0.0), unit=1.0)
HOUSE_PITCH = 13.1

_Point = tuple[float, float]

# The streets end together at the right, so every house stands in one of twelve columns.
_HOUSE_X = (25.8, 39.2, 52.0, 65.1, 78.3, 91.4, 104.4, 117.5, 130.7, 143.8, 156.6, 169.5)
_FENCE_X = (32.5, 45.8, 58.5, 71.8, 85.1, 98.0, 111.3, 124.3, 137.3, 150.2, 163.1)
_BACK_FENCE_Y = (17.5, 52.6, 87.7)
# Below the back fence. A house with a pool stands nearer to the road.
_HOUSE_DROP, _POOL_HOUSE_DROP, _POOL_DROP, _FENCE_DROP = 11.2, 13.1, 4.3, 10.7
_HOUSE, _POOL, _FENCE, _BACK_FENCE = (10.1, 10.1), (9.8, 5.8), (1.6, 19.8), (12.6, 1.6)


def _row(xs: Sequence[float], y: float) -> list[_Point]:
    return [(x, y) for x in xs]


def _column(x: float, ys: Sequence[float]) -> list[_Point]:
    return [(x, y) for y in ys]


def _rows(xs: Sequence[float], ys: Sequence[float]) -> list[_Point]:
    return [(x, y) for y in ys for x in xs]


# The side of a box, and the place of each value. The last value has no box.
_TRACKS: dict[str, tuple[float, list[_Point]]] = {
    "park.1": (5.0, _row((158.1, 164.7, 171.3, 177.9), 12.3)),
    "park.2": (5.0, _row((151.3, 157.9, 164.5, 171.1, 177.7), 47.0)),
    "park.3": (5.0, _row((144.6, 151.2, 157.8, 164.3, 170.9, 177.9), 82.2)),
    "track.pools": (4.8, _rows((45.6, 51.7), (142.4, 148.6, 155.2, 161.8, 168.1))),
    "track.estate1": (4.7, _column(89.9, (151.0, 155.8))),
    "track.estate2": (4.7, _column(98.9, (148.0, 153.7, 158.9))),
    "track.estate3": (4.7, _column(107.3, (144.6, 150.1, 155.7, 160.6))),
    "track.estate4": (4.7, _column(116.1, (141.5, 147.0, 152.6, 158.1, 163.1))),
    "track.estate5": (4.7, _column(125.1, (138.6, 144.2, 149.7, 155.2, 160.1))),
    "track.estate6": (4.7, _column(133.6, (135.7, 141.2, 146.8, 152.3, 157.3))),
    "track.bis": (4.8, _rows((149.3, 156.3), (136.3, 144.2, 152.3, 160.2, 168.0))),
    "track.roundabouts": (5.4, _column(169.7, (124.0, 131.4, 137.5))),
    "track.refusals": (5.0, _column(169.7, (147.2, 154.9, 162.6, 168.9))),
}
_TEMP_SIDE = 4.5
_TEMPS = sorted(
    _rows((65.6, 73.5), (139.3, 146.8, 154.2, 161.8)) + _column(69.6, (143.0, 150.5, 157.9)),
    key=lambda point: point[1],
)

_PLAN, _SUM, _COUNT = (7.9, 7.9), (7.4, 7.4), (5.4, 6.2)
_PLANS = _column(14.5, (135.7, 151.1, 166.6))
_PARK_SUMS = _column(30.5, (146.7, 156.5, 165.9))
_COUNTS = _row((91.6, 100.5, 110.0, 119.0, 128.5, 137.9), 168.4)  # on the dots after each ×
_SUMS_Y = 180.6
_SUMS_X = {
    "written.plans": 14.7,
    "written.parks": 30.5,
    "written.pools": 48.2,
    "written.temps": 69.0,
    **{f"written.estates.{n}": x for n, x in enumerate((88.9, 97.6, 106.6, 115.5, 125.1, 134.7), 1)},
    "written.bis": 153.0,
    WRITTEN_PENALTIES: 170.0,
}
_TOTAL = Box(179.2, 176.3, 8.5, 8.6)
_NAME = Box(11.4, 31.8, 26.8, 9.4)

_PANELS = ("plans", "parks", "pools", "temps", "estates", "bis", "penalties")
_PANEL_EDGES = (7.0, 22.5, 39.0, 58.0, 81.0, 142.5, 163.2, 177.0)
_AREAS = {
    "town": Box(0.0, 0.0, 196.0, 114.0),
    # Each with room for one more house.
    **{
        f"street.{s}": Box(45.0 - HOUSE_PITCH * s, y, 131.0 + HOUSE_PITCH * s, 21.0)
        for s, y in enumerate(_BACK_FENCE_Y, 1)
    },
    **{
        f"panel.{name}": Box(left, 118.0, right - left, 56.5)
        for name, (left, right) in zip(_PANELS, pairwise(_PANEL_EDGES), strict=True)
    },
}


def misfit(rules: Rules) -> Phrase | None:
    """Why a game with these rules cannot be played on the pad. None if it can."""
    printed = built_in(PAD_TOWN).rules
    if [(s.lots, s.pools) for s in rules.streets] != [(s.lots, s.pools) for s in printed.streets]:
        return Phrase("photo.pad_streets")
    if rules.variants:
        return rules.variants[0].named()
    if any(boxes > printed.box_counts.get(track, 0) for track, boxes in rules.box_counts.items()):
        return Phrase("photo.pad_boxes")
    return None


@lru_cache(maxsize=8)
def pad_layout(rules: Rules | None = None) -> Layout:
    """The pad as printed. House rules that have no `misfit` and shorten a track use its first boxes."""
    rules = rules or built_in(PAD_TOWN).rules
    places = {
        track: tuple(_box(middle, (side, side)) for middle in middles)
        for track, (side, middles) in _TRACKS.items()
    }
    fields = {
        "name": _NAME,
        **_street_fields(rules),
        **{f"{track}.{n}": box for track, boxes in places.items() for n, box in enumerate(boxes, 1)},
        **_numbered("track.temps", _TEMPS, (_TEMP_SIDE, _TEMP_SIDE)),
        **_numbered("plan", _PLANS, _PLAN),
        **_numbered("written.parks", _PARK_SUMS, _SUM),
        **_numbered("written.count", _COUNTS, _COUNT),
        **{field: _box((x, _SUMS_Y), _SUM) for field, x in _SUMS_X.items()},
        "written.total": _TOTAL,
    }
    in_play = set(record_field_ids(rules))
    values = {track: places[track][: len(values)] for track, values in rules.valued_tracks.items()}
    return Layout(
        "pad", PAD_FRAME, 1.0, {f: box for f, box in fields.items() if f in in_play}, values, _AREAS
    )


def _street_fields(rules: Rules) -> dict[str, Box]:
    fields = {}
    for s, (street, y) in enumerate(zip(rules.streets, _BACK_FENCE_Y, strict=True), 1):
        for n, x in enumerate(_HOUSE_X[-street.lots :], 1):
            drop = _POOL_HOUSE_DROP if n in street.pools else _HOUSE_DROP
            fields[f"lot.{s}.{n}"] = _box((x, y + drop), _HOUSE)
            fields[f"used.{s}.{n}"] = _box((x, y), _BACK_FENCE)
            if n in street.pools:
                fields[f"pool.{s}.{n}"] = _box((x, y + _POOL_DROP), _POOL)
        fields |= _numbered(f"fence.{s}", _row(_FENCE_X[1 - street.lots :], y + _FENCE_DROP), _FENCE)
    return fields


def _numbered(prefix: str, middles: Sequence[_Point], size: _Point) -> dict[str, Box]:
    return {f"{prefix}.{n}": _box(middle, size) for n, middle in enumerate(middles, 1)}


def _box(middle: _Point, size: _Point) -> Box:
    return Box(round(middle[0] - size[0] / 2, 2), round(middle[1] - size[1] / 2, 2), *size)
