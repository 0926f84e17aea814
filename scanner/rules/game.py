"""What is known of a game beyond its sheets."""

from dataclasses import dataclass, field, replace

from templates.dealing.deal import SPECIAL_CARDS, Deal
from templates.errors import UsageError
from templates.town.model import MODES, PHASES, Mode, Plan, Rules, Template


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
            raise UsageError(f"There is no mode {self.mode!r}. Choose from {', '.join(MODES)}.")
        if self.deal and self.deal.mode != self.mode:
            message = f"The deal is for mode {self.deal.mode}, but the game's mode is {self.mode}."
            raise UsageError(message, about="mode")
        if self.players is not None and self.players < 1:
            raise UsageError("A game needs at least 1 player.", about="players")
        if any(count and count < 0 for count in (*self.other_temps, *self.aaa_cards)):
            raise UsageError("A count of temps or cards cannot be negative.")
        if len(self.aaa_cards) > len(PHASES):
            message = f"Give the AAA's cards at each of the {len(PHASES)} phases, such as 9,12,14."
            raise UsageError(message, about="aaa_cards")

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
                    f"This town has no plan {plan_id!r}. Its plans are {', '.join(known) or 'none'}.",
                    about="plans",
                )
            if chosen.setdefault(plan.set, plan) != plan:
                raise UsageError(
                    f"Plans {chosen[plan.set].id} and {plan.id} are of the same set. Give one of each set.",
                    about="plans",
                )
        return chosen
