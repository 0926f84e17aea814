"""A tournament as the page shows it. It is sent after every change, so a seat is only a few words."""

from collections import defaultdict
from typing import Required, TypedDict

from scanner.results.report import ScoredSheet
from scanner.results.tournament.placing import ASIDE, COUNTED, DUPLICATE, claims_of
from scanner.results.tournament.ranking import tournament_ties
from scanner.results.tournament.remarks import round_name, suggested_player
from scanner.results.tournament.report import TournamentReport
from scanner.results.wording import reason_text
from scanner.rules.finding import Finding
from scanner.web.games.state import TournamentGame
from scanner.web.views.sheet import Scored, page_words
from templates.messages import Phrase
from templates.tournament.model import Ruling
from templates.tournament.wording import ruling_notes, seating_summary, tie_note
from templates.town.language_files import as_spoken


class SeatView(TypedDict, total=False):
    """The rest is there once it has a sheet."""

    player: Required[str]
    id: str
    total: int  # less any penalty
    ruling: Ruling  # that is in effect, with or without a sheet
    can_accept: bool
    open: bool
    needs: list[str]  # what a person can settle on this sheet; temps only wait for other sheets


class RoundView(TypedDict):
    tables: list[list[SeatView]]
    dealt: bool
    has_deal: bool
    plans: tuple[str, ...]
    hints: list[str]


class BriefSheet(TypedDict):
    id: str
    name: str
    points: int  # without temps, which only the counted one of two sheets has had ranked at its table


class UncountedSheet(BriefSheet):
    standing: str
    text: str
    player: str | None
    round: int | None
    rival: BriefSheet | None
    settled: bool


class TournamentView(TypedDict):
    players: tuple[str, ...]
    seating: str
    rounds: list[RoundView]
    seats: int
    counted: int
    missing: int  # and not ruled lost
    final: bool
    standings: list[dict[str, object]]  # as in the report, with a `tie_note`
    ties: list[str]
    rulings: list[str]
    uncounted: list[UncountedSheet]


def tournament_view(game: TournamentGame, report: TournamentReport) -> TournamentView:
    tournament, about = report.tournament, defaultdict[int, list[Finding]](list)
    for finding in report.findings:
        for index in finding.sheets:
            about[index].append(finding)
    rulings = {(n, one.player): ruling for one in report.standings for n, ruling in one.rulings.items()}
    counted = {
        (one.round or 0, one.player): n for n, one in enumerate(report.sheets) if one.standing == COUNTED
    }
    seats = {seat: SeatView(player=seat[1], ruling=ruling) for seat, ruling in rulings.items()} | {
        seat: _seat(game.sheets[index].upload.id, report.sheets[index], about[index], rulings.get(seat))
        for seat, index in counted.items()
    }
    look = as_spoken(tournament.template).look
    hints = [one for one in report.findings if one.rule == "deal"]
    return TournamentView(
        players=tournament.players,
        seating=page_words(seating_summary(tournament)),
        rounds=[
            RoundView(
                tables=[
                    [seats.get((number, name), {"player": name}) for name in names] for names in played.tables
                ],
                dealt=bool(played.deal),
                has_deal=bool(game.planned.rounds[number - 1].deal),
                plans=played.deal.plans if played.deal else played.plans,
                hints=[page_words(one.problem) for one in hints if one.table == round_name(number)],
            )
            for number, played in enumerate(tournament.rounds, 1)
        ],
        seats=len(seats) + len(report.missing),
        counted=len(counted),
        missing=len(report.missing),
        final=report.final,
        standings=[
            {**row, "tie_note": tie_note(standing, look) if "tie" in row else ""}
            for row, standing in zip(report.standings_json(), report.standings, strict=True)
        ],
        ties=[page_words(sentence) for _, sentence in tournament_ties(report.standings)],
        rulings=[page_words(note) for standing in report.standings for note in ruling_notes(standing)],
        uncounted=[
            _uncounted(game, report, index, about[index])
            for index, sheet in enumerate(report.sheets)
            if sheet.standing != COUNTED
        ],
    )


def tournament_sheet(game: TournamentGame, report: TournamentReport, index: int) -> tuple[Scored, Phrase]:
    """With its place."""
    entry, sheet = game.sheets[index], report.sheets[index]
    name = sheet.player if sheet.standing == COUNTED else report.claims[index].player or entry.name
    standing = sheet.standing if sheet.standing in (COUNTED, DUPLICATE, ASIDE) else "unseated"
    return Scored(entry, report, index, name), Phrase(
        f"seat.standing_{standing}", table=report.table_named(sheet.table), round=sheet.round
    )


def tournament_summary(game: TournamentGame) -> Phrase:
    """It judges nothing, as the list of games must open quickly."""
    tournament = game.tournament
    taken = {claim.booking for claim in claims_of([entry.sheet for entry in game.sheets], tournament)} - {
        None
    }
    return Phrase(
        "seat.progress",
        players=len(tournament.players),
        counted=len(taken),
        seats=len(list(tournament.bookings())),
    )


def _seat(upload_id: str, sheet: ScoredSheet, findings: list[Finding], ruling: Ruling | None) -> SeatView:
    errors = sum(one.severity == "error" for one in (*sheet.findings, *findings))
    counts = {
        "seat.needs_decision": int(sheet.verdict == "undecided" and not ruling),
        "seat.needs_answers": len(sheet.questions),
        "seat.needs_corrections": 0 if ruling else errors,
    }
    needs = [Phrase(code, count=count) for code, count in counts.items() if count]
    needs += [reason_text(reason) for reason in ("duplicate", "blank") if reason in sheet.provisional]
    seat = SeatView(
        player=sheet.player,
        id=upload_id,
        total=sheet.score.total - (ruling.penalty if ruling else 0),
        can_accept=sheet.verdict != "legal" or "blank" in sheet.provisional,
        open=bool(sheet.provisional),
        needs=list(map(page_words, needs)),
    )
    return {**seat, "ruling": ruling} if ruling else seat


def _uncounted(
    game: TournamentGame, report: TournamentReport, index: int, findings: list[Finding]
) -> UncountedSheet:
    def brief(position: int) -> BriefSheet:
        entry, score = game.sheets[position], report.sheets[position].score
        return BriefSheet(id=entry.upload.id, name=str(entry.numbered), points=score.total - score.temps)

    sheet, claim = report.sheets[index], report.claims[index]
    rival = next((one.sheets[0] for one in findings if one.rule == "duplicate"), None)
    return {
        **brief(index),
        "standing": sheet.standing,
        "text": " ".join(page_words(finding.problem) for finding in findings),
        "player": claim.player or suggested_player(sheet, report.tournament),
        "round": claim.round or (sheet.seat.round if sheet.seat else None),
        "rival": None if rival is None else brief(rival),
        "settled": sheet.standing == ASIDE
        or (rival is not None and "duplicate" not in report.sheets[rival].provisional),
    }
