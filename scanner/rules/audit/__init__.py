"""The `deal` rule: could this sheet have come from these cards?"""

from collections.abc import Iterator
from dataclasses import replace

from scanner.rules.analysis import AnalysedRecord
from scanner.rules.audit.highs import UndecidedError
from scanner.rules.audit.matching import Matching, match_numbers
from scanner.rules.audit.puzzle import Need, Puzzle, Slot, build_puzzle
from scanner.rules.audit.solver import fewest_unexplained
from scanner.rules.audit.witness import find_witness
from scanner.rules.checks.turns import check_solo_turns
from scanner.rules.finding import Finding, error, warning
from scanner.rules.game import Game
from templates.errors import Problem
from templates.messages import Phrase
from templates.town.fields import field_kind

__all__ = ["check_deal", "deal_misfit", "recheck_deal"]

_SWAPS = 600  # of the quick search, on a sheet that is likely honest
_SWAPS_IF_SUSPECT = 20
_SLOT_GAP = 100  # a house with no round is further from legal than any number of marks with no card


def check_deal(sheet: AnalysedRecord, game: Game) -> Iterator[Finding]:
    if not (game.deal and _is_audited(sheet, game)):
        return
    puzzle = build_puzzle(sheet, game.deal)
    try:
        gap = _gap(puzzle, _SWAPS)
    except UndecidedError as failure:
        yield replace(warning("deal", [], Problem("audit.undecided", cause=failure.problem)), undecided=True)
        return
    if gap >= _SLOT_GAP:
        yield replace(_blame_slots(puzzle, len(game.deal.rounds)), gap=gap)
    elif gap:
        yield _blame_marks(sheet, puzzle, gap)


def deal_misfit(sheet: AnalysedRecord, game: Game) -> tuple[int, bool] | None:
    """How many houses and refusals find no round, and whether anything is unexplained. None if undecided."""
    if not (game.deal and _is_audited(sheet, game)):
        return 0, False
    try:
        gap = _gap(build_puzzle(sheet, game.deal), _SWAPS)
    except UndecidedError:
        return None
    return gap // _SLOT_GAP, gap > 0


def _is_audited(sheet: AnalysedRecord, game: Game) -> bool:
    return game.mode != "expert" and not any(check_solo_turns(sheet, game))


def recheck_deal(sheet: AnalysedRecord, game: Game, as_read: AnalysedRecord) -> Iterator[Finding]:
    """For another reading of a sheet: only whether the cards explain it, not what is to blame."""
    if not (game.deal and _is_audited(sheet, game)):
        return
    puzzle, original = build_puzzle(sheet, game.deal), build_puzzle(as_read, game.deal)
    # A reading that breaks another rule takes a house or the effects out of the audit. That explains nothing.
    evasive = puzzle.excused > original.excused or puzzle.overspent > original.overspent
    try:
        gap = _SLOT_GAP * len(puzzle.slots) + 1 if evasive else _gap(puzzle)
    except UndecidedError:
        return
    if gap:
        yield error("deal", "", [], Problem("audit.short", causes=(), gap=gap), gap)


def _gap(puzzle: Puzzle, swaps: int = _SWAPS_IF_SUSPECT) -> int:
    """Zero if the cards explain the sheet."""
    chosen = match_numbers(puzzle).chosen
    if len(chosen) < len(puzzle.slots):
        return _SLOT_GAP * (len(puzzle.slots) - len(chosen))
    if find_witness(puzzle, chosen, swaps):
        return 0
    return min(max(fewest_unexplained(puzzle) - puzzle.excused, 0), _SLOT_GAP - 1)


def _helps(eased: Puzzle, gap: int) -> bool:
    try:
        return _gap(eased) < gap
    except UndecidedError:
        return True


def _blame_slots(puzzle: Puzzle, dealt: int) -> Finding:
    matching = match_numbers(puzzle)
    suspects = [puzzle.slots[slot] for slot in _narrow(puzzle, matching)]
    left_over = len(puzzle.slots) - len(matching.chosen)
    fields = [field for slot in suspects for field in slot.fields]
    if len(puzzle.slots) > dealt:
        return error(
            "deal", "", fields, Problem("audit.too_many_rounds", rounds=len(puzzle.slots), dealt=dealt)
        )
    problem = Problem(
        "audit.unexplained" if left_over == len(suspects) else "audit.some_unexplained",
        rounds=puzzle.rounds,
        slots=[slot.name for slot in suspects],
        wrong=left_over,
        hint=Phrase("audit.no_refusal") if any(map(_is_refusal, suspects)) else None,
    )
    return error("deal", "", fields, problem)


def _is_refusal(slot: Slot) -> bool:
    return field_kind(slot.fields[0]) == "box"


def _narrow(puzzle: Puzzle, matching: Matching) -> list[int]:
    """Where one slot is too many, keep those without which the cards explain the effects too."""
    crowded = sorted(matching.crowded)
    if len(crowded) == 1 or len(matching.chosen) + 1 < len(puzzle.slots):
        return crowded

    def without(slot: int) -> Puzzle:
        return puzzle._replace(
            slots=puzzle.slots[:slot] + puzzle.slots[slot + 1 :], excused=puzzle.excused + 1
        )

    return [slot for slot in crowded if _helps(without(slot), 1)] or crowded


def _blame_marks(sheet: AnalysedRecord, puzzle: Puzzle, gap: int) -> Finding:
    def without(need: Need) -> Puzzle:
        return puzzle._replace(
            needs=[other._replace(marks=0) if other is need else other for other in puzzle.needs]
        )

    suspects = [need for need in puzzle.needs if _helps(without(need), gap)]
    shifts = _helps(puzzle._replace(shifts=len(puzzle.slots)), gap)
    if not suspects and not shifts:
        suspects = puzzle.needs
    fields = [field for need in suspects for field in need.fields]
    parts = []
    if suspects:
        parts.append(Phrase("audit.marks", needs=[need.name for need in suspects]))
    if shifts:
        changed = [slot for slot in puzzle.slots if all(option.shifted for option in slot.options)]
        fields += [field for slot in changed for field in slot.fields]
        fields += sheet.boxes_between("track.temps", puzzle.shifts + 1)
        houses = changed and Phrase("term.bracketed", items=[slot.name for slot in changed])
        parts.append(Phrase("audit.or_shifts" if suspects else "audit.shifts", houses=houses or None))
    return error("deal", "", fields, Problem("audit.short", causes=parts, gap=gap), gap)
