"""The deck on a screen. A dealer is a seed and the moves made, so undoing is forgetting the last one."""

from dataclasses import asdict, dataclass, replace
from typing import Any, Literal, Self

from scanner.web.games.towns import studio
from sheetgen.cards.extras import special_words
from templates.dealing.shuffle import Deal, deal_game, expert_hands, longest_game, reshuffle
from templates.errors import UsageError
from templates.model import Card, Mode, Template

Action = Literal["next", "undo", "reshuffle", "claim"]


@dataclass(frozen=True)
class Move:
    action: Action
    plan: str = ""  # that is claimed
    passes: tuple[int, ...] = ()  # in `expert`, the card that each player passes on


@dataclass(frozen=True)
class Dealer:
    template: Template
    mode: Mode
    seed: int
    players: int
    moves: tuple[Move, ...] = ()

    @classmethod
    def from_json(cls, template: Template, state: dict[str, Any]) -> Self:
        moves = tuple(Move(move["action"], move["plan"], tuple(move["passes"])) for move in state["moves"])
        return cls(template, state["mode"], state["seed"], state["players"], moves)

    def to_json(self) -> dict[str, Any]:
        moves = [asdict(move) for move in self.moves]
        return {"mode": self.mode, "seed": self.seed, "players": self.players, "moves": moves}

    @property
    def round(self) -> int:
        """0 until the first cards are turned."""
        return _rounds_in(self.moves)

    @property
    def last_round(self) -> int:
        return longest_game(self.template.rules, self.mode)

    @property
    def can_reshuffle(self) -> bool:
        return self.mode == "standard" and self.round > 0 and Move("reshuffle") not in self.moves

    def after(self, move: Move, plans: tuple[str, ...]) -> Self:
        if move.action == "undo":
            return replace(self, moves=self.moves[:-1])
        if move.action == "reshuffle" and not self.can_reshuffle:
            raise UsageError(
                "The cards are reshuffled once, in a standard game, after the first plan is claimed."
            )
        if move.action == "claim" and (move.plan not in plans or move in self.moves or not self.round):
            raise UsageError("Only an open plan of this game can be claimed, once the cards are out.")
        if move.action == "next" and self.round >= self.last_round:
            raise UsageError("That was the last round that a game can have.")
        dealer = replace(self, moves=(*self.moves, move))
        dealer._hands(dealer._deal())  # raises if the passes do not fit
        return dealer

    def dealt(self, plans: tuple[str, ...]) -> Deal | None:
        """The rounds so far, to audit sheets against. Without its seed, it gives away no card to come."""
        if not self.round or self.mode == "expert":
            return None
        deal = self._deal()
        specials = tuple(special for special in deal.specials if special.round <= self.round)
        return replace(deal, plans=plans, rounds=deal.rounds[: self.round], specials=specials, seed=None)

    def view(self, plans: tuple[str, ...]) -> dict[str, Any]:
        deal, now, words = self._deal(), self.round, studio(self.template)
        solo_drawn = any(special.card == "solo" and special.round <= now for special in deal.specials)
        claims = {move.plan: _rounds_in(self.moves[:n]) for n, move in enumerate(self.moves) if move.plan}

        def card_view(card: Card) -> dict[str, Any]:
            help_text = words.word(f"{card.effect}_help", shift=self.template.rules.temps.shift)
            return {**asdict(card), "name": words.word(card.effect), "help": help_text}

        hands = self._hands(deal) if self.mode == "expert" else deal.rounds[now - 1 : now]
        return {
            "step": len(self.moves),
            "round": now,
            "last_round": self.last_round,
            "hands": [[card_view(card) for card in hand] for hand in hands] if now else [],
            "starter": deal.starter,
            "next": [{"effect": e, "name": words.word(e)} for e in deal.next_effects(now)] if now else [],
            "specials": [special_words(words, _plan_set(card)) for card in deal.specials_in(now)],
            "plans": [
                {"id": plan, "claimed": plan in claims, "later": solo_drawn or claims.get(plan, now) < now}
                for plan in plans
            ],
            "can_reshuffle": self.can_reshuffle,
            "reshuffled_after": deal.reshuffled_after,
            "last_move": self.moves[-1].action if self.moves else None,
        }

    def _deal(self) -> Deal:
        deal = deal_game(self.template.rules, self.mode, self.seed, self.players)
        if Move("reshuffle") in self.moves:
            after = _rounds_in(self.moves[: self.moves.index(Move("reshuffle"))])
            return reshuffle(deal, self.template.rules, after)
        return deal

    def _hands(self, deal: Deal) -> tuple[tuple[Card, ...], ...]:
        if self.mode != "expert":
            return ()
        passes = [move.passes for move in self.moves if move.action == "next"][1:]
        return expert_hands(deal, passes)


def _rounds_in(moves: tuple[Move, ...]) -> int:
    return sum(move.action == "next" for move in moves)


def _plan_set(special: str) -> int:
    """Of a Completed Plan card; 0 for the solo card."""
    return int(special.removeprefix("plan")) if special.startswith("plan") else 0
