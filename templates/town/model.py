"""What a template is. Streets, lots and boxes count from 1."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeVar, get_args

from templates.errors import Problem
from templates.messages.language import ENGLISH

if TYPE_CHECKING:
    from templates.town.variant import Variant

AnyVariant = TypeVar("AnyVariant", bound="Variant")

Effect = Literal["surveyor", "agent", "park", "pool", "temp", "bis"]
Mode = Literal["standard", "expert", "solo", "aaa"]
Scenery = Literal["suburb", "snow", "spring", "beach"]

EFFECTS: tuple[Effect, ...] = get_args(Effect)
MODES: tuple[Mode, ...] = get_args(Mode)
SCENERIES: tuple[Scenery, ...] = get_args(Scenery)
PLAN_SETS = (1, 2, 3)
PLACEHOLDER = r"\{(\w+)\}"

Place = tuple[int, int]
"""A street and a lot in it."""

Track = tuple[int, ...]
"""The values of a track. It is worth its first uncrossed value, so the last has no box."""


@dataclass(frozen=True)
class Street:
    lots: int
    pools: tuple[int, ...]
    parks: Track


@dataclass(frozen=True)
class Tracks:
    pools: Track
    estates: tuple[Track, ...]  # for estates of 1 house, of 2, and so on
    bis: Track
    roundabouts: Track
    refusals: Track
    temps: int  # boxes


@dataclass(frozen=True)
class Temps:
    shift: int  # how far a temp may change a number
    places: tuple[int, ...]  # points for the most temps, the second most, and so on
    solo_needed: int
    solo_points: int


@dataclass(frozen=True, order=True)
class Card:
    number: int
    effect: Effect


@dataclass(frozen=True)
class Plan:
    id: str  # its set, then a capital letter
    kind: str  # a key of `plan_kinds()`
    first: int
    later: int
    advanced: bool = False
    sizes: tuple[int, ...] = ()
    street: int = 0
    count: int = 0

    @property
    def set(self) -> int:
        return int(self.id[0])


@dataclass(frozen=True)
class Rules:
    """All that bears on a score or a finding. This is what a sheet's codes carry.

    Streets are aligned at their right ends. A custom town may have a street with no pools or no park boxes,
    a track with no boxes, or a set with no plans.
    """

    streets: tuple[Street, ...]
    tracks: Tracks
    temps: Temps
    deck: tuple[Card, ...]  # sorted
    plans: tuple[Plan, ...]  # sorted by id
    variants: tuple["Variant", ...] = ()  # those that the town has, in the order of VARIANTS

    def __hash__(self) -> int:
        return hash((self.streets, self.tracks))  # rules key many caches, and the deck is slow to hash

    def variant(self, kind: type[AnyVariant]) -> AnyVariant:
        """The town's own, or an empty one."""
        return next((variant for variant in self.variants if isinstance(variant, kind)), None) or kind()

    @cached_property
    def house_numbers(self) -> range:
        """From the lowest to the highest number that a card and a temp can give."""
        shift = self.temps.shift
        return range(max(0, self.deck[0].number - shift), self.deck[-1].number + shift + 1)

    @cached_property
    def card_numbers(self) -> frozenset[int]:
        return frozenset(card.number for card in self.deck)

    @cached_property
    def temp_numbers(self) -> frozenset[int]:
        """The numbers that only a temp gives."""
        shift = self.temps.shift if any(card.effect == "temp" for card in self.deck) else 0
        near = {number + change for number in self.card_numbers for change in range(-shift, shift + 1)}
        return frozenset(number for number in near - self.card_numbers if number >= 0)

    @cached_property
    def valued_tracks(self) -> Mapping[str, Track]:
        """The tracks that are crossed from their start, by the field id of their boxes less the number."""
        tracks = self.tracks
        return {
            **{f"park.{number}": street.parks for number, street in enumerate(self.streets, 1)},
            "track.pools": tracks.pools,
            **{f"track.estate{size}": values for size, values in enumerate(tracks.estates, 1)},
            "track.bis": tracks.bis,
            "track.roundabouts": tracks.roundabouts,
            "track.refusals": tracks.refusals,
        }

    @cached_property
    def box_counts(self) -> Mapping[str, int]:
        """How many boxes each track has, temps included."""
        counts = {track: len(values) - 1 for track, values in self.valued_tracks.items()}
        return {**counts, "track.temps": self.tracks.temps}

    @property
    def score_parts(self) -> tuple[str, ...]:
        """The parts of this town's score, in the order of the line of sums."""
        gains = ("plans", "parks", "pools", "temps", "estates")
        return (*gains, *dict.fromkeys(variant.part for variant in self.variants), *PENALTIES)


PENALTIES = ("bis", "roundabouts", "refusals")


class Reminder(NamedTuple):
    """A rule, as an aid card or a printed deal gives it."""

    topic: str  # names its picture
    heading: str
    text: str


@dataclass(frozen=True)
class Look:
    """What changes the print and nothing else. Colours are `#rrggbb`."""

    title: str = ""
    colours: Mapping[str, str] = field(default_factory=dict, hash=False)
    wording: Mapping[str, str] = field(default_factory=dict, hash=False)  # every text, by its key
    chosen_language: str | None = None
    scenery: Scenery = "suburb"

    @property
    def language(self) -> str:
        return self.chosen_language or ENGLISH

    def word(self, key: str, /, **fills: object) -> str:
        """A text, with what it names in braces filled in. For a `count` of 1, KEY_one stands in for KEY."""
        text = self.wording.get(f"{key}_one") if fills.get("count") == 1 else None
        return re.sub(
            PLACEHOLDER, lambda found: str(fills.get(found[1], found[0])), text or self.wording[key]
        )

    def reminder(self, topic: str, heading: str, /, *sentences: str, **fills: object) -> Reminder:
        """From the keys of its texts."""
        text = " ".join(filter(None, (self.word(key, **fills) for key in sentences)))
        return Reminder(topic, self.word(heading, **fills), text)


@dataclass(frozen=True)
class Template:
    """A town: its rules, and how it is printed."""

    rules: Rules
    look: Look
    base: str  # the revision of the built-in that it is or extends, such as "classic@1"
    problems: tuple[Problem, ...] = field(default=(), compare=False)  # what loading dropped, and why

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(problem.message for problem in self.problems)
