"""What is known of a game beyond its sheets."""

from dataclasses import dataclass

from templates.dealing.deal import SPECIAL_CARDS, Deal
from templates.errors import UsageError
from templates.model import MODES, PHASES, Mode, Plan, Rules


@dataclass(frozen=True)
class Game:
    """Raises UsageError if its parts make no sense together. A deal's plans count unless `plans` is given."""

    mode: Mode = "standard"
    plans: tuple[str, ...] = ()  # ids; a set that is left out is not known
    players: int | None = None
    other_temps: tuple[int, ...] = ()  # of the players whose sheets are missing
    deal: Deal | None = None
    aaa_cards: tuple[int, ...] = ()  # in the AAA's stack at each phase; 0 for one that never came
    aaa_points: int | None = None

    def __post_init__(self) -> None:
        if self.mode not in MODES:
            raise UsageError(f"There is no mode {self.mode!r}. Choose from {', '.join(MODES)}.")
        if self.deal and self.deal.mode != self.mode:
            raise UsageError(f"The deal is for mode {self.deal.mode}, but the game's mode is {self.mode}.")
        if self.players is not None and self.players < 1:
            raise UsageError("A game needs at least 1 player.")
        if any(count < 0 for count in (*self.other_temps, *self.aaa_cards)):
            raise UsageError("A count of temps or cards cannot be negative.")
        if len(self.aaa_cards) > len(PHASES):
            raise UsageError(f"Give the AAA's cards at each of the {len(PHASES)} phases, such as 9,12,14.")

    @property
    def solitary(self) -> bool:
        """Whether each sheet is a game of one player against the deck."""
        return self.mode in SPECIAL_CARDS

    @property
    def plan_ids(self) -> tuple[str, ...]:
        return self.plans or (self.deal.plans if self.deal else ())

    def plans_in_play(self, rules: Rules) -> dict[int, Plan]:
        """The known plans, by set. Raises UsageError if a sheet with these rules cannot have them."""
        known = {plan.id: plan for plan in rules.plans}
        chosen: dict[int, Plan] = {}
        for plan_id in self.plan_ids:
            plan = known.get(plan_id.strip().upper())
            if plan is None:
                raise UsageError(
                    f"This town has no plan {plan_id!r}. Its plans are {', '.join(known) or 'none'}."
                )
            if chosen.setdefault(plan.set, plan) != plan:
                raise UsageError(
                    f"Plans {chosen[plan.set].id} and {plan.id} are of the same set. Give one of each set."
                )
        return chosen
