"""Ducklings: which are found and home, their phases, and the rule `duckling`."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache

from scanner.rules.analysis import AnalysedRecord, possible_rounds
from scanner.rules.finding import Finding, error, warning
from scanner.rules.game import Game
from scanner.rules.lenient_json import items_of, keys_of, points_at
from scanner.rules.record import Record
from scanner.rules.seated import Table
from scanner.rules.variant import WHOLE_TOWN, Entries, Share, VariantRules
from scanner.rules.wording import field_named
from templates.errors import Problem
from templates.files.node import Node
from templates.messages import Phrase
from templates.town.model import Plan
from templates.variants.ducklings import BOTH_FAMILIES, FAMILIES, PHASES, Duckling, Ducklings, Family

_BLANK_PHASE = Phrase("ducklings.blank_phase")


class Flock:
    """The ducklings of one sheet, by their ids."""

    def __init__(self, sheet: AnalysedRecord) -> None:
        self.ducklings = ducklings = sheet.rules.variant(Ducklings)
        self.phases = written_phases(sheet.record)
        self.circled = {one.id for one in ducklings.all if one.field in sheet.record.marks}
        self.found = {one.id for one in ducklings.all if sheet.houses.issuperset(one.lots)}  # circled or not
        joined = {family.name: list(self._joined(family)) for family in ducklings.families}
        self.home = {name: len(ids) for name, ids in joined.items()}
        self.at_home = {one for ids in joined.values() for one in ids}

    @property
    def lost(self) -> list[Duckling]:
        return [one for one in self.ducklings.all if one.id not in self.found and one.id not in self.circled]

    def _joined(self, family: Family) -> Iterator[str]:
        """Those that a chain of found ones joins to their parent."""
        waiting = {duckling.id: duckling.lots for duckling in family.ducklings if duckling.id in self.found}
        reached = {family.parent}
        while joined := [name for name, lots in waiting.items() if not reached.isdisjoint(lots)]:
            reached.update(*map(waiting.pop, joined))
            yield from joined


flock = lru_cache(maxsize=64)(Flock)


def written_phases(record: Record) -> tuple[int | None, ...]:
    return tuple(record.points.get(f"phase.{phase}") for phase in PHASES)


class DucklingRules(VariantRules[Ducklings]):
    rule = "duckling"

    def to_json(self, record: Record) -> object:
        circled = [duckling.id for duckling in self.variant.all if duckling.field in record.marks]
        return {"circled": circled, "phases": list(written_phases(record))}

    def from_json(self, node: Node) -> Entries:
        keys = keys_of(node, ("circled", "phases"))
        items, phases = items_of(keys["circled"], "ducklings.name"), points_at(keys["phases"], len(PHASES))
        fields = {duckling.id: duckling.field for duckling in self.variant.all}
        if not fields:
            if items or any(phases):
                raise node.error("ducklings.none")
            return frozenset(), {}
        circled = set()
        for item in items:
            if (name := item.text(next(iter(fields))).strip().upper()) not in fields:
                raise item.error("ducklings.unknown", name=name, ducklings=list(fields))
            circled.add(fields[name])
        return frozenset(circled), {f"phase.{n}": one for n, one in enumerate(phases, 1) if one is not None}

    def points(self, sheet: AnalysedRecord) -> Mapping[int, int]:
        *families, both = written_phases(sheet.record)
        return {
            WHOLE_TOWN: sum(filter(None, families)) + (len(flock(sheet).at_home) if both is None else both)
        }

    def explain(self, sheet: AnalysedRecord) -> Iterator[Share]:
        own = flock(sheet)
        for phase, points, family in zip(PHASES, own.phases, (*FAMILIES, "all"), strict=True):
            fields = [f"phase.{phase}"]
            if points is not None:
                text = Phrase(
                    "ducklings.phase", phase=phase, family=family, points=points or Phrase("term.none")
                )
            elif phase != BOTH_FAMILIES:
                text = Phrase("ducklings.phase_blank", phase=phase, family=family)
            else:
                home = [
                    Phrase("ducklings.home", count=count, family=name) for name, count in own.home.items()
                ]
                text = Phrase("ducklings.phase_from_sheet", phase=phase, family=family, home=home)
                fields += [one.field for one in self.variant.all if one.id in own.at_home]
                points = len(own.at_home)
            yield Share(points or 0, fields, text, "phase")

    def check(self, sheet: AnalysedRecord, game: Game) -> Iterator[Finding]:
        yield from _check_circles(sheet)
        yield from _check_phases(sheet)
        for family in self.variant.families:
            yield from _check_arrival(sheet, game, family)
        if game.solitary and flock(sheet).phases[-1] is None:
            yield warning("duckling", ["phase.3"], Problem("ducklings.last_phase_blank"))

    def check_table(self, table: Table) -> Iterator[Finding]:
        for family in self.variant.families:
            yield from map(table.unless_missing, _check_family_phase(table, family))
        yield from map(table.unless_missing, _check_last_phase(table))
        yield from _check_blanks(table)

    def table_facts(self, sheet: AnalysedRecord) -> object:
        return flock(sheet).home, flock(sheet).phases

    def shows(self, sheet: AnalysedRecord, plan: Plan) -> bool:
        lost = set(flock(sheet).lost)
        if plan.kind == "road-ducklings":
            return not any(duckling.on_road for duckling in lost)
        if plan.kind == "street-ducklings":
            return len(sheet.avenues) - len(_hedged(lost)) >= plan.count
        return all(len(set(family.ducklings) - lost) >= plan.count for family in self.variant.families)

    def counts_bare_street(self, sheet: AnalysedRecord, plan: Plan) -> bool:
        finished = _hedged(self.variant.all) - _hedged(flock(sheet).lost)
        return plan.kind == "street-ducklings" and len(finished) < plan.count


def _hedged(ducklings: Iterable[Duckling]) -> set[int]:
    """The streets that have any of them on a hedge."""
    return {duckling.lots[0][0] for duckling in ducklings if not duckling.on_road}


def _check_circles(sheet: AnalysedRecord) -> Iterator[Finding]:
    circled = flock(sheet).circled
    for duckling in flock(sheet).ducklings.all:
        if duckling.id in circled and duckling.id not in flock(sheet).found:
            bare = [field_named(f"lot.{s}.{n}") for s, n in duckling.lots if (s, n) not in sheet.houses]
            message = Problem("ducklings.circled", duckling=duckling.id, lots=bare)
            yield error("duckling", duckling.id, [duckling.field], message, gap=len(bare))
    if missed := [
        duckling.id for duckling in flock(sheet).ducklings.all if duckling.id in flock(sheet).found - circled
    ]:
        message = Problem("ducklings.missed", ducklings=missed)
        yield warning("duckling", [f"duckling.{name}" for name in missed], message)


def _check_phases(sheet: AnalysedRecord) -> Iterator[Finding]:
    yellow, black, both = (points or 0 for points in flock(sheet).phases)
    home = [flock(sheet).home.get(family, 0) for family in FAMILIES]
    limits = zip((yellow, black, both), (*home, sum(home)), (*FAMILIES, ""), strict=True)
    for phase, (points, most, colour) in enumerate(limits, 1):
        if points > most:
            message = Problem(
                "ducklings.phase_too_high", phase=phase, points=points, home=most, family=colour
            )
            yield error("duckling", f"phase.{phase}", [f"phase.{phase}"], message, gap=points - most)
    if flock(sheet).phases[-1] is not None and both < yellow + black:
        yield error(
            "duckling",
            "phases",
            [f"phase.{phase}" for phase, points in enumerate(flock(sheet).phases, 1) if points is not None],
            Problem("ducklings.last_phase_low", points=both, earlier=yellow + black),
            gap=yellow + black - both,
            echo=both
            >= sum(points for points, most in zip((yellow, black), home, strict=True) if points <= most),
        )


def card_round(game: Game, phase: int) -> int | None:
    """The round in which the deal's special cards bring a phase. None if they are not known to."""
    drawn = {special.card: special.round for special in game.deal.specials} if game.deal else {}
    phases = (1, 2) if phase == BOTH_FAMILIES else (phase,)
    cards = ["solo"] if game.mode == "solo" else [f"plan{number}" for number in phases]
    return max(drawn[card] for card in cards) if drawn.keys() >= set(cards) else None


