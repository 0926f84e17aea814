"""Compare what the product reports with the truth, and add it up."""

from collections import Counter
from dataclasses import dataclass, field

from scanner.results.report import ScoredSheet
from scanner.rules.verdict import VERDICTS, Verdict
from templates.town.fields import MARK_KINDS, field_kind
from tools.evaluation import calibration

SHARES = ("read", "lots", "marks", "totals", "final", "offered", "order", *VERDICTS)
COUNTS = ("wrong final", "accused", "passed")
HEADINGS = ("sheets", *SHARES[:5], "questions", *COUNTS, *SHARES[5:])


@dataclass(frozen=True)
class Misreading:
    field: str
    truth: str
    read: str
    doubted: bool


@dataclass
class Tally:
    """`final` is right and not provisional. `offered`: a question has the truth first or second."""

    counts: Counter[str] = field(default_factory=Counter)

    def _count(self, name: str, happened: bool) -> None:
        self.counts[name] += happened
        self.counts[f"of {name}"] += 1

    def add(self, truth: ScoredSheet, sheet: ScoredSheet | None) -> list[Misreading]:
        """A sheet that was not read counts against exact and final totals, and for nothing else."""
        is_exact = sheet is not None and sheet.score.total == truth.score.total
        self._count("read", sheet is not None)
        self._count("totals", is_exact)
        self._count("final", is_exact and sheet is not None and not sheet.provisional)
        if sheet is None:
            return []
        self._count("wrong final", not is_exact and not sheet.provisional)
        errors = {finding.rule for finding in truth.findings if finding.severity == "error"}
        if "order" in errors:
            self._count("order", any(finding.rule == "order" for finding in sheet.findings))
        for doubt in (doubt for doubt in sheet.doubts if doubt.matters):
            self._count("offered", truth.value(doubt.field) in (doubt.value, *doubt.alternatives[:1]))
        return self._add_fields(truth, sheet)

    def add_verdict(self, truth: Verdict, verdict: Verdict) -> None:
        """Of a photo's whole table, as a misread sheet may get another player accused."""
        for name in VERDICTS:
            self._count(name, verdict == name)
        self._count("accused", (truth, verdict) == ("legal", "illegal"))
        self._count("passed", (truth, verdict) == ("illegal", "legal"))

    def _add_fields(self, truth: ScoredSheet, sheet: ScoredSheet) -> list[Misreading]:
        doubted, wrong = {doubt.field: doubt.confidence for doubt in sheet.doubts}, []
        for name, expected in truth.values().items():
            kind, read = field_kind(name), sheet.value(name)
            if kind in MARK_KINDS or (kind == "lot" and expected):
                self._count("lots" if kind == "lot" else "marks", read == expected)
            if name.startswith(("lot", "fence", "park", "track", "plan")):
                calibration.count(self.counts, doubted.get(name, 1), read == expected)
            if read != expected and kind != "name":
                wrong.append(Misreading(name, expected, read, name in doubted))
        return wrong

    def share(self, name: str) -> float:
        return self.counts[name] / self.counts[f"of {name}"]

    def row(self) -> list[str]:
        """Under HEADINGS."""
        cells = {name: f"{self.share(name):.2%}" if self.counts[f"of {name}"] else "" for name in SHARES}
        cells |= {name: str(self.counts[name]) for name in COUNTS}
        cells["sheets"] = str(self.counts["of read"])
        cells["questions"] = f"{self.counts['of offered'] / max(self.counts['read'], 1):.2f}"
        return [cells[heading] for heading in HEADINGS]
