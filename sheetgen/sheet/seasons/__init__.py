"""What a template's `scenery` changes."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from sheetgen.drawing.colour import Colour
from sheetgen.drawing.palette import Palette
from sheetgen.drawing.pen import Pen
from sheetgen.sheet import plants
from sheetgen.sheet.easel import Easel
from sheetgen.sheet.plants import Plant
from sheetgen.sheet.seasons import beach, snow, spring
from templates.town.model import Scenery

Speck = Callable[[Pen, Palette, int], None]
"""One of three small things that lie on the lawn."""
LOW_PLANT = 3  # its place among a season's `plants`


class Season(NamedTuple):
    plants: tuple[Plant, ...]
    trees: tuple[Plant, ...]  # for the parks
    roof_roles: tuple[str, ...]
    hedge_top: Callable[[Pen, Palette, Colour], None]  # between two roofs
    speck: Speck | None = None
    lawn_grey: float = 0.945
    has_snow: bool = False
    mascot: int | None = None  # among its `plants`: there is often room for only one


_SEASONS: Mapping[Scenery, Season] = {
    "suburb": Season(
        (plants.oak, plants.fir, plants.apple, plants.bush, plants.poplar),
        (plants.oak, plants.fir),
        ("house", "plan", "temp", "agent", "house", "wood", "bis"),
        plants.hedge_top,
    ),
    "snow": Season(
        (snow.fir, snow.festive_fir, snow.snowman, snow.presents, snow.fir),
        (snow.fir, snow.festive_fir),
        ("house", "tree", "wood", "house", "plan"),
        snow.drift,
        snow.flake,
        lawn_grey=0.86,
        has_snow=True,
        mascot=2,
    ),
    "spring": Season(
        (spring.blossom, spring.hare, spring.tulips, spring.chick, spring.blossom),
        (spring.blossom, spring.tulips),
        ("house", "park", "pool", "accent", "temp"),
        spring.flowering_hedge,
        spring.daisy,
        lawn_grey=0.92,
        mascot=1,
    ),
    "beach": Season(
        (beach.palm, beach.sunshade, beach.palm, beach.sandcastle, beach.surfboard),
        (beach.palm, beach.sunshade),
        ("house", "accent", "pool", "temp", "agent"),
        beach.dune_grass,
        beach.shell,
        lawn_grey=0.925,
        mascot=0,
    ),
}


def season_of(easel: Easel) -> Season:
    return _SEASONS[easel.template.look.scenery]
