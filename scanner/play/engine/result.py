"""What a finished game leaves behind: sheets, scores and ranks."""

from collections.abc import Sequence
from typing import NamedTuple

from scanner.play.engine.board import Board
from scanner.play.engine.match import Match
from scanner.play.engine.variant import variant_plays
from scanner.rules.record import Record, Row
from scanner.rules.values import Lot
from templates.dealing.deal import SPECIAL_CARDS
from templates.town.model import PENALTIES, PLAN_SETS, Place, Template, Temps
from templates.town.variant import variant_classes


class Outcome(NamedTuple):
    points: dict[str, int]  # the parts of the score, and the total
    rank: int


def outcomes(match: Match) -> list[Outcome]:
    solo = match.deal.mode in SPECIAL_CARDS
    points = [points_so_far(board, match.boards, solo) for board in match.boards]
    strengths = []
    for board, parts in zip(match.boards, points, strict=True):
        sizes = [len(estate) for estate in board.estates()]
        by_size = [sizes.count(size) for size in range(1, len(board.rules.tracks.estates) + 1)]
        strengths.append((parts["total"], len(sizes), by_size))
    return [
        Outcome(parts, 1 + sum(other > strength for other in strengths))
        for parts, strength in zip(points, strengths, strict=True)
    ]


def points_so_far(board: Board, table: Sequence[Board], solo: bool) -> dict[str, int]:
    """The parts of the score and the total, if the game ended now."""
    tracks = board.rules.valued_tracks

    def worth(track: str) -> int:
        return tracks[track][board.crossed[track]]

    points = {
        "plans": sum(board.claims.values()),
        "parks": sum(worth(f"park.{street}") for street in board.street_numbers),
        "pools": worth("track.pools"),
        "temps": temp_points(board.rules.temps, board.crossed["track.temps"], table, solo),
        "estates": sum(worth(f"track.estate{len(estate)}") for estate in board.estates()),
        **{kind.part: 0 for kind in variant_classes()},
        **{penalty: -worth(f"track.{penalty}") for penalty in PENALTIES},
    }
    for play in variant_plays(board.rules):
        points[play.variant.part] += play.points(board)
    return {**points, "total": sum(points.values())}


def temp_points(temps: Temps, hired: int, table: Sequence[Board], solo: bool) -> int:
    """`table` may leave out the player's own board."""
    if solo:
        return temps.solo_points * (hired >= temps.solo_needed)
    ahead = len({count for board in table if (count := board.crossed["track.temps"]) > hired})
    return temps.places[ahead] if hired > 0 and ahead < len(temps.places) else 0


def to_record(template: Template, board: Board, player: str = "") -> Record:
    """The sheet of a tidy player, with every bis letter, circle and plan line."""

    def along(street: int, places: frozenset[Place]) -> frozenset[int]:
        return frozenset(lot for number, lot in places if number == street)

    rows = (
        Row(
            lots=tuple(
                Lot(
                    board.numbers.get(place), bis=place in board.copies, roundabout=place in board.roundabouts
                )
                for place in board.street_lots(street)
            ),
            fences=along(street, board.fences),
            pools=along(street, board.pools),
            used=along(street, board.used),
        )
        for street in board.street_numbers
    )
    fields = [field for variant in board.rules.variants for field in variant.fields()]
    return Record(
        template,
        tuple(rows),
        board.crossed,
        player,
        plans=tuple(board.claims.get(number) for number in PLAN_SETS),
        marks=frozenset(field for play in variant_plays(board.rules) for field in play.marks(board)),
        points={field: board.ledger[field] for field in fields if field in board.ledger},
    )
