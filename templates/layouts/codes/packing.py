"""Rules as a bit-packed difference from other rules.

This is printed on paper, so it never changes. Each `_pack_x` is followed by its mirror, `_unpack_x`.
`unpack` does not validate what it returns.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from string import ascii_uppercase

from templates.layouts.codes.bits import BitReader, BitsError, BitWriter
from templates.town.model import (
    EFFECTS,
    FAMILIES,
    Card,
    Duckling,
    Family,
    FamilyName,
    Place,
    Plan,
    Rules,
    Street,
    Temps,
    Track,
    Tracks,
)
from templates.town.toml.ducklings import duckling_id
from templates.town.toml.plans import DETAIL_BY_KIND, PLAN_KINDS

_STREET_BITS = 2
_LOT_BITS = 4
_COUNT_BITS = 5  # of a track's values, temp boxes and a family's ducklings; also a card's number
_POINT_BITS = 7
_SET_BITS = 2
_LETTER_BITS = 5
_KIND_BITS = 4
_DIRECTION_BITS = 2
_DIRECTIONS = ((0, -1), (0, 1), (-1, 0), (1, 0))  # in streets and lots
_STEP_ORDER = 1  # of the Golomb code for a track's steps
_POINT_ORDER = 2  # of the Golomb code for the points of plans and temps


def pack(rules: Rules, base: Rules) -> bytes:
    bits = BitWriter()
    if bits.flag(rules.streets != base.streets):
        _pack_streets(bits, rules.streets, base.streets)
    if bits.flag(rules.tracks != base.tracks):
        _pack_tracks(bits, rules.tracks, base.tracks)
    if bits.flag(rules.temps != base.temps):
        _pack_temps(bits, rules.temps)
    if bits.flag(rules.deck != base.deck):
        _pack_deck(bits, rules.deck, base.deck)
    if bits.flag(rules.plans != base.plans):
        _pack_plans(bits, rules.plans, base.plans)
    if bits.flag(rules.families != base.families):
        for name in FAMILIES:
            _pack_family(bits, _family(rules, name), _family(base, name), rules.streets)
    return bits.to_bytes()


def unpack(data: bytes, base: Rules) -> Rules:
    bits = BitReader(data)
    streets = _unpack_streets(bits, base.streets) if bits.flag() else base.streets
    tracks = _unpack_tracks(bits, base.tracks) if bits.flag() else base.tracks
    temps = _unpack_temps(bits) if bits.flag() else base.temps
    deck = _unpack_deck(bits, base.deck) if bits.flag() else base.deck
    plans = _unpack_plans(bits, base.plans) if bits.flag() else base.plans
    families = base.families
    if bits.flag():
        found = [_unpack_family(bits, name, _family(base, name), streets) for name in FAMILIES]
        families = tuple(family for family in found if family)
    return Rules(streets, tracks, temps, deck, plans, families)


def _pack_track(bits: BitWriter, track: Track, base: Track) -> None:
    if not bits.flag(track != base):
        return
    bits.fixed(len(track), _COUNT_BITS)
    steps = [after - before for before, after in pairwise((0, *track))]
    if bits.flag(all(step >= 0 for step in steps)):
        for step in steps:
            bits.small(step, _STEP_ORDER)
    else:
        for value in track:
            bits.fixed(value, _POINT_BITS)


def _unpack_track(bits: BitReader, base: Track) -> Track:
    if not bits.flag():
        return base
    length = bits.fixed(_COUNT_BITS)
    if bits.flag():
        return tuple(accumulate(bits.small(_STEP_ORDER) for _ in range(length)))
    return tuple(bits.fixed(_POINT_BITS) for _ in range(length))


def _parks(streets: Sequence[Street], index: int) -> Track:
    return streets[index].parks if index < len(streets) else ()


def _pack_streets(bits: BitWriter, streets: Sequence[Street], base: Sequence[Street]) -> None:
    bits.fixed(len(streets) - 1, _STREET_BITS)
    for index, street in enumerate(streets):
        bits.fixed(street.lots, _LOT_BITS)
        for lot in range(1, street.lots + 1):
            bits.flag(lot in street.pools)
        _pack_track(bits, street.parks, _parks(base, index))


def _unpack_streets(bits: BitReader, base: Sequence[Street]) -> tuple[Street, ...]:
    streets = []
    for index in range(bits.fixed(_STREET_BITS) + 1):
        lots = bits.fixed(_LOT_BITS)
        pools = tuple(lot for lot in range(1, lots + 1) if bits.flag())
        streets.append(Street(lots, pools, _unpack_track(bits, _parks(base, index))))
    return tuple(streets)


def _valued(tracks: Tracks) -> tuple[Track, ...]:
    return (tracks.pools, tracks.bis, tracks.roundabouts, tracks.refusals, *tracks.estates)


def _pack_tracks(bits: BitWriter, tracks: Tracks, base: Tracks) -> None:
    for track, inherited in zip(_valued(tracks), _valued(base), strict=True):
        _pack_track(bits, track, inherited)
    bits.fixed(tracks.temps, _COUNT_BITS)


def _unpack_tracks(bits: BitReader, base: Tracks) -> Tracks:
    pools, bis, roundabouts, refusals, *estates = [_unpack_track(bits, track) for track in _valued(base)]
    return Tracks(pools, tuple(estates), bis, roundabouts, refusals, bits.fixed(_COUNT_BITS))


def _pack_temps(bits: BitWriter, temps: Temps) -> None:
    for value in (temps.shift, temps.solo_needed, temps.solo_points, len(temps.places), *temps.places):
        bits.small(value, _POINT_ORDER)


def _unpack_temps(bits: BitReader) -> Temps:
    shift, solo_needed, solo_points, places = [bits.small(_POINT_ORDER) for _ in range(4)]
    return Temps(shift, tuple(bits.small(_POINT_ORDER) for _ in range(places)), solo_needed, solo_points)


def _copies(deck: Counter[Card], number: int) -> list[int]:
    return [deck[Card(number, effect)] for effect in EFFECTS]


def _pack_deck(bits: BitWriter, deck: Sequence[Card], base: Sequence[Card]) -> None:
    lowest, highest = deck[0].number, deck[-1].number
    bits.fixed(lowest, _COUNT_BITS)
    bits.fixed(highest, _COUNT_BITS)
    cards, inherited = Counter(deck), Counter(base)
    for number in range(lowest, highest + 1):
        row = _copies(cards, number)
        if bits.flag(row != _copies(inherited, number)) and bits.flag(row != _copies(cards, number - 1)):
            for copies in row:
                bits.small(copies)


def _unpack_deck(bits: BitReader, base: Sequence[Card]) -> tuple[Card, ...]:
    lowest, highest = bits.fixed(_COUNT_BITS), bits.fixed(_COUNT_BITS)
    cards: Counter[Card] = Counter()
    inherited = Counter(base)
    for number in range(lowest, highest + 1):
        if not bits.flag():
            row = _copies(inherited, number)
        else:
            row = [bits.small() for _ in EFFECTS] if bits.flag() else _copies(cards, number - 1)
        cards.update({Card(number, effect): copies for effect, copies in zip(EFFECTS, row, strict=True)})
    return tuple(card for card in sorted(cards) for _ in range(cards[card]))


def _pack_plans(bits: BitWriter, plans: Sequence[Plan], base: Sequence[Plan]) -> None:
    """One bit for each inherited plan that is kept or dropped, then those that are new or changed."""
    for plan in base:
        bits.flag(plan in plans)
    others = [plan for plan in plans if plan not in base]
    bits.small(len(others))
    for plan in others:
        bits.fixed(plan.set, _SET_BITS)
        bits.fixed(ascii_uppercase.index(plan.id[1]), _LETTER_BITS)
        if bits.flag(all(replace(old, first=plan.first, later=plan.later) != plan for old in base)):
            _pack_demand(bits, plan)
        bits.small(plan.later, _POINT_ORDER)
        bits.small(plan.first - plan.later, _POINT_ORDER)


def _unpack_plans(bits: BitReader, base: Sequence[Plan]) -> tuple[Plan, ...]:
    plans = [plan for plan in base if bits.flag()]
    for _ in range(bits.small()):
        plan_id = f"{bits.fixed(_SET_BITS)}{chr(ord('A') + bits.fixed(_LETTER_BITS))}"
        plan = _unpack_demand(bits, plan_id) if bits.flag() else {p.id: p for p in base}.get(plan_id)
        if plan is None:
            raise BitsError(f"there is no plan {plan_id} to change")
        later = bits.small(_POINT_ORDER)
        plans.append(replace(plan, first=later + bits.small(_POINT_ORDER), later=later))
    return tuple(sorted(plans, key=lambda plan: plan.id))


def _pack_demand(bits: BitWriter, plan: Plan) -> None:
    bits.flag(plan.advanced)
    if bits.flag(plan.kind != "estates"):
        bits.fixed(PLAN_KINDS.index(plan.kind), _KIND_BITS)
    match DETAIL_BY_KIND.get(plan.kind):
        case "sizes":
            bits.small(len(plan.sizes) - 1, _STEP_ORDER)
            for before, after in pairwise((1, *plan.sizes)):
                bits.small(after - before)
        case "street":
            bits.fixed(plan.street - 1, _STREET_BITS)
        case "count":
            bits.small(plan.count - 1, _STEP_ORDER)


def _unpack_demand(bits: BitReader, plan_id: str) -> Plan:
    advanced = bits.flag()
    kind = dict(enumerate(PLAN_KINDS)).get(bits.fixed(_KIND_BITS)) if bits.flag() else "estates"
    if kind is None:
        raise BitsError("a plan is of no known kind")
    plan = Plan(plan_id, kind, first=0, later=0, advanced=advanced)
    match DETAIL_BY_KIND.get(kind):
        case "sizes":
            steps = [bits.small() for _ in range(bits.small(_STEP_ORDER) + 1)]
            return replace(plan, sizes=tuple(1 + total for total in accumulate(steps)))
        case "street":
            return replace(plan, street=bits.fixed(_STREET_BITS) + 1)
        case "count":
            return replace(plan, count=bits.small(_STEP_ORDER) + 1)
    return plan


def _family(rules: Rules, name: FamilyName) -> Family | None:
    return next((family for family in rules.families if family.name == name), None)


def _neighbour(place: Place, direction: int, streets: Sequence[Street]) -> Place:
    """The lot one step away, which need not exist. Streets are aligned at their right ends."""
    lengths = {number: street.lots for number, street in enumerate(streets, 1)}
    down, right = _DIRECTIONS[direction]
    street, lot = place
    return street + down, lot + right + lengths.get(street + down, 0) - lengths.get(street, 0)


def _pack_family(
    bits: BitWriter, family: Family | None, base: Family | None, streets: Sequence[Street]
) -> None:
    """A walk from the parent: each duckling is a step, after a jump where the chain branches."""
    bits.fixed(len(family.ducklings) if family else 0, _COUNT_BITS)
    if family is None:
        return
    if bits.flag(
        base is not None and family == replace(base, ducklings=base.ducklings[: len(family.ducklings)])
    ):
        return
    here = family.parent
    _pack_place(bits, here)
    for duckling in family.ducklings:
        if bits.flag(here not in duckling.lots):
            here = duckling.lots[0]
            _pack_place(bits, here)
        steps = [_neighbour(here, direction, streets) for direction in range(len(_DIRECTIONS))]
        here = next(lot for lot in duckling.lots if lot != here)
        bits.fixed(steps.index(here), _DIRECTION_BITS)


def _unpack_family(
    bits: BitReader, name: FamilyName, base: Family | None, streets: Sequence[Street]
) -> Family | None:
    count = bits.fixed(_COUNT_BITS)
    if count == 0:
        return None
    if bits.flag():
        return base and replace(base, ducklings=base.ducklings[:count])
    here = parent = _unpack_place(bits)
    ducklings = []
    for number in range(1, count + 1):
        start = _unpack_place(bits) if bits.flag() else here
        here = _neighbour(start, bits.fixed(_DIRECTION_BITS), streets)
        ducklings.append(Duckling(duckling_id(name, number), (min(start, here), max(start, here))))
    return Family(name, parent, tuple(ducklings))


def _pack_place(bits: BitWriter, place: Place) -> None:
    bits.fixed(place[0] - 1, _STREET_BITS)
    bits.fixed(place[1], _LOT_BITS)


def _unpack_place(bits: BitReader) -> Place:
    return bits.fixed(_STREET_BITS) + 1, bits.fixed(_LOT_BITS)
