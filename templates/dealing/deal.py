"""The cards of one game, and their JSON."""

from collections.abc import Mapping
from dataclasses import dataclass

from templates.errors import UsageError
from templates.files.node import Node
from templates.town import limits
from templates.town.model import EFFECTS, MODES, PLAN_SETS, Card, Effect, Mode

DEAL_FORMAT = 1
ROUND_SIZE = 3
AAA_PHASES = (1, 2, 3)  # in which it scores for its stack
SPECIAL_CARDS: Mapping[Mode, tuple[str, ...]] = {"solo": ("solo",), "aaa": ("plan1", "plan2", "plan3")}
"""The modes for one player, with the cards that they shuffle into the bottom half of the deck."""

MAX_ROUNDS = 1000
MAX_SEED_BITS = 256

_ROUNDS = range(1, MAX_ROUNDS + 1)
_SEEDS = range(-(2**MAX_SEED_BITS), 2**MAX_SEED_BITS)
_KEYS = ("format", "mode", "plans", "seed", "advanced")
_KEYS_BY_MODE: Mapping[Mode, tuple[str, ...]] = {
    "standard": ("rounds", "reshuffled_after"),
    "expert": ("rounds", "hands", "pile", "starter"),
    "solo": ("rounds", "specials"),
    "aaa": ("rounds", "specials"),
}

Round = tuple[Card, ...]
"""In `standard`, three pairs of a number and an effect. Otherwise three cards."""


@dataclass(frozen=True)
class Special:
    """One of SPECIAL_CARDS. It is replaced when drawn, so its round still has three construction cards."""

    round: int
    card: str


@dataclass(frozen=True)
class Deal:
    """The plans and cards of one game."""

    mode: Mode
    plans: tuple[str, ...]
    rounds: tuple[Round, ...] = ()  # none are dealt ahead in `expert`
    specials: tuple[Special, ...] = ()
    seed: int | None = None
    advanced: bool = False
    reshuffled_after: int | None = None  # the round that the one reshuffle of `standard` followed
    hands: tuple[Round, ...] = ()  # `expert`: each player's first hand,
    pile: tuple[Card, ...] = ()  # the rest of the deck from its top,
    starter: int | None = None  # and the player who holds the solo card

    def next_effects(self, round_number: int) -> tuple[Effect, ...]:
        """The effects that the corners of a `standard` round's number cards announce."""
        known = self.mode == "standard" and round_number < len(self.rounds)
        return tuple(pair.effect for pair in self.rounds[round_number]) if known else ()

    def specials_in(self, round_number: int) -> tuple[str, ...]:
        return tuple(special.card for special in self.specials if special.round == round_number)


def aaa_phase_points(cards: int) -> int:
    """What the AAA scores in a phase: 1 for each whole pair. Its stack gains a card a round."""
    return cards // 2


def as_deal(value: object) -> Deal:
    """What a public function was given for a deal: a Deal, or its parsed JSON."""
    return value if isinstance(value, Deal) else deal_from_json(value)


def deal_to_json(deal: Deal) -> dict[str, object]:
    """What `sheetgen deal --json` writes."""
    deal = as_deal(deal)
    extras = {
        "seed": deal.seed,
        "advanced": deal.advanced,
        "reshuffled_after": deal.reshuffled_after,
        "starter": deal.starter,
        "specials": [{"round": special.round, "card": special.card} for special in deal.specials] or None,
        "hands": [_cards_to_json(hand) for hand in deal.hands] or None,
        "pile": _cards_to_json(deal.pile) or None,
    }
    return {
        "format": DEAL_FORMAT,
        "mode": deal.mode,
        "plans": list(deal.plans),
        **{key: value for key, value in extras.items() if value is not None},
        "rounds": [_cards_to_json(cards) for cards in deal.rounds],
    }


def deal_from_json(value: object) -> Deal:
    """Raises UsageError, naming the place, if the value is no deal."""
    return deal_at(Node(value, ("deal",), UsageError))


def _cards_to_json(cards: tuple[Card, ...]) -> list[list[int | str]]:
    return [[card.number, card.effect] for card in cards]


def deal_at(node: Node) -> Deal:
    node.check_format(DEAL_FORMAT)
    keys = {key: entry for key, entry in node.entries().items() if entry.value is not None}
    mode = keys["mode"].lowered().choice(MODES) if "mode" in keys else "standard"
    node.table((*_KEYS, *_KEYS_BY_MODE[mode]), required=() if mode == "expert" else ("rounds",))

    def listed(key: str, most: int, noun: str, least: int = 0) -> list[Node]:
        return keys.get(key, node.child(key, [])).items(range(least, most + 1), noun)

    def number(key: str, allowed: range) -> int | None:
        return keys[key].whole(allowed) if key in keys else None

    rounds = listed("rounds", MAX_ROUNDS, "items.rounds", least=int(mode != "expert"))
    return Deal(
        mode=mode,
        plans=tuple(
            plan.text("1A").strip().upper() for plan in listed("plans", len(PLAN_SETS), "items.plans")
        ),
        rounds=tuple(map(_read_round, rounds)),
        specials=tuple(
            _read_special(item, mode) for item in listed("specials", len(PLAN_SETS), "items.cards")
        ),
        seed=number("seed", _SEEDS),
        advanced="advanced" in keys and keys["advanced"].boolean(),
        reshuffled_after=number("reshuffled_after", _ROUNDS),
        hands=tuple(map(_read_round, listed("hands", limits.DECK_CARDS[-1], "items.hands"))),
        pile=tuple(map(_read_card, listed("pile", limits.DECK_CARDS[-1], "items.cards"))),
        starter=number("starter", range(1, limits.DECK_CARDS.stop)),
    )


def _read_round(node: Node) -> Round:
    return tuple(map(_read_card, node.items(range(ROUND_SIZE, ROUND_SIZE + 1), "items.cards")))


def _read_card(node: Node) -> Card:
    number, effect = node.items(range(2, 3), "items.card_parts")
    return Card(number.whole(limits.HOUSE_NUMBERS), effect.lowered().choice(EFFECTS))


def _read_special(node: Node, mode: Mode) -> Special:
    keys = node.table(("round", "card"), required=("round", "card"))
    return Special(keys["round"].whole(_ROUNDS), keys["card"].lowered().choice(SPECIAL_CARDS[mode]))
