"""Where everything is on a sheet: layout version 1.

A pure function of the rules' structure, the frame and the number of rule codes. The printer draws where this
says and the reader looks there, so a released layout never changes. Lengths are the smallest allowed, in
millimetres; a layout multiplies them by the largest `scale` at which the town fits.
"""

from dataclasses import dataclass, field
from functools import lru_cache
from math import ceil

from templates.layouts.frame import FRAMES, Box, Frame, MarkedFrame
from templates.layouts.layout import Layout
from templates.town.model import PENALTIES, PLAN_SETS, Rules, Track
from templates.town.variant import Spot, variant_panels

# The frame, in its own units.
MARKERS_PER_FRAME = 9
MARKER_SIDE = 7.2
MARKER_CLEARANCE = 1.5
BAND_HEIGHT = 13.0  # of the header and of the line of sums, and the side of the identity code
BAND_GAP = 1.0
RULE_CODE_SIDE = 18.0
RULE_CODE_GAP = 2.5

TICK = 4.0
TICK_PITCH = 4.6
VALUE_HEIGHT = 2.5  # above a tick box
CELL_HEIGHT = TICK + VALUE_HEIGHT
POINTS = 9.0
HEADING = 3.0
SIGN = 2.2  # room for a printed ×, =, + or −

LOT_WIDTH = (12.0, 17.0)  # least and most
LOT_HEIGHT = (9.8, 11.5)
ROOF_HEIGHT = (5.6, 7.4)
ROAD_HEIGHT = (5.0, 6.8)
PLAN_LINE_HEIGHT = 2.2
HEDGE_WIDTH = 2.6
STREET_HEIGHT = ROOF_HEIGHT[0] + PLAN_LINE_HEIGHT + LOT_HEIGHT[0] + ROAD_HEIGHT[0]
POOL_SIZE = (7.0, 4.2)
SPOT_SIZE = (4.8, 4.2)
PARK_GAP = 1.6

PANEL_HEIGHT = (31.2, 34.5)
PANEL_PADDING = 1.0
PANEL_GAP = 1.0
PANEL_ROWS = 4
TEMP_ROWS = 6
ESTATE_ROWS = 3
ICON_WIDTH = 4.4
LAST_VALUE_WIDTH = 3.2
LONGEST_STACKED_TRACK = 5  # values; roundabouts and refusals share a panel up to this


def _marked(number: int, frame: Frame) -> MarkedFrame:
    """Four markers along the top, one on each side, three along the bottom."""
    area, unit = frame.bounds, frame.unit
    side = MARKER_SIDE * unit
    left, right, top, bottom = area.x, area.right - side, area.y, area.bottom - side
    corners = [
        *((x, top) for x in (left, left + 72 * unit, right - 55 * unit, right)),
        *((x, area.bottom - 35.5 * unit) for x in (left, right)),
        *((x, bottom) for x in (left, right - 83.5 * unit, right)),
    ]
    markers = {number * MARKERS_PER_FRAME + n: Box(x, y, side, side) for n, (x, y) in enumerate(corners)}
    side, inset = BAND_HEIGHT * unit, (MARKER_SIDE + 2.0) * unit
    identity = (
        Box(area.x + inset, area.y, side, side),
        Box(area.right - inset - side, area.bottom - side, side, side),
    )
    side, top = RULE_CODE_SIDE * unit, area.y + (BAND_HEIGHT + RULE_CODE_GAP) * unit
    rules = tuple(Box(area.x, top + n * (side + RULE_CODE_GAP * unit), side, side) for n in range(3))
    return MarkedFrame(frame.size, frame.margins, unit, markers, identity, rules)


MARKED_FRAMES = tuple(_marked(number, frame) for number, frame in enumerate(FRAMES))


@lru_cache(maxsize=32)
def sheet_layout(rules: Rules, frame: MarkedFrame, rule_codes: int = 0) -> Layout | None:
    """The layout, or None if the town does not fit the frame with fields large enough to read."""
    for percent in range(round(frame.unit * 100), 99, -1):
        draft = _Placer(rules, frame, percent / 100, frame.rule_codes[:rule_codes])
        if draft.place_all():
            fields = {name: Box(*(round(length, 2) for length in box)) for name, box in draft.fields.items()}
            return Layout(1, frame, draft.scale, fields, draft.values, draft.areas, draft.rule_codes)
    return None


