"""Where a solo score stands: among bots, and among the player's earlier games."""

from dataclasses import replace
from typing import NamedTuple, TypedDict

from scanner.executor import EXECUTOR
from scanner.play.par import bot_totals
from scanner.web.games.state import TableGame
from scanner.web.regulars.players import Players
from scanner.web.regulars.plays import Play
from templates.dealing.deal import Deal
from templates.dealing.shuffle import longest_game
from templates.town.model import Rules

_KEPT = 64


class Course(NamedTuple):
    """All that the bots' totals depend on."""

    rules: Rules
    deal: Deal | None
    advanced: bool


class SoloStanding(TypedDict):
    sheet: str
    total: int
    provisional: bool
    beaten: int  # bots with a lower total
    earlier_best: int | None


class Pars:
    """The bots' totals for the latest courses."""

    def __init__(self) -> None:
        self._totals: dict[Course, list[int]] = {}

    async def totals(self, course: Course) -> list[int]:
        if course not in self._totals:
            totals = []
            for total in bot_totals(*course):
                totals.append(total)
                await EXECUTOR.side.pause()
            self._totals = dict([*self._totals.items(), (course, sorted(totals))][-_KEPT:])
        return self._totals[course]


def course_of(game: TableGame) -> Course:
    """The bots get the cards that the player did not come to as well: when to end is part of the game."""
    rules, dealer = game.template.rules, game.dealer
    if dealer and dealer.round:
        return Course(
            rules, replace(dealer.deal, plans=dealer.plans, advanced=dealer.advanced), dealer.advanced
        )
    if game.deal and len(game.deal.rounds) >= longest_game(rules, "solo"):
        return Course(rules, game.deal, game.deal.advanced)
    advanced = any(plan.advanced and plan.id in game.plans.values() for plan in rules.plans)
    advanced |= any(entry.sheet.record.crossed["track.roundabouts"] for entry in game.sheets)
    return Course(rules, None, advanced)


def solo_standing(play: Play, totals: list[int], players: Players) -> SoloStanding:
    player, total = players.by_id.get(players.id_of(play["name"])), play["score"]["total"]
    earlier = (
        other["score"]["total"]
        for other in (player.plays if player else ())
        if (other["town"], other["mode"]) == (play["town"], play["mode"])
        and other["game"] != play["game"]
        and other["played"] <= play["played"]
        and not other["provisional"]
    )
    return SoloStanding(
        sheet=play["sheet"],
        total=total,
        provisional=play["provisional"],
        beaten=sum(bot < total for bot in totals),
        earlier_best=max(earlier, default=None),
    )