def _check_arrival(sheet: AnalysedRecord, game: Game, family: Family) -> Iterator[Finding]:
    """Whether a family's phase is written if, and only if, this sheet or a card brought it."""
    phase, home = family.phase, flock(sheet).home[family.name]
    points, fields = flock(sheet).phases[phase - 1], [f"phase.{phase}"]
    all_home, comes, rounds = home == len(family.ducklings), card_round(game, phase), possible_rounds(sheet)
    card = (
        Phrase("ducklings.solo_card") if game.mode == "solo" else Phrase("ducklings.plan_card", phase=phase)
    )
    if points is None and all_home:
        yield warning(
            "duckling",
            fields,
            Problem("ducklings.phase_blank_home", phase=phase, family=family.name, effect=_BLANK_PHASE),
        )
    elif points is None and comes and comes <= rounds[0]:
        yield warning(
            "duckling",
            fields,
            Problem("ducklings.phase_blank_card", phase=phase, card=card, round=comes, effect=_BLANK_PHASE),
        )
    elif points and not all_home and game.deal and game.deal.specials and not (comes and comes <= rounds[-1]):
        when = Phrase("ducklings.card_comes", round=comes) if comes else Phrase("ducklings.card_undrawn")
        message = Problem(
            "ducklings.phase_never_came",
            phase=phase,
            points=points,
            family=family.name,
            rounds=rounds[-1],
            card=card,
            when=when,
        )
        gap = min(len(family.ducklings) - home, comes - rounds[-1] if comes else len(family.ducklings))
        yield error("duckling", f"came.{phase}", fields, message, gap, echo=points > home)


