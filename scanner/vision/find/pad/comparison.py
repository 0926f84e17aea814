"""Whether a sheet has any print that its pad has not. Editions share most artwork, and have other rules.

A small network tells other print from ink, shadow, glare and dirt. It sees only how a patch differs from what
is known, so one network serves every pad. `python -m tools.pad.teach` trains it.
"""

from functools import cache
from pathlib import Path

import numpy as np

from scanner.vision.arrays import Floats, Pixels
from scanner.vision.find.pad.coverage import Coverage
from scanner.vision.find.pad.knowledge import knowledge
from scanner.vision.find.pad.patches import PX_PER_MM, burnt_out, differences
from templates.layouts.pad import pad_layout

WEIGHTS = Path(__file__).parent / "comparison.npz"
# Of a patch's log odds of other print, what exceeds the first counts. A sheet may have the second in all.
SUSPECT, MOST_SUSPICION = 2.0, 2.0
UNSURE = -2.5  # for a value that counts. Few do, so far less will raise a question than refuse a sheet.
NAME_MARGIN_MM = 2  # a name may be on a sticker, or painted out
PARTS = 8  # of the patches, weighed in turn to save memory


def log_odds(patches: Floats) -> Floats:
    """Of other print, in each patch. Two layers see a point at a time, and two all points of a patch."""
    points = _layer(1, _layer(0, patches.reshape(-1, patches.shape[2])).clip(0)).clip(0)
    points = points.reshape(*patches.shape[:2], -1)
    return _layer(3, _layer(2, np.hstack([points.mean(axis=1), points.max(axis=1)])).clip(0))[:, 0]


def other_print(rgb: Pixels, coverage: Coverage) -> Floats:
    """The log odds for each patch. The printed values come first."""
    flat, known = coverage.fit.surface.flatten(rgb, PX_PER_MM), knowledge(coverage.fit.pad)
    patches = np.array_split(differences(flat, coverage.seen, known), PARTS)
    name = pad_layout(pad=coverage.fit.pad).fields["name"].grown(NAME_MARGIN_MM).scaled(PX_PER_MM)
    on_name = np.any(np.all((known.points > name[:2]) & (known.points < (name.right, name.bottom)), 2), 1)
    return np.where(burnt_out(flat, known) | on_name, -np.inf, np.concatenate(list(map(log_odds, patches))))


def is_other_edition(odds: Floats) -> bool:
    return bool((odds - SUSPECT).clip(0).sum() > MOST_SUSPICION)


def unsure_values(pad: str, odds: Floats) -> frozenset[tuple[str, int]]:
    """The tracks and counts whose printed value is not plainly the pad's."""
    places = ((track, n) for track, values in pad_layout(pad=pad).values.items() for n in range(len(values)))
    return frozenset(place for place, own in zip(places, odds, strict=False) if own > UNSURE)


def _layer(number: int, inputs: Floats) -> Floats:
    return np.asarray(inputs @ _weights()[f"{number}.weight"].T + _weights()[f"{number}.bias"])


@cache
def _weights() -> dict[str, Floats]:
    with np.load(WEIGHTS) as arrays:
        return dict(arrays)
