"""What a seasoned player knows of a town before the game starts."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from statistics import mean, median

import numpy as np

from scanner.play.engine.board import Gap
from templates.dealing.deal import ROUND_SIZE
from templates.town.model import EFFECTS, Rules

_DRAWS_PER_ROUND = 2  # of a round's numbers, those that one gap can count on, as the gaps compete
_LOTS_A_POOL_CARD_SUITS = 2.0  # in a long gap
_TEMP_REACH = 0.5  # the share of a temp's other numbers that count as drawn

ByGap = list[list[list[float]]]
"""A chance for each lot of a gap, by the gap's lower bound, upper bound and length."""


class FillingOdds:
    def __init__(self, rules: Rules) -> None:
        cards = Counter(card.effect for card in rules.deck)
        self.share = {effect: cards[effect] / len(rules.deck) for effect in EFFECTS}
        self.on_offer = {effect: 1 - (1 - share) ** ROUND_SIZE for effect, share in self.share.items()}
        self.effect_worth = _effect_worth(rules)
        # A number is held as its place among the house numbers, between two that stand for no bound.
        self.offset = 1 - rules.house_numbers[0]
        self.top = len(rules.house_numbers) + 1
        chances = _number_chances(rules, self.share["temp"])
        lots = [street.lots for street in rules.streets]
        self.fills = _fills_by_rounds_left(chances, max(lots), sum(lots))
        self.pools = _pools_by_rounds_left(chances, max(lots), sum(lots), self.share["pool"])

    def bounds(self, gap: Gap) -> tuple[int, int]:
        return int(max(gap.above + self.offset, 0)), int(min(gap.below + self.offset, self.top))


@lru_cache(maxsize=4)
def odds_of(rules: Rules) -> FillingOdds:
    return FillingOdds(rules)


def best_slope(values: Sequence[float], crossed: int, reach: int) -> float:
    """The most points for each box, over any stretch of up to `reach` more boxes."""
    ahead = values[crossed + 1 : crossed + 1 + reach]
    return max(((value - values[crossed]) / boxes for boxes, value in enumerate(ahead, 1)), default=0)


@lru_cache(maxsize=4096)
def track_prospect(values: tuple[float, ...], crossed: int, tries: int, chance: float, price: float) -> float:
    """A track's final value, less the price of each further box, if each try offers a box by `chance`."""
    if tries <= 0 or crossed == len(values) - 1:
        return values[crossed]
    passed = track_prospect(values, crossed, tries - 1, chance, price)
    taken = track_prospect(values, crossed + 1, tries - 1, chance, price) - price
    return passed + chance * max(taken - passed, 0)


def _effect_worth(rules: Rules) -> float:
    """The middle one of what a park, a pool and an estate's fence or agent bring, so no one track sets it."""
    parks = mean(best_slope(street.parks, 0, street.lots) for street in rules.streets)
    pools = best_slope(rules.tracks.pools, 0, len(rules.tracks.pools))
    estates = median(max(values) for values in rules.tracks.estates) / 2
    return median([worth for worth in (parks, pools, estates) if worth > 0] or [1])


def _number_chances(rules: Rules, temp_share: float) -> list[float]:
    shift = rules.temps.shift
    printed = Counter(card.number for card in rules.deck)
    weights = [
        printed[number]
        + _TEMP_REACH * temp_share * sum(printed[number + by] for by in range(-shift, shift + 1) if by)
        for number in rules.house_numbers
    ]
    return [0, *(weight / sum(weights) for weight in weights), 0]


def _fills_by_rounds_left(chances: Sequence[float], longest: int, rounds: int) -> list[ByGap]:
    """Exact, for a gap that sees one number at a time and writes it on the best lot or lets it go."""
    low, number, high = np.ogrid[: len(chances), : len(chances), : len(chances)]
    fitting = np.array(chances, np.float32)[number] * ((low < number) & (number < high))
    houses = np.zeros((longest + 1, len(chances), len(chances)), np.float32)  # by length, low and high
    lengths = np.maximum(np.arange(longest + 1), 1)
    tables: list[ByGap] = []
    for _ in range(rounds + 1):
        tables.append((houses.transpose(1, 2, 0) / lengths).tolist())
        for _ in range(_DRAWS_PER_ROUND):
            for length in range(longest, 0, -1):
                left, right = houses[:length], houses[length - 1 :: -1]
                written = 1 + (left[:, :, :, None] + right[:, None, :, :]).max(axis=0)
                houses[length] += (fitting * np.maximum(written - houses[length][:, None, :], 0)).sum(axis=1)
    return tables


def _pools_by_rounds_left(chances: Sequence[float], longest: int, rounds: int, share: float) -> list[ByGap]:
    """The chance that a pool comes with a number that suits the lot."""
    up_to = np.cumsum(chances)
    fitting = np.maximum((up_to - chances)[None, :] - up_to[:, None], 0)
    suiting = fitting[:, :, None] * np.minimum(_LOTS_A_POOL_CARD_SUITS / np.arange(longest + 1).clip(1), 1)
    return [(1 - (1 - share * suiting) ** (ROUND_SIZE * left)).tolist() for left in range(rounds + 1)]
