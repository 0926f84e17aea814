"""Whether the pools are in the base game's gardens. Each garden is judged by the sheet's own others."""

from collections.abc import Callable

import numpy as np

from scanner.vision.arrays import percentile
from scanner.vision.find.pad.align import Fit
from scanner.vision.find.pad.grounds import GREEN, Colours, lie_in
from templates.layouts.frame import Box
from templates.layouts.pad import pad_layout
from templates.town.fields import parse_field

WATER = Box(-3.5, 2.5, 7.5, 4.0)  # from the middle of the back fence
LEAST_CONTRAST = 0.1  # in blueness, of water and lawn; a grey copy has none
WET, DRY = 0.65, 0.35  # from the usual garden to the usual pool
REDRAWN = 0.4  # agreement with the known edges. A highlighter changes a colour, but leaves those.
# A blue pencil that lies across a garden is blue on two sides of it as well.
SIDES_MM = [(x, y) for x in (-7, 0, 7) for y in (-4.5, 0, 5.5) if x or y]
MOST_WET_SIDES = 1
DARKER_THAN_LAWN = 0.35  # as a logarithm: something lies on the pool


def has_other_pools(colours: Colours, fit: Fit, is_covered: Callable[[Box], bool]) -> bool:
    fields = pad_layout().fields
    has_pool = {
        WATER.moved(*back_fence.centre): f"pool.{field.street}.{field.number}" in fields
        for name, back_fence in fields.items()
        if (field := parse_field(name)).kind == "used"
    }
    blueness = np.array([colours.blueness(garden) for garden in has_pool])
    is_pool = np.array([*has_pool.values()])
    lawn, water = percentile(blueness[~is_pool]), percentile(blueness[is_pool])
    if water - lawn < LEAST_CONTRAST:
        return False
    wet, dry = (lawn + share * (water - lawn) for share in (WET, DRY))

    def is_lawn(garden: Box) -> bool:
        lawn_shade = percentile(np.array([colours.shade_in(other, GREEN) for other in has_pool]))
        return colours.shade_in(garden, GREEN) < lawn_shade + DARKER_THAN_LAWN

    def is_new_pool(garden: Box) -> bool:
        return sum(colours.blueness(garden.moved(*side)) > wet for side in SIDES_MM) <= MOST_WET_SIDES

    return any(
        (own < dry and is_lawn(garden) if has_pool[garden] else own > wet and is_new_pool(garden))
        and fit.agreement[lie_in(garden.grown(1), fit.places)].mean() < REDRAWN
        and not is_covered(garden)
        for garden, own in zip(has_pool, blueness, strict=True)
    )
