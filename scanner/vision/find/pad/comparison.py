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

WEIGHTS = Path(__file__).parent / "comparison.npz"
# Of a patch's log odds of other print, what exceeds the first counts. A sheet may have the second in all.
SUSPECT, MOST_SUSPICION = 2.0, 2.0


def log_odds(patches: Floats) -> Floats:
    """Of other print, in each patch. Two layers see a point at a time, and two all points of a patch."""
    points = _layer(1, _layer(0, patches.reshape(-1, patches.shape[2])).clip(0)).clip(0)
    points = points.reshape(*patches.shape[:2], -1)
    return _layer(3, _layer(2, np.hstack([points.mean(axis=1), points.max(axis=1)])).clip(0))[:, 0]


def has_other_print(rgb: Pixels, coverage: Coverage) -> bool:
    flat, known = coverage.fit.surface.flatten(rgb, PX_PER_MM), knowledge(coverage.fit.pad)
    odds = log_odds(differences(flat, coverage.seen, known))[~burnt_out(flat, known)]
    return bool((odds - SUSPECT).clip(0).sum() > MOST_SUSPICION)


def _layer(number: int, inputs: Floats) -> Floats:
    return np.asarray(inputs @ _weights()[f"{number}.weight"].T + _weights()[f"{number}.bias"])


@cache
def _weights() -> dict[str, Floats]:
    with np.load(WEIGHTS) as arrays:
        return dict(arrays)
