"""Whole numbers packed bit by bit, high bits first."""

_LONGEST_PREFIX_BITS = 8  # no figure of a template needs more


class BitsError(ValueError):
    """Bits that no writer wrote."""


class BitWriter:
    def __init__(self) -> None:
        self._value = 0
        self._length = 0

    def fixed(self, value: int, bits: int) -> None:
        if not 0 <= value < 1 << bits:
            raise BitsError(f"{value} does not fit {bits} bits")
        self._value = self._value << bits | value
        self._length += bits

    def flag(self, value: bool) -> bool:
        """Write a bit and return it, to be branched on as the reader will."""
        self.fixed(value, 1)
        return value

    def small(self, value: int, order: int = 0) -> None:
        """An exponential Golomb code: short for values up to about 2**order, longer beyond."""
        shifted = value + (1 << order)
        self.fixed(shifted, 2 * shifted.bit_length() - 1 - order)

    def to_bytes(self) -> bytes:
        padding = -self._length % 8
        return (self._value << padding).to_bytes((self._length + padding) // 8)


class BitReader:
    def __init__(self, data: bytes) -> None:
        self._value = int.from_bytes(data)
        self._left = 8 * len(data)

    def fixed(self, bits: int) -> int:
        if bits > self._left:
            raise BitsError("the data ends early")
        self._left -= bits
        return self._value >> self._left & (1 << bits) - 1

    def flag(self) -> bool:
        return bool(self.fixed(1))

    def small(self, order: int = 0) -> int:
        for zeros in range(_LONGEST_PREFIX_BITS):
            if self.flag():
                return (1 << zeros + order | self.fixed(zeros + order)) - (1 << order)
        raise BitsError("a number is too large")
