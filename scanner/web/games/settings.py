"""A game's settings. Each is a place of its own, so two phones that change different ones both succeed."""

from collections.abc import Collection, Mapping
from typing import Any, Literal, get_args

from scanner.results.options import check_options, settle
from scanner.web.games.dealer_taps import start_dealer
from scanner.web.games.draft import GameDraft, plan_of_set
from scanner.web.games.rows import StoredGame, count_sheets
from scanner.web.store import ConflictError
from templates.dealing.deal import SPECIAL_CARDS
from templates.errors import UsageError
from templates.town.loader import template_from_json, template_to_json
from templates.town.model import PLAN_SETS

MODE_NAMES = {"standard": "Standard", "expert": "Expert", "solo": "Solo", "aaa": "Against the AAA"}
GameOption = Literal["mode", "plans", "players", "other_temps", "aaa_cards", "aaa_points"]
GAME_OPTIONS = get_args(GameOption)

_Place = tuple[Any, ...]
_AAA_FIGURES = ("aaa_cards", "aaa_points")
_AT_A_TABLE = ("players", "other_temps")
_PLACES: dict[str, _Place] = {"title": ("title",), "template": ("template",), "people": ("extra", "people")}
_NAMES: dict[_Place, str] = {
    ("title",): "Name",
    ("template",): "Town",
    ("extra", "people"): "Players",
    ("option", "mode"): "Mode",
    ("option", "players"): "Number of players",
    ("option", "other_temps"): "Temps of missing players",
    ("option", "aaa_cards"): "Cards in the AAA's stack",
    ("option", "aaa_points"): "The AAA's other points",
    ("option", "deal"): "Cards dealt",
    **{("plan", number): f"Plan {number}" for number in PLAN_SETS},
}


def options_in_force(game: StoredGame) -> dict[str, Any]:
    """The figures of another mode are kept for when it comes back, and count for nothing meanwhile."""
    mode = game.options["mode"]
    idle = (*(() if mode == "aaa" else _AAA_FIGURES), *(_AT_A_TABLE if mode in SPECIAL_CARDS else ()))
    options = {key: value for key, value in game.options.items() if key not in idle}
    if (dealer := game.dealer) and dealer.round:
        options |= {"plans": list(dealer.plans), "deal": dealer.dealt}
    return options


def shown_options(game: StoredGame, has_sheets: bool) -> dict[str, Any]:
    """A dealer's plans are not those of sheets that were played before it dealt a card."""
    options = {key: value for key, value in game.options.items() if key != "deal"}
    if game.dealer and (game.dealer.round or not has_sheets):
        options["plans"] = list(game.dealer.plans)
    return options


def change_settings(
    draft: GameDraft,
    wanted: Mapping[str, Any],
    seen: Mapping[str, Any] | None = None,
    *,
    redeal: bool = False,
) -> str:
    """Only what is named changes, and None clears it. `seen` is what the form showed before it was edited.

    With `redeal`, a change that the cards dealt do not fit starts the dealer afresh.
    """
    first_edit, dealer = len(draft.edits), draft.game.dealer
    changes = _merged(draft, _by_place(wanted), _by_place(seen or {}))
    for place, value in changes.items():
        draft.set(place, value)
    game = draft.game
    if ("template",) in changes:
        known = {plan.id for plan in game.template.rules.plans}
        for number in PLAN_SETS:
            if draft.get(("plan", number)) not in known and ("plan", number) not in changes:
                draft.set(("plan", number), None)
    if changes.keys() & {("option", "mode"), ("template",)} and ("option", "deal") not in changes:
        draft.set(("option", "deal"), None)
    said = {**{tuple(edit.place): edit.after for edit in draft.edits[first_edit:]}, **changes}
    text = " ".join(f"{_NAMES[place]}: {_in_words(place, value)}." for place, value in said.items())
    cleared = any(place[0] == "plan" and value is None for place, value in changes.items())
    if dealer and (misfit := _dealer_misfit(game, changes) or "other plans" * cleared):
        if not redeal and (dealer.round or dealer.mode != game.options["mode"]):
            raise UsageError(f"The dealer has dealt for {misfit}. Stop the dealer first.", about="dealer")
        text += f" {_deal_again(draft, changes, first_edit)}"
    return text


