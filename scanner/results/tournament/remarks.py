"""Findings about seats: sheets that are missing, came twice, or have none. Each says what to do."""

import re
import shlex
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from functools import cached_property
from itertools import groupby

from scanner.results.report import TableFinding
from scanner.results.sheet import Sheet, file_name
from scanner.results.tournament.placing import SET_ASIDE, Claim, player_of_file, round_of_folder
from scanner.rules.wording import listing
from templates.errors import Message
from templates.files.text import printable
from templates.tournament.model import Booking, Tournament, name_key


def suggested_player(sheet: Sheet, tournament: Tournament) -> str | None:
    """From handwriting, or a name that is nearly right. It seats nobody."""
    if player := tournament.player_called(sheet.player):
        return player
    players = {name_key(player): player for player in tournament.players} if sheet.player else {}
    return next((players[key] for key in get_close_matches(name_key(sheet.player), players, 1)), None)


class Remarks:
    """Sheets are given by their index, and called by `names`. All of these are warnings."""

    def __init__(self, tournament: Tournament, sheets: Sequence[Sheet], names: Sequence[str]) -> None:
        self._tournament, self._sheets, self._names = tournament, sheets, names

    def missing(self, seats: Sequence[Booking]) -> Iterator[TableFinding]:
        for number, group in groupby(seats, key=lambda seat: seat.round):
            of_round = list(group)
            if len(of_round) == sum(map(len, self._tournament.rounds[number - 1].tables)):
                yield _warning("missing", f"No sheet of round {number} is in yet.", table=f"Round {number}")
                continue
            for table, at_table in groupby(of_round, key=lambda seat: seat.table_name):
                names = [seat.player for seat in at_table]
                sheets = f"sheet of {names[0]} is" if len(names) == 1 else f"sheets of {listing(names)} are"
                yield _warning("missing", f"{table}: the {sheets} missing.", table=table)

    def unseated(self, index: int, claim: Claim) -> TableFinding:
        sheet, tournament = self._sheets[index], self._tournament
        name = claim.player or suggested_player(sheet, tournament)
        give_name, give_round = self._set(index, "name", name or "NAME"), self._set(index, "round", "N")
        rule = claim.obstacle if claim.obstacle in ("foreign", "town") else "unseated"
        match claim.obstacle:
            case "foreign":
                cause = "was printed for another tournament"
                ids = f"Its code has the id {sheet.seat and sheet.seat.tournament}, not {tournament.id}."
                advice = f"{ids} If it served as a spare, seat it with {give_name} {give_round}."
            case "town":
                cause, advice = "is of another town than this tournament's", ""
            case "moved":
                owner = printable(sheet.known_name) or "a player"
                cause = f"was printed for {owner}, whose place in the list of players now has another name"
                advice = f"Put `players` back as it was, or seat it with {give_name}."
            case "stranger":
                cause = f"is that of '{printable(sheet.known_name)}', who is not among the players"
                advice = f"Add them to `players` and to a table, or seat it with {give_name}."
            case "no-round":
                cause = f"is of round {claim.round}, and the last round is {len(tournament.rounds)}"
                advice = f"Correct that with {give_round}."
            case "no-table":
                cause = f"is {name}'s, who has no table in round {claim.round}"
                advice = (
                    f"Give them one or, if someone else played on it, use {self._set(index, 'name', 'NAME')}."
                )
            case _:
                cause = f"has no seat code that could be read, so {_unknown(claim, name)}"
                needed = [give_name] * (not claim.player) + [give_round] * (not claim.round)
                advice = f"Seat it with {' '.join(needed)}."
        return _warning(
            rule, f"{self._names[index]} is unseated, and not counted: it {cause}.", advice, [index]
        )

    def twice(self, seat: Booking, counted: int, other: int, settled: bool) -> TableFinding:
        kept, extra = self._names[counted], self._names[other]
        text, advice = f"{seat.player}'s sheet of round {seat.round} came twice", ""
        if not settled:
            text += f", and the two differ: {kept} is counted for now, and {extra} is not."
            advice = self._set_aside(other)
        elif kept == extra:
            text += f", as {kept}. It counts once."
        else:
            text += f": {kept} is counted, and {extra} is not."
        return _warning("duplicate", text, advice, (counted, other), seat.table_name)

    def shared(self, seats: tuple[Booking, Booking], indexes: tuple[int, int]) -> TableFinding:
        files = " and ".join(self._names[index] for index in indexes)
        owners = " and ".join(f"{seat.player} in round {seat.round}" for seat in seats)
        text = f"{files} show the same game, and stand for {owners}."
        return _warning("duplicate", text, self._set_aside(indexes[1]), indexes, seats[1].table_name)

    def blank(self, index: int, seat: Booking) -> TableFinding:
        text = f"{seat.player}'s sheet of round {seat.round} is blank, and scores nothing."
        return _warning(
            "blank", text, "If they did not play, strike them from the table.", [index], seat.table_name
        )

    def other_cards(self, number: int, indexes: Sequence[int]) -> TableFinding:
        text = f"Most sheets of round {number} do not fit its deal. Were other cards used?"
        return _warning("deal", text, "If so, delete its `deal`.", indexes, f"Round {number}")

    def other_round(self, index: int, seat: Booking, number: int) -> TableFinding:
        text = f"{seat.player}'s sheet of round {seat.round} fits the deal of round {number}."
        advice = f"If it was played then, use {self._set(index, 'round', number)}."
        return _warning("deal", text, advice, [index], seat.table_name)

    def misfiled(self, index: int, seat: Booking) -> Iterator[TableFinding]:
        """Someone may have played on a sheet that was printed for another seat."""
        sheet = self._sheets[index]
        if sheet.round or not sheet.seat:
            return
        number, player = round_of_folder(sheet), player_of_file(sheet, self._tournament)
        if player not in (None, seat.player):
            filed, correction = f"{player}'s", self._set(index, "name", player)
        elif number not in (None, seat.round):
            filed, correction = f"of round {number}", self._set(index, "round", number)
        else:
            return
        printed = f"for {seat.player}, in round {seat.round}"
        text = f"{self._names[index]} is filed as {filed}, but counts as it was printed: {printed}."
        yield _warning("seat", text, f"If the file is right, use {correction}.", [index], seat.table_name)

    def _set_aside(self, index: int) -> str:
        return f"Set the wrong one aside, as with {self._set(index, 'round', SET_ASIDE)}."

    def _set(self, index: int, field: str, value: object) -> str:
        """It names the sheet by its file where that is enough, since its number changes as more come in."""
        source = self._sheets[index].source
        plain = (name for name in (file_name(source), source) if re.fullmatch(r"(?!\d+$)[^:=]+", name))
        sheet = next((name for name in plain if self._files[name] == 1), index + 1)
        return f"--set {shlex.quote(f'{sheet}:{field}={value}')}"

    @cached_property
    def _files(self) -> Counter[str]:
        return Counter(name for sheet in self._sheets for name in {file_name(sheet.source), sheet.source})


def _unknown(claim: Claim, name: str | None) -> str:
    if claim.player:
        return f"it is not known which of {claim.player}'s rounds it is"
    guess = f" (the name looks like {name})" if name else ""
    return f"its player{guess} {'is' if claim.round else 'and its round are'} not known"


def _warning(
    rule: str, text: str, advice: str = "", sheets: Sequence[int] = (), table: str = ""
) -> TableFinding:
    """The `advice` is for a command line. A page has controls in its place."""
    return TableFinding(rule, "warning", (), Message(f"{text} {advice}".strip(), text), tuple(sheets), table)
