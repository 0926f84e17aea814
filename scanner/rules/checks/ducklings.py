"""`duckling`, on one sheet and across a table."""

from collections.abc import Iterator
from dataclasses import replace

from scanner.rules.analysis import AnalysedRecord
from scanner.rules.checks.table import Table
from scanner.rules.checks.turns import possible_rounds
from scanner.rules.finding import Finding, error, warning
from scanner.rules.game import Game
from scanner.rules.wording import field_named
from templates.errors import Problem
from templates.messages import Phrase
from templates.town.model import FAMILIES, Family

BOTH_FAMILIES = 3  # the phase
_BLANK_PHASE = Phrase("finding.blank_phase")


def check_ducklings(sheet: AnalysedRecord, game: Game) -> Iterator[Finding]:
    if sheet.rules.families:
        yield from _check_circles(sheet)
        yield from _check_phases(sheet)
        for family in sheet.rules.families:
            yield from _check_arrival(sheet, game, family)
        if game.solitary and sheet.record.phases[-1] is None:
            message = Problem("finding.last_phase_blank")
            yield warning("duckling", ["phase.3"], message)


def _check_circles(sheet: AnalysedRecord) -> Iterator[Finding]:
    circled = sheet.record.circled
    for duckling in sheet.rules.ducklings:
        if duckling.id in circled and duckling.id not in sheet.found:
            bare = [field_named(f"lot.{s}.{n}") for s, n in duckling.lots if (s, n) not in sheet.houses]
            message = Problem("finding.duckling_circled", duckling=duckling.id, lots=bare)
            yield error("duckling", duckling.id, [f"duckling.{duckling.id}"], message, gap=len(bare))
    if missed := [duckling.id for duckling in sheet.rules.ducklings if duckling.id in sheet.found - circled]:
        message = Problem("finding.duckling_missed", ducklings=missed)
        yield warning("duckling", [f"duckling.{name}" for name in missed], message)


def _check_phases(sheet: AnalysedRecord) -> Iterator[Finding]:
    yellow, black, both = (points or 0 for points in sheet.record.phases)
    home = [sheet.home.get(family, 0) for family in FAMILIES]
    limits = zip((yellow, black, both), (*home, sum(home)), (*FAMILIES, ""), strict=True)
    for phase, (points, most, colour) in enumerate(limits, 1):
        if points > most:
            message = Problem("finding.phase_too_high", phase=phase, points=points, home=most, family=colour)
            yield error("duckling", f"phase.{phase}", [f"phase.{phase}"], message, gap=points - most)
    if sheet.record.phases[-1] is not None and both < yellow + black:
        yield error(
            "duckling",
            "phases",
            [f"phase.{phase}" for phase, points in enumerate(sheet.record.phases, 1) if points is not None],
            Problem("finding.last_phase_low", points=both, earlier=yellow + black),
            gap=yellow + black - both,
            echo=both
            >= sum(points for points, most in zip((yellow, black), home, strict=True) if points <= most),
        )


def phase_of(family: Family) -> int:
    return FAMILIES.index(family.name) + 1


def card_round(game: Game, phase: int) -> int | None:
    """The round in which the deal's special cards bring a phase. None if they are not known to."""
    drawn = {special.card: special.round for special in game.deal.specials} if game.deal else {}
    phases = (1, 2) if phase == BOTH_FAMILIES else (phase,)
    cards = ["solo"] if game.mode == "solo" else [f"plan{number}" for number in phases]
    return max(drawn[card] for card in cards) if drawn.keys() >= set(cards) else None


