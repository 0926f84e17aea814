"""A report with standings, and its JSON and CSV."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from scanner.results.report import Report, ScoredSheet
from scanner.results.spreadsheet import csv_text
from scanner.results.tournament.placing import COUNTED, UNSEATED, Claim
from scanner.results.tournament.ranking import tournament_ties
from scanner.results.tournament.remarks import round_name, table_named
from scanner.rules.verdict import Verdict
from templates.messages import Phrase
from templates.tournament.file import ruling_to_json
from templates.tournament.model import Booking, Tournament
from templates.tournament.standing import Standing
from templates.tournament.wording import ruling_notes


@dataclass(frozen=True, kw_only=True, repr=False)
class TournamentReport(Report):
    """`sheets` has every sheet that was read. Those that count have the `standing` "counted"."""

    tournament: Tournament
    standings: tuple[Standing, ...]  # the best first
    missing: tuple[Booking, ...]  # the seats that have no sheet
    claims: tuple[Claim, ...]  # one for each sheet

    @property
    def final(self) -> bool:
        return not any(standing.provisional for standing in self.standings)

    @property
    def verdict(self) -> Verdict:
        """Of the sheets that count, or will once they have a seat."""
        return self._verdict_of([sheet for sheet in self.sheets if sheet.standing in (COUNTED, UNSEATED)])

    @property
    def ranking(self) -> tuple[ScoredSheet, ...]:
        """The sheets that count, those of the best player first."""
        return tuple(sheet for sheet in super().ranking if sheet.standing == COUNTED)

    @property
    def ties(self) -> dict[str, str]:
        """For each player who is in a tie, how it is decided."""
        sentences: dict[str, list[str]] = {}
        for tied, sentence in tournament_ties(self.standings):
            for standing in tied:
                sentences.setdefault(standing.player, []).append(str(sentence))
        return {player: " ".join(told) for player, told in sentences.items()}

    def table_named(self, table: str) -> Phrase:
        """The `table` of a sheet or a finding, which is an id."""
        return self._tables.get(table) or Phrase("seat.not_counted")

    @cached_property
    def _tables(self) -> dict[str, Phrase]:
        rounds = range(1, len(self.tournament.rounds) + 1)
        return {round_name(number): Phrase("seat.round", round=number) for number in rounds} | {
            seat.table_name: table_named(seat) for seat in self.tournament.bookings()
        }

    def standings_json(self) -> list[dict[str, Any]]:
        ties = self.ties
        return [
            {
                "player": standing.player,
                "rank": standing.rank,
                "total": standing.total,
                "rounds": list(standing.rounds),
                "provisional": list(standing.provisional),
                "states": list(standing.states),
                "estates": list(standing.estates),
                **(
                    {"rulings": [{"round": n, **ruling_to_json(one)} for n, one in standing.rulings.items()]}
                    if standing.rulings
                    else {}
                ),
                **({"tie": ties[standing.player]} if standing.player in ties else {}),
            }
            for standing in self.standings
        ]

    def _json(self) -> dict[str, Any]:
        return {**super()._json(), "standings": self.standings_json()}

    def to_csv(self, separator: str = ",") -> str:
        """The standings, for a spreadsheet. A round with no sheet is empty."""
        ties, rounds = self.ties, (f"round_{n}" for n in range(1, len(self.tournament.rounds) + 1))
        is_ruled = any(one.rulings for one in self.standings)
        rows = (
            (
                one.rank,
                one.player,
                *one.rounds,
                one.total,
                " ".join(one.provisional),
                ties.get(one.player, ""),
                *[" ".join(map(str, ruling_notes(one)))] * is_ruled,
            )
            for one in self.standings
        )
        return csv_text(
            [("rank", "player", *rounds, "total", "provisional", "tie", *["rulings"] * is_ruled), *rows],
            separator,
        )

    def to_pdf(self, **options: Any) -> bytes:
        """The standings, for the wall. It takes `paper`, `style`, `font` and `language`."""
        from sheetgen.tournament.standings import standings_pdf

        return standings_pdf(self.tournament, self.standings, **options)
