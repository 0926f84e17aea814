"""The usual kind of game: one table, whose sheets are ranked against each other."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from scanner.results.compiling import compile_report
from scanner.results.json_shapes import AAA
from scanner.results.options import check_options, settle
from scanner.results.report import Reading, Report
from scanner.results.sheet import Unreadable
from scanner.results.standings import best_first, missing_sheets, shown_parts, ties_explained
from scanner.results.wording import TEMPS_FROM, aaa_text
from scanner.rules.checks.turns import possible_rounds
from scanner.rules.town import town_of
from scanner.rules.wording import count_of
from scanner.web.games.dealer.state import Dealer
from scanner.web.games.dealer.view import aaa_cards, dealer_view
from scanner.web.games.kinds import Judged, Snapshot, View
from scanner.web.games.settings import options_in_force, shown_options
from scanner.web.games.sheet_views import finding_view, sheet_summary
from scanner.web.games.unread import unread_of
from scanner.web.limits import MAX_GAME_SHEETS
from templates.dealing.deal import SPECIAL_CARDS
from templates.errors import UsageError, plain_words

_DAMAGED = "A sheet is damaged on the disk. Remove it, and photograph it again."
_AGAINST_THE_AAA = {"aaa": "The AAA wins", "player": "Beats the AAA", "tie": "Level with the AAA"}
_MISFITS = (("players", "other_temps"), ("players", "other_temps", "plans", "deal"))


class TableGame:
    most_sheets = MAX_GAME_SHEETS

    def view(self, snapshot: Snapshot) -> View:
        game, (report, problem) = snapshot.game, _scored(snapshot)
        ids, deal, aaa = [stored.id for stored in snapshot.sheets], report.settings.game.deal, report.aaa
        told_apart = [Unreadable("A sheet", _DAMAGED).note, *(entry.note for entry in unread_of(game))]
        return {
            "options": shown_options(game, bool(ids)),
            "people": game.people,
            "next": game.extra.get("next"),
            "problem": problem or _rounds_unplayed(snapshot),
            "notes": [plain_words(note) for note in report.notes if note not in told_apart],
            "unread": [entry.note for entry in report.unread],
            "parts": shown_parts(report),
            "sheets": [sheet_summary(stored, _judged(report, n)) for n, stored in enumerate(snapshot.sheets)],
            "findings": [
                {**finding_view(finding), "sheets": [ids[index] for index in finding.sheets]}
                for finding in report.findings
            ],
            "ties": ties_explained(best_first([(sheet.label, sheet) for sheet in report.sheets])),
            "missing": plain_words(missing_sheets(report, len(ids))) if ids else "",
            "temps": [TEMPS_FROM[source] for source in dict.fromkeys(s.temps_from for s in report.sheets)],
            "audited_rounds": len(deal.rounds) if deal else 0,
            "aaa": aaa and {**AAA.write(aaa), "complete": not aaa.missing, "text": aaa_text(report)},
            "dealer": game.dealer and dealer_view(game.dealer, game.template, game.people),
        }

    def judged(self, snapshot: Snapshot, sheet_id: str) -> Judged:
        return _judged(_scored(snapshot)[0], [stored.id for stored in snapshot.sheets].index(sheet_id))

    def report(self, snapshot: Snapshot) -> Report:
        return _scored(snapshot)[0]

    def summary(self, snapshot: Snapshot) -> str:
        dealer = snapshot.game.dealer
        if dealer and dealer.round and not snapshot.sheets:
            return f"Round {dealer.round}"
        names = [stored.name for stored in snapshot.sheets if stored.sheet.record.player]
        return ", ".join(names) or count_of(len(snapshot.sheets), "sheet").capitalize()


def _scored(snapshot: Snapshot) -> tuple[Report, str]:
    """With a warning if settings that do not fit the sheets were set aside: a game always opens."""
    named = zip(snapshot.sheets, _names(snapshot), strict=True)
    sheets = tuple(replace(stored.sheet, label=name) for stored, name in named)
    damaged = tuple(Unreadable("A sheet", _DAMAGED) for _ in snapshot.damaged)
    reading = Reading(sheets, damaged, unread=unread_of(snapshot.game))
    options, problem = _options(snapshot), ""
    for set_aside in ((), *_MISFITS):
        try:
            settings = settle({key: value for key, value in options.items() if key not in set_aside})
            return compile_report(reading, replace(settings, lenient=True)), problem
        except UsageError as error:
            problem = problem or plain_words(error.message)
    return compile_report(reading, settle({})), problem


def _options(snapshot: Snapshot) -> dict[str, Any]:
    game, sheets = snapshot.game, snapshot.sheets
    options = check_options({**_called_phases(snapshot), **options_in_force(game)})
    accounted_for = len(sheets) + len(options.get("other_temps", ()))
    if options["mode"] not in SPECIAL_CARDS and len(game.people) > accounted_for:
        options.setdefault("players", len(game.people))  # a sheet still to come could change the temps
    if any(stored.sheet.record.rules != game.template.rules for stored in sheets):
        options["template"] = game.template
    return options


def _names(snapshot: Snapshot) -> Iterator[str]:
    """Rows and findings call a sheet the same, and no two alike."""
    counts = Counter(stored.name for stored in snapshot.sheets)
    for stored in snapshot.sheets:
        yield f"{stored.name} (sheet {stored.seat})" if counts[stored.name] > 1 else stored.name


def _called_phases(snapshot: Snapshot) -> dict[str, Any]:
    """The dealer knows the AAA's stack at each phase, unless the sheet shows one that it was not told of."""
    dealer = snapshot.game.dealer
    if not (dealer and dealer.mode == "aaa" and dealer.round and dealer.rules.families):
        return {}
    records = [stored.sheet.record for stored in snapshot.sheets]
    untold = {phase for record in records for phase, points in enumerate(record.phases) if points}
    cards = aaa_cards(dealer, _rounds_played(snapshot, dealer))
    return {"aaa_cards": [None if phase in untold and not held else held for phase, held in enumerate(cards)]}


def _rounds_played(snapshot: Snapshot, dealer: Dealer) -> int:
    shown = (possible_rounds(town_of(stored.sheet.record))[-1] for stored in snapshot.sheets)
    return min([dealer.round, *shown])


def _rounds_unplayed(snapshot: Snapshot) -> str:
    """One round too many is often dealt before the player sees that the game is over."""
    dealer = snapshot.game.dealer
    if not dealer or dealer.mode != "aaa" or (played := _rounds_played(snapshot, dealer)) >= dealer.round - 1:
        return ""
    return (
        f"{dealer.round} rounds were dealt, but the sheet shows {played}. The AAA's stack follows the sheet."
    )


def _judged(report: Report, index: int) -> Judged:
    sheet = report.sheets[index]
    rank = f"Rank {sheet.rank} of {len(report.sheets)}" if len(report.sheets) > 1 else "Score"
    standing = _AGAINST_THE_AAA.get(sheet.winner, rank)
    return Judged(sheet, [one for one in report.findings if index in one.sheets], sheet.label, standing)
