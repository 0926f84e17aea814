"""`duckling`, on one sheet and across a table."""

from collections.abc import Iterator
from dataclasses import replace

from scanner.rules.checks.table import Table
from scanner.rules.checks.turns import possible_rounds
from scanner.rules.finding import Finding, error, warning
from scanner.rules.game import Game
from scanner.rules.town import Town
from scanner.rules.wording import count_of, field_named, listing
from templates.town.model import FAMILIES, Family

BOTH_FAMILIES = 3  # the phase
_BLANK_PHASE = "It counts as 0 until its points are written in."


def check_ducklings(town: Town, game: Game) -> Iterator[Finding]:
    if town.rules.families:
        yield from _check_circles(town)
        yield from _check_phases(town)
        for family in town.rules.families:
            yield from _check_arrival(town, game, family)
        if game.solitary and town.record.phases[-1] is None:
            message = (
                "Phase 3 is blank, so it is scored from the finished sheet. If it came earlier, write it in."
            )
            yield warning("duckling", ["phase.3"], message)


def _check_circles(town: Town) -> Iterator[Finding]:
    circled = town.record.circled
    for duckling in town.rules.ducklings:
        if duckling.id in circled and duckling.id not in town.found:
            bare = [field_named(f"lot.{s}.{n}") for s, n in duckling.lots if (s, n) not in town.houses]
            message = (
                f"Duckling {duckling.id} is circled, but there is no numbered house at {listing(bare, 'or')}."
            )
            yield error("duckling", duckling.id, [f"duckling.{duckling.id}"], message, gap=len(bare))
    if missed := [duckling.id for duckling in town.rules.ducklings if duckling.id in town.found - circled]:
        subject = f"Duckling {missed[0]} is" if len(missed) == 1 else f"Ducklings {listing(missed)} are"
        message = f"{subject} between two houses but not circled. Counted as if circled."
        yield warning("duckling", [f"duckling.{name}" for name in missed], message)


