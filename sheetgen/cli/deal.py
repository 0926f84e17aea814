"""`sheetgen deal`."""

import json
import secrets
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import click

from sheetgen.cli.options import (
    card_paper_option,
    deliver,
    font_option,
    force_option,
    language_option,
    open_template,
    style_option,
    template_argument,
)
from sheetgen.output import STANDARD_OUTPUT, write_file
from templates.dealing.deal import Deal, deal_to_json
from templates.dealing.shuffle import deal_game, longest_game
from templates.errors import UsageError
from templates.town.model import MODES, Card, Mode, Rules
from templates.wording.phrases import plan_set_of

_FRESH_SEEDS = 1_000_000  # few enough digits to read out across a room
_EXPERT_PLAYERS = 4


@click.command()
@template_argument
@click.option("--mode", type=click.Choice(MODES, case_sensitive=False), default=MODES[0], show_default=True)
@click.option(
    "--seed", type=int, metavar="N", help="The same seed always deals the same game. [default: a new one]"
)
@click.option(
    "--players",
    type=click.IntRange(min=1),
    metavar="N",
    help=f"How many hands to deal in expert mode. [default: {_EXPERT_PLAYERS}]",
)
@click.option("--advanced", is_flag=True, help="Draw from the advanced city plans too.")
@click.option("--json", "as_json", is_flag=True, help="Show the deal as JSON, for `scanner check --deal`.")
@click.option("-o", "--output", metavar="FILE.pdf", help="Write the deal as a PDF, to play without a deck.")
@card_paper_option
@style_option
@font_option
@language_option
@force_option
def deal(
    source: str,
    mode: Mode,
    seed: int | None,
    players: int | None,
    advanced: bool,
    as_json: bool,
    output: str | None,
    language: str | None,
    force: bool,
    **printing: Any,
) -> None:
    """Deal a game: its city plans, and the cards of each round."""
    if output and output.lower().endswith(".json"):
        raise UsageError("output.deal_json", output=output)
    if as_json and output == STANDARD_OUTPUT:
        raise UsageError("output.deal_stream")
    template = open_template(source, language)
    seed = secrets.randbelow(_FRESH_SEEDS) if seed is None else seed
    players = players or (_EXPERT_PLAYERS if mode == "expert" else 1)
    dealt = deal_game(template.rules, mode, seed, players, advanced)
    if output is not None:
        from sheetgen.printed_deal import deal_pdf

        pdf = deal_pdf(template, dealt, **printing)
        deliver(output, pdf, source, f"deal it again with --seed {seed}.", force)
    if as_json:
        _show([json.dumps(deal_to_json(dealt))])
    elif output is None:
        _show(_describe(dealt, template.rules))


def _show(lines: Iterable[str]) -> None:
    write_file(STANDARD_OUTPUT, "".join(f"{line}\n" for line in lines).encode())


def _describe(dealt: Deal, rules: Rules) -> Iterator[str]:
    yield f"Mode {dealt.mode}, seed {dealt.seed}"
    yield f"City plans: {', '.join(dealt.plans) or 'none'}"
    yield ""
    for number, cards in enumerate(dealt.rounds[: longest_game(rules, dealt.mode)], 1):
        drawn = "".join(f"  + {_special_name(card)}" for card in dealt.specials_in(number))
        yield f"Round {number:2}: {_columns(cards)}{drawn}".rstrip()
    for player, hand in enumerate(dealt.hands, 1):
        yield f"Player {player:2}: {_columns(hand)}{'  starts' if player == dealt.starter else ''}".rstrip()
    if dealt.pile:
        yield "\nThe rest of the deck, from its top:"
        yield from (_columns(dealt.pile[top : top + 6]).rstrip() for top in range(0, len(dealt.pile), 6))


def _columns(cards: Sequence[Card]) -> str:
    return "".join(f"{card.number:4} {card.effect:8}" for card in cards)


def _special_name(card: str) -> str:
    return f"Completed Plan {plan_set}" if (plan_set := plan_set_of(card)) else "the solo card"