def _check_family_phase(table: Table, family: Family) -> Iterator[Finding]:
    """Whoever brought a phase about scored the whole family, or has yet to write it in.

    A phase written as 0 earned nothing, so it does not matter whether it came.
    """
    phase, size = family.phase, len(family.ducklings)
    sheets = [(flock(sheet).home[family.name], flock(sheet).phases[phase - 1]) for sheet in table.sheets]
    seats = [seat for seat, (home, points) in enumerate(sheets) if 0 < (points or 0) <= home]
    gap = min(size - home + (points is not None and points < size) for home, points in sheets)
    if seats and gap:
        cause = Phrase("ducklings.nobody_home", family=family.name)
        if any(home == size for home, _ in sheets):
            cause = Phrase("ducklings.nobody_wrote", size=size, family=family.name)
        message = Problem("ducklings.phase_scored", phase=phase, players=table.named(seats), cause=cause)
        yield table.error("duckling", str(phase), seats, [f"phase.{phase}"], message, gap)


def _check_last_phase(table: Table) -> Iterator[Finding]:
    """Unless somebody has all ducklings home, it came at the end. Too many points are a sheet's own error."""
    homes = [sum(flock(sheet).home.values()) for sheet in table.sheets]
    if len(flock(table.sheets[0]).ducklings.all) in homes:
        return
    for seat, (sheet, home) in enumerate(zip(table.sheets, homes, strict=True)):
        *families, points = flock(sheet).phases
        if points is not None and points < home:
            message = Problem(
                "ducklings.last_phase_at_end", players=table.named([seat]), points=points, home=home
            )
            short = table.error("duckling", f"end.{seat}", [seat], ["phase.3"], message, home - points)
            yield replace(short, echo=points < sum(filter(None, families)))


def _check_blanks(table: Table) -> Iterator[Finding]:
    """A phase comes for everyone at once. A blank is passed over where it cannot be worth anything else."""
    sheets = table.sheets
    for family in flock(sheets[0]).ducklings.families:
        # A sheet with the whole family home has a warning of its own.
        some_home = [
            seat
            for seat, sheet in enumerate(sheets)
            if 0 < flock(sheet).home[family.name] < len(family.ducklings)
        ]
        yield from _left_blank(table, family.phase, some_home, _BLANK_PHASE)
    home = [sum(flock(sheet).home.values()) for sheet in sheets]
    if len(flock(sheets[0]).ducklings.all) in home:
        effect = Phrase("ducklings.blank_last_phase")
        yield from _left_blank(
            table, BOTH_FAMILIES, [seat for seat, count in enumerate(home) if count], effect
        )


def _left_blank(table: Table, phase: int, seats: list[int], effect: Phrase) -> Iterator[Finding]:
    written = [seat for seat, sheet in enumerate(table.sheets) if flock(sheet).phases[phase - 1] is not None]
    if written and (blank := [seat for seat in seats if seat not in written]):
        yield table.warning(
            "duckling",
            blank,
            [f"phase.{phase}"],
            Problem(
                "ducklings.phase_left_blank",
                phase=phase,
                players=table.named(blank),
                others=table.named(written),
                effect=effect,
            ),
        )
