"""Which of several sheets for one seat is counted. It does not depend on the order in which they came."""

import re
from collections.abc import Sequence

from scanner.results.sheet import Sheet
from scanner.results.tournament.placing import COUNTED

_MISREAD_LOTS = 3  # by which two photos of one sheet may differ; a spoilt sheet was given up earlier


def built_lots(sheet: Sheet) -> int:
    return sum(bool(str(lot)) for row in sheet.record.streets for lot in row.lots)


def is_blank(sheet: Sheet) -> bool:
    return not any(str(lot) for row in sheet.record.streets for lot in row.lots)


def best_of(sheets: Sequence[Sheet]) -> int:
    """A whole game, then one that may hold corrections, then the clearer, then the later by its name."""
    if len(sheets) == 1:
        return 0
    fullest = max(map(built_lots, sheets))

    def merits(index: int) -> tuple[object, ...]:
        sheet = sheets[index]
        whole = built_lots(sheet) >= fullest - _MISREAD_LOTS
        name = re.sub(r"\d+", lambda digits: digits[0].zfill(20), sheet.origin)
        return (
            not is_blank(sheet),
            whole,
            sheet.standing == COUNTED,
            sheet.saved,
            -len(sheet.doubts),
            name,
            index,
        )

    return max(range(len(sheets)), key=merits)
