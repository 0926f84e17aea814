"""What is known of a game beyond its sheets."""

from dataclasses import dataclass, field, replace

from templates.dealing.deal import AAA_PHASES, SPECIAL_CARDS, Deal
from templates.errors import UsageError
from templates.messages import Phrase
from templates.town.model import MODES, Mode, Plan, Rules, Template


@dataclass(frozen=True)
class Game:
    """Raises UsageError if its parts make no sense together. A deal's plans count unless `plans` is given."""

    mode: Mode = "standard"
    plans: tuple[str, ...] = ()  # ids; a set that is left out is not known
    players: int | None = None
    other_temps: tuple[int, ...] = ()  # of the players whose sheets are missing
    deal: Deal | None = field(default=None, hash=False)  # a game keys caches, and a deal is slow to hash
    aaa_cards: tuple[int | None, ...] = ()  # in the AAA's stack at each phase; 0 for one that never came
    aaa_points: int | None = None
    template: Template | None = None  # the town that was played, where more than the sheets say so

    def __post_init__(self) -> None:
        if self.mode not in MODES:
            raise UsageError("dealing.no_mode", mode=self.mode, modes=MODES)
        if self.deal and self.deal.mode != self.mode:
            raise UsageError("option.deal_mode", about="mode", dealt=self.deal.mode, mode=self.mode)
        if self.players is not None and self.players < 1:
            raise UsageError("dealing.no_player", about="players")
        if any(count and count < 0 for count in (*self.other_temps, *self.aaa_cards)):
            raise UsageError("option.negative")
        if len(self.aaa_cards) > len(AAA_PHASES):
            raise UsageError("option.aaa_phases", about="aaa_cards", phases=len(AAA_PHASES))

    @property
    def solitary(self) -> bool:
        """Whether each sheet is a game of one player against the deck."""
        return self.mode in SPECIAL_CARDS

    @property
    def plan_ids(self) -> tuple[str, ...]:
        return self.plans or (self.deal.plans if self.deal else ())

    def has_plans_of(self, rules: Rules) -> bool:
        return {plan.strip().upper() for plan in self.plan_ids} <= {plan.id for plan in rules.plans}

    def for_sheet(self, rules: Rules) -> "Game":
        """What bears on one sheet by itself. Another town's plans and cards say nothing of it."""
        own = replace(self, players=None, other_temps=(), aaa_points=None, template=None)
        fits = self.has_plans_of(rules) and not (self.template and self.template.rules.deck != rules.deck)
        return own if fits else replace(own, plans=(), deal=None)

    def plans_in_play(self, rules: Rules) -> dict[int, Plan]:
        """The known plans, by set. Raises UsageError if a sheet with these rules cannot have them."""
        known = {plan.id: plan for plan in rules.plans}
        chosen: dict[int, Plan] = {}
        for plan_id in self.plan_ids:
            plan = known.get(plan_id.strip().upper())
            if plan is None:
                raise UsageError(
                    "option.no_plan", about="plans", plan=plan_id, plans=list(known) or [Phrase("term.none")]
                )
            if chosen.setdefault(plan.set, plan) != plan:
                raise UsageError("option.same_set", about="plans", one=chosen[plan.set].id, other=plan.id)
        return chosen
