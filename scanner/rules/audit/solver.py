"""The exact answer, as an integer program."""

from itertools import accumulate
from math import inf

from scanner.rules.audit.highs import SOLVER, IntegerProgram, UndecidedError
from scanner.rules.audit.puzzle import NO_NEED, Puzzle

TIME_LIMIT_SECONDS = 5.0


def fewest_unexplained(puzzle: Puzzle) -> int:
    """The fewest marks, and changed numbers with no temp box, that any matching of all slots leaves over.

    Every slot must be able to get a round.
    """
    fewest = SOLVER.side.minimum(_program(puzzle), TIME_LIMIT_SECONDS)
    if fewest is None:
        raise UndecidedError("audit.timed_out", seconds=TIME_LIMIT_SECONDS)
    return round(fewest)


def _program(puzzle: Puzzle) -> IntegerProgram:
    """Rows: each slot, round and need, then the shifts. Columns: each option, then the slack."""
    first_round = len(puzzle.slots)
    first_need = first_round + puzzle.rounds
    shifts = first_need + len(puzzle.needs)
    limits = [(1.0, 1.0)] * len(puzzle.slots) + [(0.0, 1.0)] * puzzle.rounds
    limits += [*((need.marks, inf) for need in puzzle.needs), (-inf, puzzle.shifts)]
    options = [
        [slot, first_round + option.round]
        + ([] if option.need == NO_NEED else [first_need + option.need])
        + ([shifts] if option.shifted else [])
        for slot in range(len(puzzle.slots))
        for option in puzzle.slots[slot].options
    ]
    slack = [[row] for row in range(first_need, shifts + 1)]
    entries = [row for column in options + slack for row in column]
    return IntegerProgram(
        costs=[0.0] * len(options) + [1.0] * len(slack),
        column_upper=[1.0] * len(options) + [inf] * len(slack),
        row_lower=[lower for lower, _ in limits],
        row_upper=[upper for _, upper in limits],
        starts=list(accumulate(map(len, options + slack), initial=0)),
        rows=entries,
        values=[1.0] * (len(entries) - 1) + [-1.0],  # the slack of the shifts raises their limit
    )
