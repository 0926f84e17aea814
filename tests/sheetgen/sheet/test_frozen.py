import pytest

from sheetgen.sheet import sheet_pdf
from templates import UsageError
from templates.layouts.page import page_layout
from templates.layouts.registry import DESIGNS
from tests.frozen_sheets import FOLDERS, frozen_sheets


def test_every_layout_has_frozen_sheets():
    assert FOLDERS.keys() == DESIGNS.keys()


@pytest.mark.parametrize("frozen", frozen_sheets())
def test_no_field_ever_moves(frozen):
    page = page_layout(frozen["template"], frozen["paper"], frozen["per_page"], frozen["version"])
    assert page.to_json() == frozen["layout"]


def test_layout_1_no_longer_prints():
    with pytest.raises(UsageError, match="Take layout 3"):
        sheet_pdf("classic", layout=1)
