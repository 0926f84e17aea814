"""`duckling`, on one sheet and across a table."""

from collections.abc import Iterator

from scanner.rules.checks.seating import Table
from scanner.rules.finding import Finding, error, warning
from scanner.rules.game import Game
from scanner.rules.town import Town
from scanner.rules.wording import count_of, field_named, listing
from templates.model import FAMILIES


def check_ducklings(town: Town, game: Game) -> Iterator[Finding]:
    if town.rules.families:
        yield from _check_circles(town)
        yield from _check_phases(town)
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


def check_table_ducklings(table: Table, _game: Game) -> Iterator[Finding]:
    """A phase written as 0 earned nothing, so it does not matter whether it came."""
    for family in table.towns[0].rules.families if table.same_rules else ():
        phase = FAMILIES.index(family.name) + 1
        home = [town.home[family.name] for town in table.towns]
        seats = [
            seat
            for seat, town in enumerate(table.towns)
            if 0 < (town.record.phases[phase - 1] or 0) <= home[seat]
        ]
        if seats and (gap := len(family.ducklings) - max(home)):
            nobody = f"nobody has all {family.name} ducklings home"
            message = f"Phase {phase}: {table.named(seats)} scored it, but {nobody}."
            yield table.unless_missing(
                table.error("duckling", str(phase), seats, [f"phase.{phase}"], message, gap)
            )
