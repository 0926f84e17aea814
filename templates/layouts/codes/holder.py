"""Whose sheet it is: the codes that hold a printed name and a seat. Their bytes never change.

Seat code, 11 bytes, which is the most that the smallest QR code holds at level Q:

    tournament (24 bits), round (7), place (13), check of the name (20) | check (3)

Name code:

    magic (4 bits), shares (2 bits), index (2 bits) | a share of: the name in UTF-8, check (3)
"""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import blake2s
from string import ascii_letters, digits

from templates.errors import UsageError
from templates.files.bits import BitReader, BitsError, BitWriter

ID_ALPHABET = digits + ascii_letters
ID_LETTERS = 4
MOST_NAME_CODES = 2

_NAME_MAGIC = 0x90
_LETTER_BITS = 6
_ROUND_BITS, _PLACE_BITS, _NAME_CHECK_BITS = 7, 13, 20
_CHECK_BYTES = 3
_SEAT, _NAME = b"seat", b"name"  # each check is keyed, so that neither code can pass for the other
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
            raise UsageError("code.tournament_id", letters=ID_LETTERS, id=self.tournament)
        if self.round not in ROUNDS or self.place not in PLACES:
            raise UsageError("code.no_room", rounds=len(ROUNDS), players=len(PLACES))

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
    bits.fixed(seat.name_check, _NAME_CHECK_BITS)
    return _sealed(bits.to_bytes(), _SEAT)


def parse_seat(code: bytes) -> Seat | None:
    """None for anything but a whole seat code."""
    bits = BitReader(_unsealed(code, _SEAT))
    try:
        tournament = "".join(ID_ALPHABET[bits.fixed(_LETTER_BITS)] for _ in range(ID_LETTERS))
        return Seat(tournament, *map(bits.fixed, (_ROUND_BITS, _PLACE_BITS, _NAME_CHECK_BITS)))
    except (IndexError, BitsError, UsageError):
        return None


def holder_codes(name: str, seat: Seat | None) -> tuple[bytes, ...]:
    """The name's code, then the seat's. With no seat, a long name takes two, to keep their modules large."""
    data = _sealed(name.encode(errors="replace"), _NAME)
    count = 0 if not name else 1 if seat or len(data) <= _ONE_CODE_BYTES else MOST_NAME_CODES
    shares = [data[len(data) * index // count : len(data) * (index + 1) // count] for index in range(count)]
    codes = tuple(_name_header(count, index) + share for index, share in enumerate(shares))
    return (*codes, _seat_code(seat)) if seat else codes


def parse_name(codes: Iterable[bytes]) -> str:
    """Empty unless every share is among the codes, and whole."""
    shares = {code[:1]: code[1:] for code in codes if not parse_seat(code)}
    for count in range(1, MOST_NAME_CODES + 1):
        data = b"".join(shares.get(_name_header(count, index), b"") for index in range(count))
        if name := _unsealed(data, _NAME):
            return name.decode(errors="replace")
    return ""


def _name_header(count: int, index: int) -> bytes:
    return bytes([_NAME_MAGIC | count << 2 | index])


def _name_check(name: str) -> int:
    plain = " ".join(unicodedata.normalize("NFKC", name).casefold().split())
    return int.from_bytes(_check(plain.encode(errors="replace"), _NAME)) % (1 << _NAME_CHECK_BITS)


def _sealed(body: bytes, kind: bytes) -> bytes:
    return body + _check(body, kind)


def _unsealed(data: bytes, kind: bytes) -> bytes:
    """Empty if the check fails."""
    body = data[:-_CHECK_BYTES]
    return body if data == _sealed(body, kind) else b""


def _check(data: bytes, kind: bytes) -> bytes:
    return blake2s(data, digest_size=_CHECK_BYTES, person=kind).digest()
