"""Whether a sheet has any print that its pad has not. Editions share most artwork, and have other rules.

A small network tells other print from ink, shadow, glare and dirt. It sees only how a patch differs from what
is known, so one network serves every pad. `python -m tools.pad.teach` trains it.
"""

from functools import cache
from pathlib import Path

import cv2
import numpy as np

from scanner.vision.arrays import Floats, Pixels
from scanner.vision.find.pad.coverage import Coverage
from scanner.vision.find.pad.knowledge import knowledge
from scanner.vision.find.pad.patches import PX_PER_MM, burnt_out, differences, misfits
from templates.layouts.pad import pad_layout, pad_town

WEIGHTS = Path(__file__).parent / "comparison.npz"
# Of a patch's log odds of other print, what exceeds the first counts. A sheet may have the second in all.
SUSPECT, MOST_SUSPICION = 2.0, 2.0
UNSURE = -3.5  # for a value that counts. Few do, so far less will raise a question than refuse a sheet.
RIVAL_WEIGHT = 5.0  # of the logarithm of how much better another numeral fits
PLAINLY_THE_SAME = -9.0  # below this, none is tried, which saves time
NAME_MARGIN_MM = 2  # a name may be on a sticker, or painted out
PARTS = 8  # of the patches, weighed in turn to save memory


def log_odds(patches: Floats) -> Floats:
    """Of other print, in each patch. Two layers see a point at a time, and two all points of a patch."""
    points = _layer(1, _layer(0, patches.reshape(-1, patches.shape[2])).clip(0)).clip(0)
    points = points.reshape(*patches.shape[:2], -1)
    return _layer(3, _layer(2, np.hstack([points.mean(axis=1), points.max(axis=1)])).clip(0))[:, 0]


class Comparison:
    def __init__(self, rgb: Pixels, coverage: Coverage) -> None:
        self._pad, self._flat = coverage.fit.pad, coverage.fit.surface.flatten(rgb, PX_PER_MM)
        self._known = knowledge(self._pad)
        patches = np.array_split(differences(self._flat, coverage.seen, self._known), PARTS)
        self._odds = np.concatenate(list(map(log_odds, patches)))  # the printed values come first

    def is_other_edition(self) -> bool:
        name, points = pad_layout(pad=self._pad).fields["name"], self._known.points
        name = name.grown(NAME_MARGIN_MM).scaled(PX_PER_MM)
        on_name = np.any(np.all((points > name[:2]) & (points < (name.right, name.bottom)), 2), 1)
        compared = self._odds[~burnt_out(self._flat, self._known) & ~on_name]
        return bool((compared - SUSPECT).clip(0).sum() > MOST_SUSPICION)

    def unsure_values(self) -> frozenset[tuple[str, int]]:
        """The tracks and counts whose printed value is not plainly the pad's."""
        places, middles, worths = _printed_values(self._pad)
        grey, known = cv2.cvtColor(self._flat, cv2.COLOR_RGB2GRAY), self._known
        shapes, levels = known.points[: len(places)] - middles[:, None], known.levels[: len(places)]

        def is_unsure(index: int) -> bool:
            """A bold 6 differs little from an 8, so each of the pad's numerals is tried in its place."""
            misfit, is_same = misfits(grey, shapes + middles[index], levels), worths == worths[index]
            rival = np.log(misfit[is_same].min() / misfit[~is_same].min())
            return bool(self._odds[index] + RIVAL_WEIGHT * rival > UNSURE)

        suspects = np.flatnonzero(self._odds[: len(places)] > PLAINLY_THE_SAME).tolist()
        return frozenset(places[index] for index in suspects if is_unsure(index))


@cache
def _printed_values(pad: str) -> tuple[list[tuple[str, int]], Floats, Floats]:
    """Each one's track and count, its middle in pixels, and its worth."""
    boxes, tracks = pad_layout(pad=pad).values, pad_town(pad).rules.valued_tracks
    places = [(track, count) for track in boxes for count in range(len(boxes[track]))]
    middles = np.array([boxes[track][count].centre for track, count in places]) * PX_PER_MM
    return places, middles.astype(int), np.array([tracks[track][count] for track, count in places])


def _layer(number: int, inputs: Floats) -> Floats:
    return np.asarray(inputs @ _weights()[f"{number}.weight"].T + _weights()[f"{number}.bias"])


@cache
def _weights() -> dict[str, Floats]:
    with np.load(WEIGHTS) as arrays:
        return dict(arrays)
