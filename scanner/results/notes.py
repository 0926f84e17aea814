"""Notes on options that cannot take effect, and on figures that are still needed."""

from collections.abc import Iterator, Sequence

from scanner.results.report import ScoredSheet
from scanner.rules.aaa import NEVER, cards_by_deal
from scanner.rules.checks.ducklings import BOTH_FAMILIES
from scanner.rules.game import Game
from scanner.rules.town import town_of
from scanner.rules.wording import listing
from templates.dealing.deal import aaa_phase_points
from templates.errors import Message
from templates.town.model import PHASES


def game_notes(game: Game, sheets: Sequence[ScoredSheet]) -> Iterator[Message]:
    if game.solitary and game.other_temps:
        cause = f"in {game.mode}, temps are not ranked against other players."
        yield Message(
            f"--other-temps has no effect: {cause}",
            f"The others' temps have no effect: {cause}",
            "other_temps",
        )
    if game.solitary and game.players not in (None, len(sheets)):
        cause = f"has no effect: in {game.mode}, each sheet is a game of its own."
        yield Message(f"--players {cause}", f"The number of players {cause}", "players")
    if game.deal and game.mode == "expert":
        cause = "In expert, hands depend on what was passed, so the sheets are not checked against the cards."
        yield Message(f"--deal gives only the mode and the plans. {cause}", cause, "deal")
    if game.deal and game.deal.plans and not set(game.plan_ids) <= set(game.deal.plans):
        ours, dealt = listing(game.plan_ids), listing(game.deal.plans)
        yield Message(f"The plans are taken to be {ours}, though the deal has {dealt}.", about="plans")
    for sheet in sheets:
        yield from _aaa_notes(game, sheet)


def _aaa_notes(game: Game, sheet: ScoredSheet) -> Iterator[Message]:
    if sheet.aaa is None:
        return
    if unknown := [phase for phase, cards in zip(PHASES, sheet.aaa.cards, strict=True) if cards is None]:
        phases = f"phase{'s' * (len(unknown) > 1)} {listing(unknown)}"
        need = f"The AAA's duckling points need the cards in its stack at {phases} (0 if it never came)."
        form = ",".join(
            letter if cards is None else str(cards)
            for letter, cards in zip("ABC", sheet.aaa.cards, strict=True)
        )
        yield Message(
            f"{need} Give --aaa-cards {form}{'' if game.deal else ', or --deal'}.", need, "aaa_cards"
        )
    if game.aaa_points is None:
        need = "To say who won, the AAA's points other than for ducklings are needed."
        yield Message(f"{need} Give them with --aaa-points.", need, "aaa_points")
    if not sheet.record.rules.families:
        return
    dealt = cards_by_deal(town_of(sheet.record), game)
    for phase, given, known in zip(PHASES, game.aaa_cards, dealt, strict=False):
        if given is not None and known is not None and aaa_phase_points(given) != aaa_phase_points(known):
            text = f"The AAA is given {given} cards at phase {phase}, though by the deal it had {known}."
            yield Message(text, about="aaa_cards")
        elif (phase, given) == (BOTH_FAMILIES, NEVER):
            text = (
                "The AAA is given nothing for phase 3, though that comes when the game ends, at the latest."
            )
            yield Message(text, about="aaa_cards")
