"""Lights: the strings follow from the numbers, so nothing is recorded and nothing can be wrong."""

from collections.abc import Collection, Iterator, Mapping

from scanner.rules.analysis import AnalysedRecord, AnalysedStreet
from scanner.rules.variant import Share, VariantRules
from scanner.rules.wording import span_named
from templates.messages import Phrase
from templates.town.model import Place, Plan
from templates.variants.lights import Lights


class LightRules(VariantRules[Lights]):
    def points(self, sheet: AnalysedRecord) -> Mapping[int, int]:
        return {avenue.number: len(longest_string(sheet, avenue)) for avenue in sheet.avenues}

    def explain(self, sheet: AnalysedRecord) -> Iterator[Share]:
        for avenue in sheet.avenues:
            street, lots = avenue.number, longest_string(sheet, avenue)
            text = Phrase("lights.no_string", street=street)
            if lots:
                text = Phrase("lights.string", street=street, count=len(lots), lots=span_named(lots))
            yield Share(len(lots), [f"lot.{street}.{lot}" for lot in lots], text)

    def drawn_over(self, sheet: AnalysedRecord) -> Iterator[str]:
        return (f"fence.{street}.{lot}" for street, lot in sheet.houses if is_lit_after(sheet, (street, lot)))

    def shows(self, sheet: AnalysedRecord, plan: Plan) -> bool:
        return any(len(longest_string(sheet, avenue)) == avenue.street.lots for avenue in sheet.avenues)

    def suits(self, sheet: AnalysedRecord, plan: Plan, estate: Collection[Place]) -> bool:
        lit = [is_lit_after(sheet, place) for place in sorted(estate)[:-1]]
        return all(lit) if plan.kind == "lit-estates" else not any(lit)


def is_lit_after(sheet: AnalysedRecord, place: Place) -> bool:
    left, right = sheet.numbers.get(place), sheet.numbers.get((place[0], place[1] + 1))
    return left is not None and right in (left, left + 1)


def longest_string(sheet: AnalysedRecord, avenue: AnalysedStreet) -> range:
    longest, start = range(0), 1
    for lot in range(1, avenue.street.lots):
        if is_lit_after(sheet, (avenue.number, lot)):
            longest = max(longest, range(start, lot + 2), key=len)
        else:
            start = lot + 1
    return longest
