"""What each module of `scanner/rules/variants/` says of its variant."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, Literal, NamedTuple, TypeVar

from scanner.rules.analysis import AnalysedRecord
from scanner.rules.finding import Finding, RuleId
from scanner.rules.game import Game
from scanner.rules.record import Record
from scanner.rules.seated import Table
from templates.files.node import Node
from templates.messages import Phrase
from templates.town.model import Place, Plan, Rules
from templates.town.variant import Variant, counterparts

Own = TypeVar("Own", bound=Variant)
WHOLE_TOWN = 0  # in place of a street

Entries = tuple[frozenset[str], Mapping[str, int]]
"""A variant's share of a record's `marks` and `points`."""


class Share(NamedTuple):
    """A line of the explanation."""

    points: int
    fields: Sequence[str]
    phrase: Phrase
    kind: Literal["phase", "extra"] = "extra"


class VariantRules(ABC, Generic[Own]):
    rule: ClassVar[RuleId | None] = None  # of its findings

    def __init__(self, variant: Own) -> None:
        self.variant = variant

    def to_json(self, record: Record) -> object:
        """What a record holds under the variant's key. Only one with fields has that key."""
        return None

    def from_json(self, node: Node) -> Entries:
        """Also asked in a town that lacks the variant, where it must hold nothing."""
        return frozenset(), {}

    @abstractmethod
    def points(self, sheet: AnalysedRecord) -> Mapping[int, int]:
        """By street, or for the WHOLE_TOWN."""

    @abstractmethod
    def explain(self, sheet: AnalysedRecord) -> Iterable[Share]:
        """These add up to its points."""

    def drawn_over(self, sheet: AnalysedRecord) -> Iterable[str]:
        """The fields that players draw across for it, given only the houses. Such ink is no mark."""
        return ()

    def check(self, sheet: AnalysedRecord, game: Game) -> Iterable[Finding]:
        return ()

    def check_table(self, table: Table) -> Iterable[Finding]:
        """All of its sheets have this variant."""
        return ()

    def table_facts(self, sheet: AnalysedRecord) -> object:
        """All that `check_table` sees of a sheet."""
        return None

    def shows(self, sheet: AnalysedRecord, plan: Plan) -> bool:
        """Whether the sheet meets one of its plans that has no estates."""
        return False

    def suits(self, sheet: AnalysedRecord, plan: Plan, estate: Collection[Place]) -> bool:
        """Whether an estate of the right size can serve one of its plans."""
        return False

    def counts_bare_street(self, sheet: AnalysedRecord, plan: Plan) -> bool:
        """Whether a plan that it `shows` is met only with a street that has none of what it asks for."""
        return False


def variant_rules(rules: Rules) -> tuple[VariantRules[Any], ...]:
    return counterparts("scanner.rules.variants", VariantRules, rules.variants)


def rules_of(variant: Variant) -> VariantRules[Any]:
    own: VariantRules[Any] = counterparts("scanner.rules.variants", VariantRules, (variant,))[0]
    return own
