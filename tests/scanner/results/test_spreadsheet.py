import pytest

from scanner.results.spreadsheet import csv_text


@pytest.mark.parametrize(
    ("name", "cell"), [("Ada", "Ada"), ("=1+1", "'=1+1"), ("＝1+1", "'＝1+1"), ("Bo;@x", "Bo;'@x")]
)
def test_a_name_never_becomes_a_formula_and_a_penalty_stays_a_number(name, cell):
    assert csv_text([[name, -3]]).lstrip("\ufeff") == f"{cell},-3\r\n"
