"""Each option that bears on a result, once. The command line, the web form and the report derive from it."""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any, NamedTuple, TypedDict

from scanner.results.plan_names import plan_names
from scanner.rules.values import read_mark, read_number
from templates.dealing.deal import Deal, deal_from_json, deal_to_json
from templates.errors import UsageError
from templates.files.node import suggestion
from templates.files.text import printable
from templates.town.model import MODES

MAX_PLAYERS = 10_000

_NOT_KNOWN = (None, "?")


class Option(NamedTuple):
    label: str  # what a player would call it
    help: str
    example: str  # as typed; empty for a switch
    schema: Mapping[str, Any]  # of its JSON
    read: Callable[[Any], object]  # from any form to its one form; raises ValueError with what it expected
    write: Callable[[Any], object] = lambda value: list(value) if isinstance(value, tuple) else value
    name: str = ""

    @property
    def flag(self) -> str:
        return "--" + self.name.replace("_", "-")

    @property
    def is_switch(self) -> bool:
        return not self.example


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
    items = _items(re.sub(r"\s*\+\s*", "+", value) if isinstance(value, str) else value)
    return plan_names([str(item).replace(" ", "").upper() for item in items if item])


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


def _cards(value: object) -> tuple[int | None, ...]:
    """A place that is left empty, as in "9,,14", must not shift the later figures to an earlier phase."""
    items = _items(re.sub(r"(^|[,;])\s*(?=[,;])", r"\1?", value) if isinstance(value, str) else value)
    known = iter(_counts([item for item in items if item not in _NOT_KNOWN]))
    return tuple(None if item in _NOT_KNOWN else next(known) for item in items)


def _switch(value: object) -> bool:
    word = str(value).strip().lower()
    return word == "on" if word in ("on", "off") else read_mark(value)


def _deal(value: object) -> Deal:
    if isinstance(value, Deal):
        return value
    return deal_from_json(dict(value) if isinstance(value, Mapping) else value)


_WHOLE, _SWITCH = {"type": "integer"}, {"type": "boolean"}


class Options(TypedDict, total=False):
    """None stands for an option that is not given. A list may also be text, such as "3,0"."""

    mode: Annotated[
        str | None,
        Option(
            "the mode",
            "Standard, unless a deal says otherwise.",
            "MODE",
            {"type": "string", "enum": list(MODES)},
            _mode,
        ),
    ]
    plans: Annotated[
        Sequence[str] | str | None,
        Option(
            "the plans",
            "The plans in play. An estate plan may be named by its sizes, as in 4+4,3+6,1+2+6.",
            "1A,2C,3F",
            {"type": "array", "items": {"type": "string"}},
            _plans,
        ),
    ]
    players: Annotated[
        int | None,
        Option(
            "the number of players",
            "How many played, so that a missing sheet is known of.",
            "4",
            _WHOLE,
            _players,
        ),
    ]
    other_temps: Annotated[
        Sequence[int] | str | None,
        Option(
            "the other players' temps",
            "Temps of the players whose sheets are missing.",
            "3,0",
            {"type": "array", "items": _WHOLE},
            _counts,
        ),
    ]
    aaa_cards: Annotated[
        Sequence[int | None] | str | None,
        Option(
            "the AAA's cards",
            "Cards in the AAA's stack at phases 1, 2 and 3; 0 if one never came, ? to take it from the deal.",
            "9,12,14",
            {"type": "array", "items": {"type": ["integer", "null"]}},
            _cards,
        ),
    ]
    aaa_points: Annotated[
        int | None,
        Option("the AAA's other points", "The AAA's points other than for ducklings.", "57", _WHOLE, _whole),
    ]
    each: Annotated[
        bool | None, Option("separate games", "The sheets are from separate games.", "", _SWITCH, _switch)
    ]
    tables: Annotated[
        bool | None,
        Option("separate tables", "Each folder is one table of a tournament.", "", _SWITCH, _switch),
    ]
    deal: Annotated[
        Deal | Mapping[str, Any] | str | os.PathLike[str] | None,
        Option(
            "the deal",
            "The cards that were dealt; also gives mode and plans.",
            "FILE",
            {"type": "object"},
            _deal,
            deal_to_json,
        ),
    ]


OPTIONS: Mapping[str, Option] = {
    name: hint.__metadata__[0]._replace(name=name) for name, hint in Options.__annotations__.items()
}


def check_options(options: Mapping[str, object]) -> dict[str, Any]:
    """Those that are given, each in its one form. Raises UsageError. Opens no file."""
    checked = {}
    for key, value in options.items():
        if key not in OPTIONS:
            raise UsageError(f"There is no option '{printable(key)}'. {suggestion(key, OPTIONS)}")
        if value is not None:
            checked[key] = _read(OPTIONS[key], value)
    if checked.get("each") and checked.get("tables"):
        cause = "a sheet is either alone or at a table."
        raise UsageError(f"--each and --tables exclude each other: {cause}", plain=f"Choose one: {cause}")
    return checked


def _read(option: Option, value: object) -> object:
    try:
        return option.read(value)
    except ValueError as error:
        cause = f"cannot be '{printable(str(value))}': {error}."
        plain = f"{option.label[0].upper()}{option.label[1:]} {cause}"
        raise UsageError(f"{option.flag} {cause}", plain=plain, about=option.name) from None
