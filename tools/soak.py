"""Plays many bot games and checks that every sheet is legal: `python -m tools.soak`."""

import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from random import Random

import click

from scanner.play.engine import Match, outcomes, to_record
from scanner.play.variants.ducklings import aaa_stack_at_phases
from scanner.rules.game import Game
from scanner.rules.table import Entry, TableResult, judge_table
from templates.dealing.deal import aaa_phase_points
from templates.town.loader import BUILT_IN_NAMES, load_template
from templates.town.model import MODES, Template
from tools.bots.casual import CARELESS, STYLES
from tools.bots.games import leave_out, play_match
from tools.bots.towns import mixed_town

MIXED = "mixed"
MOST_PLAYERS = 8
SHARES_LEFT_OUT = (0.0, 0.5, 1.0)


def play_varied(template: Template, seed: int) -> Match:
    random = Random(f"table {seed}")
    styles = random.choice([STYLES, (*STYLES, CARELESS), (CARELESS,), (random.choice(STYLES),)])
    players = random.randint(1, min(MOST_PLAYERS, len(template.rules.deck) // 3))
    return play_match(template, seed, players, random.choice(MODES), random.random() < 0.5, styles)


def complaints(template: Template, match: Match) -> Iterator[str]:
    """Every way in which the checker disagrees with the engine about one game."""
    random = Random(match.deal.seed)
    stack = aaa_stack_at_phases(match) if match.deal.mode == "aaa" else ()
    whole = Game(match.deal.mode, players=len(match.boards), aaa_cards=stack)
    games = (whole, replace(whole, plans=match.deal.plans), replace(whole, deal=match.deal))
    expected = outcomes(match)
    seats = range(len(match.boards))
    for share in SHARES_LEFT_OUT:
        entries = [Entry(leave_out(to_record(template, board), share, random)) for board in match.boards]
        for game in games:
            result = judge_table(entries, game)
            yield from _accusations(result)
            if [(sheet.score.parts, sheet.rank) for sheet in result.sheets] != expected:
                yield "scores or ranks differ from the engine's"
            if result.aaa and result.aaa.ducklings != sum(cards // 2 for cards in stack):
                yield "the AAA's ducklings differ from the engine's"
        if stack:
            yield from _wrong_cards(judge_table(entries, Game("aaa", deal=match.deal)), stack)
        some = random.sample(seats, random.randint(1, len(seats)))
        absent = tuple(match.boards[seat].crossed["track.temps"] for seat in seats if seat not in some)
        game = replace(random.choice(games), players=random.choice([None, len(seats)]))
        yield from _accusations(judge_table([entries[seat] for seat in some], game))
        result = judge_table([entries[seat] for seat in some], replace(game, other_temps=absent))
        if [sheet.score.parts for sheet in result.sheets] != [expected[seat].points for seat in some]:
            yield "scores of part of the table differ from the engine's"


def _wrong_cards(result: TableResult, stack: tuple[int, ...]) -> Iterator[str]:
    assert result.aaa
    for worked_out, true in zip(result.aaa.cards, stack, strict=True):
        if worked_out is not None and aaa_phase_points(worked_out) != aaa_phase_points(true):
            yield f"the deal gives the AAA {result.aaa.cards} cards, and the engine {stack}"


_UNFOUNDED = (
    "ducklings.phase_blank_home",
    "ducklings.phase_blank_card",
    "ducklings.phase_left_blank",
    "finding.aaa_cards",
    "cones.unsold",
    "cones.unclaimed",
    "cones.unclaimed_alone",
)


def _accusations(result: TableResult) -> Iterator[str]:
    for finding in (*result.findings, *(finding for sheet in result.sheets for finding in sheet.findings)):
        # A bot writes every phase that came, rings all that it wins, and plays in the game's own town.
        is_unfounded = finding.rule in ("deal", "town") or finding.problem.code in _UNFOUNDED
        if finding.severity == "error" or is_unfounded:
            yield f"{finding.rule}: {finding.message}"
    yield from (f"a sheet is {sheet.verdict}" for sheet in result.sheets if sheet.verdict != "legal")


@click.command(help=__doc__)
@click.option("--games", default=5000, show_default=True)
@click.option("--first-seed", default=0, show_default=True)
@click.option(
    "--template",
    "sources",
    multiple=True,
    default=(*BUILT_IN_NAMES, MIXED),
    help=f"Repeat for several. `{MIXED}` is a new town each game.",
)
def main(games: int, first_seed: int, sources: tuple[str, ...]) -> None:
    templates = [None if source == MIXED else load_template(source) for source in sources]
    sheets = failed = 0
    claimed: Counter[str] = Counter()
    for seed in range(first_seed, first_seed + games):
        template = templates[seed % len(templates)] or mixed_town(Random(seed))
        match = play_varied(template, seed)
        sheets += len(match.boards)
        claimed.update(plan.id for plan in match.plans for board in match.boards if plan.set in board.claims)
        if found := set(complaints(template, match)):
            failed += 1
            click.echo(f"seed {seed} ({sources[seed % len(sources)]}): {'; '.join(sorted(found))}")
    click.echo(f"Plans claimed: {', '.join(f'{plan} × {count}' for plan, count in sorted(claimed.items()))}")
    click.echo(
        f"{games} games, {sheets} sheets: {failed} games with a sheet that is not legal, or another score"
    )
    sys.exit(bool(failed))


if __name__ == "__main__":
    main()
