"""From the options that were given, and those saved in reports, to the settings of each table."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from scanner.results.option_list import OPTIONS, check_options
from scanner.rules.game import Game
from templates.errors import UsageError
from templates.files.node import Node
from templates.files.shapes import to_json
from templates.town.loader import template_at, template_to_json

BY_TABLE = "by_table"
_AAA_OPTIONS = ("aaa_cards", "aaa_points")
_OF_THE_CALL = ("each", "tables", "ties_count", BY_TABLE)  # the others are those of a `Game`

Saved = tuple[str, Mapping[str, Any]]
"""The name of a saved report, and its options."""


@dataclass(frozen=True)
class Settings:
    game: Game = field(default_factory=Game)
    each: bool = False
    tables: bool = False
    by_table: Mapping[str, Game] = field(default_factory=dict, hash=False)  # those with a game of their own
    ties_count: bool = False  # tie-breaks are summed over rounds, so a doubt about one always matters
    lenient: bool = field(default=False, compare=False)
    """Figures for the AAA that cannot be right get a warning, and are not refused."""

    def game_at(self, table: str) -> Game:
        return self.by_table.get(table, self.game) if self.tables else self.game

    def to_json(self) -> dict[str, object]:
        own = {table: _game_to_json(game) for table, game in self.by_table.items()}
        values = (self.each, self.tables, self.ties_count, own)
        return _game_to_json(self.game) | {
            key: value for key, value in zip(_OF_THE_CALL, values, strict=True) if value
        }


def _game_to_json(game: Game) -> dict[str, object]:
    values = {key: getattr(game, key) for key in OPTIONS if key not in _OF_THE_CALL}
    given = {
        key: to_json(OPTIONS[key].kind, value) for key, value in values.items() if value not in (None, ())
    }
    town = {"template": template_to_json(game.template)} if game.template else {}
    return {"mode": game.mode, "plans": [], **given, **town} | {"plans": list(game.plan_ids)}


def saved_options(node: Node) -> dict[str, Any]:
    """A report's `game`, checked. Raises the node's own error."""
    keys = {key: entry for key, entry in node.entries().items() if entry.value is not None}
    options: dict[str, Any] = {}
    if "template" in keys:
        options["template"] = template_at(keys.pop("template"))
    if "ties_count" in keys:
        options["ties_count"] = keys.pop("ties_count").boolean()
    if BY_TABLE in keys:
        options[BY_TABLE] = {name: saved_options(own) for name, own in keys.pop(BY_TABLE).entries().items()}
    try:
        given = check_options({key: entry.value for key, entry in keys.items()})
        settle(given)
    except UsageError as error:
        raise node.error("option.saved", cause=error.problem) from None
    return options | given


def settle(given: Mapping[str, Any], saved: Iterable[Saved] = ()) -> Settings:
    """Checked options override saved ones. Saved tables keep their own; sheets of one table must agree."""
    given, saved = _with_implied(given), [(source, _with_implied(options)) for source, options in saved]
    arrangement = {**_agreed(saved, given, ("each", "tables", "ties_count")), **given}
    tables = arrangement.get("tables", False)
    own = {name: options for _, report in saved for name, options in report.get(BY_TABLE, {}).items()}
    if not tables:  # saved tables are to be one after all
        saved += [(name, _with_implied(options)) for name, options in own.items()]
    keys = {key: None for _, report in saved for key in report if key not in _OF_THE_CALL}
    shared = _agreed(saved, given, keys, strict=not (tables and own))
    if "mode" not in shared and "mode" not in given:
        shared.pop("deal", None)
    by_table = {name: _game(_with_implied(options), given) for name, options in own.items() if tables}
    against_aaa = any(game.mode == "aaa" for game in by_table.values())
    game = _game(shared, given)
    for key in _AAA_OPTIONS:
        if given.get(key) not in (None, ()) and game.mode != "aaa" and not against_aaa:
            raise UsageError("option.not_against_aaa", about=key, flag=OPTIONS[key].flag)
    return Settings(
        game,
        arrangement.get("each", False),
        tables,
        {name: other for name, other in by_table.items() if other != game},
        arrangement.get("ties_count", False),
        lenient="aaa_cards" not in given,
    )


def _game(saved: Mapping[str, Any], given: Mapping[str, Any]) -> Game:
    options = {**saved, **given}
    unused = (*_OF_THE_CALL, *(() if options.get("mode") == "aaa" else _AAA_OPTIONS))
    return Game(**{key: value for key, value in options.items() if key not in unused})


def _with_implied(options: Mapping[str, Any]) -> dict[str, Any]:
    implied: dict[str, Any] = {}
    if deal := options.get("deal"):
        implied |= {"mode": deal.mode} | ({"plans": tuple(sorted(deal.plans))} if deal.plans else {})
    if options.get("each") or options.get("tables"):
        implied |= {"each": False, "tables": False}
    return {**implied, **options}


def _agreed(
    saved: Sequence[Saved], given: Mapping[str, Any], keys: Iterable[str], strict: bool = True
) -> dict[str, Any]:
    """What the reports say of these options. One that differs is left out, or refused if `strict`."""
    options = {}
    for key in (key for key in keys if key not in given):
        values = [(source, report[key]) for source, report in saved if report.get(key, ()) != ()]
        other = next((source for source, value in values if value != values[0][1]), None)
        if values and other is None:
            options[key] = values[0][1]
        elif values and strict and key in OPTIONS:
            reports, option = [values[0][0], other], OPTIONS[key]
            raise UsageError(
                "option.reports_differ", about=key, reports=reports, flag=option.flag, label=option.label
            )
    return options
