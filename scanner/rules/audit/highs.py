"""The HiGHS solver of integer programs."""

from typing import TYPE_CHECKING, NamedTuple, Protocol

from templates.errors import CompanionError
from templates.platforms import PlatformPart

if TYPE_CHECKING:
    import highspy


class UndecidedError(CompanionError):
    """The solver gave no answer."""


class IntegerProgram(NamedTuple):
    """Each column is a whole number from 0. The matrix is sparse, and is given column by column."""

    costs: list[float]
    column_upper: list[float]
    row_lower: list[float]
    row_upper: list[float]
    starts: list[int]  # of each column in `rows` and `values`, and then their end
    rows: list[int]
    values: list[float]


class Solver(Protocol):
    def minimum(self, program: IntegerProgram, seconds: float) -> float | None:
        """None if the time ran out. Raises UndecidedError."""


def highs_options(seconds: float) -> dict[str, bool | str | float]:
    # On so small a model, presolving costs more than it saves.
    return {"output_flag": False, "presolve": "off", "time_limit": float(seconds)}


class Highspy:
    def minimum(self, program: IntegerProgram, seconds: float) -> float | None:
        from concurrent.futures import ThreadPoolExecutor

        # HiGHS fixes its number of workers once for each calling thread. On a thread of its own, our choice
        # cannot clash with that of a program that uses HiGHS too.
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(_solve, program, seconds).result()


def _solve(program: IntegerProgram, seconds: float) -> float | None:
    import highspy

    solver = highspy.Highs()  # type: ignore[no-untyped-call, unused-ignore]
    for option, value in {**highs_options(seconds), "threads": 1}.items():
        solver.setOptionValue(option, value)
    solver.passModel(_model(program))
    solver.run()
    status = solver.getModelStatus()
    if status == highspy.HighsModelStatus.kTimeLimit:
        return None
    if status != highspy.HighsModelStatus.kOptimal:
        raise UndecidedError("audit.solver_failed", status=solver.modelStatusToString(status))
    return float(solver.getInfo().objective_function_value)


def _model(program: IntegerProgram) -> "highspy.HighsLp":
    import highspy

    model = highspy.HighsLp()
    model.num_col_, model.num_row_ = len(program.costs), len(program.row_lower)
    model.col_cost_ = program.costs
    model.col_lower_, model.col_upper_ = [0.0] * model.num_col_, program.column_upper
    model.integrality_ = [highspy.HighsVarType.kInteger] * model.num_col_
    model.row_lower_, model.row_upper_ = program.row_lower, program.row_upper
    matrix = model.a_matrix_
    matrix.start_, matrix.index_, matrix.value_ = program.starts, program.rows, program.values
    return model


SOLVER: PlatformPart[Solver] = PlatformPart(Highspy())
