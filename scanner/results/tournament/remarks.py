"""Findings about seats: sheets that are missing, came twice, or have none. Each says what to do."""

import re
import shlex
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from difflib import get_close_matches
from functools import cache
from itertools import groupby

from scanner.results.report import TableFinding
from scanner.results.sheet import Sheet, file_name
from scanner.results.tournament.placing import Claim, player_of_file, round_of_folder
from scanner.rules.wording import listing
from templates.errors import Message
from templates.text import printable
from templates.tournament.model import Booking, Tournament, name_key

Handle = Callable[[int], str]
"""From the index of a sheet, what to type before a field to correct it."""


def handles(sheets: Sequence[Sheet]) -> Handle:
    """By its file where that is enough, since a sheet's number changes as more come in."""
    counts = cache(
        lambda: Counter(name for sheet in sheets for name in {file_name(sheet.source), sheet.source})
    )

    def handle(index: int) -> str:
        source = sheets[index].source
        plain = (
            name for name in (file_name(source), source) if re.fullmatch(r"[\w./-]*[^\W\d][\w./-]*", name)
        )
        return f"{next((name for name in plain if counts()[name] == 1), index + 1)}:"

    return handle


def warning(
    rule: str, text: str, advice: str = "", sheets: Sequence[int] = (), table: str = ""
) -> TableFinding:
    """The `advice` is for a command line. A page has controls in its place."""
    return TableFinding(rule, "warning", (), Message(f"{text} {advice}".strip(), text), tuple(sheets), table)


def missing_findings(tournament: Tournament, missing: Sequence[Booking]) -> Iterator[TableFinding]:
    for number, of_round in groupby(missing, key=lambda booking: booking.round):
        seats = list(of_round)
        if len(seats) == sum(map(len, tournament.rounds[number - 1].tables)):
            yield warning("missing", f"No sheet of round {number} is in yet.", table=f"Round {number}")
            continue
        for table, at_table in groupby(seats, key=lambda booking: booking.table_name):
            names = [booking.player for booking in at_table]
            sheets = "sheet of {} is" if len(names) == 1 else "sheets of {} are"
            yield warning(
                "missing", f"The {sheets.format(listing(names))} missing in round {number}.", table=table
            )


def suggested_player(sheet: Sheet, tournament: Tournament) -> str | None:
    """From handwriting, or a name that is nearly right. It seats nobody."""
    if sheet.seat and (printed_for := next(filter(sheet.seat.is_for, tournament.players), None)):
        return printed_for
    players = {name_key(player): player for player in tournament.players}
    return next((players[key] for key in get_close_matches(name_key(sheet.player), players, 1)), None)


def unseated_finding(
    index: int, sheet: Sheet, claim: Claim, tournament: Tournament, handle: Handle
) -> TableFinding:
    name = claim.player or suggested_player(sheet, tournament)
    give_name = f"--set {shlex.quote(handle(index) + 'name=' + (name or 'NAME'))}"
    give_round = f"--set {handle(index)}round={claim.round or 'N'}"
    rule, advice = "unseated", f"Seat it with {give_name} {give_round}."
    match claim.obstacle:
        case "foreign":
            rule, cause = "foreign", "was printed for another tournament"
            ids = f"Its code has the id {sheet.seat and sheet.seat.tournament}, not {tournament.id}."
            advice = f"{ids} If it was used as a spare, seat its photo with {give_name} {give_round}."
        case "town":
            rule, cause, advice = "town", "is of another town than this tournament's", ""
        case "moved":
            owner = name or printable(sheet.known_name) or "a player"
            cause = f"was printed for {owner}, whose place in the list of players has changed"
            advice = f"Put `players` back in its order, or seat it with {give_name}."
        case "stranger":
            cause = f"is that of '{printable(sheet.known_name)}', who is not among the players"
            advice = f"Add them to `players` and to a table, or seat it with {give_name}."
        case "no-round":
            cause = f"is of round {claim.round}, and the last round is {len(tournament.rounds)}"
            advice = f"Correct that with --set {handle(index)}round=N."
        case "no-table":
            cause = f"is {name}'s, who has no table in round {claim.round}"
            advice = (
                f"Add them to a table, or, if someone else played on it, use --set {handle(index)}name=NAME."
            )
        case _:
            cause = f"has no seat code that could be read, so {_unknown(claim, name)}"
            needed = [give_name] * (not claim.player) + [give_round] * (not claim.round)
            advice = f"Seat it with {' '.join(needed)}."
    return warning(rule, f"{sheet.origin} has no seat, and is not counted: it {cause}.", advice, [index])


def _unknown(claim: Claim, name: str | None) -> str:
    if claim.player:
        return f"it is not known which of {claim.player}'s rounds it is"
    guess = f" (the name looks like {name})" if name else ""
    return f"its player{guess} {'is' if claim.round else 'and its round are'} not known"


def duplicate_finding(
    booking: Booking, counted: tuple[int, Sheet], other: tuple[int, Sheet], settled: bool, handle: Handle
) -> TableFinding:
    kept, extra = counted[1].origin, other[1].origin
    text = f"{booking.player}'s sheet of round {booking.round} came twice"
    if settled:
        text += (
            f", as {kept} and {extra}. The first is counted."
            if kept != extra
            else f", as {kept}. It counts once."
        )
        return warning("duplicate", text, "", (counted[0], other[0]), booking.table_name)
    text += f", and the two differ: {kept} is counted for now, and {extra} is not."
    advice = f"Set the wrong one aside, as with --set {handle(other[0])}round=0."
    return warning("duplicate", text, advice, (counted[0], other[0]), booking.table_name)


def misfiled_finding(
    index: int, sheet: Sheet, booking: Booking, tournament: Tournament, handle: Handle
) -> TableFinding | None:
    """Someone may have played on a sheet that was printed for another seat."""
    if sheet.round or not sheet.seat or tournament.holder_of(sheet.seat) != booking.player:
        return None
    number, player = round_of_folder(sheet), None if sheet.place else player_of_file(sheet, tournament)
    if player not in (None, booking.player):
        filed, correction = f"{player}'s", f"name={player}"
    elif number not in (None, booking.round):
        filed, correction = f"of round {number}", f"round={number}"
    else:
        return None
    printed = f"for {booking.player}, in round {booking.round}"
    text = f"{sheet.origin} is filed as {filed}, but counts as it was printed: {printed}."
    advice = f"If the file is right, use --set {shlex.quote(handle(index) + correction)}."
    return warning("seat", text, advice, [index], booking.table_name)
