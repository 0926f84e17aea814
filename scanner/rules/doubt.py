"""A field that the reader is unsure of."""

from dataclasses import dataclass
from dataclasses import field as attribute

from templates.messages import Phrase

MOST_ALTERNATIVES = 3  # that the reader offers


@dataclass(frozen=True)
class Doubt:
    """Values are written as `templates.town.fields` describes. `alternatives` come likeliest first."""

    field: str
    value: str
    alternatives: tuple[str, ...]
    confidence: float
    cause: Phrase | None = None  # where there is more to say than that the ink is unclear
    overruled: bool = False  # the rules chose `value`, though the ink looks more like an alternative
    open_ended: bool = False  # a number whose truth may be none of the alternatives
    lost: bool = False  # more is amiss than unclear ink, as under glare
    likelihoods: tuple[float, ...] = ()  # by the ink, of `value` and each alternative
    settles: float = 0.0  # its share of all that is in doubt on the sheet, weighed by the points at stake
    matters: bool = attribute(default=True, compare=False)
    """Whether its answer can change a score, a rank or a finding. Until the sheet is scored, it may."""
    decides: bool = attribute(default=False, compare=False)
    """Whether it is the question to ask, or one of the few, to learn if a rule was broken."""

    @property
    def reason(self) -> str:
        return str(self.cause or "")

    @property
    def urgency(self) -> tuple[bool, float, float]:
        """Sorts the question that settles most to the front."""
        return not self.decides, -self.settles, self.confidence
