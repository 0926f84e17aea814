"""The exact answer, from the HiGHS integer solver."""

from itertools import accumulate
from math import inf
from typing import TYPE_CHECKING

from scanner.rules.audit.puzzle import NO_NEED, Puzzle
from templates.errors import CompanionError

if TYPE_CHECKING:
    import highspy

TIME_LIMIT_SECONDS = 5.0


class UndecidedError(CompanionError):
    """The solver gave no answer."""


def fewest_unexplained(puzzle: Puzzle) -> int:
    """The fewest marks, and changed numbers with no temp box, that any matching of all slots leaves over.

    Every slot must be able to get a round.
    """
    from concurrent.futures import ThreadPoolExecutor

    # HiGHS fixes its number of workers once for each calling thread. On a thread of its own, our choice
    # cannot clash with that of a program that uses HiGHS too.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(_solve, puzzle).result()


def _solve(puzzle: Puzzle) -> int:
    import highspy

    solver = highspy.Highs()  # type: ignore[no-untyped-call, unused-ignore]
    solver.setOptionValue("output_flag", False)
    solver.setOptionValue("threads", 1)
    solver.setOptionValue("presolve", "off")  # on so small a model it costs more than it saves
    solver.setOptionValue("time_limit", float(TIME_LIMIT_SECONDS))
    solver.passModel(_model(puzzle))
    solver.run()
    status = solver.getModelStatus()
    if status == highspy.HighsModelStatus.kTimeLimit:
        raise UndecidedError("audit.timed_out", seconds=TIME_LIMIT_SECONDS)
    if status != highspy.HighsModelStatus.kOptimal:
        raise UndecidedError("audit.solver_failed", status=solver.modelStatusToString(status))
    return round(solver.getInfo().objective_function_value)


def _model(puzzle: Puzzle) -> "highspy.HighsLp":
    """Rows: each slot, round and need, then the shifts. Columns: each option, then the slack."""
    import highspy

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

    model = highspy.HighsLp()
    model.num_col_, model.num_row_ = len(options + slack), len(limits)
    model.col_cost_ = [0.0] * len(options) + [1.0] * len(slack)
    model.col_lower_ = [0.0] * model.num_col_
    model.col_upper_ = [1.0] * len(options) + [inf] * len(slack)
    model.integrality_ = [highspy.HighsVarType.kInteger] * model.num_col_
    model.row_lower_, model.row_upper_ = map(list, zip(*limits, strict=True))
    model.a_matrix_.start_ = list(accumulate(map(len, options + slack), initial=0))
    model.a_matrix_.index_ = entries
    model.a_matrix_.value_ = [1.0] * (len(entries) - 1) + [-1.0]  # the slack of the shifts raises their limit
    return model
