import pytest

from templates.text import decode_text, nearest_key, printable

TEXT = 'title = "Café…"\nlots = 8\n'


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_every_editor_gives_the_same_text(encoding, ending):
    assert decode_text(TEXT.replace("\n", ending).encode(encoding)) == TEXT


def test_a_cut_utf16_file_keeps_what_is_there():
    assert decode_text("abc".encode("utf-16")[:-1]) == "ab\ufffd"


def test_nearest_key():
    assert nearest_key("PARK", ["lots", "pools", "parks"]) == "parks"
    assert nearest_key("anything", []) is None


def test_printable_text_is_short_and_cannot_steer_a_terminal():
    assert printable("é\x1b[2J\n") == "é\\x1b[2J\\n"
    assert printable("x" * 1000) == "x" * 40 + "…"
