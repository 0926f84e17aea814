"""The player's own sums: `arithmetic`."""

from collections.abc import Iterator, Mapping

from scanner.rules.finding import Finding, warning
from scanner.rules.record import Record
from scanner.rules.scoring import SCORE_PARTS, Score
from scanner.rules.wording import field_named, listing, sentence
from templates.model import PENALTIES

Terms = Mapping[str, int]
"""The sums that another is made of, each with the factor that it enters by."""


def check_sums(record: Record, score: Score) -> Iterator[Finding]:
    """A slip that was carried on correctly into later sums is reported once."""
    if not record.written:
        return
    computed = {**score.working, **score.parts}
    terms = _terms(record, score)
    theirs: dict[str, int] = {}  # what the player went on with
    slips: dict[str, list[str]] = {}  # the slips that each sum holds
    spread: dict[str, list[str]] = {}  # the written sums that each slip spoils
    for key, right in computed.items():
        parts = terms.get(key, {})
        carried = right + sum(factor * (theirs[part] - computed[part]) for part, factor in parts.items())
        written = record.written.get(key)
        theirs[key] = carried if written is None else -abs(written) if key in PENALTIES else written
        inherited = [slip for part in parts for slip in slips[part]]
        slips[key] = [] if theirs[key] == right else inherited if theirs[key] == carried else [key]
        for slip in slips[key] if written is not None else ():
            spread.setdefault(slip, []).append(key)
    for slip, keys in spread.items():
        yield warning(
            "arithmetic", [f"written.{key}" for key in keys], _describe(record, computed, slip, keys[1:])
        )


def _terms(record: Record, score: Score) -> dict[str, Terms]:
    terms: dict[str, Terms] = {"total": dict.fromkeys(SCORE_PARTS, 1)}
    for part in ("parks", "estates"):
        terms[part] = {key: 1 for key in score.working if key.startswith(f"{part}.")}
    for size, values in enumerate(record.rules.tracks.estates, 1):
        terms[f"estates.{size}"] = {f"count.{size}": values[record.crossed[f"track.estate{size}"]]}
    return terms


def _describe(record: Record, computed: Mapping[str, int], slip: str, later: list[str]) -> str:
    written, right = record.written[slip], computed[slip]
    if slip in PENALTIES:
        written, right = abs(written), abs(right)
    message = sentence(f"{field_named(f'written.{slip}')} is written as {written}, but comes to {right}")
    if later:
        message += f" The slip is carried into {listing(field_named(f'written.{key}') for key in later)}."
    return message
