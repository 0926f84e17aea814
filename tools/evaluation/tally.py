"""Compare what was read with the truth, and add it up."""

from collections import Counter
from dataclasses import dataclass, field

from scanner.rules.editing import record_from_fields, record_to_fields
from scanner.rules.game import Game
from scanner.rules.record import Record
from scanner.rules.table import Entry, judge_table
from scanner.vision.result import Scan
from templates.fields import MARK_KINDS, field_kind

CONFIDENCE_BANDS = (0.6, 0.9, 1.0)


@dataclass(frozen=True)
class Misreading:
    field: str
    truth: str
    read: str
    doubted: bool


@dataclass
class Tally:
    counts: Counter[str] = field(default_factory=Counter)

    def _count(self, name: str, happened: bool) -> None:
        self.counts[name] += happened
        self.counts[f"of {name}"] += 1

    def add(self, truth: Record, scan: Scan | None) -> list[Misreading]:
        """A sheet that was not read counts against exact totals, and for nothing else."""
        self._count("Sheets read", scan is not None)
        if scan is None:
            self._count("Totals exact", False)
            return []
        expected, doubts = record_to_fields(truth), {doubt.field: doubt for doubt in scan.doubts}
        wrong = []
        for name, value in scan.values.items():
            kind, right = field_kind(name), value == expected[name]
            if kind in MARK_KINDS:
                self._count("Marks right", right)
            elif expected[name]:
                self._count("Written lots right" if kind == "lot" else "Written points right", right)
            else:
                self._count("Empty fields right", right)
            self._count(
                f"Wrong, of {_band(doubts[name].confidence) if name in doubts else 'fields not in doubt'}",
                not right,
            )
            if not right:
                wrong.append(Misreading(name, expected[name], value, name in doubts))
        self.counts["doubts"] += len(doubts)
        self._count(
            "Sheets with a misread field not among the doubts", any(not miss.doubted for miss in wrong)
        )
        self._add_verdict(truth, scan)
        return wrong

    def _add_verdict(self, truth: Record, scan: Scan) -> None:
        true = judge_table([Entry(truth)], Game()).sheets[0]
        read = judge_table(
            [Entry(record_from_fields(scan.template, scan.values), scan.doubts)], Game()
        ).sheets[0]
        exact = read.score.total == true.score.total
        self._count("Totals exact", exact)
        self._count("Wrong totals with no doubt", not exact and not scan.doubts)
        if not any(finding.severity == "error" for finding in true.findings):
            self._count(
                "Legal sheets given an error", any(finding.severity == "error" for finding in read.findings)
            )
        elif any(finding.rule == "order" for finding in true.findings):
            self._count("Faults of order found", any(finding.rule == "order" for finding in read.findings))

    def share(self, name: str) -> float:
        return self.counts[name] / self.counts[f"of {name}"]

    def lines(self) -> list[str]:
        names = sorted(
            (key[3:] for key in self.counts if key.startswith("of ")),
            key=lambda name: name.startswith("Wrong,"),
        )
        lines = [
            f"{name:50} {self.share(name):8.2%}  {self.counts[name]} of {self.counts[f'of {name}']}"
            for name in names
        ]
        return [
            *lines,
            f"{'Doubts a sheet':50} {self.counts['doubts'] / max(self.counts['Sheets read'], 1):7.2f}",
        ]


def _band(confidence: float) -> str:
    return next(f"doubts with confidence below {top}" for top in CONFIDENCE_BANDS if confidence < top)
