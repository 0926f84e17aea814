"""Colours, and how light they look to a camera or a mono printer."""

from typing import NamedTuple

_BRIGHTENING = 0.45


class Colour(NamedTuple):
    """Red, green and blue, each from 0 to 1."""

    red: float
    green: float
    blue: float

    @classmethod
    def parse(cls, text: str) -> "Colour":
        """From `#rrggbb`."""
        return cls(*(channel / 255 for channel in bytes.fromhex(text.removeprefix("#"))))

    @property
    def grey(self) -> float:
        """0 for black, 1 for white."""
        return 0.299 * self.red + 0.587 * self.green + 0.114 * self.blue

    def mix(self, other: "Colour", share: float) -> "Colour":
        return Colour(*(mine + (theirs - mine) * share for mine, theirs in zip(self, other, strict=True)))

    def with_grey(self, grey: float) -> "Colour":
        """The same hue, lightened or darkened until it has this grey value."""
        if grey > self.grey:
            # White alone makes a dark colour drab, so go part of the way by brightening it.
            gain = min(grey / self.grey, 1 / max(self)) ** _BRIGHTENING if self.grey else 1
            bright = Colour(*(channel * gain for channel in self))
            return bright.mix(WHITE, (grey - bright.grey) / (1 - bright.grey))
        return self.mix(BLACK, 1 - grey / self.grey) if self.grey else self

    def at_least(self, grey: float) -> "Colour":
        return self.with_grey(max(grey, self.grey))

    def at_most(self, grey: float) -> "Colour":
        return self.with_grey(min(grey, self.grey))

    def mono(self) -> "Colour":
        return Colour(self.grey, self.grey, self.grey)


BLACK = Colour(0, 0, 0)
WHITE = Colour(1, 1, 1)
