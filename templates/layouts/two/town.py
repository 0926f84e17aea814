"""The streets, each with its park at the right end."""

from math import ceil

from templates.layouts.frame import Box
from templates.layouts.two.measures import Measures
from templates.layouts.two.places import HEADING, Places, grid, tick_pitches, tick_side
from templates.town.model import Rules
from templates.town.variant import Spot

LOT_WIDTH = (12.0, 17.0)  # least and most
ROAD_HEIGHT = (3.4, 5.2)
SPOT_ROAD_HEIGHTS = {"hedge": (4.6, 6.6), "road": (4.6, 6.6), "kerb": (4.9, 8.6)}  # in a town with such spots
PLAN_LINE_HEIGHT = 2.0
POOL_SIZE = (7.0, 4.0)
SPOT_SIZE = (4.6, 4.2)
KERB_HEIGHT = (4.4, 5.8)
KERB_SHIFT = 5.6  # to the right, where a spot on the road is in the way
SHARES, KERB_SHARES = (0.35, 0.45, 0.2), (0.2, 0.3, 0.5)  # of spare height, for the roofs, lots and road
PARK_ROWS = 3
PARK_MARGIN = 1.0  # the park is this much wider than its boxes' shares


def least_height(rules: Rules, measures: Measures) -> float:
    return len(rules.streets) * (
        measures.roof_height[0] + PLAN_LINE_HEIGHT + measures.lot_height[0] + _road_heights(rules)[0]
    )


def place_town(
    rules: Rules, town: Box, codes: list[Box], least_pitch: float, measures: Measures
) -> Places | None:
    """None if the lots would be too narrow."""
    streets = rules.streets
    spare = (town.h - least_height(rules, measures)) / len(streets)
    shares = KERB_SHARES if any(spot.site == "kerb" for spot in _spots(rules)) else SHARES
    heights = (measures.roof_height, measures.lot_height, _road_heights(rules))
    roof, lot, road = (
        min(most, least + spare * share) for (least, most), share in zip(heights, shares, strict=True)
    )
    height = roof + PLAN_LINE_HEIGHT + lot + road
    tops = [town.y + (town.h - height * len(streets)) / 2 + n * height for n in range(len(streets))]
    lefts = [max((code.right for code in codes if code.bottom > top + 1), default=town.x) for top in tops]
    columns = max(2, *(ceil(len(street.parks) / PARK_ROWS) for street in streets))
    for park_pitch in tick_pitches(least_pitch):
        right = town.right - columns * park_pitch - PARK_MARGIN
        rooms = [(right - left, street.lots) for left, street in zip(lefts, streets, strict=True)]
        pitch = min(LOT_WIDTH[1] + measures.hedge_width[1], *(room / lots for room, lots in rooms))
        if pitch >= LOT_WIDTH[0] + measures.hedge_width[0]:
            break
    else:
        return None
    centring = min(room - lots * pitch for room, lots in rooms) / 2
    places = Places(areas={"town": town})
    for s, (street, top) in enumerate(zip(streets, tops, strict=True), 1):
        row = Box(right - centring - street.lots * pitch, top, street.lots * pitch, height - road)
        park = Box(row.right + 0.2, top + 0.3, town.right - right - 0.2, height - 0.6)
        places.areas |= {f"street.{s}": row, f"road.{s}": row._replace(y=row.bottom, h=road)}
        _place_street(places, rules, s, lot, measures)
        _place_park(places, s, len(street.parks), park, columns)
    spots = _spots(rules)
    places.fields |= {spot.field: _spot_box(places, spot, spots) for spot in spots}
    return places


def _spots(rules: Rules) -> list[Spot]:
    return [spot for variant in rules.variants for spot in variant.spots()]


def _road_heights(rules: Rules) -> tuple[float, float]:
    return max((SPOT_ROAD_HEIGHTS[spot.site] for spot in _spots(rules)), default=ROAD_HEIGHT)


def _place_street(places: Places, rules: Rules, s: int, lot_height: float, measures: Measures) -> None:
    street, row = rules.streets[s - 1], places.areas[f"street.{s}"]
    pitch = row.w / street.lots
    hedge = min(
        measures.hedge_width[1],
        measures.hedge_width[0] + (pitch - LOT_WIDTH[0] - measures.hedge_width[0]) / 2,
    )
    for n in range(1, street.lots + 1):
        lot = Box(row.x + (n - 1) * pitch + hedge / 2, row.bottom - lot_height, pitch - hedge, lot_height)
        places.fields[f"lot.{s}.{n}"] = lot
        places.fields[f"used.{s}.{n}"] = lot._replace(y=lot.y - PLAN_LINE_HEIGHT, h=PLAN_LINE_HEIGHT - 0.4)
        if n < street.lots:
            places.fields[f"fence.{s}.{n}"] = Box(lot.right + 0.3, lot.y - 0.7, hedge - 0.6, lot.h + 0.7)
        if n in street.pools:
            places.fields[f"pool.{s}.{n}"] = _among_roofs(lot, lot.centre[0], POOL_SIZE)


def _among_roofs(lot: Box, centre_x: float, size: tuple[float, float]) -> Box:
    return Box(centre_x - size[0] / 2, lot.y - PLAN_LINE_HEIGHT - 1.0 - size[1], *size)


def _spot_box(places: Places, spot: Spot, spots: list[Spot]) -> Box:
    (s, n), (width, height) = spot.place, SPOT_SIZE
    lot, road = places.fields[f"lot.{s}.{n}"], places.areas[f"road.{s}"]
    if spot.site == "hedge":
        return _among_roofs(lot, (lot.right + places.fields[f"lot.{s}.{n + 1}"].x) / 2, SPOT_SIZE)
    left = lot.centre[0] - width / 2
    if spot.site == "road":
        return Box(left, road.centre[1] - height / 2 + 0.15, width, height)
    left += KERB_SHIFT * any(other.site == "road" and other.place == spot.place for other in spots)
    return Box(left, road.y + 0.4, width, min(max(KERB_HEIGHT[0], road.h - 1.0), KERB_HEIGHT[1]))


def _place_park(places: Places, s: int, values: int, park: Box, columns: int) -> None:
    places.areas[f"parks.{s}"] = park
    body = Box(park.x + 0.4, park.y + HEADING, park.w - 0.8, park.h - HEADING - 0.2)
    row_pitch = body.h / PARK_ROWS
    side = tick_side(min(body.w / columns, row_pitch))
    rows = body._replace(h=ceil(values / columns) * row_pitch)
    places.add_track(f"park.{s}", grid(rows, values, columns, (side, side)))
