"""Notes on options that cannot take effect, and on figures that are still needed."""

from collections.abc import Iterator, Sequence

from scanner.results.report import ScoredSheet
from scanner.rules.aaa import NEVER, cards_by_deal, has_phases
from scanner.rules.analysis import analysed
from scanner.rules.game import Game
from templates.dealing.deal import AAA_PHASES, aaa_phase_points
from templates.errors import Problem


def game_notes(game: Game, sheets: Sequence[ScoredSheet]) -> Iterator[Problem]:
    if game.solitary and game.other_temps:
        yield Problem("option.idle_temps", about="other_temps", mode=game.mode)
    if game.solitary and game.players not in (None, len(sheets)):
        yield Problem("option.idle_players", about="players", mode=game.mode)
    if game.deal and game.mode == "expert":
        yield Problem("option.idle_deal", about="deal")
    if game.deal and game.deal.plans and not set(game.plan_ids) <= set(game.deal.plans):
        yield Problem("option.other_plans", about="plans", ours=game.plan_ids, dealt=game.deal.plans)
    for sheet in sheets:
        yield from _aaa_notes(game, sheet)


def _aaa_notes(game: Game, sheet: ScoredSheet) -> Iterator[Problem]:
    if sheet.aaa is None:
        return
    if unknown := [phase for phase, cards in zip(AAA_PHASES, sheet.aaa.cards, strict=True) if cards is None]:
        form = [
            letter if cards is None else str(cards)
            for letter, cards in zip("ABC", sheet.aaa.cards, strict=True)
        ]
        code = "aaa.cards_needed" if game.deal else "aaa.cards_or_deal_needed"
        yield Problem(code, about="aaa_cards", phases=unknown, form=",".join(form))
    if game.aaa_points is None:
        yield Problem("aaa.points_needed", about="aaa_points")
    if not has_phases(sheet.record.rules):
        return
    dealt = cards_by_deal(analysed(sheet.record), game)
    for phase, given, known in zip(AAA_PHASES, game.aaa_cards, dealt, strict=False):
        if given is not None and known is not None and aaa_phase_points(given) != aaa_phase_points(known):
            yield Problem("aaa.other_than_dealt", about="aaa_cards", given=given, phase=phase, known=known)
        elif (phase, given) == (AAA_PHASES[-1], NEVER):
            yield Problem("aaa.no_last_phase", about="aaa_cards")
