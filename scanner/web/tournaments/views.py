"""What the page is told of a tournament. It is sent after every change, so a seat is only a few words."""

from collections import defaultdict
from collections.abc import Sequence

from scanner.results.report import ScoredSheet, TableFinding
from scanner.results.tournament.placing import ASIDE, COUNTED, DUPLICATE
from scanner.results.tournament.ranking import tournament_ties
from scanner.results.tournament.remarks import suggested_player
from scanner.results.tournament.report import TournamentReport
from scanner.results.wording import PROVISIONAL
from scanner.rules.wording import count_of
from scanner.web.games.kinds import Snapshot, View
from scanner.web.games.rows import StoredSheet
from scanner.web.tournaments.stored import planned
from templates.errors import plain_words
from templates.tournament.wording import seating_summary, tie_note


def sheet_name(stored: StoredSheet) -> str:
    """By its number, since phones give all photos the same name."""
    return f"Sheet {stored.seat}"


def sheet_place(sheet: ScoredSheet) -> str:
    places = {COUNTED: sheet.table, DUPLICATE: f"A second sheet of round {sheet.round}", ASIDE: "Set aside"}
    return places.get(sheet.standing, "No seat yet")


def tournament_view(snapshot: Snapshot, report: TournamentReport) -> View:
    tournament, ids = report.tournament, [stored.id for stored in snapshot.sheets]
    about: defaultdict[int, list[TableFinding]] = defaultdict(list)
    for finding in report.findings:
        for index in finding.sheets:
            about[index].append(finding)
    seats = {
        (sheet.round, sheet.player): {
            "id": ids[index],
            "total": sheet.score.total,
            **_needs(sheet, about[index]),
        }
        for index, sheet in enumerate(report.sheets)
        if sheet.standing == COUNTED
    }
    return {
        "players": tournament.players,
        "seating": seating_summary(tournament),
        "rounds": [
            {
                "tables": [
                    [{"player": name, **seats.get((number, name), {})} for name in table]
                    for table in played.tables
                ],
                "dealt": bool(played.deal),
                "has_deal": bool(as_planned.deal),
                "plans": played.deal.plans if played.deal else played.plans,
                "hints": [
                    plain_words(one.message)
                    for one in report.findings
                    if one.table == f"Round {number}" and one.sheets
                ],
            }
            for number, (played, as_planned) in enumerate(
                zip(tournament.rounds, planned(snapshot.game).rounds, strict=True), 1
            )
        ],
        "seats": len(seats) + len(report.missing),
        "counted": len(seats),
        "final": report.final,
        "standings": [
            {**row, "tie_note": tie_note(standing, tournament.template.look) if "tie" in row else ""}
            for row, standing in zip(report.standings_json(), report.standings, strict=True)
        ],
        "ties": [sentence for _, sentence in tournament_ties(report.standings)],
        "uncounted": [
            _uncounted(report, index, snapshot.sheets, about[index])
            for index, sheet in enumerate(report.sheets)
            if sheet.standing != COUNTED
        ],
    }


def _needs(sheet: ScoredSheet, findings: list[TableFinding]) -> View:
    """What a person can settle on this sheet. Temps only wait for other sheets."""
    errors = [*(one.severity for one in sheet.findings), *(one.severity for one in findings)].count("error")
    needs = [
        *["undecided"] * (sheet.verdict == "undecided"),
        *[count_of(len(sheet.questions), "question")] * bool(sheet.questions),
        *[count_of(errors, "rule error")] * bool(errors),
        *(PROVISIONAL[reason] for reason in ("duplicate", "blank") if reason in sheet.provisional),
    ]
    return {"open": bool(sheet.provisional), "needs": needs} if sheet.provisional or needs else {}


def _uncounted(
    report: TournamentReport, index: int, stored: Sequence[StoredSheet], findings: list[TableFinding]
) -> View:
    sheet, claim = report.sheets[index], report.claims[index]
    rival = next((one.sheets[0] for one in findings if one.rule == "duplicate"), None)
    return {
        **_brief(report, index, stored),
        "standing": sheet.standing,
        "obstacle": claim.obstacle,
        "text": " ".join(plain_words(finding.message) for finding in findings),
        "player": claim.player or suggested_player(sheet, report.tournament),
        "round": claim.round or (sheet.seat and sheet.seat.round),
        "rival": None if rival is None else _brief(report, rival, stored),
        "settled": sheet.standing == ASIDE
        or (rival is not None and "duplicate" not in report.sheets[rival].provisional),
    }


def _brief(report: TournamentReport, index: int, stored: Sequence[StoredSheet]) -> View:
    """Without temps, which only the counted one of two sheets has had ranked at its table."""
    score = report.sheets[index].score
    return {"id": stored[index].id, "name": sheet_name(stored[index]), "points": score.total - score.temps}
