"""The tournament file. Organisers edit it, so every mistake is named with its place."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import click

from templates.dealing.deal import SPECIAL_CARDS, Deal, deal_from_json, deal_to_json
from templates.errors import CompanionError, TemplateError
from templates.files.jsontext import MAX_TEXT_BYTES, format_json, parse_json
from templates.files.node import Node
from templates.files.text import decode_text, nearest_key, printable
from templates.tournament.model import (
    MAX_PLAYERS,
    MAX_ROUNDS,
    MAX_SEATS,
    SEEDS,
    TOURNAMENT_FILE,
    Tournament,
    TournamentError,
    TournamentRound,
    name_key,
    tidy_name,
    tidy_title,
)
from templates.town.language_files import LANGUAGE_CODES
from templates.town.loader import DEFAULT, template_from_json, template_to_json
from templates.town.model import PLAN_SETS, Template

TOURNAMENT_FORMAT = 1

_KEYS = ("format", "id", "title", "template", "language", "seed", "players", "renamed", "rounds")
_ROUND_KEYS = ("tables", "deal", "plans")
_ANY_NUMBER = range(MAX_PLAYERS + 1)


def load_tournament(path: str | os.PathLike[str]) -> Tournament:
    """The tournament in a file. Raises UsageError, naming the file and the place of a mistake."""
    with naming(path):
        return parse_tournament(read_bytes(path))


def is_tournament_file(content: bytes) -> bool:
    """Rather than a roster. It may still have mistakes."""
    return decode_text(content[:400]).lstrip().startswith("{")


def parse_tournament(content: bytes) -> Tournament:
    return tournament_from_json(parse_json(content))


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    """Up to one byte more than any text may have, so that its reader can refuse it. `-` is standard input."""
    if os.path.isdir(path):  # noqa: PTH112, as Path raises on a name that is too long
        raise TournamentError(f"it is a folder. Give a file, such as {Path(path, TOURNAMENT_FILE)}.")
    try:
        with click.open_file(os.fspath(path), "rb") as file:
            return bytes(file.read(MAX_TEXT_BYTES + 1))
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise TournamentError(f"it cannot be read ({cause}). Check its name and folder.") from None


@contextmanager
def naming(path: str | os.PathLike[str]) -> Iterator[None]:
    """Whatever is wrong inside is a TournamentError that starts with the file's name."""
    try:
        yield
    except CompanionError as error:
        raise TournamentError(error.message.after(f"{os.fspath(path)}: ", "")) from None


def tournament_text(tournament: Tournament) -> str:
    return format_json(tournament_to_json(tournament), ascii=False) + "\n"


def tournament_to_json(tournament: Tournament) -> dict[str, object]:
    """What `tournament.json` holds."""
    return {
        "format": TOURNAMENT_FORMAT,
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
                **({"deal": deal_to_json(played.deal)} if played.deal else {}),
            }
            for played in tournament.rounds
        ],
    }


def tournament_from_json(value: object) -> Tournament:
    """Raises UsageError, naming the place, if the value is no tournament. Places count from 1."""
    if not isinstance(value, dict) or not value.keys() & {"id", "players"}:
        raise TournamentError("it is not a tournament file. Give the tournament.json that was printed from.")
    try:
        return _read_tournament(Node(value, "tournament"))
    except TemplateError as error:
        raise TournamentError(str(error).removeprefix("tournament.")) from None


def _read_tournament(node: Node) -> Tournament:
    version = node.entries().get("format", Node(None))
    if version.value is not None and _whole(version, range(1, 1000)) > TOURNAMENT_FORMAT:
        raise version.error(f"is from a newer release; this one reads format {TOURNAMENT_FORMAT}. Upgrade.")
    keys = node.table(_KEYS, required=("id", "players", "rounds"))
    given = {key: entry for key, entry in keys.items() if entry.value is not None}
    template = _read_template(given.get("template", Node(DEFAULT)))
    roster = Tournament(
        id=_read_id(keys["id"]),
        title=_read_title(given["title"]) if "title" in given else template.look.title,
        template=template,
        players=_read_players(keys["players"]),
        rounds=(),
        seed=_whole(given["seed"], SEEDS) if "seed" in given else None,
        language=given["language"].choice(LANGUAGE_CODES) if "language" in given else None,
    )
    if "renamed" in given:
        roster = replace(roster, renamed=_read_renamed(given["renamed"], roster))
    rounds = [_read_round(item, roster) for item in keys["rounds"].items(range(1, MAX_ROUNDS + 1), "rounds")]
    if (seats := sum(len(table) for played in rounds for table in played.tables)) > MAX_SEATS:
        raise keys["rounds"].error(f"have {seats:,} seats, and a tournament has at most {MAX_SEATS:,}.")
    return replace(roster, rounds=tuple(rounds))


