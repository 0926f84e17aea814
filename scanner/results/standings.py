"""The ranking in words, and for a spreadsheet."""

import csv
import io
import unicodedata
from collections.abc import Sequence
from itertools import groupby, pairwise

from scanner.results.report import Report, ScoredSheet
from scanner.rules.scoring import SCORE_PARTS, tie_break
from scanner.rules.wording import count_of, listing

_FORMULA_STARTS = ("=", "+", "-", "@")
_BYTE_ORDER_MARK = "\ufeff"

Named = tuple[str, ScoredSheet]


def shown_parts(report: Report) -> list[str]:
    """The parts of the score that any of the sheets has."""
    present = {part for sheet in report.sheets for part in sheet.record.rules.score_parts}
    return [part for part in SCORE_PARTS if part in present]


def best_first(named: Sequence[Named]) -> list[Named]:
    return sorted(named, key=lambda entry: entry[1].rank or 0)


def ties_explained(ranking: Sequence[Named]) -> list[str]:
    """A sentence for each tie in a ranking that has the best sheet first."""
    sentences = []
    for total, tied in groupby(ranking, key=lambda entry: entry[1].score.total):
        levels = [list(level) for _, level in groupby(tied, key=lambda entry: entry[1].score.standing)]
        for ahead, behind in pairwise(levels):
            reason = tie_break(ahead[0][1].score, behind[0][1].score)
            verb = "is" if len(ahead) == 1 else "are"
            sentences.append(
                f"Tie at {total}: {_names(ahead)} {verb} ahead of {_names(behind)} with {reason}."
            )
        sentences += [
            f"Tie at {total}: {_names(level)} have the same estates too, and share the rank."
            for level in levels
            if len(level) > 1
        ]
    return sentences


def missing_sheets(report: Report, sheets: int) -> str:
    """A sentence if a table with so many sheets lacks some whose temps would count."""
    game = report.settings.game
    missing = (game.players or 0) - sheets - len(game.other_temps)
    if missing <= 0 or game.solitary:
        return ""
    verb = "is" if missing == 1 else "are"
    return f"{count_of(missing, 'sheet')} of {game.players} {verb} missing, so temps and ranks may change."


def standings_csv(report: Report) -> str:
    tables = report.settings.tables
    text = io.StringIO()
    writer = csv.writer(text)
    lead = ["overall_rank", "table"] if tables else []
    writer.writerow([*lead, "rank", "player", "source", *SCORE_PARTS, "total", "provisional"])
    for sheet in report.ranking:
        player = f"{sheet.suggested_name}?" if sheet.suggested_name else sheet.record.player
        writer.writerow(
            [
                *([sheet.overall_rank, _as_text(sheet.table)] if tables else []),
                *(sheet.rank, _as_text(player), _as_text(sheet.origin)),
                *sheet.score.parts.values(),
                " ".join(sheet.provisional),
            ]
        )
    # Without the mark, Excel takes UTF-8 for the system's old code page.
    return text.getvalue() if text.getvalue().isascii() else _BYTE_ORDER_MARK + text.getvalue()


def _names(named: Sequence[Named]) -> str:
    return listing(name for name, _ in named)


def _as_text(text: str) -> str:
    """Where the list separator is a semicolon, a cell starts after each one."""
    line = "".join(" " if unicodedata.category(char) == "Cc" else char for char in text)
    return ";".join(f"'{piece}" if _looks_like_formula(piece) else piece for piece in line.split(";"))


def _looks_like_formula(text: str) -> bool:
    return unicodedata.normalize("NFKC", text).lstrip(' "').startswith(_FORMULA_STARTS)
