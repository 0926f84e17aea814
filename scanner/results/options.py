"""The options that bear on a result: as given, as saved in a report's `game`, and settled."""

import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypedDict

from scanner.rules.game import Game
from scanner.rules.values import read_mark, read_number
from templates.dealing.deal import Deal, deal_from_json, deal_to_json
from templates.errors import UsageError
from templates.model import MODES, PLAN_SETS
from templates.text import printable
from templates.toml.node import suggestion

MAX_PLAYERS = 10_000
_AAA_OPTIONS = ("aaa_cards", "aaa_points")


class Options(TypedDict, total=False):
    """None stands for an option that is not given. A list may also be text, such as "3,0"."""

    mode: str | None
    plans: Sequence[str] | str | None
    players: int | None
    other_temps: Sequence[int] | str | None
    deal: Deal | Mapping[str, Any] | str | os.PathLike[str] | None
    aaa_cards: Sequence[int] | str | None
    aaa_points: int | None
    each: bool | None
    tables: bool | None


@dataclass(frozen=True)
class Settings:
    game: Game = field(default_factory=Game)
    each: bool = False
    tables: bool = False

    def to_json(self) -> dict[str, object]:
        game = self.game
        optional = {
            "players": game.players,
            "other_temps": list(game.other_temps) or None,
            "aaa_cards": list(game.aaa_cards) or None,
            "aaa_points": game.aaa_points,
            "each": self.each or None,
            "tables": self.tables or None,
            "deal": deal_to_json(game.deal) if game.deal else None,
        }
        given = {key: value for key, value in optional.items() if value is not None}
        return {"mode": game.mode, "plans": list(game.plan_ids), **given}


def check_options(options: Mapping[str, object]) -> dict[str, Any]:
    """Those that are given, each in its one form. Raises UsageError. Opens no file."""
    checked = {}
    for key, value in options.items():
        if key not in _READERS:
            raise UsageError(f"There is no option '{printable(key)}'. {suggestion(key, _READERS)}")
        if value is not None:
            try:
                checked[key] = _READERS[key](value)
            except ValueError as error:
                raise UsageError(f"{_flag(key)} cannot be '{printable(str(value))}': {error}.") from None
    if checked.get("each") and checked.get("tables"):
        raise UsageError("--each and --tables exclude each other: a sheet is either alone or at a table.")
    return checked


def settle(given: Mapping[str, Any], saved: Iterable[tuple[str, Mapping[str, Any]]] = ()) -> Settings:
    """Checked options override those saved in the named reports, which must agree on the rest."""
    given = _with_implied(given)
    options = {**_agreed(saved, given), **given}
    if options.get("mode") != "aaa":
        for key in _AAA_OPTIONS:
            if given.get(key) not in (None, ()):
                raise UsageError(f"{_flag(key)} is for a game against the AAA. Add --mode aaa.")
            options.pop(key, None)
    each, tables = options.pop("each", False), options.pop("tables", False)
    return Settings(Game(**options), each, tables)


def _with_implied(options: Mapping[str, Any]) -> dict[str, Any]:
    implied: dict[str, Any] = {}
    if deal := options.get("deal"):
        implied |= {"mode": deal.mode} | ({"plans": tuple(sorted(deal.plans))} if deal.plans else {})
    if options.get("each") or options.get("tables"):
        implied |= {"each": False, "tables": False}
    return {**implied, **options}


def _agreed(saved: Iterable[tuple[str, Mapping[str, Any]]], given: Mapping[str, Any]) -> dict[str, Any]:
    options: dict[str, Any] = {}
    origins: dict[str, str] = {}
    for source, game in saved:
        for key, value in _with_implied(game).items():
            if key in given or value == ():
                continue
            if options.setdefault(key, value) != value:
                raise UsageError(
                    f"{origins[key]} and {source} were saved with different {_flag(key)}. "
                    f"Give {_flag(key)} to say which holds, or score them apart."
                )
            origins.setdefault(key, source)
    return options


def _flag(key: str) -> str:
    return "--" + key.replace("_", "-")


def _items(value: object) -> list[object]:
    if isinstance(value, str):
        return [item for item in re.split(r"[,;\s]+", value) if item]
    return list(value) if isinstance(value, list | tuple | set | frozenset) else [value]


def _mode(value: object) -> str:
    mode = str(value).strip().lower()
    if mode not in MODES:
        raise ValueError(f"choose from {', '.join(MODES)}")
    return mode


def _plans(value: object) -> tuple[str, ...]:
    plans = sorted({str(item).strip().upper() for item in _items(value) if item})
    if not all(re.fullmatch(r"[0-9][A-Z]", plan) and int(plan[0]) in PLAN_SETS for plan in plans):
        raise ValueError("give the ids on the plan cards, such as 1A,2C,3F")
    if len({plan[0] for plan in plans}) < len(plans):
        raise ValueError("give one plan of each set, such as 1A,2C,3F")
    return tuple(plans)


def _whole(value: object) -> int:
    if (number := read_number(value)) is None:
        raise ValueError("expected a whole number")
    return number


def _players(value: object) -> int:
    if not 1 <= (players := _whole(value)) <= MAX_PLAYERS:
        raise ValueError(f"a game has from 1 to {MAX_PLAYERS:,} players")
    return players


def _counts(value: object) -> tuple[int, ...]:
    items = _items(value)
    try:
        if len(items) <= MAX_PLAYERS and min(counts := tuple(map(_whole, items)), default=0) >= 0:
            return counts
    except ValueError:
        pass
    raise ValueError("give counts with commas between them, such as 3,0")


def _switch(value: object) -> bool:
    word = str(value).strip().lower()
    return word == "on" if word in ("on", "off") else read_mark(value)


def _deal(value: object) -> Deal:
    if isinstance(value, Deal):
        return value
    return deal_from_json(dict(value) if isinstance(value, Mapping) else value)


_READERS: dict[str, Callable[[object], object]] = {
    "mode": _mode,
    "plans": _plans,
    "players": _players,
    "other_temps": _counts,
    "deal": _deal,
    "aaa_cards": _counts,
    "aaa_points": _whole,
    "each": _switch,
    "tables": _switch,
}
