"""Which of several sheets for one seat is counted."""

import re
from collections.abc import Sequence

from scanner.results.report import ScoredSheet
from scanner.results.sheet import Sheet
from scanner.results.tournament.placing import COUNTED, is_blank

_MISREAD_LOTS = 3  # by which two photos of one sheet may differ; a spoilt sheet was given up earlier


def best_of(sheets: Sequence[ScoredSheet]) -> int:
    """Its index. The sheets are scored alone, and their points play no part."""
    fullest, digests = max(map(_built_lots, sheets)), [sheet.origin.digest for sheet in sheets]

    def merits(index: int) -> tuple[object, ...]:
        sheet = sheets[index]
        return (
            not is_blank(sheet),
            _built_lots(sheet) >= fullest - _MISREAD_LOTS,
            sheet.standing == COUNTED,
            sheet.origin.saved,  # it may hold corrections
            "errors" not in sheet.provisional,
            -len(sheet.questions),
            re.sub(r"\d+", lambda digits: digits[0].zfill(20), str(sheet.origin)),  # cameras count upwards
            digests.index(sheet.origin.digest) if sheet.origin.digest else index,
            -index,  # of two copies of one photo, the first is the one that was corrected
        )

    return max(range(len(sheets)), key=merits)


def _built_lots(sheet: Sheet) -> int:
    return sum(bool(str(lot)) for row in sheet.record.streets for lot in row.lots)
