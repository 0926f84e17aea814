import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from templates.errors import UsageError
from templates.layouts.codes.holder import (
    ID_ALPHABET,
    PLACES,
    ROUNDS,
    Seat,
    holder_codes,
    parse_name,
    parse_seat,
)
from tests.strategies import within

SEAT = Seat.of("k3Tq", 2, 3, "Ada Łu")
LONG_NAME = "Александра Константинова"
NAMES = st.text(st.characters(exclude_categories=["Cs"]), max_size=200)
SEATS = st.builds(
    Seat.of, st.text(ID_ALPHABET, min_size=4, max_size=4), within(ROUNDS), within(PLACES), NAMES
)


def one_bit_flipped(code):
    return [(int.from_bytes(code) ^ 1 << bit).to_bytes(len(code)) for bit in range(8 * len(code))]


@settings(derandomize=True, deadline=None)
@given(NAMES, st.none() | SEATS)
def test_any_name_and_seat_come_back_from_at_most_two_codes(name, seat):
    codes = holder_codes(name, seat)
    assert len(codes) <= 2
    assert parse_name(reversed(codes)) == name
    assert [found for code in codes if (found := parse_seat(code))] == ([seat] if seat else [])


def test_there_is_room_for_a_large_tournament():
    assert 99 in ROUNDS and 4000 in PLACES


def test_a_damaged_code_gives_no_seat_and_no_name():
    name, seat = holder_codes("Ada Łu", SEAT)
    assert not any(map(parse_seat, [*one_bit_flipped(seat), seat[:-1], seat + b"\0", b"", name]))
    assert not any(parse_name([code]) for code in [*one_bit_flipped(name), name[:-1], b"", seat])


def test_half_a_long_name_is_no_name():
    first, second = holder_codes(LONG_NAME, None)
    assert parse_name([first]) == parse_name([second]) == ""


def test_a_seat_knows_its_name_however_it_is_spelt():
    assert SEAT.is_for("  ADA  łu ")
    assert not SEAT.is_for("Ada Lu")


@pytest.mark.parametrize("wrong", [("k3T", 1, 0), ("k3T!", 1, 0), ("k3Tq", 0, 0), ("k3Tq", 1, len(PLACES))])
def test_a_seat_that_no_code_holds_is_refused(wrong):
    with pytest.raises(UsageError):
        Seat.of(*wrong, "Ada")
