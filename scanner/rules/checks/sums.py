"""The player's own sums: `arithmetic`."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from scanner.rules.finding import Finding, warning
from scanner.rules.record import Record
from scanner.rules.scoring import SCORE_PARTS, Score
from scanner.rules.wording import field_named
from templates.errors import Problem
from templates.messages import Phrase
from templates.town.model import PENALTIES
from templates.town.variant import EXTRAS

Terms = Mapping[str, int]
"""The sums that another is made of, each with the factor that it enters by."""


_PAD_PENALTIES = ("roundabouts", "refusals")  # the retail pad has one box, `penalties`, for both
_BY_SIZE = (*PENALTIES, "penalties")


class Slip(NamedTuple):
    """A wrong sum. One that was carried on correctly into later sums is still one slip."""

    keys: list[str]  # of the sum where it happened, then of the written sums that it spoils
    written: int
    right: int
    expected: int  # what the sum should have been, given the player's own earlier sums

    @property
    def fields(self) -> list[str]:
        return [f"written.{key}" for key in self.keys]


def check_sums(record: Record, score: Score) -> Iterator[Finding]:
    return map(slip_finding, find_slips(record, score))


def find_slips(record: Record, score: Score) -> list[Slip]:
    if not record.written:
        return []
    computed = {**score.working, **score.parts, "penalties": score.roundabouts + score.refusals}
    computed["total"] = computed.pop("total")  # each sum comes after those that it is made of
    expected: dict[str, int] = {}
    terms = _terms(record, score)
    theirs: dict[str, int] = {}  # what the player went on with
    slips: dict[str, list[str]] = {}  # the slips that each sum holds
    spread: dict[str, list[str]] = {}  # the written sums that each slip spoils
    for key, right in computed.items():
        parts = terms.get(key, {})
        expected[key] = carried = right + sum(
            factor * (theirs[part] - computed[part]) for part, factor in parts.items()
        )
        written = record.written.get(key)
        theirs[key] = carried if written is None else -abs(written) if _is_loss(key, right) else written
        inherited = [slip for part in parts for slip in slips[part]]
        slips[key] = [] if theirs[key] == right else inherited if theirs[key] == carried else [key]
        for slip in slips[key] if written is not None else ():
            spread.setdefault(slip, []).append(key)
    return [Slip(keys, theirs[key], computed[key], expected[key]) for key, keys in spread.items()]


def _is_loss(key: str, right: int) -> bool:
    """Players may write such a sum with or without its minus."""
    return key in _BY_SIZE or (key == EXTRAS and right < 0)


def _terms(record: Record, score: Score) -> dict[str, Terms]:
    added = [part for part in SCORE_PARTS if part not in _PAD_PENALTIES]
    terms: dict[str, Terms] = {
        "total": dict.fromkeys((*added, "penalties"), 1),
        "penalties": dict.fromkeys(_PAD_PENALTIES, 1),
    }
    for part in ("parks", "estates", EXTRAS):
        terms[part] = {key: 1 for key in score.working if key.startswith(f"{part}.")}
    for size, values in enumerate(record.rules.tracks.estates, 1):
        terms[f"estates.{size}"] = {f"count.{size}": values[record.crossed[f"track.estate{size}"]]}
    return terms


def slip_finding(slip: Slip, cause: Phrase | None = None) -> Finding:
    key, (first, *later) = slip.keys[0], slip.fields
    written, right = (
        (abs(slip.written), abs(slip.right)) if _is_loss(key, slip.right) else (slip.written, slip.right)
    )
    hints = []
    if cause:
        hints.append(Phrase("slip.perhaps", cause=cause))
    if later:
        hints.append(Phrase("slip.carried", fields=list(map(field_named, later))))
    problem = Problem(
        "slip.wrong_sum",
        field=field_named(first),
        written=written,
        right=right,
        hints=Phrase("term.sentences", items=hints),
    )
    return warning("arithmetic", slip.fields, problem)
