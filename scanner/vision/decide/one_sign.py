"""Whether a single misread sign would explain an error. The network can be sure of a digit, and wrong."""

from collections.abc import Mapping

from scanner.rules.finding import Finding
from scanner.rules.referee import depends_on
from scanner.vision.decide.expectations import Guess
from scanner.vision.decide.lookalikes import one_sign_away
from scanner.vision.decide.meanings import usual_odds


def one_sign_off(
    guess: Guess, error: Finding, clearness: Mapping[str, float]
) -> tuple[str, list[str]] | None:
    """For an error that names a house: the lot to ask about, and its readings that clear the player."""
    if not clearness.keys() & error.fields:
        return None
    unrelated = {other.subject for other in guess.errors} - {error.subject}
    errors_left = {}
    for lot in (lot for lot in clearness if depends_on(error, lot)):
        for value in one_sign_away(guess.values[lot], usual_odds(guess.record.rules, lot)):
            left = {other.subject for other in guess.changed(lot, value).errors}
            if left <= unrelated:
                errors_left[lot, value] = len(left)
    ranked = sorted(errors_left, key=lambda reading: (errors_left[reading], clearness[reading[0]]))
    return (ranked[0][0], [value for lot, value in ranked if lot == ranked[0][0]]) if ranked else None
