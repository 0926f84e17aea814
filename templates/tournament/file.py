"""The tournament file. Organisers edit it, so every mistake is named with its place."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import click

from templates.dealing.deal import SPECIAL_CARDS, Deal, deal_at, deal_to_json
from templates.errors import CompanionError, UsageError
from templates.files.jsontext import MAX_TEXT_BYTES, format_json, parse_json
from templates.files.node import Node
from templates.files.text import meant
from templates.messages import Phrase
from templates.tournament.model import (
    MAX_PLAYERS,
    MAX_ROUNDS,
    MAX_SEATS,
    PENALTY_POINTS,
    SEEDS,
    TOURNAMENT_FILE,
    Ruling,
    Tournament,
    TournamentRound,
    name_key,
    tidy_name,
    tidy_title,
)
from templates.town.language_files import LANGUAGE_CODES
from templates.town.loader import DEFAULT, template_at, template_to_json
from templates.town.model import PLAN_SETS, Template

TOURNAMENT_FORMAT = 2  # which adds rulings. A file with none is written as 1, and opens in every release.

_KEYS = ("format", "id", "title", "template", "language", "seed", "players", "renamed", "rounds")
_ROUND_KEYS = ("tables", "deal", "plans", "rulings")
_ANY_NUMBER = range(MAX_PLAYERS + 1)


def load_tournament(path: str | os.PathLike[str]) -> Tournament:
    """The tournament in a file. Raises UsageError, naming the file and the place of a mistake."""
    with naming(path):
        return parse_tournament(read_bytes(path))


def parse_tournament(content: bytes) -> Tournament:
    return tournament_from_json(parse_json(content))


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    """Up to one byte more than any text may have, so that its reader can refuse it. `-` is standard input."""
    if os.path.isdir(path):  # noqa: PTH112, as Path raises on a name that is too long
        raise UsageError("tournament.is_folder", file=Path(path, TOURNAMENT_FILE))
    try:
        with click.open_file(os.fspath(path), "rb") as file:
            return bytes(file.read(MAX_TEXT_BYTES + 1))
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise UsageError("tournament.unopened", reason=reason) from None


@contextmanager
def naming(path: str | os.PathLike[str]) -> Iterator[None]:
    """Whatever is wrong inside is a UsageError that starts with the file's name."""
    try:
        yield
    except CompanionError as error:
        raise UsageError("tournament.in_file", name=os.fspath(path), cause=error.problem) from None


def tournament_text(tournament: Tournament) -> str:
    return format_json(tournament_to_json(tournament), ascii=False) + "\n"


def tournament_to_json(tournament: Tournament) -> dict[str, object]:
    """What `tournament.json` holds."""
    return {
        "format": TOURNAMENT_FORMAT if any(played.rulings for played in tournament.rounds) else 1,
        "id": tournament.id,
        "title": tournament.title,
        "template": template_to_json(tournament.template),
        **({"language": tournament.language} if tournament.language else {}),
        **({} if tournament.seed is None else {"seed": tournament.seed}),
        "players": list(tournament.players),
        **({"renamed": dict(tournament.renamed)} if tournament.renamed else {}),
        "rounds": [
            {
                "tables": [list(table) for table in played.tables],
                **({"plans": list(played.plans)} if played.plans else {}),
                **(
                    {"rulings": {name: ruling_to_json(one) for name, one in played.rulings.items()}}
                    if played.rulings
                    else {}
                ),
                **({"deal": deal_to_json(played.deal)} if played.deal else {}),
            }
            for played in tournament.rounds
        ],
    }


def ruling_to_json(ruling: Ruling) -> dict[str, object]:
    return {"ruling": ruling.kind, **({"penalty": ruling.penalty} if ruling.penalty else {})}


def tournament_from_json(value: object) -> Tournament:
    """Raises UsageError, naming the place, if the value is no tournament. Places count from 1."""
    if not isinstance(value, dict) or not value.keys() & {"id", "players"}:
        raise UsageError("tournament.other_file")
    return tournament_at(Node(value, (), UsageError, "tournament"))


def tournament_at(node: Node) -> Tournament:
    node.check_format(TOURNAMENT_FORMAT)
    keys = node.given(_KEYS, required=("id", "players", "rounds"))
    template = template_at(keys.get("template", Node(DEFAULT)))
    roster = Tournament(
        id=_read_id(keys["id"]),
        title=_tidied(keys["title"], tidy_title, "Winter cup") if "title" in keys else template.look.title,
        template=template,
        players=_read_players(keys["players"]),
        rounds=(),
        seed=keys["seed"].whole(SEEDS) if "seed" in keys else None,
        language=keys["language"].choice(LANGUAGE_CODES) if "language" in keys else None,
    )
    if "renamed" in keys:
        roster = replace(roster, renamed=_read_renamed(keys["renamed"], roster))
    rounds = [
        _read_round(item, roster)
        for item in keys["rounds"].items(range(1, MAX_ROUNDS + 1), "items.tournament_rounds")
    ]
    if (seats := sum(len(table) for played in rounds for table in played.tables)) > MAX_SEATS:
        raise keys["rounds"].error("tournament.seats", seats=seats, most=MAX_SEATS)
    return replace(roster, rounds=tuple(rounds))


