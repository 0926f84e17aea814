"""Rules as a bit-packed difference from other rules.

This is printed on paper, so it never changes. Each `_pack_x` is followed by its mirror, `_unpack_x`.
`unpack` does not validate what it returns.

Version 1 knows only FIRST_VARIANTS and _FIRST_KINDS. Version 2 differs only in that it has room for any
number of both, and is used only where it is needed.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from string import ascii_uppercase

from templates.files.bits import BitReader, BitsError, BitWriter
from templates.town.model import EFFECTS, Card, Plan, Rules, Street, Temps, Track, Tracks
from templates.town.plan_kinds import OWN_KINDS, plan_kinds
from templates.town.variant import FIRST_VARIANTS, VARIANTS, variant_classes

_STREET_BITS = 2
_LOT_BITS = 4
_COUNT_BITS = 5  # of a track's values and temp boxes; also a card's number
_POINT_BITS = 7
_SET_BITS = 2
_LETTER_BITS = 5
_KIND_BITS = 4
_FIRST_KINDS = (
    *("estates", "full-street", "bis", "temps", "street-ends", "parks", "pools", "parks-pools"),
    *("parks-pools-roundabout", "road-ducklings", "street-ducklings", "family-ducklings"),
)
_STEP_ORDER = 1  # of the Golomb code for a track's steps
_POINT_ORDER = 2  # of the Golomb code for the points of plans and temps


class NewerRulesError(BitsError):
    """A variant or a kind of plan that a later release brought."""


def version_for(*towns: Rules) -> int:
    has_first_variants = all(one.name() in FIRST_VARIANTS for town in towns for one in town.variants)
    has_first_kinds = all(plan.kind in _FIRST_KINDS for town in towns for plan in town.plans)
    return 1 if has_first_variants and has_first_kinds else 2


def pack(rules: Rules, base: Rules, version: int) -> bytes:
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
        _pack_plans(bits, rules.plans, base.plans, version)
    count = len(FIRST_VARIANTS)
    if version > 1:  # up to the last one that is in use, so that a longer list changes no bytes
        count = max((VARIANTS.index(one.name()) + 1 for one in (*rules.variants, *base.variants)), default=0)
        bits.small(count)
    for kind in variant_classes()[:count]:
        if bits.flag(rules.variant(kind) != base.variant(kind)):
            rules.variant(kind).pack(bits, base.variant(kind), rules.streets)
    return bits.to_bytes()


def unpack(data: bytes, base: Rules, version: int) -> Rules:
    bits = BitReader(data)
    streets = _unpack_streets(bits, base.streets) if bits.flag() else base.streets
    tracks = _unpack_tracks(bits, base.tracks) if bits.flag() else base.tracks
    temps = _unpack_temps(bits) if bits.flag() else base.temps
    deck = _unpack_deck(bits, base.deck) if bits.flag() else base.deck
    plans = _unpack_plans(bits, base.plans, version) if bits.flag() else base.plans
    count = bits.small() if version > 1 else len(FIRST_VARIANTS)
    if count > len(VARIANTS):
        raise NewerRulesError
    variants = [
        kind.unpack(bits, base.variant(kind), streets) if bits.flag() else base.variant(kind)
        for kind in variant_classes()[:count]
    ]
    return Rules(streets, tracks, temps, deck, plans, tuple(filter(None, variants)))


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


def _pack_plans(bits: BitWriter, plans: Sequence[Plan], base: Sequence[Plan], version: int) -> None:
    """One bit for each inherited plan that is kept or dropped, then those that are new or changed."""
    for plan in base:
        bits.flag(plan in plans)
    others = [plan for plan in plans if plan not in base]
    bits.small(len(others))
    for plan in others:
        bits.fixed(plan.set, _SET_BITS)
        bits.fixed(ascii_uppercase.index(plan.id[1]), _LETTER_BITS)
        if bits.flag(all(replace(old, first=plan.first, later=plan.later) != plan for old in base)):
            _pack_demand(bits, plan, version)
        bits.small(plan.later, _POINT_ORDER)
        bits.small(plan.first - plan.later, _POINT_ORDER)


def _unpack_plans(bits: BitReader, base: Sequence[Plan], version: int) -> tuple[Plan, ...]:
    plans = [plan for plan in base if bits.flag()]
    for _ in range(bits.small()):
        plan_id = f"{bits.fixed(_SET_BITS)}{chr(ord('A') + bits.fixed(_LETTER_BITS))}"
        plan = _unpack_demand(bits, plan_id, version) if bits.flag() else {p.id: p for p in base}.get(plan_id)
        if plan is None:
            raise BitsError(f"there is no plan {plan_id} to change")
        later = bits.small(_POINT_ORDER)
        plans.append(replace(plan, first=later + bits.small(_POINT_ORDER), later=later))
    return tuple(sorted(plans, key=lambda plan: plan.id))


def _pack_demand(bits: BitWriter, plan: Plan, version: int) -> None:
    bits.flag(plan.advanced)
    if bits.flag(plan.kind != "estates"):
        _pack_kind(bits, plan.kind, version)
    details = plan_kinds()[plan.kind].details
    if "sizes" in details:
        bits.small(len(plan.sizes) - 1, _STEP_ORDER)
        for before, after in pairwise((1, *plan.sizes)):
            bits.small(after - before)
    if "street" in details:
        bits.fixed(plan.street - 1, _STREET_BITS)
    if "count" in details:
        bits.small(plan.count - 1, _STEP_ORDER)


def _unpack_demand(bits: BitReader, plan_id: str, version: int) -> Plan:
    advanced = bits.flag()
    kind = _unpack_kind(bits, version) if bits.flag() else "estates"
    plan, details = Plan(plan_id, kind, first=0, later=0, advanced=advanced), plan_kinds()[kind].details
    if "sizes" in details:
        steps = [bits.small() for _ in range(bits.small(_STEP_ORDER) + 1)]
        plan = replace(plan, sizes=tuple(1 + total for total in accumulate(steps)))
    if "street" in details:
        plan = replace(plan, street=bits.fixed(_STREET_BITS) + 1)
    if "count" in details:
        plan = replace(plan, count=bits.small(_STEP_ORDER) + 1)
    return plan


def _kind_lists() -> list[list[str]]:
    """The game's own kinds of plan, then each variant's."""
    return [list(OWN_KINDS), *(list(kind.plan_kinds) for kind in variant_classes())]


def _pack_kind(bits: BitWriter, kind: str, version: int) -> None:
    if version == 1:
        return bits.fixed(_FIRST_KINDS.index(kind), _KIND_BITS)
    owner, kinds = next((n, kinds) for n, kinds in enumerate(_kind_lists()) if kind in kinds)
    bits.small(owner, _STEP_ORDER)
    return bits.small(kinds.index(kind), _STEP_ORDER)


def _unpack_kind(bits: BitReader, version: int) -> str:
    try:
        if version == 1:
            return _FIRST_KINDS[bits.fixed(_KIND_BITS)]
        return _kind_lists()[bits.small(_STEP_ORDER)][bits.small(_STEP_ORDER)]
    except IndexError:
        raise (NewerRulesError if version > 1 else BitsError)("a plan is of no known kind") from None
