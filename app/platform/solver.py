"""HiGHS in highs-js."""

from pyodide.ffi import to_js

from app.platform.libraries import library
from scanner.rules.audit.highs import IntegerProgram, UndecidedError, highs_options


class HighsJs:
    def minimum(self, program: IntegerProgram, seconds: float) -> float | None:
        solution = library("solver").solve(to_js(program._asdict()), to_js(highs_options(seconds)))
        if solution.status == "timeLimit":
            return None
        if solution.status != "optimal":
            raise UndecidedError("audit.solver_failed", status=solution.status)
        return float(solution.minimum)
