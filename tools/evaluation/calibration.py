"""Whether confidence means what it says: of the fields given 99%, 99 in 100 are right."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator

BOUNDS = (0.5, 0.8, 0.95, 0.99, 1.0)
NAMES = ("below 50%", "50 to 80%", "80 to 95%", "95 to 99%", "99% or more", "no doubt")
_PARTS = 10_000  # a Counter adds whole numbers


def count(counts: Counter[str], confidence: float, is_right: bool) -> None:
    name = NAMES[bisect(BOUNDS, confidence)]
    counts[f"{name} fields"] += 1
    counts[f"{name} right"] += is_right
    counts[f"{name} said"] += round(confidence * _PARTS)


def lines(counts: Counter[str]) -> Iterator[str]:
    yield f"{'confidence':14}{'fields':>9}{'said':>9}{'right':>9}"
    for name in NAMES:
        if fields := counts[f"{name} fields"]:
            said, right = counts[f"{name} said"] / _PARTS / fields, counts[f"{name} right"] / fields
            yield f"{name:14}{fields:9}{said:9.2%}{right:9.3%}"
