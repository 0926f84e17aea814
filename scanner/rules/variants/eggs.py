"""Eggs: what is collected follows from the numbers, so nothing is recorded and nothing can be wrong."""

from collections.abc import Collection, Iterator, Mapping

from scanner.rules.analysis import AnalysedRecord
from scanner.rules.variant import WHOLE_TOWN, Share, VariantRules
from templates.messages import Phrase
from templates.town.model import Place, Plan
from templates.variants.eggs import COLLECTS, Eggs


class EggRules(VariantRules[Eggs]):
    def points(self, sheet: AnalysedRecord) -> Mapping[int, int]:
        return {WHOLE_TOWN: self._step(sum(self._collected(sheet).values()))[1]}

    def explain(self, sheet: AnalysedRecord) -> Iterator[Share]:
        collected = self._collected(sheet)
        for street in dict.fromkeys(street for street, _ in collected):
            own = {lot: count for (number, lot), count in collected.items() if number == street}
            houses = [
                Phrase("eggs.collected_at", count=count, number=sheet.numbers[street, lot], lot=lot)
                for lot, count in own.items()
            ]
            text = Phrase("eggs.in_street", street=street, count=sum(own.values()), houses=houses)
            yield Share(0, [f"lot.{street}.{lot}" for lot in own], text)
        needed, points = self._step(count := sum(collected.values()))
        text = Phrase("eggs.points", count=count, needed=needed, points=points)
        if not needed:
            text = Phrase("eggs.too_few", count=count, needed=self.variant.points[0][0])
        yield Share(points, [f"lot.{street}.{lot}" for street, lot in collected], text)

    def shows(self, sheet: AnalysedRecord, plan: Plan) -> bool:
        collected = self._collected(sheet)
        return all(
            collected.get(place) == eggs for place, eggs in self.variant.lots if place[0] == plan.street
        )

    def suits(self, sheet: AnalysedRecord, plan: Plan, estate: Collection[Place]) -> bool:
        eggs = sum(count for place, count in self._collected(sheet).items() if place in estate)
        return eggs >= plan.count if plan.count else not eggs

    def _collected(self, sheet: AnalysedRecord) -> dict[Place, int]:
        numbers = ((place, eggs, sheet.numbers.get(place)) for place, eggs in self.variant.lots)
        return {place: min(eggs, COLLECTS[number]) for place, eggs, number in numbers if number in COLLECTS}

    def _step(self, eggs: int) -> tuple[int, int]:
        """The highest one that so many reach: its eggs, and its points."""
        return max((step for step in self.variant.points if step[0] <= eggs), default=(0, 0))
