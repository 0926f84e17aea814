"""A field that the reader is unsure of."""

from dataclasses import dataclass
from dataclasses import field as attribute

MOST_ALTERNATIVES = 3  # that the reader offers


@dataclass(frozen=True)
class Doubt:
    """Values are written as `templates.town.fields` describes. `alternatives` come likeliest first."""

    field: str
    value: str
    alternatives: tuple[str, ...]
    confidence: float
    reason: str = ""  # in a player's words, where there is more to say than that the ink is unclear
    overruled: bool = False  # the rules chose `value`, though the ink looks more like an alternative
    open_ended: bool = False  # a number read from a picture, whose truth may be none of the alternatives
    matters: bool = attribute(default=True, compare=False)
    """Whether its answer can change a score, a rank or a finding. Until the sheet is scored, it may."""
    decides: bool = attribute(default=False, compare=False)
    """Whether it is the question to ask, or one of the few, to learn if a rule was broken."""

    @property
    def is_lost(self) -> bool:
        """Whether more is amiss than unclear ink, as under glare. The reader gives a reason only then."""
        return bool(self.reason)