def check_settings(game: StoredGame, changed: Collection[_Place]) -> None:
    """What every change must leave true, be it an undo."""
    if game.dealer and not game.dealer.is_sound:
        raise ConflictError("The dealer has moved on since. Undo its later moves first.")
    if misfit := _dealer_misfit(game, changed):
        raise ConflictError(f"The dealer has dealt for {misfit}. Stop the dealer first.")
    settle(check_options(options_in_force(game))).game.plans_in_play(game.template.rules)


def _by_place(settings: Mapping[str, Any]) -> dict[_Place, Any]:
    places = {place: settings[key] for key, place in _PLACES.items() if settings.get(key) is not None}
    if ("template",) in places:
        places["template",] = template_to_json(template_from_json(settings["template"]))
    if ("extra", "people") in places:
        places["extra", "people"] = list(settings["people"]) or None
    options = {key: value for key, value in settings.items() if key not in _PLACES}
    checked = check_options(options)
    for key in options:
        value = checked.get(key, "standard" if key == "mode" else None)
        if key == "plans":
            places |= {("plan", number): plan_of_set(value or (), number) for number in PLAN_SETS}
        elif key == "deal":
            places["option", key] = options[key]
        else:
            places["option", key] = (list(value) or None) if isinstance(value, tuple) else value
    return places


def _merged(draft: GameDraft, wanted: Mapping[_Place, Any], seen: Mapping[_Place, Any]) -> dict[_Place, Any]:
    plans = shown_options(draft.game, count_sheets(draft.db, draft.game.id) > 0)["plans"]
    changes = {}
    for place, value in wanted.items():
        held = plan_of_set(plans, place[1]) if place[0] == "plan" else draft.get(place)
        if value == held or (place in seen and value == seen[place]):
            continue
        if seen.get(place, held) != held:
            raise ConflictError(
                f"Nothing was saved, because another phone has just changed this. {_NAMES[place]}: "
                f"{_in_words(place, held)}. Save again to overrule it."
            )
        changes[place] = value
    return changes


def _dealer_misfit(game: StoredGame, places: Collection[_Place]) -> str:
    dealer = game.dealer
    if dealer is None:
        return ""
    if dealer.mode != game.options["mode"]:
        return "another mode"
    if dealer.rules != game.template.rules:
        return "another town"
    # The first release let the number change under a running deal, and such games must go on.
    if (
        dealer.mode == "expert"
        and ("option", "players") in places
        and dealer.players != game.options.get("players")
    ):
        return f"{dealer.players} players"
    return "" if {*game.options["plans"]} <= {*dealer.plans} else "other plans"


def _deal_again(draft: GameDraft, changes: Mapping[_Place, Any], first_edit: int) -> str:
    """The plans that were drawn stay, unless they were changed."""
    old = draft.game.dealer
    assert old is not None
    draft.set_dealer(None)
    # An undo runs backwards, and must bring the old town back before the dealer that belongs to it.
    draft.edits.insert(first_edit, draft.edits.pop())
    kept = [plan for n in PLAN_SETS if ("plan", n) not in changes and (plan := plan_of_set(old.plans, n))]
    return start_dealer(draft, old.advanced, kept if old.rules == draft.game.template.rules else ())


def _in_words(place: _Place, value: Any) -> str:
    if value is None or value == "":
        return "not set"
    match place:
        case ["template"]:
            return template_from_json(value).look.title or "your own"
        case ["option", "mode"]:
            return MODE_NAMES[value]
        case ["option", "deal"]:
            return f"{len(value['rounds'])} rounds"
    return ", ".join(map(str, value)) if isinstance(value, list) else str(value)