def _read_id(node: Node) -> str:
    text = node.text("k3Tq").strip()
    if not re.fullmatch(r"[\w-]{1,40}", text):
        raise node.expected("tournament.an_id")
    return text


def _tidied(node: Node, tidy: Callable[[str], str] = tidy_name, example: str = "Ada") -> str:
    typed = node.value if isinstance(node.value, str) else node.name(example)
    try:
        return tidy(typed)
    except UsageError as error:
        raise node.error(error.problem) from None


def _read_players(node: Node) -> tuple[str, ...]:
    places: dict[str, int] = {}
    names: list[str] = []
    for place, item in enumerate(node.items(range(1, MAX_PLAYERS + 1), "items.names"), 1):
        if not (name := _tidied(item)):
            raise item.error("tournament.empty_name")
        if (first := places.setdefault(name_key(name), place)) != place:
            raise item.error("tournament.name_twice", name=name, first=first)
        names.append(name)
    return tuple(names)


def _read_renamed(node: Node, roster: Tournament) -> dict[str, str]:
    renamed = {}
    for printed, now in node.entries().items():
        if roster.player_called(printed) and not roster.player_called(_tidied(now)):
            raise now.error("tournament.not_renamed")
        renamed[_tidied(now.holding(printed))] = _read_player(now, roster)
    return renamed


def _read_player(node: Node, roster: Tournament) -> str:
    name = _tidied(node)
    if player := roster.player_called(name):
        return player
    raise node.error("tournament.not_listed", name=name, nearest=meant(name, roster.players))


def _read_round(node: Node, roster: Tournament) -> TournamentRound:
    keys = node.table(_ROUND_KEYS, required=("tables",))
    given = {key: entry for key, entry in keys.items() if entry.value not in (None, {}, [], "")}
    deal = _read_deal(given["deal"], roster.template) if "deal" in given else None
    plans = _read_plans(given["plans"], roster.template) if "plans" in given else ()
    if deal and plans:
        raise given["plans"].error("tournament.plans_and_deal")
    tables = _read_tables(keys["tables"], roster)
    rulings = _read_rulings(given["rulings"], roster, tables) if "rulings" in given else {}
    return TournamentRound(tables, deal, plans, rulings)


def _read_rulings(node: Node, roster: Tournament, tables: Sequence[Sequence[str]]) -> dict[str, Ruling]:
    """Each is an object, or only its word."""
    rulings = {}
    for name, entry in node.entries().items():
        player = _read_player(entry.holding(name), roster)
        if player in rulings or not any(player in table for table in tables):
            raise entry.error(
                "tournament.ruled_twice" if player in rulings else "tournament.ruled_absent", name=player
            )
        is_object = isinstance(entry.value, dict)
        keys = entry.given(("ruling", "penalty"), required=("ruling",)) if is_object else {"ruling": entry}
        penalty = keys["penalty"].whole(PENALTY_POINTS) if "penalty" in keys else 0
        rulings[player] = Ruling(keys["ruling"].lowered().choice(("accepted", "lost")), penalty)
        if penalty and rulings[player].kind == "lost":
            raise keys["penalty"].error("tournament.lost_penalty")
    return rulings


def _read_tables(node: Node, roster: Tournament) -> tuple[tuple[str, ...], ...]:
    """A name may be struck by emptying it. An empty table keeps the numbers of those after it."""
    tables: list[list[str]] = []
    table_of: dict[str, int] = {}
    for number, table in enumerate(node.items(_ANY_NUMBER, "items.tables"), 1):
        tables.append([])
        for chair in table.items(_ANY_NUMBER, "items.names"):
            if chair.value is not None and _tidied(chair):
                player = _read_player(chair, roster)
                if player in table_of:
                    raise chair.error("tournament.sits_twice", name=player, table=table_of[player])
                table_of[player] = number
                tables[-1].append(player)
    return tuple(map(tuple, tables))


def _read_deal(node: Node, template: Template) -> Deal:
    deal = deal_at(node)
    if deal.mode in SPECIAL_CARDS:
        raise node.error("tournament.solitary_deal", mode=deal.mode)
    _read_plans(node.child("plans", list(deal.plans)), template)
    return deal


def _read_plans(node: Node, template: Template) -> tuple[str, ...]:
    sets = {plan.id: plan.set for plan in template.rules.plans}
    chosen: dict[int, str] = {}
    for item in node.items(range(len(PLAN_SETS) + 1), "items.plans"):
        plan = item.text("1A").strip().upper()
        if plan not in sets:
            raise item.error("tournament.no_plan", plan=plan, plans=list(sets) or [Phrase("term.none")])
        if chosen.setdefault(sets[plan], plan) != plan:
            raise item.error("tournament.same_set", plan=plan, other=chosen[sets[plan]])
    return tuple(sorted(chosen.values()))
