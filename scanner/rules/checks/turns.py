"""How long the game lasted: `turns` and `end`."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from scanner.rules.analysis import AnalysedRecord, game_lengths, possible_rounds
from scanner.rules.finding import Finding, error, warning
from scanner.rules.game import Game
from scanner.rules.seated import Table, or_missing_sheet
from templates.dealing.deal import ROUND_SIZE
from templates.errors import Problem
from templates.messages import Phrase

_REFUSALS = "track.refusals"


def rounds_played(sheet: AnalysedRecord) -> int:
    return len(sheet.runs) + sheet.crossed[_REFUSALS]


def turn_facts(sheet: AnalysedRecord) -> object:
    """All that the checks of the table's turns and end see of a sheet."""
    return len(sheet.runs), sheet.crossed[_REFUSALS], possible_rounds(sheet), _shows_end(sheet)


def check_solo_turns(sheet: AnalysedRecord, game: Game) -> Iterator[Finding]:
    rounds, most = rounds_played(sheet), len(sheet.rules.deck) // ROUND_SIZE
    if game.solitary and rounds > most:
        fields = [f"lot.{run.street}.{lot}" for run in sheet.runs for lot in run.originals]
        message = Problem("finding.solo_rounds", rounds=rounds, most=most)
        echo = sheet.card_houses[0] + sheet.crossed[_REFUSALS] <= most
        yield error("turns", "", fields + sheet.boxes_between(_REFUSALS, 0), message, rounds - most, echo)


def check_table_turns(table: Table, _game: Game) -> Iterator[Finding]:
    lengths = [game_lengths(sheet, range(len(sheet.runs), len(sheet.runs) + 1)) for sheet in table.sheets]
    if not (gap := _disagreement(lengths)):
        return
    votes = Counter(rounds for possible in lengths for rounds in possible)
    # A forgotten refusal is likelier than an extra turn, so a tie goes to the longer game.
    usual = max(votes, key=lambda rounds: (votes[rounds], rounds))
    groups: dict[int, list[int]] = {}
    for seat, possible in enumerate(lengths):
        groups.setdefault(usual if usual in possible else possible[0], []).append(seat)
    played = [
        Phrase("finding.played", players=table.named(groups[rounds]), rounds=rounds)
        for rounds in sorted(groups, key=lambda rounds: rounds == usual)
    ]
    message = Problem("finding.rounds_differ", played=played)
    odd = [seat for seat, possible in enumerate(lengths) if usual not in possible]
    fields = {field: None for seat in odd for field in _refusals_in_question(table.sheets[seat], usual)}
    echo = not _disagreement(list(map(possible_rounds, table.sheets)))
    yield replace(table.error("turns", "", odd, list(fields), message, gap), echo=echo)


def _disagreement(lengths: list[range]) -> int:
    """The fewest rounds that would have to be added or taken away for all sheets to agree."""
    lasted = set().union(*lengths)
    return min(sum(max(span[0] - rounds, rounds - span[-1], 0) for span in lengths) for rounds in lasted)


def _refusals_in_question(sheet: AnalysedRecord, rounds: int) -> list[str]:
    """No one house is to blame for a count, so the finding points at the refusals that would mend it."""
    mending = sheet.boxes_between(_REFUSALS, max(rounds - len(sheet.runs), 0))
    return mending or [f"{_REFUSALS}.{box}" for box in range(1, sheet.boxes[_REFUSALS] + 1)]


def check_end(table: Table, _game: Game) -> Iterator[Finding]:
    if not any(map(_shows_end, table.sheets)):
        message = Problem("finding.no_end")
        yield warning("end", [], message if table.complete else or_missing_sheet(message))


def _shows_end(sheet: AnalysedRecord) -> bool:
    return all(sheet.record.plans) or sheet.full or sheet.crossed[_REFUSALS] == sheet.boxes[_REFUSALS]