@dataclass
class _Placer:
    rules: Rules
    frame: MarkedFrame
    scale: float
    rule_codes: tuple[Box, ...]
    fields: dict[str, Box] = field(default_factory=dict)
    values: dict[str, tuple[Box, ...]] = field(default_factory=dict)
    areas: dict[str, Box] = field(default_factory=dict)

    def place_all(self) -> bool:
        bounds, scale = self.frame.bounds, self.scale
        band = (BAND_HEIGHT + BAND_GAP) * self.frame.unit
        top, bottom = bounds.y + band, bounds.bottom - band
        spare = (bottom - top) / scale - len(self.rules.streets) * STREET_HEIGHT - PANEL_HEIGHT[0] - 0.5
        if spare < 0:
            return False
        panel_height = min(PANEL_HEIGHT[1], PANEL_HEIGHT[0] + spare / 4) * scale
        gap = min(1.5, 0.5 + spare / 10) * scale
        self._place_header()
        self._place_sums()
        town = Box(bounds.x, top, bounds.w, bottom - panel_height - gap - top)
        return self._place_town(town) and self._place_panels(bottom - panel_height, panel_height)

    def _between_markers(self, left: int, right: int) -> tuple[float, float]:
        markers = list(self.frame.markers.values())
        clearance = MARKER_CLEARANCE * self.frame.unit
        return markers[left].right + clearance, markers[right].x - clearance

    def _place_header(self) -> None:
        unit, top = self.frame.unit, self.frame.bounds.y
        left = self.frame.identity_codes[0].right + 2 * unit
        self.areas["title"] = Box(left, top, self._between_markers(0, 1)[1] - left, BAND_HEIGHT * unit)
        top, height = top + HEADING * unit, (BAND_HEIGHT - HEADING - 0.3) * unit
        left, right = self._between_markers(1, 2)
        self.fields["name"] = Box(left + unit, top, right - left - 2 * unit, height)
        left, right = self._between_markers(2, 3)
        pitch = (right - left) / len(PLAN_SETS)
        for n in PLAN_SETS:
            self.fields[f"plan.{n}"] = Box(left + (n - 1) * pitch + unit, top, pitch - 2 * unit, height)

    def _place_sums(self) -> None:
        unit, bounds = self.frame.unit, self.frame.bounds
        band = self.areas["sums"] = Box(
            bounds.x, bounds.bottom - BAND_HEIGHT * unit, bounds.w, BAND_HEIGHT * unit
        )
        top, height, sign = band.y + HEADING * unit, band.h - (HEADING + 0.3) * unit, 3.4 * unit
        gains = [part for part in self.rules.score_parts if part not in PENALTIES]
        left, right = self._between_markers(6, 7)
        pitch = (right - left - unit + sign) / len(gains)
        for n, part in enumerate(gains):
            self.fields[f"written.{part}"] = Box(left + unit / 2 + n * pitch, top, pitch - sign, height)
        left = self._between_markers(7, 8)[0] - unit / 2
        for part in PENALTIES:
            self.fields[f"written.{part}"] = Box(left + sign, top, 10 * unit, height)
            left += sign + 10 * unit
        right = self.frame.identity_codes[1].x - 2 * unit
        self.fields["written.total"] = Box(left + sign, top, right - left - sign, height)

    def _place_town(self, town: Box) -> bool:
        scale, streets = self.scale, self.rules.streets
        self.areas["town"] = town
        spare = town.h / scale / len(streets) - STREET_HEIGHT
        roof, lot, road = (
            min(most, least + spare / 3) for least, most in (ROOF_HEIGHT, LOT_HEIGHT, ROAD_HEIGHT)
        )
        height = (roof + PLAN_LINE_HEIGHT + lot + road) * scale
        tops = [town.y + (town.h - height * len(streets)) / 2 + n * height for n in range(len(streets))]
        park_columns = max(3, *(ceil(len(street.parks) / 2) for street in streets))
        park_width = park_columns * TICK_PITCH * scale
        right = town.right - park_width - (PARK_GAP - HEDGE_WIDTH / 2) * scale
        rooms = [right - self._left_limit(top) for top in tops]
        pitch = min(room / street.lots for room, street in zip(rooms, streets, strict=True))
        if pitch < (LOT_WIDTH[0] + HEDGE_WIDTH) * scale:
            return False
        pitch = min(pitch, (LOT_WIDTH[1] + HEDGE_WIDTH) * scale)
        centring = min(room - street.lots * pitch for room, street in zip(rooms, streets, strict=True)) / 2
        for s, (street, top) in enumerate(zip(streets, tops, strict=True), 1):
            width = street.lots * pitch
            row = self.areas[f"street.{s}"] = Box(right - centring - width, top, width, height - road * scale)
            self.areas[f"road.{s}"] = Box(row.x, row.bottom, row.w, road * scale)
            self._place_street(s, row, lot * scale)
            self._place_park(
                s, Box(town.right - centring - park_width, top, park_width, height), park_columns
            )
        for variant in self.rules.variants:
            for spot in variant.spots():
                self._place_spot(spot)
        return True

    def _left_limit(self, street_top: float) -> float:
        gap = RULE_CODE_GAP * self.frame.unit
        beside = [code.right + gap for code in self.rule_codes if code.bottom + gap / 2 > street_top]
        return max(beside, default=self.frame.bounds.x)

    def _place_street(self, s: int, row: Box, lot_height: float) -> None:
        street, scale = self.rules.streets[s - 1], self.scale
        pitch, hedge, line = row.w / street.lots, HEDGE_WIDTH * scale, PLAN_LINE_HEIGHT * scale
        for n in range(1, street.lots + 1):
            lot = Box(row.x + (n - 1) * pitch + hedge / 2, row.bottom - lot_height, pitch - hedge, lot_height)
            self.fields[f"lot.{s}.{n}"] = lot
            self.fields[f"used.{s}.{n}"] = Box(lot.x, lot.y - line, lot.w, line - 0.4 * scale)
            if n < street.lots:
                self.fields[f"fence.{s}.{n}"] = Box(
                    lot.right, lot.y - scale, hedge, lot.h + 1.4 * scale
                ).grown(-0.3 * scale)
            if n in street.pools:
                self.fields[f"pool.{s}.{n}"] = self._above(lot, lot.centre[0], POOL_SIZE)

    def _above(self, lot: Box, centre_x: float, size: tuple[float, float]) -> Box:
        """A box among the roofs, clear of the lot's plan line."""
        width, height = size[0] * self.scale, size[1] * self.scale
        return Box(
            centre_x - width / 2, lot.y - (PLAN_LINE_HEIGHT + 0.9) * self.scale - height, width, height
        )

    def _place_spot(self, spot: Spot) -> None:
        s, n = spot.place
        first = self.fields[f"lot.{s}.{n}"]
        if spot.site == "road":
            width, height = (length * self.scale for length in SPOT_SIZE)
            road = self.areas[f"road.{s}"]
            box = Box(
                first.centre[0] - width / 2, road.centre[1] - height / 2 + 0.2 * self.scale, width, height
            )
        else:
            box = self._above(first, (first.right + self.fields[f"lot.{s}.{n + 1}"].x) / 2, SPOT_SIZE)
        self.fields[spot.field] = box

    def _place_park(self, s: int, area: Box, columns: int) -> None:
        scale = self.scale
        self.areas[f"parks.{s}"] = area
        slack = area.h - (2 * CELL_HEIGHT + POINTS) * scale
        top = area.y + slack / 4
        self._place_track(f"park.{s}", self.rules.streets[s - 1].parks, area.x, top, columns)
        width = (3 * TICK_PITCH - (TICK_PITCH - TICK)) * scale
        top += 2 * CELL_HEIGHT * scale + max(0.4 * scale, slack / 3)
        self.fields[f"written.parks.{s}"] = Box(area.centre[0] - width / 2, top, width, POINTS * scale)

    def _place_track(
        self, track: str, values: Track, x: float, y: float, columns: int, row_pitch: float = 0.0
    ) -> None:
        """Rows of boxes, each under its value. The last value has no box, and stands where one would."""
        scale = self.scale
        places = []
        for index in range(len(values)):
            row, column = divmod(index, columns)
            left = x + (column * TICK_PITCH + (TICK_PITCH - TICK) / 2) * scale
            top = y + row * (row_pitch or CELL_HEIGHT * scale)
            box = Box(left, top + VALUE_HEIGHT * scale, TICK * scale, TICK * scale)
            if index < len(values) - 1:
                self.fields[f"{track}.{index + 1}"] = box
                places.append(Box(left, top, box.w, VALUE_HEIGHT * scale))
            else:
                places.append(box)
        self.values[track] = tuple(places)

    def _panel_widths(self) -> dict[str, float]:
        tracks = self.rules.tracks

        def columns_width(cells: int, rows: int) -> float:
            return max(3 if rows == PANEL_ROWS else 2, ceil(cells / rows)) * TICK_PITCH

        widths = {
            "pools": columns_width(len(tracks.pools), PANEL_ROWS),
            "temps": columns_width(tracks.temps, TEMP_ROWS),
            "estates": sum(self._estate_column_widths()) + 1.5,
            **dict.fromkeys(variant_panels(self.rules), ICON_WIDTH + POINTS),
            "bis": columns_width(len(tracks.bis), PANEL_ROWS),
        }
        longest = max(len(tracks.roundabouts), len(tracks.refusals))
        if longest <= LONGEST_STACKED_TRACK:
            return {**widths, "stacked": max(4, longest) * TICK_PITCH}
        return {
            **widths,
            "roundabouts": columns_width(len(tracks.roundabouts), PANEL_ROWS),
            "refusals": columns_width(len(tracks.refusals), PANEL_ROWS),
        }

    def _estate_column_widths(self) -> list[float]:
        estates = self.rules.tracks.estates
        longest = [max(map(len, estates[n : n + ESTATE_ROWS])) for n in range(0, len(estates), ESTATE_ROWS)]
        return [
            ICON_WIDTH + (cells - 1) * TICK_PITCH + LAST_VALUE_WIDTH + 2 * (SIGN + POINTS)
            for cells in longest
        ]

    def _place_panels(self, top: float, height: float) -> bool:
        scale, widths = self.scale, self._panel_widths()
        left, right = self._between_markers(4, 5)
        spare = (right - left) / scale - sum(widths.values()) + PANEL_GAP
        spare -= len(widths) * (2 * PANEL_PADDING + PANEL_GAP)
        if spare < 0:
            return False
        widening = min(2.0, spare / 8)  # of each of the four working boxes in a row of estates
        widths["estates"] += 4 * widening
        padding = (PANEL_PADDING + (spare - 4 * widening) / len(widths) / 2) * scale
        for name, width in widths.items():
            panel = Box(left, top, width * scale + 2 * padding, height)
            if name == "stacked":
                half = (height - PANEL_GAP * scale) / 2
                self._place_panel("roundabouts", panel._replace(h=half), padding, 1)
                self._place_panel("refusals", panel._replace(y=panel.bottom - half, h=half), padding, 1)
            else:
                self._place_panel(name, panel, padding, PANEL_ROWS)
            left = panel.right + PANEL_GAP * scale
        return True

    def _place_panel(self, name: str, panel: Box, padding: float, rows: int) -> None:
        scale = self.scale
        self.areas[f"panel.{name}"] = panel
        body = Box(
            panel.x + padding, panel.y + HEADING * scale, panel.w - 2 * padding, panel.h - HEADING * scale
        )
        columns = round(body.w / (TICK_PITCH * scale))
        if name == "estates":
            self._place_estates(body)
        elif own := variant_panels(self.rules).get(name):
            for box, row in zip(own.boxes, self._points_rows(body), strict=True):
                self.fields[box] = Box(row.x + ICON_WIDTH * scale, row.y, POINTS * scale, row.h)
        elif name == "temps":
            pitch = (body.h - 0.4 * scale) / TEMP_ROWS
            for index in range(self.rules.tracks.temps):
                row_index, column = divmod(index, columns)
                x = body.x + (column * TICK_PITCH + (TICK_PITCH - TICK) / 2) * scale
                y = body.y + (row_index + 0.5) * pitch - TICK * scale / 2
                self.fields[f"track.temps.{index + 1}"] = Box(x, y, TICK * scale, TICK * scale)
        else:
            track, pitch = f"track.{name}", (body.h - scale) / rows
            top = body.y + (pitch - CELL_HEIGHT * scale) / 2
            self._place_track(track, self.rules.valued_tracks[track], body.x, top, columns, pitch)

    def _points_rows(self, body: Box) -> list[Box]:
        height = POINTS * self.scale
        gap = (body.h - ESTATE_ROWS * height) / ESTATE_ROWS
        return [Box(body.x, body.y + n * (height + gap), body.w, height) for n in range(ESTATE_ROWS)]

    def _place_estates(self, body: Box) -> None:
        scale, widths, rows = self.scale, self._estate_column_widths(), self._points_rows(body)
        widening = (body.w / scale - sum(widths) - 1.5) / 4
        box_width = (POINTS + widening) * scale
        for index, values in enumerate(self.rules.tracks.estates):
            size, row, column = index + 1, rows[index % ESTATE_ROWS], index // ESTATE_ROWS
            width = (widths[column] + 2 * widening) * scale
            left = body.right - width if column else body.x
            self.areas[f"estate-icon.{size}"] = Box(left, row.y, ICON_WIDTH * scale, row.h)
            track = f"track.estate{size}"
            self._place_track(track, values, left + ICON_WIDTH * scale, row.y + scale, len(values))
            *boxed, last = self.values[track]
            self.values[track] = (*boxed, last._replace(w=(LAST_VALUE_WIDTH - 0.3) * scale))
            points = self.fields[f"written.estates.{size}"] = Box(
                left + width - box_width, row.y, box_width, row.h
            )
            self.fields[f"written.count.{size}"] = points.moved(-box_width - SIGN * scale, 0)
