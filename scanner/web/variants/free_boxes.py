"""Free boxes on the page go by their labels."""

from scanner.web.variant import VariantPage
from templates.variants.free_boxes import FreeBoxes


class FreeBoxPage(VariantPage[FreeBoxes]):
    def label(self, field: str) -> str | None:
        return dict(zip(self.variant.fields(), (box.label for box in self.variant.boxes), strict=True)).get(
            field
        )
