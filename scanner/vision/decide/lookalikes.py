"""What a number may be though it looks all but certain: enough for a question, and no more."""

from collections.abc import Collection, Iterator, Mapping

from scanner.vision.decide.streets import expected_numbers, house_number
from scanner.vision.ink.looks import Odds
from scanner.vision.ink.signs import SIGNS
from templates.town.fields import ROUNDABOUT, Field
from templates.town.model import Rules

Swap = tuple[str, str]  # a sign as it looks, and what may have been meant

_PAIRS = ("0O", "17", "12", "27", "49", "6b", "0b", "8b", "06", "35")
USUAL = frozenset({("1", "11"), ("11", "4"), *((pair[at], pair[1 - at]) for pair in _PAIRS for at in (0, 1))})
_ANY = frozenset((seen, meant) for seen in SIGNS for meant in SIGNS if seen != meant)
CHANCE, BEYOND_DOUBT = 0.0005, 0.9999
CHANCE_IN_POINTS = 0.015  # for this hand's own lookalikes, since points score just as they are read
HESITANT = 0.05


def shown_by_streets(rules: Rules, looks: Mapping[str, Odds]) -> set[Swap]:
    """Where the ink wavers towards a digit that the street rules out, it may do so elsewhere, and further."""
    swaps: set[Swap] = set()
    for lot, expected in expected_numbers(rules, looks).items():
        fits = {look: expected.get(n, 0) for look in looks[lot] if (n := house_number(look)) is not None}
        meant = max(fits, key=lambda look: looks[lot][look] * fits[look])
        for seen, fit in fits.items():
            if looks[lot][seen] > HESITANT and fit < HESITANT * fits[meant] and len(seen) == len(meant):
                swaps.update(zip(seen, meant, strict=True))
    return {(seen, meant) for seen, meant in swaps if seen != meant}


def with_lookalikes(field: Field, odds: Odds, usual: Collection[str], of_hand: set[Swap]) -> Odds:
    """Only `usual` values are added. A 0 is never beyond doubt, as a roundabout's dot may be lost."""
    best = max(odds, key=odds.__getitem__)
    is_open = odds[best] < BEYOND_DOUBT or best in ("0", ROUNDABOUT) or best not in usual
    floors = dict.fromkeys(swapped(best, USUAL if is_open else ()), CHANCE)
    floors |= dict.fromkeys(swapped(best, of_hand), CHANCE if field.kind == "lot" else CHANCE_IN_POINTS)
    return odds | {other: max(odds.get(other, 0), floor) for other, floor in floors.items() if other in usual}


def one_sign_away(value: str, usual: Collection[str]) -> list[str]:
    """Numbers with one sign changed, the usual lookalikes first, then those with one more or less."""
    if not value[:1].isdigit():
        return []
    longer = (value[:at] + sign + value[at:] for at in range(len(value) + 1) for sign in SIGNS)
    shorter = (value[:at] + value[at + 1 :] for at in range(len(value)))
    near = (*swapped(value, USUAL), *swapped(value, _ANY), *longer, *shorter)
    return [other for other in dict.fromkeys(near) if other in usual and house_number(other) is not None]


def swapped(value: str, swaps: Collection[Swap]) -> Iterator[str]:
    for at in range(len(value)):
        found = ((seen, meant) for seen, meant in sorted(swaps) if value.startswith(seen, at))
        yield from (value[:at] + meant + value[at + len(seen) :] for seen, meant in found)
