"""Findings about seats: sheets that are missing, came twice, or have none. Each says what to do."""

import re
import shlex
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from functools import cached_property
from itertools import groupby

from scanner.results.sheet import Sheet, file_name
from scanner.results.tournament.placing import SET_ASIDE, Claim, player_of_file, round_of_folder
from scanner.rules.finding import Finding, RuleId
from templates.errors import Problem
from templates.messages import Phrase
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

    def missing(self, seats: Sequence[Booking]) -> Iterator[Finding]:
        for number, group in groupby(seats, key=lambda seat: seat.round):
            of_round = list(group)
            if len(of_round) == sum(map(len, self._tournament.rounds[number - 1].tables)):
                yield _warning("missing", Problem("seat.round_missing", round=number), (), round_name(number))
                continue
            for table, (first, *others) in groupby(of_round, key=lambda seat: seat.table_name):
                players = [seat.player for seat in (first, *others)]
                problem = Problem("seat.missing", table=table_named(first), players=players)
                yield _warning("missing", problem, (), table)

    def unseated(self, index: int, claim: Claim) -> Finding:
        sheet, tournament = self._sheets[index], self._tournament
        name = claim.player or suggested_player(sheet, tournament)
        set_name, set_round = self._set(index, "name", name or "NAME"), self._set(index, "round", "N")
        cause = Phrase(
            f"seat.why_{str(claim.obstacle).replace('-', '_')}",
            code=sheet.seat and sheet.seat.tournament,
            id=tournament.id,
            owner=sheet.known_name or Phrase("seat.a_player"),
            player=name,
            round=claim.round,
            rounds=len(tournament.rounds),
            unknown=_unknown(claim, name),
            set_name=self._set(index, "name", "NAME") if claim.obstacle == "no-table" else set_name,
            set_round=set_round,
            set_unknown=[
                option for option, known in ((set_name, claim.player), (set_round, claim.round)) if not known
            ],
        )
        rule: RuleId = claim.obstacle if claim.obstacle in ("foreign", "town") else "unseated"
        return _warning(rule, Problem("seat.unseated", sheet=self._names[index], cause=cause), [index])

    def unplayed(self, number: int | None, indexes: Sequence[int]) -> Finding:
        problem = Problem("seat.unplayed", count=len(indexes), round=number)
        return _warning("blank", problem, indexes, round_name(number))

    def twice(self, seat: Booking, counted: int, other: int, settled: bool) -> Finding:
        kept, extra = self._names[counted], self._names[other]
        code = (
            "seat.twice_differing" if not settled else "seat.twice" if kept != extra else "seat.twice_as_one"
        )
        problem = Problem(
            code, seat=sheet_named(seat), kept=kept, extra=extra, advice=self._set(other, "round", SET_ASIDE)
        )
        return _warning("duplicate", problem, (counted, other), seat.table_name)

    def shared(self, seats: tuple[Booking, Booking], indexes: tuple[int, int]) -> Finding:
        problem = Problem(
            "seat.shared",
            sheets=[self._names[index] for index in indexes],
            seats=[Phrase("seat.in_round", player=seat.player, round=seat.round) for seat in seats],
            advice=self._set(indexes[1], "round", SET_ASIDE),
        )
        return _warning("duplicate", problem, indexes, seats[1].table_name)

    def blank(self, index: int, seat: Booking) -> Finding:
        return _warning("blank", Problem("seat.blank", seat=sheet_named(seat)), [index], seat.table_name)

    def other_cards(self, number: int, indexes: Sequence[int]) -> Finding:
        return _warning("deal", Problem("seat.other_cards", round=number), indexes, round_name(number))

    def other_round(self, index: int, seat: Booking, number: int) -> Finding:
        advice = self._set(index, "round", number)
        problem = Problem("seat.other_round", seat=sheet_named(seat), round=number, advice=advice)
        return _warning("deal", problem, [index], seat.table_name)

    def misfiled(self, index: int, seat: Booking) -> Iterator[Finding]:
        """Someone may have played on a sheet that was printed for another seat."""
        sheet = self._sheets[index]
        if sheet.round or not sheet.seat:
            return
        number, player = round_of_folder(sheet), player_of_file(sheet, self._tournament)
        if player not in (None, seat.player):
            filed, advice = Phrase("seat.of_player", player=player), self._set(index, "name", player)
        elif number not in (None, seat.round):
            filed, advice = Phrase("seat.of_round", round=number), self._set(index, "round", number)
        else:
            return
        problem = Problem(
            "seat.misfiled",
            sheet=self._names[index],
            filed=filed,
            player=seat.player,
            round=seat.round,
            advice=advice,
        )
        yield _warning("seat", problem, [index], seat.table_name)

    def _set(self, index: int, field: str, value: object) -> str:
        """It names the sheet by its file where that is enough, since its number changes as more come in."""
        source = self._sheets[index].source
        plain = (name for name in (file_name(source), source) if re.fullmatch(r"(?!\d+$)[^:=]+", name))
        sheet = next((name for name in plain if self._files[name] == 1), index + 1)
        return f"--set {shlex.quote(f'{sheet}:{field}={value}')}"

    @cached_property
    def _files(self) -> Counter[str]:
        return Counter(name for sheet in self._sheets for name in {file_name(sheet.source), sheet.source})


def round_name(number: int | None) -> str:
    """The `table` of a finding about a whole round."""
    return f"Round {number}"


def table_named(seat: Booking) -> Phrase:
    return Phrase("seat.table", round=seat.round, table=seat.table)


def sheet_named(seat: Booking) -> Phrase:
    return Phrase("seat.sheet", player=seat.player, round=seat.round)


def _unknown(claim: Claim, name: str | None) -> Phrase:
    if claim.player:
        return Phrase("seat.unknown_round", player=claim.player)
    guess = name and Phrase("seat.guess", name=name)
    return Phrase("seat.unknown_player" if claim.round else "seat.unknown_both", guess=guess)


def _warning(rule: RuleId, problem: Problem, sheets: Sequence[int], table: str = "") -> Finding:
    return Finding(rule, "warning", (), problem, tuple(sheets), table)
