"""How long the game lasted: `turns` and `end`."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from scanner.rules.checks.table import Table
from scanner.rules.finding import Finding, error, warning
from scanner.rules.game import Game
from scanner.rules.town import Town
from scanner.rules.wording import count_of, listing
from templates.dealing.deal import ROUND_SIZE

_REFUSALS = "track.refusals"
_HOW_COUNTED = "Each round brings one refusal, or one house that is not a bis copy."


def rounds_played(town: Town) -> int:
    return len(town.runs) + town.crossed[_REFUSALS]


def possible_rounds(town: Town) -> range:
    """How long the game may have lasted, allowing for a sheet whose copies and bis boxes disagree."""
    return _game_lengths(town, town.card_houses)


def turn_facts(town: Town) -> object:
    """All that the checks of the table's turns and end see of a sheet."""
    return len(town.runs), town.crossed[_REFUSALS], possible_rounds(town), _shows_end(town)


def check_solo_turns(town: Town, game: Game) -> Iterator[Finding]:
    rounds, most = rounds_played(town), len(town.rules.deck) // ROUND_SIZE
    if game.solitary and rounds > most:
        fields = [f"lot.{run.street}.{lot}" for run in town.runs for lot in run.originals]
        message = f"The sheet shows {rounds} rounds, but a solo deck lasts {most}. {_HOW_COUNTED}"
        echo = town.card_houses[0] + town.crossed[_REFUSALS] <= most
        yield error("turns", "", fields + town.boxes_between(_REFUSALS, 0), message, rounds - most, echo)


def check_table_turns(table: Table, _game: Game) -> Iterator[Finding]:
    lengths = [_game_lengths(town, range(len(town.runs), len(town.runs) + 1)) for town in table.towns]
    if not (gap := _disagreement(lengths)):
        return
    votes = Counter(rounds for possible in lengths for rounds in possible)
    # A forgotten refusal is likelier than an extra turn, so a tie goes to the longer game.
    usual = max(votes, key=lambda rounds: (votes[rounds], rounds))
    groups: dict[int, list[int]] = {}
    for seat, possible in enumerate(lengths):
        groups.setdefault(usual if usual in possible else possible[0], []).append(seat)
    played = listing(
        f"{table.named(groups[rounds])} played {count_of(rounds, 'round')}"
        for rounds in sorted(groups, key=lambda rounds: rounds == usual)
    )
    message = f"Not everyone played the same number of rounds: {played}. {_HOW_COUNTED}"
    odd = [seat for seat, possible in enumerate(lengths) if usual not in possible]
    fields = {field: None for seat in odd for field in _refusals_in_question(table.towns[seat], usual)}
    echo = not _disagreement(list(map(possible_rounds, table.towns)))
    yield replace(table.error("turns", "", odd, list(fields), message, gap), echo=echo)


def _game_lengths(town: Town, card_houses: range) -> range:
    """A roundabout on the last lot ends a round with no number and no refusal."""
    refusals = town.crossed[_REFUSALS]
    unseen = 1 if town.full and town.roundabouts else 0
    return range(card_houses.start + refusals, card_houses.stop + refusals + unseen)


def _disagreement(lengths: list[range]) -> int:
    """The fewest rounds that would have to be added or taken away for all sheets to agree."""
    lasted = set().union(*lengths)
    return min(sum(max(span[0] - rounds, rounds - span[-1], 0) for span in lengths) for rounds in lasted)


def _refusals_in_question(town: Town, rounds: int) -> list[str]:
    """No one house is to blame for a count, so the finding points at the refusals that would mend it."""
    mending = town.boxes_between(_REFUSALS, max(rounds - len(town.runs), 0))
    return mending or [f"{_REFUSALS}.{box}" for box in range(1, town.boxes[_REFUSALS] + 1)]


def check_end(table: Table, _game: Game) -> Iterator[Finding]:
    if not any(map(_shows_end, table.towns)):
        message = "No sheet shows an end of the game: all three plans, every lot built, or the last refusal."
        hint = "" if table.complete else " A sheet that is missing could explain this."
        yield warning("end", [], message + hint)


def _shows_end(town: Town) -> bool:
    return all(town.record.plans) or town.full or town.crossed[_REFUSALS] == town.boxes[_REFUSALS]
