from functools import partial

from sheetgen.drawing.document import Document
from tests.pdf_words import lines_by_page


def printed(words):
    document = Document((50, 50), "Copies")
    for word in words:
        with document.page() as pen:
            pen.stamp(word, partial(pen.text, word, 5, 20, 5))
    return document.finish()


def test_repeated_pages_add_little_and_each_keeps_its_own_drawing():
    words = ["Ada", "Bo", "Cy"]
    many = printed(words * 20)
    assert [line.text for page in lines_by_page(many) for line in page] == words * 20
    assert len(many) - len(printed(words)) < 57 * 200
    assert many == printed(words * 20)
