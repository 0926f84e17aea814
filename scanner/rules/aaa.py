"""The AAA's score: its duckling points, from the figures given or the deal, and who won."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest

from scanner.rules.analysis import AnalysedRecord, possible_rounds
from scanner.rules.audit.matching import match_numbers
from scanner.rules.audit.puzzle import build_puzzle
from scanner.rules.finding import Finding, warning
from scanner.rules.game import Game
from scanner.rules.variants.ducklings import card_round, flock
from templates.dealing.deal import ROUND_SIZE, Deal, aaa_phase_points
from templates.errors import Problem
from templates.messages import Phrase
from templates.town.model import Rules
from templates.variants.ducklings import BOTH_FAMILIES, PHASES, Ducklings, Family

NEVER = 0  # in place of the cards at a phase that did not come

Cards = tuple[int | None, ...]
"""In the AAA's stack at each phase, which is the number of rounds played by then. None if not known."""


@dataclass(frozen=True)
class AaaScore:
    """While a figure is missing, `ducklings` and `total` hold what is known."""

    ducklings: int
    total: int
    wins: bool | None  # None on a tie, or while a figure is missing
    cards: Cards
    missing: tuple[str, ...]  # the options that are still needed


def has_phases(rules: Rules) -> bool:
    """Whether the AAA scores for its stack in this town."""
    return bool(rules.variant(Ducklings))


def score_aaa(sheet: AnalysedRecord | None, player_total: int, game: Game, *, sound: bool = True) -> AaaScore:
    """Figures that are not `sound` are added up as given, but decide nothing."""
    cards = aaa_cards(sheet, game)
    ducklings = sum(aaa_phase_points(count or 0) for count in cards)
    total = ducklings + (game.aaa_points or 0)
    lacking = {"aaa_cards": None in cards or not sound, "aaa_points": game.aaa_points is None}
    missing = tuple(option for option, lacks in lacking.items() if lacks)
    wins = None if missing or sheet is None or total == player_total else total > player_total
    return AaaScore(ducklings, total, wins, cards, missing)


def aaa_cards(sheet: AnalysedRecord | None, game: Game) -> Cards:
    """A figure that is given stands."""
    dealt = cards_by_deal(sheet, game) if sheet else (None,) * len(PHASES)
    return tuple(known if given is None else given for given, known in zip_longest(game.aaa_cards, dealt))


def cards_by_deal(sheet: AnalysedRecord, game: Game) -> Cards:
    """For each phase whose points the cards and the sheet settle, the last round that it can have come in."""
    if not has_phases(sheet.rules):
        return (NEVER,) * len(PHASES)
    if not (game.deal and game.deal.specials):
        return (None,) * len(PHASES)
    possible = [set(_possible_cards(sheet, game, game.deal, phase)) for phase in PHASES]
    return tuple(max(cards) if len(set(map(aaa_phase_points, cards))) == 1 else None for cards in possible)


def impossible_cards(sheet: AnalysedRecord, game: Game, unsure_rounds: int = 0) -> Phrase | None:
    """Why the figures that were given cannot be those of this sheet's game; None if they can."""
    given = {phase: count for phase, count in zip(PHASES, game.aaa_cards, strict=False) if count}
    if not given:
        return None
    most, deck, rounds = max(given.values()), len(sheet.rules.deck) // ROUND_SIZE, possible_rounds(sheet)[-1]
    if not has_phases(sheet.rules):
        return Phrase("aaa.no_ducklings")
    if most > deck:
        return Phrase("aaa.deck_too_short", rounds=deck)
    # In a town with one family, phase 3 comes with that one, and the other's card may still follow.
    if given.get(BOTH_FAMILIES, most) < max(
        given.get(family.phase, 0) for family in flock(sheet).ducklings.families
    ):
        return Phrase("aaa.shrinking")
    if most > rounds + unsure_rounds:
        return Phrase("aaa.game_too_short", rounds=rounds)
    return None


def cards_warning(cause: Phrase) -> Finding:
    return warning("duckling", [], Problem("finding.aaa_cards", cause=cause))


def _possible_cards(sheet: AnalysedRecord, game: Game, deal: Deal, phase: int) -> Iterator[int]:
    families = [
        family for family in flock(sheet).ducklings.families if phase in (family.phase, BOTH_FAMILIES)
    ]
    ducklings = sum(len(family.ducklings) for family in families)
    all_home = bool(families) and sum(flock(sheet).home[family.name] for family in families) == ducklings
    # Whoever brings a phase about scores all of its ducklings, so a smaller figure means that a card did.
    by_player = all_home and flock(sheet).phases[phase - 1] in (None, ducklings)
    card = card_round(game, phase)
    for rounds in possible_rounds(sheet):
        latest = min(card or rounds, rounds)
        if by_player:
            yield from range(min(_earliest_home(sheet, deal, families), latest), latest + 1)
        else:
            yield latest if latest == card or phase == BOTH_FAMILIES else NEVER


def _earliest_home(sheet: AnalysedRecord, deal: Deal, families: list[Family]) -> int:
    """Before this round, the cards cannot have given the numbers of the houses beside these ducklings."""
    needed = {place for family in families for duckling in family.ducklings for place in duckling.lots}
    runs = [run for run in sheet.runs if any((run.street, lot) in needed for lot in run.lots)]
    fields = {field for run in runs for field in run.fields}
    puzzle = build_puzzle(sheet, deal)
    slots = [slot for slot in puzzle.slots if not fields.isdisjoint(slot.fields)]
    for rounds in range(len(slots), puzzle.rounds + 1):
        early = [slot._replace(options=[way for way in slot.options if way.round < rounds]) for slot in slots]
        if len(match_numbers(puzzle._replace(slots=early)).chosen) == len(slots):
            return rounds
    return 1  # the cards do not explain this sheet
