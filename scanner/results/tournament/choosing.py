"""Which of several sheets for one seat is counted."""

import re
from collections.abc import Sequence

from scanner.results.report import ScoredSheet
from scanner.results.sheet import Sheet
from scanner.results.tournament.placing import COUNTED

_MISREAD_LOTS = 3  # by which two photos of one sheet may differ; a spoilt sheet was given up earlier


def is_blank(sheet: Sheet) -> bool:
    return not any(str(lot) for row in sheet.record.streets for lot in row.lots)


def best_of(sheets: Sequence[ScoredSheet]) -> int:
    """Its index. The sheets are scored alone, and their points play no part."""
    fullest, digests = max(map(_built_lots, sheets)), [sheet.digest for sheet in sheets]

    def merits(index: int) -> tuple[object, ...]:
        sheet = sheets[index]
        return (
            not is_blank(sheet),
            _built_lots(sheet) >= fullest - _MISREAD_LOTS,
            sheet.standing == COUNTED,
            sheet.saved,  # it may hold corrections
            "errors" not in sheet.provisional,
            -len(sheet.questions),
            re.sub(r"\d+", lambda digits: digits[0].zfill(20), sheet.origin),  # cameras count upwards
            digests.index(sheet.digest) if sheet.digest else index,
            -index,  # of two copies of one photo, the first is the one that was corrected
        )

    return max(range(len(sheets)), key=merits)


def _built_lots(sheet: Sheet) -> int:
    return sum(bool(str(lot)) for row in sheet.record.streets for lot in row.lots)
