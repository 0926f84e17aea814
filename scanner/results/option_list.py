"""Each option that bears on a result, once. The command line, the web form and the report derive from it."""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Annotated, Any, NamedTuple, TypedDict

from scanner.results.plan_names import plan_names
from scanner.rules.values import read_mark, read_number
from templates.dealing.deal import Deal, deal_at, deal_from_json, deal_to_json
from templates.errors import UsageError
from templates.files.node import Mistake
from templates.files.shapes import Schema, Shape, shape_of
from templates.files.text import suggestion
from templates.messages import Phrase
from templates.town.model import MODES, Mode

MAX_PLAYERS = 10_000

_NOT_KNOWN = (None, "?")


class Option(NamedTuple):
    help: str
    example: str  # as typed; empty for a switch
    kind: object  # the type of its JSON
    read: Callable[[Any], object]  # from any form to its one form; raises UsageError with what it expected
    name: str = ""

    @property
    def label(self) -> Phrase:
        """What a player would call it."""
        return Phrase(f"option.label_{self.name}")

    @property
    def schema(self) -> Schema:
        return shape_of(self.kind).schema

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
        raise UsageError("option.modes", modes=MODES)
    return mode


def _plans(value: object) -> tuple[str, ...]:
    items = _items(re.sub(r"\s*\+\s*", "+", value) if isinstance(value, str) else value)
    return plan_names([str(item).replace(" ", "").upper() for item in items if item])


def _whole(value: object) -> int:
    if (number := read_number(value)) is None:
        raise UsageError("option.whole")
    return number


def _players(value: object) -> int:
    if not 1 <= (players := _whole(value)) <= MAX_PLAYERS:
        raise UsageError("option.players", most=MAX_PLAYERS)
    return players


def _counts(value: object) -> tuple[int, ...]:
    items = _items(value)
    with suppress(UsageError):
        if len(items) <= MAX_PLAYERS and min(counts := tuple(map(_whole, items)), default=0) >= 0:
            return counts
    raise UsageError("option.counts")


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


StoredDeal = Annotated[Deal, Shape({"type": "object"}, deal_at, deal_to_json)]


class Options(TypedDict, total=False):
    """None stands for an option that is not given. A list may also be text, such as "3,0"."""

    mode: str | None
    plans: Sequence[str] | str | None
    players: int | None
    other_temps: Sequence[int] | str | None
    aaa_cards: Sequence[int | None] | str | None
    aaa_points: int | None
    each: bool | None
    tables: bool | None
    deal: Deal | Mapping[str, Any] | str | os.PathLike[str] | None


_PLANS_HELP = "The plans in play. An estate plan may be named by its sizes, as in 4+4,3+6,1+2+6."
_CARDS_HELP = (
    "Cards in the AAA's stack at phases 1, 2 and 3; 0 if one never came, ? to take it from the deal."
)
_OPTIONS = {
    "mode": Option("Standard, unless a deal says otherwise.", "MODE", Mode, _mode),
    "plans": Option(_PLANS_HELP, "1A,2C,3F", list[str], _plans),
    "players": Option("How many played, so that a missing sheet is known of.", "4", int, _players),
    "other_temps": Option("Temps of the players whose sheets are missing.", "3,0", list[int], _counts),
    "aaa_cards": Option(_CARDS_HELP, "9,12,14", list[int | None], _cards),
    "aaa_points": Option("The AAA's points other than for ducklings.", "57", int, _whole),
    "each": Option("The sheets are from separate games.", "", bool, _switch),
    "tables": Option("Each folder is one table of a tournament.", "", bool, _switch),
    "deal": Option("The cards that were dealt; also gives mode and plans.", "FILE", StoredDeal, _deal),
}
OPTIONS: Mapping[str, Option] = {name: option._replace(name=name) for name, option in _OPTIONS.items()}


def check_options(options: Mapping[str, object]) -> dict[str, Any]:
    """Those that are given, each in its one form. Raises UsageError. Opens no file."""
    checked = {}
    for key, value in options.items():
        if key not in OPTIONS:
            raise UsageError("option.unknown", name=key, suggestion=suggestion(key, OPTIONS))
        if value is not None:
            checked[key] = _read(OPTIONS[key], value)
    if checked.get("each") and checked.get("tables"):
        raise UsageError("option.each_and_tables")
    return checked


def _read(option: Option, value: object) -> object:
    try:
        return option.read(value)
    except UsageError as error:
        if isinstance(error.problem, Mistake):  # it names its place in the deal
            raise
        raise UsageError(
            "option.wrong",
            about=option.name,
            flag=option.flag,
            label=option.label,
            value=value,
            cause=error.problem,
        ) from None