def _whole(node: Node, allowed: range) -> int:
    """Some editors save 1 as "1" or 1.0."""
    typed = re.fullmatch(r"(-?[0-9]{1,19})(?:\.0)?", str(node.value).strip())
    return node._replace(value=int(typed[1]) if typed else node.value).integer(allowed)


def _read_id(node: Node) -> str:
    text = node.text("k3Tq").strip()
    if not re.fullmatch(r"[\w-]{1,40}", text):
        raise node.expected("the letters and digits that the sheets were printed with")
    return text


def _read_title(node: Node) -> str:
    try:
        return tidy_title(node.text("Winter cup"))
    except ValueError as error:
        raise node.error(str(error)) from None


def _read_template(node: Node) -> Template:
    try:
        return template_from_json(node.value)
    except TemplateError as error:
        raise node.error(str(error).removeprefix("the template: ")) from None


def _read_name(node: Node) -> str:
    try:
        return tidy_name(str(node.value) if type(node.value) is int else node.text("Ada"))
    except ValueError as error:
        raise node.error(str(error)) from None


def _read_players(node: Node) -> tuple[str, ...]:
    places: dict[str, int] = {}
    names: list[str] = []
    for place, item in enumerate(node.items(range(1, MAX_PLAYERS + 1), "names"), 1):
        if not (name := _read_name(item)):
            raise item.error("is empty. A player who leaves stays in this list, and is struck from `tables`.")
        if (first := places.setdefault(name_key(name), place)) != place:
            raise item.error(
                f"'{printable(name)}' is players[{first}] too. Tell them apart, as by an initial."
            )
        names.append(name)
    return tuple(names)


def _read_renamed(node: Node, roster: Tournament) -> dict[str, str]:
    renamed = {}
    for printed, now in node.entries().items():
        if roster.player_called(printed):
            raise now.error("is still in `players`. Write the new name there, in the same place.")
        renamed[_read_name(now._replace(value=printed))] = _read_player(now, roster)
    return renamed


def _read_player(node: Node, roster: Tournament) -> str:
    name = _read_name(node)
    if player := roster.player_called(name):
        return player
    raise node.error(
        f"'{printable(name)}' is not in `players`. Did you mean '{nearest_key(name, roster.players)}'? "
        "A new player goes at the end of `players`."
    )


def _read_round(node: Node, roster: Tournament) -> TournamentRound:
    keys = node.table(_ROUND_KEYS, required=("tables",))
    given = {key: entry for key, entry in keys.items() if entry.value not in (None, {}, [], "")}
    deal = _read_deal(given["deal"], roster.template) if "deal" in given else None
    plans = _read_plans(given["plans"], roster.template) if "plans" in given else ()
    if deal and plans:
        raise given["plans"].error("are for a round with real cards. Delete either them or the `deal`.")
    return TournamentRound(_read_tables(keys["tables"], roster), deal, plans)


def _read_tables(node: Node, roster: Tournament) -> tuple[tuple[str, ...], ...]:
    """A name may be struck by emptying it. An empty table keeps the numbers of those after it."""
    tables: list[list[str]] = []
    table_of: dict[str, int] = {}
    for number, table in enumerate(node.items(_ANY_NUMBER, "tables"), 1):
        tables.append([])
        for chair in table.items(_ANY_NUMBER, "names"):
            if chair.value is not None and _read_name(chair):
                player = _read_player(chair, roster)
                if player in table_of:
                    raise chair.error(
                        f"'{printable(player)}' already sits at table {table_of[player]} in this round. "
                        "Strike one of the two."
                    )
                table_of[player] = number
                tables[-1].append(player)
    return tuple(map(tuple, tables))


def _read_deal(node: Node, template: Template) -> Deal:
    try:
        deal = deal_from_json(node.value)
    except CompanionError as error:
        raise TournamentError(
            f"{node.key}{str(error).removeprefix('deal')}".removeprefix("tournament.")
        ) from None
    if deal.mode in SPECIAL_CARDS:
        raise node.error(
            f"is for mode {deal.mode}, in which nobody shares a table. Delete it, or deal again."
        )
    _read_plans(Node(list(deal.plans), f"{node.key}.plans"), template)
    return deal


def _read_plans(node: Node, template: Template) -> tuple[str, ...]:
    sets = {plan.id: plan.set for plan in template.rules.plans}
    chosen: dict[int, str] = {}
    for item in node.items(range(len(PLAN_SETS) + 1), "plans"):
        plan = item.text("1A").strip().upper()
        if plan not in sets:
            raise item.error(
                f"this town has no plan '{printable(plan)}'. It has {', '.join(sets) or 'none'}."
            )
        if chosen.setdefault(sets[plan], plan) != plan:
            raise item.error(f"{plan} and {chosen[sets[plan]]} are of the same set. Give one of each set.")
    return tuple(sorted(chosen.values()))
