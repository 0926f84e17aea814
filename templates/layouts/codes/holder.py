"""Whose sheet it is: the codes that hold a printed name and a seat. Their bytes never change.

Seat code, 14 bytes:

    magic | tournament (24 bits), round (8), place (16) | check of the name (3) | check (4)

Name code:

    magic (4 bits), shares (2 bits), index (2 bits) | a share of: the name in UTF-8, check (3)
"""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import blake2s
from string import ascii_letters, digits

from templates.errors import UsageError
from templates.layouts.codes.bits import BitReader, BitWriter

ID_ALPHABET = digits + ascii_letters
ID_LETTERS = 4
MOST_NAME_CODES = 2

# No magic can begin text in UTF-8, so a web address on the table is never taken for one of ours.
_SEAT_MAGIC = b"\xb8"
_NAME_MAGIC = 0x90
_LETTER_BITS, _ROUND_BITS, _PLACE_BITS = 6, 8, 16
_NAME_CHECK_BYTES = 3
_SEAT_CHECK_BYTES = 4
_ONE_CODE_BYTES = 25  # with its header, this fills a code of 25 modules

ROUNDS = range(1, 1 << _ROUND_BITS)
PLACES = range(1 << _PLACE_BITS)


@dataclass(frozen=True)
class Seat:
    """One player's round of a tournament. It names no table, as organisers move players after printing."""

    tournament: str  # its id
    round: int  # from 1
    place: int  # the index in the tournament's `players`, from 0
    name_check: int

    def __post_init__(self) -> None:
        if len(self.tournament) != ID_LETTERS or not set(self.tournament) <= set(ID_ALPHABET):
            raise UsageError(f"A tournament's id is {ID_LETTERS} letters or digits, not {self.tournament!r}.")
        if self.round not in ROUNDS or self.place not in PLACES:
            raise UsageError(f"A sheet's code has room for {len(ROUNDS)} rounds and {len(PLACES)} players.")

    @classmethod
    def of(cls, tournament: str, round_number: int, place: int, name: str) -> "Seat":
        return cls(tournament, round_number, place, _name_check(name))

    def is_for(self, name: str) -> bool:
        """Whether it was printed for this name, whatever its letter case and spacing."""
        return self.name_check == _name_check(name)


def _seat_code(seat: Seat) -> bytes:
    bits = BitWriter()
    for letter in seat.tournament:
        bits.fixed(ID_ALPHABET.index(letter), _LETTER_BITS)
    bits.fixed(seat.round, _ROUND_BITS)
    bits.fixed(seat.place, _PLACE_BITS)
    bits.fixed(seat.name_check, 8 * _NAME_CHECK_BYTES)
    return _sealed(_SEAT_MAGIC + bits.to_bytes(), _SEAT_CHECK_BYTES)


def parse_seat(code: bytes) -> Seat | None:
    """None for anything but a whole seat code."""
    body = _unsealed(code, _SEAT_CHECK_BYTES)
    if not body.startswith(_SEAT_MAGIC):
        return None
    bits = BitReader(body.removeprefix(_SEAT_MAGIC))
    try:
        tournament = "".join(ID_ALPHABET[bits.fixed(_LETTER_BITS)] for _ in range(ID_LETTERS))
        return Seat(tournament, *map(bits.fixed, (_ROUND_BITS, _PLACE_BITS, 8 * _NAME_CHECK_BYTES)))
    except (IndexError, ValueError, UsageError):
        return None


def holder_codes(name: str, seat: Seat | None) -> tuple[bytes, ...]:
    """The name's code, then the seat's. With no seat, a long name takes two, to keep their modules large."""
    data = _sealed(name.encode(), _NAME_CHECK_BYTES)
    count = 0 if not name else 1 if seat or len(data) <= _ONE_CODE_BYTES else MOST_NAME_CODES
    shares = [data[len(data) * index // count : len(data) * (index + 1) // count] for index in range(count)]
    codes = tuple(_name_header(count, index) + share for index, share in enumerate(shares))
    return (*codes, _seat_code(seat)) if seat else codes


def parse_name(codes: Iterable[bytes]) -> str:
    """Empty unless every share is among the codes, and whole."""
    shares = {code[:1]: code[1:] for code in codes}
    for count in range(1, MOST_NAME_CODES + 1):
        data = b"".join(shares.get(_name_header(count, index), b"") for index in range(count))
        if name := _unsealed(data, _NAME_CHECK_BYTES):
            return name.decode(errors="replace")
    return ""


def _name_header(count: int, index: int) -> bytes:
    return bytes([_NAME_MAGIC | count << 2 | index])


def _name_check(name: str) -> int:
    plain = " ".join(unicodedata.normalize("NFKC", name).casefold().split())
    return int.from_bytes(_digest(plain.encode(errors="replace"), _NAME_CHECK_BYTES))


def _sealed(body: bytes, check_bytes: int) -> bytes:
    return body + _digest(body, check_bytes)


def _unsealed(data: bytes, check_bytes: int) -> bytes:
    """Empty if the check fails."""
    body = data[:-check_bytes]
    return body if data == _sealed(body, check_bytes) else b""


def _digest(data: bytes, size: int) -> bytes:
    return blake2s(data, digest_size=size).digest()
