"""A dealer is a seed and the moves made. All else follows from those."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, Self

from templates.dealing.deal import Deal, Round
from templates.dealing.shuffle import deal_game, expert_hands, longest_game, reshuffle
from templates.messages import Phrase
from templates.town.loader import StoredTemplate
from templates.town.model import Card, Mode, Rules

Action = Literal["next", "reshuffle", "claim", "pass", "family", "call"]
"""The last two are the calls of variants."""


@dataclass(frozen=True)
class Move:
    action: Action
    round: int  # that it was made in; for "next", the one that it deals
    subject: str = ""  # the plan that is claimed, or what is called
    seat: int = 0  # who passes a card, from 0,
    card: int = 0  # and which of the three

    @property
    def matter(self) -> str:
        """What it settles. A second move on the same matter replaces it."""
        if self.action in ("next", "pass"):
            return f"{self.action} {self.round} {self.seat}"
        return f"{self.action} {self.subject}"


@dataclass(frozen=True)
class Dealer:
    template: StoredTemplate
    mode: Mode
    seed: int
    players: int
    advanced: bool
    plans: tuple[str, ...]
    moves: Mapping[str, Move] = field(default_factory=dict)  # by matter, in the order in which they were made

    @property
    def rules(self) -> Rules:
        return self.template.rules

    def with_move(self, move: Move) -> Self:
        return replace(self, moves={**self.moves, move.matter: move})

    def without(self, moves: Collection[Move]) -> Self:
        return replace(self, moves={matter: move for matter, move in self.moves.items() if move not in moves})

    def made(self, action: Action) -> list[Move]:
        return [move for move in self.moves.values() if move.action == action]

    @property
    def steps(self) -> list[Move]:
        """The moves that concern the whole table, by round."""
        steps = (move for move in self.moves.values() if move.action != "pass")
        return sorted(steps, key=lambda move: (move.round, move.action != "next"))

    @property
    def round(self) -> int:
        """0 until the first cards are turned."""
        return len(self.made("next"))

    @property
    def last_round(self) -> int:
        return longest_game(self.rules, self.mode)

    @property
    def is_sound(self) -> bool:
        """Whether the moves make a game. Taking one out of the middle may leave them short of that."""
        passing = range(1, self.round) if self.mode == "expert" else ()
        return (
            all(1 <= move.round <= self.round <= self.last_round for move in self.moves.values())
            and all(None not in self.passes(number) for number in passing)
            and {plan.id for plan in self.rules.plans}.issuperset(self.plans)
        )

    @property
    def can_reshuffle(self) -> bool:
        """Once, in a standard game, in the round of the first claim."""
        first_claim = min(self.claims.values(), default=None)
        return self.mode == "standard" and first_claim == self.round and not self.made("reshuffle")

    @property
    def claims(self) -> dict[str, int]:
        """The round in which each plan was first claimed."""
        return {move.subject: move.round for move in self.made("claim")}

    @cached_property
    def deal(self) -> Deal:
        """With the cards still to come."""
        deal = deal_game(self.rules, self.mode, self.seed, self.players)
        return next((reshuffle(deal, self.rules, move.round) for move in self.made("reshuffle")), deal)

    @property
    def dealt(self) -> Deal | None:
        """The rounds so far, to audit sheets against. Without its seed, it gives away no card to come."""
        if not self.round or self.mode == "expert":
            return None
        specials = tuple(special for special in self.deal.specials if special.round <= self.round)
        rounds = self.deal.rounds[: self.round]
        return replace(self.deal, plans=self.plans, rounds=rounds, specials=specials, seed=None)

    @property
    def drawn(self) -> dict[str, int]:
        """The round of each special card that has turned up."""
        return {special.card: special.round for special in self.deal.specials if special.round <= self.round}

    @property
    def hands(self) -> tuple[Round, ...]:
        """One for each player in `expert`, and otherwise the one that is on the table."""
        if not self.round:
            return ()
        if self.mode != "expert":
            return (self.deal.rounds[self.round - 1],)
        passed = [[card or 0 for card in self.passes(number)] for number in range(1, self.round)]
        return expert_hands(self.deal, passed)

    def passes(self, round_number: int) -> list[int | None]:
        """The card that each player passes on, or that goes to the AAA."""
        cards = {move.seat: move.card for move in self.made("pass") if move.round == round_number}
        return [cards.get(seat) for seat in range({"expert": self.players, "aaa": 1}.get(self.mode, 0))]

    @property
    def aaa_stack(self) -> list[Card | None]:
        """A card for each round; None where the player has not said which."""
        rounds = enumerate(self.deal.rounds[: self.round], 1)
        return [None if (card := self.passes(number)[0]) is None else cards[card] for number, cards in rounds]

    def seat_names(self, people: Sequence[str]) -> list[Phrase | str]:
        unnamed = (Phrase("dealer.player", number=seat + 1) for seat in range(len(people), self.players))
        return [*people[: self.players], *unnamed]
