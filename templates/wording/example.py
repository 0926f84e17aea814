"""A worked example that holds in any town: one of its streets at the end of a game, and what that scores."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from templates.town.fields import BIS
from templates.town.model import Rules, Template

_ESTATES = (3, 2)  # then comes one more house, with a gap after it


class Step(NamedTuple):
    topic: str  # names its picture
    text: str
    points: int


class Example(NamedTuple):
    street: int
    lots: Sequence[str]  # as they are written
    fences: Sequence[int]  # after these lots
    pools: Sequence[int]
    circled: int | None  # the pool that was built
    steps: Sequence[Step]
    sum: str  # the words for `total`

    @property
    def total(self) -> int:
        return sum(step.points for step in self.steps)


def worked_example(template: Template) -> Example:
    rules, word = template.rules, template.look.word
    number, street = max(enumerate(rules.streets, 1), key=lambda one: min(one[1].lots, 10))
    numbers = sorted(rules.card_numbers)
    room = min(street.lots, len(numbers))
    fences = [
        end for end in accumulate(min(size, len(rules.tracks.estates)) for size in _ESTATES) if end <= room
    ]
    fences = fences or [min(room, len(rules.tracks.estates))]
    houses = fences[-1] + (fences[-1] < room and fences[-1] + 1 < street.lots)
    pitch = max(1, len(numbers) // street.lots)
    lots = [str(number) for number in numbers[1 if len(numbers) > houses * pitch else 0 :: pitch][:houses]]
    has_copy = _can_use(rules, "bis", "track.bis") and len(fences) > 1 and fences[1] - fences[0] > 1
    if has_copy:
        lots[fences[-1] - 1] = lots[fences[-1] - 2] + BIS
    hosts = (lot for lot in street.pools if lot <= houses and not lots[lot - 1].endswith(BIS))
    circled = next(hosts, None) if _can_use(rules, "pool", "track.pools") else None

    def steps() -> Iterator[Step]:
        for start, end in pairwise([0, *fences]):
            text = word("example_estate", houses=", ".join(lots[start:end]), size=end - start)
            yield Step("house", text, rules.tracks.estates[end - start - 1][0])
        if houses > fences[-1]:
            yield Step("surveyor", word("example_gap", houses=lots[-1]), 0)
        if _can_use(rules, "park", f"park.{number}"):
            yield Step("park", word("example_park"), street.parks[1])
        if circled:
            yield Step("pool", word("example_pool", houses=lots[circled - 1]), rules.tracks.pools[1])
        if has_copy:
            yield Step("bis", word("example_bis", houses=lots[fences[-1] - 1]), -rules.tracks.bis[1])

    row = [*lots, *[""] * (street.lots - houses)]
    drawn = [end for end in fences if end < street.lots]
    left_out = ", ".join(variant.reminders(template.look, rules)[0].heading for variant in rules.variants)
    together = word("example_sum_without", parts=left_out) if left_out else word("example_sum")
    return Example(number, row, drawn, street.pools, circled, list(steps()), together)


def _can_use(rules: Rules, effect: str, track: str) -> bool:
    return bool(rules.box_counts[track]) and any(card.effect == effect for card in rules.deck)
