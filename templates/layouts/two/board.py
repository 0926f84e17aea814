"""The panels below the town, in the order of the retail pad."""

from dataclasses import dataclass
from math import ceil

from templates.layouts.frame import Box
from templates.layouts.two.places import (
    HEADING,
    POINTS,
    TIGHTEST_PITCH,
    Places,
    grid,
    tick_pitches,
    tick_side,
)
from templates.town.model import PLAN_SETS, Rules
from templates.town.variant import TAG, Panel, variant_panels

HEIGHT = (35.6, 43.0)  # least and most
PANEL_GAP = 0.9
PADDING = 0.4
LAST_ROOMY_PITCH = 5.0  # below this, tracks take more rows
SPREAD_FROM = 0.8  # a track that takes this share of its rows is spread over them all
POINTS_ROWS = 3
POINTS_MOST = (12.5, 11.0)
RING, RING_GAP = 4.6, 1.8  # a field to ring, and the room between it and its row's box
ESTATE_ROWS = 2
BADGE = 4.8  # the house that shows an estate's size
LAST_VALUE = 3.4
CAPTION = 1.8  # above an estate's working boxes
STACKED = ("roundabouts", "refusals")
STACKED_WIDTH = 15.0  # for their headings, unless the town would not fit


def place_board(rules: Rules, area: Box, least_pitch: float) -> Places | None:
    """With as much room between the boxes of a track as there is. None if the tracks are too long."""
    for pitch in tick_pitches(least_pitch):
        board = _Board(rules, area, pitch, Places())
        if board.spare() >= 0:
            return board.place()
    return None


