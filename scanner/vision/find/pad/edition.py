"""Whether every part of a pad is the base game's. Expansions reuse most of it, and have other rules."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from scanner.vision.arrays import Floats, Pixels, percentile
from scanner.vision.find.pad.coverage import SIDE_PX, Coverage
from scanner.vision.find.pad.grounds import BLUE, PX_PER_MM, Colours, Ground, lie_in
from scanner.vision.find.pad.numerals import has_other_values, printed_values
from scanner.vision.find.pad.pools import has_other_pools
from scanner.vision.find.pad.things import has_coloured_things, has_light_things_on_roads
from scanner.vision.load.page import Photo
from templates.layouts.frame import Box
from templates.layouts.pad import HOUSE_PITCH, pad_layout
from templates.messages import Phrase

# A patch is other print if it takes so many edges, and so much of it is sharp. A small one may be a
# doodle, unless it is among the houses. Only a large one is no thumb, if it reaches the rim.
SMALL_PATCH, PATCH, LARGE_PATCH = (12, 0.15), (40, 0.15), (130, 0.05)
BARE_PATCH_EDGES = 6
FAINTEST_BOX, LIKE_A_BOX = 0.08, 0.65  # as a logarithm; of the usual box's lightness
GLARE_PRINT_SHARE = 0.03
COLUMN_AGREEMENT = 0.45  # of the sheet's usual agreement
RED_PANELS = ("panel.bis", "panel.penalties")
GREY_TINT = 0.2  # of the known strength; a hue so weak says nothing
MOST_TURN_OF_HUE = np.radians(62)
PALEST_LAWN = 0.25  # of the strength of the panel's colours
FIRST_LOTS, ROOF_INSET_MM = ("lot.2.1", "lot.3.1"), 2.0  # the sign stands before the first street
HEDGE_ABOVE_MM, HEDGE_SHADE = 15.0, 0.5
THING_MM, THING_POINTS = 5, range(2, 16)
MOST_THINGS = 3
HALO_MM = 12  # glare fades out over this distance


@dataclass(frozen=True, eq=False)
class _Look:
    grey: Pixels
    coverage: Coverage
    colours: Colours

    @cached_property
    def covered(self) -> Floats:
        """A map of what glare and thumbs may have touched."""
        mask = np.zeros((SIDE_PX, SIDE_PX), np.uint8)
        for patch in self.coverage.patches:
            if patch.edges > SMALL_PATCH[0] and (patch.reaches_rim or patch.print_share < GLARE_PRINT_SHARE):
                mask[patch.inside] = 1
        return np.asarray(cv2.dilate(mask, np.ones((2 * HALO_MM + 1,) * 2, np.uint8)) > 0)

    def is_covered(self, box: Box) -> bool:
        return bool(self.covered[int(box.centre[1]), int(box.centre[0])])

    @cached_property
    def panel_tints(self) -> list[complex]:
        return [
            self.colours.tint(Ground.RED if name in RED_PANELS else Ground.TEAL, Ground.PAPER, box)
            for name, box in pad_layout().areas.items()
            if name.startswith("panel.") and not self.is_covered(box)
        ]

    @cached_property
    def colourfulness(self) -> float:
        return percentile(np.abs(self.panel_tints)) if self.panel_tints else 0.0


def difference(photo: Photo, coverage: Coverage) -> Phrase | None:
    """How the sheet differs from the base game's, if it does."""
    look = _Look(photo.grey, coverage, Colours(coverage.fit.surface.flatten(photo.rgb, PX_PER_MM)))
    return next((how for differs, how in _CHECKS if differs(look)), None)


def _areas(kind: str) -> list[Box]:
    return [box for name, box in pad_layout().areas.items() if name.startswith(f"{kind}.")]


def _has_other_column(look: _Look) -> bool:
    fit, (x, y) = look.coverage.fit, look.coverage.fit.places.astype(int).T
    agreement = fit.agreement / max(percentile(fit.agreement), 0.3)
    for patch in look.coverage.patches:
        is_smooth = patch.edges > PATCH[0] and patch.print_share < GLARE_PRINT_SHARE
        if is_smooth and (patch.reaches_rim or look.colours.is_lighter_than_panel(_places(patch.inside))):
            agreement[patch.inside[y, x]] = 1  # a thumb or glare
    return any(
        agreement[lie_in(column, fit.places) & ~look.coverage.in_field].mean() < COLUMN_AGREEMENT
        for column in _areas("panel")
    )


