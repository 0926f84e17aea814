"""A game's settings. Two phones that change different ones both succeed."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Annotated, Any, Literal

from scanner.results.option_list import check_options
from scanner.web.errors import ConflictError
from scanner.web.games.dealer_taps import start_dealer
from scanner.web.games.difference import applied, difference
from scanner.web.games.state import Change, TableGame
from scanner.web.limits import MAX_GAME_SHEETS, Name
from templates.dealing.deal import Deal
from templates.errors import UsageError
from templates.files.node import KeyPath
from templates.messages import Phrase, Translations
from templates.messages.language import SPOKEN
from templates.town.language_files import translated
from templates.town.loader import template_from_json
from templates.town.model import Template

GameOption = Literal["mode", "plans", "players", "other_temps", "aaa_cards", "aaa_points", "deal"]


@dataclass(frozen=True, kw_only=True)
class GameSettings:
    """Only what is named. None clears an option."""

    title: Name | None = None
    template: Any = None
    people: Annotated[tuple[Name, ...], range(MAX_GAME_SHEETS + 1)] | None = None
    options: dict[GameOption, Any] = field(default_factory=dict)

    def set_on(self, game: TableGame) -> TableGame:
        blank, checked = TableGame(template=game.template), check_options(dict(self.options.items()))
        values: dict[str, Any] = {key: checked.get(key, getattr(blank, key)) for key in self.options}
        if "plans" in checked:
            values["plans"] = {int(plan[0]): plan for plan in checked["plans"]}
        if self.title is not None:
            values["title"] = self.title.strip()
        if self.template is not None:
            values["template"] = template_from_json(self.template)
        if self.people is not None:
            values["people"] = tuple(filter(None, map(str.strip, self.people)))
        return replace(game, **values)


def change_settings(
    game: TableGame, wanted: GameSettings, seen: GameSettings | None, seed: int
) -> Change[TableGame]:
    """`seen` is what the form showed before it was edited. A dealer that no longer fits gets `seed`."""
    shown = replace(game, plans=game.shown_plans)
    base = seen.set_on(shown) if seen else shown
    try:
        merged = applied(shown, difference(base, wanted.set_on(base)))
    except ConflictError as error:
        raise ConflictError(
            "game.setting_changed", setting=_setting(shown, error.problem.arguments["path"])
        ) from None
    paths = [edit.path for edit in difference(shown, merged)]
    most, temps = merged.template.rules.tracks.temps, max(merged.other_temps, default=0)
    if ("other_temps",) in paths and temps > most:
        raise UsageError("game.many_temps", about="other_temps", most=most, temps=temps)
    changed = _with_consequences(game, merged, paths)
    paths += [edit.path for edit in difference(game, changed) if edit.path not in paths]
    said: list[Phrase | None] = [_setting(changed, path) for path in paths]
    cleared = any(path[0] == "plans" and path[1] not in changed.plans for path in paths)
    if (old := game.dealer) and (cleared or dealer_misfit(game, changed)):
        # The plans that were drawn stay, unless they were changed.
        kept = [
            plan
            for plan in old.plans
            if ("plans", int(plan[0])) not in paths and old.rules == changed.template.rules
        ]
        redealt = start_dealer(changed.with_dealer(None), old.advanced, seed, kept)
        changed, said = redealt.game, [*said, redealt.said]
    return Change(changed, Phrase("term.sentences", items=said) if said else None)


def dealer_misfit(before: TableGame, game: TableGame) -> Phrase | None:
    """What the game's dealer has dealt for, if that is no longer the game."""
    dealer = game.dealer
    if dealer is None:
        return None
    if dealer.mode != game.mode:
        return Phrase("dealer.other_mode")
    if dealer.rules != game.template.rules:
        return Phrase("dealer.other_town")
    # The first release let the number change under a running deal, and such games must go on.
    if dealer.mode == "expert" and before.head_count != game.head_count != dealer.players:
        return Phrase("dealer.other_players", count=dealer.players)
    return None if {*game.plans.values()} <= {*dealer.plans} else Phrase("dealer.other_plans")


def named_apart(game: TableGame, name: str, taken: Collection[str]) -> TableGame:
    """A new game called so, with a number if another already has the name."""
    stem = re.sub(r" \(\d+\)$", "", name)
    free = next(title for n in count(1) if (title := f"{stem} ({n})" if n > 1 else stem) not in taken)
    return replace(game, title="" if free == game.template.look.title else free)


def following_game(last: TableGame, taken: Collection[str], seed: int) -> TableGame:
    """With the same town, mode and people."""
    on_sheets = dict.fromkeys(name for entry in last.sheets if (name := entry.sheet.known_name))
    people = tuple(dict.fromkeys([*last.people, *on_sheets]))
    if len(people) > max(last.head_count, len(last.sheets)):  # someone is spelt otherwise on their sheet
        people = last.people
    game = TableGame(template=last.template, people=people, mode=last.mode, players=last.players)
    game = named_apart(game, last.name, taken)
    return start_dealer(game, last.dealer.advanced, seed).game if last.dealer else game


def _with_consequences(game: TableGame, merged: TableGame, paths: Collection[KeyPath]) -> TableGame:
    """The plans that a dealer drew do not become the game's, and what fitted only the old settings goes."""
    known = {plan.id for plan in merged.template.rules.plans}
    plans = {n: plan for n, plan in game.plans.items() if ("plans", n) not in paths and plan in known}
    plans |= {n: plan for n, plan in merged.plans.items() if ("plans", n) in paths}
    merged = replace(merged, plans=plans)
    if (("mode",) in paths or ("template",) in paths) and ("deal",) not in paths:
        merged = replace(merged, deal=None)
    was_named_count = ("players",) not in paths and game.players == len(game.people)
    # Given a number, a missing player's temps cannot count beside that player's own sheet.
    known_temps = len(merged.sheets) + len(merged.other_temps)
    needs_number = merged.other_temps and merged.players is None and known_temps <= len(merged.people)
    if merged.people and (was_named_count or needs_number):
        merged = replace(merged, players=len(merged.people))
    return merged


def _setting(game: TableGame, path: KeyPath) -> Phrase:
    value = game.plans.get(int(path[1])) if path[0] == "plans" else getattr(game, str(path[0]))
    match value:
        case None | "" | ():
            value = Phrase("game.not_set")
        case Template():
            titles = Translations({code: translated(value.look, code).title for code in SPOKEN})
            value = titles if value.look.title else Phrase("game.own_town")
        case Deal():
            value = Phrase("game.rounds", count=len(value.rounds))
        case tuple():
            value = ", ".join("?" if item is None else str(item) for item in value)
        case _ if path[0] == "mode":
            value = Phrase(f"game.mode_{value}")
    return Phrase(f"game.setting_{path[0]}", value=value, set=path[-1])