def _check_arrival(sheet: AnalysedRecord, game: Game, family: Family) -> Iterator[Finding]:
    """Whether a family's phase is written if, and only if, this sheet or a card brought it."""
    phase, home = phase_of(family), sheet.home[family.name]
    points, fields = sheet.record.phases[phase - 1], [f"phase.{phase}"]
    all_home, comes, rounds = home == len(family.ducklings), card_round(game, phase), possible_rounds(sheet)
    card = Phrase("finding.solo_card") if game.mode == "solo" else Phrase("finding.plan_card", phase=phase)
    if points is None and all_home:
        yield warning(
            "duckling",
            fields,
            Problem("finding.phase_blank_home", phase=phase, family=family.name, effect=_BLANK_PHASE),
        )
    elif points is None and comes and comes <= rounds[0]:
        yield warning(
            "duckling",
            fields,
            Problem("finding.phase_blank_card", phase=phase, card=card, round=comes, effect=_BLANK_PHASE),
        )
    elif points and not all_home and game.deal and game.deal.specials and not (comes and comes <= rounds[-1]):
        when = Phrase("finding.card_comes", round=comes) if comes else Phrase("finding.card_undrawn")
        message = Problem(
            "finding.phase_never_came",
            phase=phase,
            points=points,
            family=family.name,
            rounds=rounds[-1],
            card=card,
            when=when,
        )
        gap = min(len(family.ducklings) - home, comes - rounds[-1] if comes else len(family.ducklings))
        yield error("duckling", f"came.{phase}", fields, message, gap, echo=points > home)


def check_table_ducklings(table: Table, _game: Game) -> Iterator[Finding]:
    if table.same_rules and (families := table.sheets[0].rules.families):
        for family in families:
            yield from map(table.unless_missing, _check_family_phase(table, family))
        yield from map(table.unless_missing, _check_last_phase(table))
        yield from _check_blanks(table)


def _check_family_phase(table: Table, family: Family) -> Iterator[Finding]:
    """Whoever brought a phase about scored the whole family, or has yet to write it in.

    A phase written as 0 earned nothing, so it does not matter whether it came.
    """
    phase, size = phase_of(family), len(family.ducklings)
    sheets = [(sheet.home[family.name], sheet.record.phases[phase - 1]) for sheet in table.sheets]
    seats = [seat for seat, (home, points) in enumerate(sheets) if 0 < (points or 0) <= home]
    gap = min(size - home + (points is not None and points < size) for home, points in sheets)
    if seats and gap:
        cause = Phrase("finding.nobody_home", family=family.name)
        if any(home == size for home, _ in sheets):
            cause = Phrase("finding.nobody_wrote", size=size, family=family.name)
        message = Problem("finding.phase_scored", phase=phase, players=table.named(seats), cause=cause)
        yield table.error("duckling", str(phase), seats, [f"phase.{phase}"], message, gap)


def _check_last_phase(table: Table) -> Iterator[Finding]:
    """Unless somebody has all ducklings home, it came at the end. Too many points are a sheet's own error."""
    homes = [sum(sheet.home.values()) for sheet in table.sheets]
    if len(table.sheets[0].rules.ducklings) in homes:
        return
    for seat, (sheet, home) in enumerate(zip(table.sheets, homes, strict=True)):
        *families, points = sheet.record.phases
        if points is not None and points < home:
            message = Problem(
                "finding.last_phase_at_end", players=table.named([seat]), points=points, home=home
            )
            short = table.error("duckling", f"end.{seat}", [seat], ["phase.3"], message, home - points)
            yield replace(short, echo=points < sum(filter(None, families)))


def _check_blanks(table: Table) -> Iterator[Finding]:
    """A phase comes for everyone at once. A blank is passed over where it cannot be worth anything else."""
    sheets = table.sheets
    for family in sheets[0].rules.families:
        # A sheet with the whole family home has a warning of its own.
        some_home = [
            seat for seat, sheet in enumerate(sheets) if 0 < sheet.home[family.name] < len(family.ducklings)
        ]
        yield from _left_blank(table, phase_of(family), some_home, _BLANK_PHASE)
    home = [sum(sheet.home.values()) for sheet in sheets]
    if len(sheets[0].rules.ducklings) in home:
        effect = Phrase("finding.blank_last_phase")
        yield from _left_blank(
            table, BOTH_FAMILIES, [seat for seat, count in enumerate(home) if count], effect
        )


def _left_blank(table: Table, phase: int, seats: list[int], effect: Phrase) -> Iterator[Finding]:
    written = [seat for seat, sheet in enumerate(table.sheets) if sheet.record.phases[phase - 1] is not None]
    if written and (blank := [seat for seat in seats if seat not in written]):
        yield table.warning(
            "duckling",
            blank,
            [f"phase.{phase}"],
            Problem(
                "finding.phase_left_blank",
                phase=phase,
                players=table.named(blank),
                others=table.named(written),
                effect=effect,
            ),
        )