def _has_other_print(look: _Look) -> bool:
    streets = _areas("street")
    for patch in look.coverage.patches:
        middle = _places(patch.inside).mean(axis=0, keepdims=True)
        if patch.edges >= LARGE_PATCH[0]:
            edges, share = LARGE_PATCH
        elif patch.reaches_rim:
            continue
        else:
            edges, share = SMALL_PATCH if any(lie_in(street, middle)[0] for street in streets) else PATCH
        if patch.edges >= edges and patch.print_share >= share:
            return True
    return False


def _lacks_boxes(look: _Look) -> bool:
    for patch in look.coverage.patches:
        places = _places(patch.inside)
        is_in_panel = not patch.reaches_rim and any(
            lie_in(column, places).all() for column in _areas("panel")
        )
        if (
            is_in_panel
            and patch.edges >= BARE_PATCH_EDGES
            and patch.print_share < GLARE_PRINT_SHARE
            and look.colours.is_bare_panel(places)
        ):
            return True
    return False


def _has_more_boxes(look: _Look) -> bool:
    """The last value of an estate has no box, and only there has the panel room for another."""
    tracks = [values for track, values in pad_layout().values.items() if track.startswith("track.estate")]
    usual = percentile(
        np.array([look.colours.box_lightness(box) for *boxes, _ in tracks for box in boxes]), 70
    )
    return usual > FAINTEST_BOX and any(
        look.colours.box_lightness(last) > LIKE_A_BOX * usual and not look.is_covered(last)
        for *_, last in tracks
    )


def _has_other_values(look: _Look) -> bool:
    middles = np.array([value.middle for value in printed_values()])
    x, y = middles.astype(int).T
    return has_other_values(look.grey, look.coverage.fit.surface, ~look.covered[y, x])


def _has_other_colours(look: _Look) -> bool:
    lawn = look.colours.tint(Ground.LAWN, Ground.ROOF, pad_layout().areas["town"])
    if look.colourfulness > GREY_TINT and abs(lawn) < PALEST_LAWN * look.colourfulness:
        return True
    return any(abs(t) > GREY_TINT and abs(np.angle(t)) > MOST_TURN_OF_HUE for t in (lawn, *look.panel_tints))


def _has_other_pools(look: _Look) -> bool:
    return has_other_pools(look.colours, look.coverage.fit, look.is_covered)


def _has_another_house(look: _Look) -> bool:
    if look.colourfulness < GREY_TINT:
        return False  # a thumb could pass for its roof
    for lot in FIRST_LOTS:
        roof = pad_layout().fields[lot].grown(-ROOF_INSET_MM)
        before = roof.moved(-HOUSE_PITCH, 0)
        hedge = before.moved(0, -HEDGE_ABOVE_MM)  # glare would have paled this too
        if look.colours.is_like_roof(before, roof) and look.colours.shade_in(hedge, BLUE) > HEDGE_SHADE:
            return True
    return False


def _has_things_added(look: _Look) -> bool:
    if look.colourfulness < GREY_TINT:
        return False  # a copier whitens a lawn in places
    x, y = look.colours.lit_points().astype(int).T
    is_clear = ~look.covered[y, x]
    x, y = x[is_clear], y[is_clear]
    lit = np.zeros((SIDE_PX, SIDE_PX), np.uint8)
    lit[y, x] = 1
    _, labels = cv2.connectedComponents(cv2.dilate(lit, np.ones((THING_MM, THING_MM), np.uint8)))
    things = sum(points in THING_POINTS for points in np.bincount(labels[y, x]).tolist())
    return (
        things > MOST_THINGS or has_light_things_on_roads(look.colours) or has_coloured_things(look.colours)
    )


def _places(mask: Floats) -> Floats:
    return np.argwhere(mask)[:, ::-1] + 0.5


_CHECKS: tuple[tuple[Callable[[_Look], bool], Phrase], ...] = (
    (_has_other_column, Phrase("photo.other_panel")),
    (_has_other_colours, Phrase("photo.other_colours")),
    (_has_other_pools, Phrase("photo.other_pools")),
    (_has_another_house, Phrase("photo.other_house")),
    (_has_other_print, Phrase("photo.other_print")),
    (_lacks_boxes, Phrase("photo.fewer_boxes")),
    (_has_more_boxes, Phrase("photo.more_boxes")),
    (_has_other_values, Phrase("photo.other_values")),
    (_has_things_added, Phrase("photo.things_added")),
)
