"""Free boxes: their rule is not known to us, so what is written counts and nothing is checked."""

from collections.abc import Iterator, Mapping

from scanner.rules.analysis import AnalysedRecord
from scanner.rules.lenient_json import MAX_LIST_ITEMS, items_of, number_at
from scanner.rules.record import Record
from scanner.rules.variant import WHOLE_TOWN, Entries, Share, VariantRules
from templates.files.node import Node
from templates.messages import Phrase
from templates.variants.free_boxes import FreeBoxes


class FreeBoxRules(VariantRules[FreeBoxes]):
    def to_json(self, record: Record) -> object:
        return [record.points.get(field) for field in self.variant.fields()]

    def from_json(self, node: Node) -> Entries:
        items = items_of(node, "items.values", most=len(self.variant.boxes) or MAX_LIST_ITEMS)
        if not self.variant and any(map(number_at, items)):
            raise node.error("free_boxes.not_in_town")
        written = {}
        for item, field, box in zip(items, self.variant.fields(), self.variant.boxes, strict=False):
            if (points := number_at(item, least=None if box.penalty else 0)) is not None:
                written[field] = abs(points)  # a penalty may be typed with its minus
        return frozenset(), written

    def points(self, sheet: AnalysedRecord) -> Mapping[int, int]:
        return {WHOLE_TOWN: sum(share.points for share in self.explain(sheet))}

    def explain(self, sheet: AnalysedRecord) -> Iterator[Share]:
        for field, (label, penalty) in zip(self.variant.fields(), self.variant.boxes, strict=True):
            if (points := sheet.record.points.get(field)) is None:
                yield Share(0, [field], Phrase("free_boxes.blank", label=label))
            elif penalty:
                yield Share(-points, [field], Phrase("free_boxes.subtracted", label=label, points=points))
            else:
                yield Share(points, [field], Phrase("free_boxes.added", label=label, points=points))