@dataclass(frozen=True)
class _Board:
    rules: Rules
    area: Box
    pitch: float  # the least from one tick box to the next
    places: Places

    @property
    def tick(self) -> float:
        return tick_side(self.pitch)

    def spare(self) -> float:
        widths = self._widths()
        return self.area.w + PANEL_GAP - sum(width + 2 * PADDING + PANEL_GAP for width in widths.values())

    def place(self) -> Places:
        widths, spare, left = self._widths(), self.spare(), self.area.x
        for part, least in widths.items():
            panel = self.area._replace(x=left, w=least * (1 + spare / sum(widths.values())) + 2 * PADDING)
            left = panel.right + PANEL_GAP
            if part == "stacked":
                half = panel._replace(h=(panel.h - PANEL_GAP) / 2)
                self._place_panel(STACKED[0], half)
                self._place_panel(STACKED[1], half._replace(y=panel.bottom - half.h))
            else:
                self._place_panel(part, panel)
        return self.places

    def _cells(self, part: str) -> int:
        track = f"track.{part}"
        return self.rules.tracks.temps if part == "temps" else len(self.rules.valued_tracks[track])

    def _rows(self, part: str) -> int:
        crowded = self.pitch < LAST_ROOMY_PITCH
        if part in STACKED:
            return 3 if crowded else 2
        return 7 if crowded else 6 if part == "temps" else 5

    def _columns(self, part: str) -> int:
        if part in STACKED:
            return max(2, *(ceil(self._cells(name) / self._rows(name)) for name in STACKED))
        return max(2, ceil(self._cells(part) / self._rows(part)))

    def _widths(self) -> dict[str, float]:
        def track(part: str) -> float:
            return self._columns(part) * self.pitch

        return {
            "plans": TAG + POINTS + PADDING,
            "parks": ceil(len(self.rules.streets) / POINTS_ROWS) * (TAG + POINTS + PADDING),
            "pools": track("pools"),
            "temps": track("temps"),
            "estates": sum(self._estate_widths()),
            **{
                name: ceil(len(own.boxes) / POINTS_ROWS) * (own.lead + POINTS + PADDING) or own.lead
                for name, own in variant_panels(self.rules).items()
            },
            "bis": track("bis"),
            "stacked": max(STACKED_WIDTH if self.pitch > TIGHTEST_PITCH else 0, track(STACKED[0])),
        }

    def _estate_widths(self) -> list[float]:
        estates = self.rules.tracks.estates
        longest = [max(map(len, estates[n : n + ESTATE_ROWS])) for n in range(0, len(estates), ESTATE_ROWS)]
        return [
            max(2 * POINTS + 3.4, BADGE + (values - 1) * self.pitch + LAST_VALUE + 1.0) for values in longest
        ]

    def _place_panel(self, part: str, panel: Box) -> None:
        self.places.areas[f"panel.{part}"] = panel
        body = Box(panel.x + PADDING, panel.y + HEADING, panel.w - 2 * PADDING, panel.h - HEADING - PADDING)
        if part == "plans":
            self.places.add_fields("plan", _points(body, len(PLAN_SETS), TAG))
        elif part == "parks":
            self.places.add_fields("written.parks", _points(body, len(self.rules.streets), TAG))
        elif own := variant_panels(self.rules).get(part):
            self._place_variant(own, body)
        elif part == "estates":
            self._place_estates(body)
        else:
            self._place_track(part, body)

    def _place_track(self, part: str, body: Box) -> None:
        cells, columns = self._cells(part), self._columns(part)
        share = ceil(cells / columns) / self._rows(part)
        rows = body._replace(h=body.h * (share if share < SPREAD_FROM else 1))
        side = min(self.tick, tick_side(rows.h / max(1, ceil(cells / columns))))
        boxes = grid(rows, cells, columns, (side, side))
        if part == "temps":
            self.places.add_fields("track.temps", boxes)
        else:
            self.places.add_track(f"track.{part}", boxes)

    def _place_variant(self, panel: Panel, body: Box) -> None:
        boxes = _points(body, len(panel.boxes), panel.lead) if panel.boxes else []
        self.places.fields |= zip(panel.boxes, boxes, strict=True)
        self.places.areas |= {
            f"row.{name}": box._replace(x=body.x + PADDING)
            for name, box in zip(panel.boxes, boxes, strict=True)
        }
        for ring, box in zip(panel.rings, boxes, strict=False):
            if ring:
                self.places.fields[ring] = Box(box.x - RING_GAP - RING, box.centre[1] - RING / 2, RING, RING)

    def _place_estates(self, body: Box) -> None:
        """Down each column of cells: the track, and under it how many there are and their points."""
        widths, left = self._estate_widths(), body.x
        for column, least in enumerate(widths):
            cell = Box(left, body.y, least * body.w / sum(widths), body.h / ESTATE_ROWS)
            left = cell.right
            for row in range(ESTATE_ROWS):
                self._place_estate(column * ESTATE_ROWS + row + 1, cell.moved(0, row * cell.h))

    def _place_estate(self, size: int, cell: Box) -> None:
        places, values = self.places, len(self.rules.tracks.estates[size - 1])
        places.areas[f"estate.{size}"] = cell
        tick = min(self.tick, cell.h - POINTS - CAPTION - 1.0)
        slack = cell.h - tick - CAPTION - POINTS
        track = Box(cell.x + 0.5 + BADGE, cell.y + slack * 0.36, values * self.pitch, tick)
        *boxes, last = grid(track, values, values, (tick, tick))
        places.add_track(
            f"track.estate{size}", [*boxes, last._replace(x=last.x - self.pitch + tick + 0.6, w=LAST_VALUE)]
        )
        height = POINTS + max(0, slack - 3) / 2
        working = Box(cell.x + 0.2, cell.bottom - height - slack * 0.2, cell.w - 0.4, height)
        count, points = grid(working, 2, 2, (min(working.w / 2 - 1.5, POINTS_MOST[0]), height))
        places.fields |= {f"written.count.{size}": count, f"written.estates.{size}": points}


def _points(body: Box, count: int, tag: float) -> list[Box]:
    """Boxes for numbers, each with room for a tag on its left."""
    columns = ceil(count / POINTS_ROWS)
    width = min(body.w / columns - tag - PADDING, POINTS_MOST[0])
    height = min(body.h / POINTS_ROWS - 1.4, POINTS_MOST[1])
    rows = body._replace(h=ceil(count / columns) * body.h / POINTS_ROWS)
    return [box.moved(tag, 0)._replace(w=width) for box in grid(rows, count, columns, (tag + width, height))]
