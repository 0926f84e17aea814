"""Sheets in shorthand. In "1 3*|4 4b _ O", * circles a pool, | is a fence and _ an empty lot."""

from dataclasses import replace

import scanner
from scanner.results.sheet import Origin, Sheet
from scanner.rules.analysis import AnalysedRecord
from scanner.rules.doubt import Doubt
from scanner.rules.game import Game
from scanner.rules.record_json import record_from_json
from scanner.rules.table import Entry, judge_table
from scanner.rules.variants.ducklings import flock
from templates.town.loader import template_from_json

FULL = ("1 2 3 4 5 6 7 8 9 10", "1 2 3 4 5 6 7 8 9 10 11", "1 2 3 4 5 6 7 8 9 10 11 12")


def sheet(
    *streets, template="classic", parks=(), plans=(), phases=(), circled=None, written=None, more=(), **tracks
):
    """By default, crosses a box for each letter, circle and roundabout, and circles found ducklings."""
    town = template_from_json(template).rules.streets
    texts = [*streets, *[""] * len(town)]
    rows = [_row(text, street.lots) for text, street in zip(texts, town, strict=False)]
    for row, count in zip(rows, parks, strict=False):
        row["parks"] = count
    lots = [lot for row in rows for lot in row["lots"]]
    implied = {
        "bis": sum(lot.endswith("b") for lot in lots),
        "roundabouts": lots.count("O"),
        "pools": sum(len(row["pools"]) for row in rows),
    }
    record = record_from_json(
        {
            "template": template,
            "streets": rows,
            "tracks": {**implied, **tracks},
            "plans": list(plans),
            "ducklings": {"phases": list(phases)},
            "written": written,
            **dict(more),
        }
    )
    circled = flock(AnalysedRecord(record)).found if circled is None else circled
    return replace(record, marks=record.marks | {f"duckling.{name}" for name in circled})


def _row(text, length):
    lots, fences, pools = [], [], []
    for token in text.replace("|", " | ").split():
        if token == "|":
            fences.append(len(lots))
            continue
        lots.append(token.strip("_*"))
        if token.endswith("*"):
            pools.append(len(lots))
    return {"lots": lots + [""] * (length - len(lots)), "fences": fences, "pools": pools}


def doubt(field, value, *alternatives):
    return Doubt(field, value, alternatives, 0.6)


def verdict(record, *doubts, **game):
    return judge_table([Entry(record, doubts)], Game(**game)).sheets[0]


def table(*sheets, **game):
    """Each sheet is a record or an Entry."""
    return judge_table([item if isinstance(item, Entry) else Entry(item) for item in sheets], Game(**game))


def brief(findings):
    """Such as "order lot.1.2 lot.1.3" for an error, and "(pool) track.pools.2" for a warning."""
    return [" ".join([f.rule if f.severity == "error" else f"({f.rule})", *f.fields]) for f in findings]


def findings(record, *doubts, **game):
    return brief(verdict(record, *doubts, **game).findings)


def rules_broken(record, *doubts, **game):
    return [finding.split()[0] for finding in findings(record, *doubts, **game)]


def explanation(record):
    return scanner.score(scanner.Reading((Sheet(Origin(""), record),))).sheets[0].explanation
