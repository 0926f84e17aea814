"""Cones: which are ringed as sold, the streets' bonuses, and the rule `cone`."""

from collections.abc import Collection, Iterator, Mapping

from scanner.rules.analysis import AnalysedRecord
from scanner.rules.finding import Finding, error, warning
from scanner.rules.game import Game
from scanner.rules.lenient_json import items_of, keys_of, number_at
from scanner.rules.record import Record
from scanner.rules.seated import Table, or_missing_sheet
from scanner.rules.variant import Entries, Share, VariantRules
from scanner.rules.wording import lots_named, span_named
from templates.errors import Problem
from templates.files.node import Node
from templates.messages import Phrase
from templates.town.model import Place, Plan
from templates.town.toml.places import place_text
from templates.variants.cones import Cones, cone_field


class ConeRules(VariantRules[Cones]):
    rule = "cone"

    def to_json(self, record: Record) -> object:
        return {"sold": list(map(place_text, self._sold(record))), "bonuses": self._bonuses(record)}

    def from_json(self, node: Node) -> Entries:
        keys, cones = keys_of(node, ("sold", "bonuses")), self.variant
        sold, bonuses = items_of(keys["sold"], "cones.sold"), items_of(keys["bonuses"], "cones.bonuses")
        if not cones and (sold or bonuses):
            raise node.error("cones.not_in_town")
        fields, marks = {place_text(place): cone_field(place) for place in cones.scoops}, set()
        for item in sold:  # as a number, 1.10 could not be told from 1.1
            if (name := item.text("1.10").strip()) not in fields:
                raise item.error("cones.unknown", name=name, lots=list(fields))
            marks.add(fields[name])
        for item in bonuses:
            if (street := number_at(item)) in cones.along:
                marks.add(f"bonus.{street}")
            elif street is not None:
                raise item.error("cones.no_bonus", street=street, streets=list(cones.along))
        return frozenset(marks), {}

    def points(self, sheet: AnalysedRecord) -> Mapping[int, int]:
        points, bonuses = dict.fromkeys(self.variant.along, 0), self._bonuses(sheet.record)
        for street, lot in self._sold(sheet.record):
            points[street] += self.variant.scoops[street, lot] + (street in bonuses)
        return points

    def explain(self, sheet: AnalysedRecord) -> Iterator[Share]:
        for street in self.variant.along:
            sold = [place for place in self._sold(sheet.record) if place[0] == street]
            scoops, lots = sum(self.variant.scoops[place] for place in sold), lots_named(n for _, n in sold)
            text = Phrase("cones.scoops", street=street, count=len(sold), lots=lots, scoops=scoops)
            fields = list(map(cone_field, sold))
            yield Share(scoops, fields, text if sold else Phrase("cones.none_sold", street=street))
            if street in self._bonuses(sheet.record):
                text = Phrase("cones.bonus", street=street)
                yield Share(len(sold), [f"bonus.{street}", *fields], text)

    def check(self, sheet: AnalysedRecord, game: Game) -> Iterator[Finding]:
        sold, bonuses = self._sold(sheet.record), self._bonuses(sheet.record)
        for street, lot in sold:
            if (street, lot) not in sheet.houses:
                message = Problem("cones.no_house", street=street, lot=lot)
                yield error("cone", f"{street}.{lot}", [cone_field((street, lot))], message)
        for street in self.variant.along:
            yield from self._check_last_stop(sheet, street, sold)
            fields, reached = [f"bonus.{street}"], self._reached(sheet, street)
            if street in bonuses and not any(reached):
                ends = list(map(span_named, self._ends(sheet, street)))
                yield error("cone", fields[0], fields, Problem("cones.early_bonus", street=street, lots=ends))
            elif game.solitary and street not in bonuses and all(reached):
                yield warning("cone", fields, Problem("cones.unclaimed_alone", street=street))

    def check_table(self, table: Table) -> Iterator[Finding]:
        won = {street for sheet in table.sheets for street in self._bonuses(sheet.record)}
        for street in sorted(self.variant.along.keys() - won):
            if seats := [
                seat for seat, sheet in enumerate(table.sheets) if all(self._reached(sheet, street))
            ]:
                message = Problem("cones.unclaimed", street=street, players=table.named(seats))
                yield table.warning(
                    "cone",
                    seats,
                    [f"bonus.{street}"],
                    message if table.complete else or_missing_sheet(message),
                )

    def table_facts(self, sheet: AnalysedRecord) -> object:
        return self._bonuses(sheet.record), [
            all(self._reached(sheet, street)) for street in self.variant.along
        ]

    def shows(self, sheet: AnalysedRecord, plan: Plan) -> bool:
        unsold = self.variant.scoops.keys() - self._sold(sheet.record)
        return len(self.variant.along.keys() - {street for street, _ in unsold}) >= plan.count

    def suits(self, sheet: AnalysedRecord, plan: Plan, estate: Collection[Place]) -> bool:
        cones = sum(place in estate for place in self._sold(sheet.record))
        return cones >= plan.count if plan.count else not cones

    def _sold(self, record: Record) -> list[Place]:
        return [place for place, field in self.variant.cone_fields.items() if field in record.marks]

    def _bonuses(self, record: Record) -> list[int]:
        return [street for street in self.variant.along if f"bonus.{street}" in record.marks]

    def _ends(self, sheet: AnalysedRecord, street: int) -> list[range]:
        """For each way that the truck may drive, the lots at or past its last cone."""
        cones, lots = self.variant.along[street], sheet.rules.streets[street - 1].lots
        ends = {-1: range(1, cones[0] + 1), 1: range(cones[-1], lots + 1)}
        return [ends[heading] for heading in sorted(self.variant.headings(street))]

    def _reached(self, sheet: AnalysedRecord, street: int) -> list[bool]:
        return [not sheet.avenues[street - 1].houses.isdisjoint(end) for end in self._ends(sheet, street)]

    def _check_last_stop(self, sheet: AnalysedRecord, street: int, sold: list[Place]) -> Iterator[Finding]:
        """Whenever the house furthest along was numbered, it stood ahead of the truck."""
        if houses := sheet.avenues[street - 1].houses:
            stops = sorted({max(houses) if way > 0 else min(houses) for way in self.variant.headings(street)})
            if all((street, lot) in self.variant.scoops and (street, lot) not in sold for lot in stops):
                message = Problem("cones.unsold", street=street, lots=[lots_named([lot]) for lot in stops])
                yield warning("cone", [cone_field((street, lot)) for lot in stops], message)
