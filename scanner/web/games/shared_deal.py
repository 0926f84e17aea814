"""A game's cards as a token for a link, so that phones with no server between them can deal the same."""

import base64
import json
import zlib
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from scanner.web.dealer import Dealer, Move
from scanner.web.games.state import Change, TableGame
from scanner.web.limits import MAX_GAME_SHEETS, MAX_JSON_BYTES, MAX_NAME_CHARACTERS, Name
from scanner.web.variant import variant_pages
from templates.dealing.deal import MAX_SEED_BITS
from templates.errors import CompanionError, UsageError
from templates.files.jsontext import parse_json
from templates.files.node import Node
from templates.files.shapes import from_json, to_json
from templates.messages import Phrase
from templates.town.loader import StoredTemplate
from templates.town.model import PLAN_SETS

LINK_FORMAT = 1
_Round = Annotated[int, range(1000)]


@dataclass(frozen=True)
class _Call:
    """What was called out at the table."""

    action: Literal["reshuffle", "claim", "family", "call"]
    round: _Round
    subject: Name


@dataclass(frozen=True)
class _SharedDeal:
    format: int
    template: StoredTemplate
    mode: Literal["standard", "solo", "aaa"]
    seed: Annotated[int, range(2**MAX_SEED_BITS)]
    advanced: bool
    plans: Annotated[tuple[Name, ...], range(len(PLAN_SETS) + 1)]
    title: Name
    people: Annotated[tuple[Name, ...], range(MAX_GAME_SHEETS + 1)]
    players: Annotated[int, range(1, MAX_GAME_SHEETS + 1)] | None
    round: _Round
    calls: Annotated[tuple[_Call, ...], range(20)]


def deal_token(game: TableGame) -> str:
    """A table's deal goes on where it is. One that is played alone starts again, for another to try."""
    if not (dealer := game.dealer):
        raise UsageError("dealer.none")
    if dealer.mode == "expert":
        raise UsageError("dealer.expert_unshared")
    steps = dealer.steps if dealer.mode == "standard" else []
    shared = _SharedDeal(
        LINK_FORMAT,
        game.template,
        dealer.mode,
        dealer.seed,
        dealer.advanced,
        dealer.plans,
        game.title[:MAX_NAME_CHARACTERS],  # a number may have been added to it
        tuple(name[:MAX_NAME_CHARACTERS] for name in game.people),
        game.players,
        sum(move.action == "next" for move in steps),
        tuple(
            _Call(m.action, m.round, m.subject) for m in steps if m.action != "next" and m.action != "pass"
        ),
    )
    text = json.dumps(to_json(_SharedDeal, shared), separators=(",", ":"))
    return base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")


def dealt_game(token: str) -> TableGame:
    """Raises UsageError."""
    try:
        unpacker = zlib.decompressobj()
        value = parse_json(unpacker.decompress(base64.urlsafe_b64decode(token + "=="), MAX_JSON_BYTES))
        if not unpacker.eof or not isinstance(value, dict):
            raise ValueError
        if value.get("format", 0) <= LINK_FORMAT:
            return _game_of(from_json(_SharedDeal, Node(value)))
    except (ValueError, TypeError, zlib.error, CompanionError):
        raise UsageError("dealer.link_damaged") from None
    raise UsageError("dealer.link_newer")


def _game_of(shared: _SharedDeal) -> TableGame:
    game = TableGame(
        template=shared.template,
        title=shared.title,
        people=shared.people,
        mode=shared.mode,
        players=shared.players,
    )
    dealer = Dealer(
        game.template, game.mode, shared.seed, game.head_count or 1, shared.advanced, shared.plans
    )
    turns = (Move("next", number) for number in range(1, shared.round + 1))
    for move in (*turns, *(Move(call.action, call.round, call.subject) for call in shared.calls)):
        dealer = dealer.with_move(move)
    possible = {("reshuffle", ""), *(("claim", plan) for plan in shared.plans)}
    for page in variant_pages(dealer.rules.variants):
        possible.update((page.action, call.subject) for call in page.calls())
    if not (
        dealer.is_sound
        and dealer.deal
        and all((call.action, call.subject) in possible for call in shared.calls)
    ):
        raise ValueError
    return game.with_dealer(dealer)


def is_same_deal(game: TableGame, shared: TableGame) -> bool:
    ours, theirs = (
        one.dealer and (one.dealer.seed, one.mode, one.dealer.rules, one.dealer.plans)
        for one in (game, shared)
    )
    return ours == theirs


def caught_up(game: TableGame, shared: TableGame) -> Change[TableGame]:
    """A phone that has lost step opens a new link. An old one does not take it back."""
    ours, theirs = game.dealer, shared.dealer
    if (
        not ours
        or not theirs
        or game.entries
        or theirs.round < ours.round
        or {*theirs.steps} <= {*ours.steps}
    ):
        return Change(game)
    return Change(
        game.with_dealer(replace(ours, moves=theirs.moves)), Phrase("dealer.caught_up", round=theirs.round)
    )
