import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from templates.files.text import decode_text, nearest_key
from templates.messages import printable

TEXT = 'title = "Café…"\nlots = 8\n'


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_every_editor_gives_the_same_text(encoding, ending):
    assert decode_text(TEXT.replace("\n", ending).encode(encoding)) == TEXT


@pytest.mark.parametrize("name", ["ÉÈÊ", "Zoë", "€", "Åsa Öberg", "ß", "Łucja", "花子", "Жанна", "😀"])
@pytest.mark.parametrize("form", ['title = "{}"', 'title = "{}"\n', "{}\n", "{}\nBo\n", "x" * 9000 + '"{}"'])
def test_short_and_unusual_texts_keep_their_letters(form, name):
    text = form.format(name)
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252"):
        if text.encode(encoding, "ignore").decode(encoding) == text:
            assert decode_text(text.encode(encoding)) == text, encoding


@given(st.binary(max_size=64))
@settings(derandomize=True, max_examples=200, deadline=None)
def test_any_bytes_are_some_text(data):
    assert "\r" not in decode_text(data)


def test_nearest_key():
    assert nearest_key("PARK", ["lots", "pools", "parks"]) == "parks"
    assert nearest_key("anything", []) is None


def test_printable_text_is_short_and_cannot_steer_a_terminal():
    assert printable("é\x1b[2J\n") == "é\\x1b[2J\\n"
    assert printable("x" * 1000) == "x" * 40 + "…"