def _check_phases(town: Town) -> Iterator[Finding]:
    yellow, black, both = (points or 0 for points in town.record.phases)
    home = [town.home.get(family, 0) for family in FAMILIES]
    limits = zip(
        (yellow, black, both), (*home, sum(home)), (*(f"{family} " for family in FAMILIES), ""), strict=True
    )
    for phase, (points, most, colour) in enumerate(limits, 1):
        if points > most:
            are_home = count_of(most, f"{colour}duckling is", f"{colour}ducklings are")
            message = f"Phase {phase} is written as {points}, but at the end {are_home} home."
            yield error("duckling", f"phase.{phase}", [f"phase.{phase}"], message, gap=points - most)
    if town.record.phases[-1] is not None and both < yellow + black:
        yield error(
            "duckling",
            "phases",
            [f"phase.{phase}" for phase, points in enumerate(town.record.phases, 1) if points is not None],
            f"Phase 3 is written as {both}, less than phases 1 and 2 together ({yellow + black})."
            " A duckling that is home stays home.",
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


def _check_arrival(town: Town, game: Game, family: Family) -> Iterator[Finding]:
    """Whether a family's phase is written if, and only if, this sheet or a card brought it."""
    phase, home = phase_of(family), town.home[family.name]
    points, fields = town.record.phases[phase - 1], [f"phase.{phase}"]
    all_home, comes, rounds = home == len(family.ducklings), card_round(game, phase), possible_rounds(town)
    card = "the solo card" if game.mode == "solo" else f"Completed Plan card {phase}"
    if points is None and all_home:
        cause = f"all {family.name} ducklings are home"
        yield warning("duckling", fields, f"Phase {phase} is blank, though {cause}. {_BLANK_PHASE}")
    elif points is None and comes and comes <= rounds[0]:
        cause = f"{card} was drawn in round {comes}"
        yield warning("duckling", fields, f"Phase {phase} is blank, though {cause}. {_BLANK_PHASE}")
    elif points and not all_home and game.deal and game.deal.specials and not (comes and comes <= rounds[-1]):
        when = f"comes in round {comes}" if comes else "was not drawn"
        message = (
            f"Phase {phase} is written as {points}, but it never came: not all {family.name} ducklings are"
            f" home, the sheet shows {count_of(rounds[-1], 'round')}, and {card} {when}."
        )
        gap = min(len(family.ducklings) - home, comes - rounds[-1] if comes else len(family.ducklings))
        yield error("duckling", f"came.{phase}", fields, message, gap, echo=points > home)


def check_table_ducklings(table: Table, _game: Game) -> Iterator[Finding]:
    if table.same_rules and (families := table.towns[0].rules.families):
        for family in families:
            yield from map(table.unless_missing, _check_family_phase(table, family))
        yield from map(table.unless_missing, _check_last_phase(table))
        yield from _check_blanks(table)


def _check_family_phase(table: Table, family: Family) -> Iterator[Finding]:
    """Whoever brought a phase about scored the whole family, or has yet to write it in.

    A phase written as 0 earned nothing, so it does not matter whether it came.
    """
    phase, size = phase_of(family), len(family.ducklings)
    sheets = [(town.home[family.name], town.record.phases[phase - 1]) for town in table.towns]
    seats = [seat for seat, (home, points) in enumerate(sheets) if 0 < (points or 0) <= home]
    gap = min(size - home + (points is not None and points < size) for home, points in sheets)
    if seats and gap:
        cause = f"nobody has all {family.name} ducklings home"
        if any(home == size for home, _ in sheets):
            cause = f"nobody wrote {size}, as whoever first had all {family.name} ducklings home would have"
        message = f"Phase {phase}: {table.named(seats)} scored it, but {cause}."
        yield table.error("duckling", str(phase), seats, [f"phase.{phase}"], message, gap)


def _check_last_phase(table: Table) -> Iterator[Finding]:
    """Unless somebody has all ducklings home, it came at the end. Too many points are a sheet's own error."""
    homes = [sum(town.home.values()) for town in table.towns]
    if len(table.towns[0].rules.ducklings) in homes:
        return
    for seat, (town, home) in enumerate(zip(table.towns, homes, strict=True)):
        *families, points = town.record.phases
        if points is not None and points < home:
            message = (
                f"Phase 3: {table.named([seat])} wrote {points}, but it came at the end of the game,"
                f" with {home} home, since nobody has all ducklings home."
            )
            short = table.error("duckling", f"end.{seat}", [seat], ["phase.3"], message, home - points)
            yield replace(short, echo=points < sum(filter(None, families)))


def _check_blanks(table: Table) -> Iterator[Finding]:
    """A phase comes for everyone at once. A blank is passed over where it cannot be worth anything else."""
    towns = table.towns
    for family in towns[0].rules.families:
        # A sheet with the whole family home has a warning of its own.
        some_home = [
            seat for seat, town in enumerate(towns) if 0 < town.home[family.name] < len(family.ducklings)
        ]
        yield from _left_blank(table, phase_of(family), some_home, _BLANK_PHASE)
    home = [sum(town.home.values()) for town in towns]
    if len(towns[0].rules.ducklings) in home:
        effect = "It is scored from the finished sheet, which may be too much, until it is written in."
        yield from _left_blank(
            table, BOTH_FAMILIES, [seat for seat, count in enumerate(home) if count], effect
        )


def _left_blank(table: Table, phase: int, seats: list[int], effect: str) -> Iterator[Finding]:
    written = [seat for seat, town in enumerate(table.towns) if town.record.phases[phase - 1] is not None]
    if written and (blank := [seat for seat in seats if seat not in written]):
        message = (
            f"Phase {phase}: {table.named(blank)} left it blank, though {table.named(written)} scored it."
        )
        yield table.warning("duckling", blank, [f"phase.{phase}"], f"{message} {effect}")
