"""Making a PDF of many equal pages hardly larger than one of them, which reportlab cannot do."""

import io
from collections.abc import Sequence

from pypdf import PdfReader, PdfWriter
from pypdf.generic import DictionaryObject, NameObject

_RESOURCES = NameObject("/Resources")


def share_repeated_pages(pdf: bytes, originals: Sequence[int]) -> bytes:
    """`originals` has, for each page, the index of the first page that looks the same."""
    writer = PdfWriter(clone_from=PdfReader(io.BytesIO(pdf)))
    pages = list(writer.pages)
    # All pages have the same fonts and a stamp has one name, so they can inherit one list of resources.
    resources, stamps = DictionaryObject(), DictionaryObject()
    for page, original in zip(pages, originals, strict=True):
        resources.update(page.pop(_RESOURCES))
        stamps.update(resources.get("/XObject", {}))
        page[NameObject("/Contents")] = pages[original].raw_get("/Contents")
        for empty in ("/Trans", "/Rotate"):
            page.pop(empty, None)
    resources[NameObject("/XObject")] = stamps
    page_tree = writer.root_object["/Pages"]
    assert isinstance(page_tree, DictionaryObject)
    page_tree[_RESOURCES] = resources
    writer.compress_identical_objects()
    result = io.BytesIO()
    writer.write(result)
    return result.getvalue()
