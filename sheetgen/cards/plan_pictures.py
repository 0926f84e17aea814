"""A picture of what each kind of city plan asks for. Each is drawn round the origin."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from sheetgen.cards.studio import Studio
from sheetgen.cards.variant import card_art
from sheetgen.drawing.colour import WHITE
from sheetgen.drawing.icons import Icon
from templates.town.model import Place, Plan
from templates.town.plan_kinds import variant_of

WIDTH, HEIGHT = 42.0, 31.0
CELL = 10.0  # pictures are drawn with houses this wide, and then scaled
_LARGEST_SCALE = 1.25
POST = 2.6  # the room of a fence
_ESTATE_GAP = 4.0
_ROW = 18.5  # of estates, with their badges


def draw_plan_picture(studio: Studio, plan: Plan) -> None:
    if variant := variant_of(plan, studio.rules):
        card_art(variant).draw_plan(studio, plan)
        return
    match plan.kind:
        case "estates":
            draw_estates(studio, plan.sizes)
        case "full-street":
            _draw_map(studio, plan.street, lambda place: place[0] == plan.street)
        case "street-ends":
            _draw_map(studio, 0, lambda place: place[1] in (1, studio.rules.streets[place[0] - 1].lots))
        case "bis":
            draw_counted(studio, plan.count, ["bis"], on_street=True)
        case "temps":
            draw_counted(studio, plan.count, ["temp"])
        case "parks":
            draw_streets(studio, [["park"] * 3] * plan.count)
        case "pools":
            pools = sorted(
                (len(street.pools) for street in studio.rules.streets), key=lambda count: (not count, count)
            )
            draw_streets(studio, [["pool"] * count or ["house"] for count in pools[: plan.count]])
        case "parks-pools":
            draw_streets(studio, [["park", "pool"]], number=plan.street)
        case "parks-pools-roundabout":
            draw_streets(studio, [["park", "pool", "roundabout"]])
        case _:  # a kind of plan needs no picture of its own: its caption says what it asks for
            studio.icon("plan", 0, 0, HEIGHT * 0.8)


@contextmanager
def fitted(studio: Studio, width: float, height: float) -> Iterator[None]:
    """Draw from the top left of a picture of this size."""
    with studio.pen.at(0, 0, scale=_scale(width, height)), studio.pen.at(-width / 2, -height / 2):
        yield


def _scale(width: float, height: float) -> float:
    return min(_LARGEST_SCALE, WIDTH / width, HEIGHT / height)


def _estate_width(size: int) -> float:
    return size * CELL + 2 * POST


def _row_width(sizes: Sequence[int]) -> float:
    return sum(map(_estate_width, sizes)) + _ESTATE_GAP * (len(sizes) - 1)


def _wrap(sizes: Sequence[int], width: float) -> list[list[int]]:
    rows: list[list[int]] = []
    for size in sizes:
        if rows and _row_width([*rows[-1], size]) <= width:
            rows[-1].append(size)
        else:
            rows.append([size])
    return rows


def _extent(rows: list[list[int]]) -> tuple[float, float]:
    return max(map(_row_width, rows)), len(rows) * _ROW - 1


def draw_estates(
    studio: Studio, sizes: Sequence[int], trim: Callable[[int], None] = lambda size: None
) -> None:
    """`trim` adds to an estate of some size, from its top left."""
    widths = [_row_width(sizes[start:end]) for end in range(1, len(sizes) + 1) for start in range(end)]
    rows = max((_wrap(sizes, width) for width in widths), key=lambda rows: _scale(*_extent(rows)))
    width, height = _extent(rows)
    with fitted(studio, width, height):
        for index, row in enumerate(rows):
            x = (width - _row_width(row)) / 2
            for size in row:
                with studio.pen.at(x, index * _ROW):
                    _draw_estate(studio, size)
                    trim(size)
                x += _estate_width(size) + _ESTATE_GAP


def _draw_estate(studio: Studio, size: int) -> None:
    pen, palette, width = studio.pen, studio.palette, _estate_width(size)
    for house in range(size):
        studio.icon("house", POST + (house + 0.5) * CELL, 5.2, CELL)
    line = studio.line("surveyor")
    for x in (1.1, width - 1.1):
        post = [(x - 0.9, 10), (x - 0.9, 3.6), (x, 2.2), (x + 0.9, 3.6), (x + 0.9, 10)]
        pen.polygon(post, palette.tone("wood", 0.75), line, 0.4)
    pen.rect((0, 9.4, width, 1.5), palette.wash("tree", 0.65) or WHITE, studio.line("tree"), 0.35, radius=0.7)
    pen.circle(width / 2, 12.6, 4.5, studio.bold("plan"), studio.outline("plan") or WHITE, 0.45)
    pen.text(str(size), width / 2, 12.6, 7.8, studio.on_bold, weight="black", align="centre")


def draw_tagged_estates(studio: Studio, plan: Plan, icon: Icon) -> None:
    """Each with the plan's `count` of something, or with that thing struck out."""
    pen, palette = studio.pen, studio.palette

    def draw_tag(size: int) -> None:
        width = 14.5 if plan.count else 10.0
        with pen.at(min(_estate_width(size) / 2 + 5.2, _estate_width(size) + _ESTATE_GAP - width), 12.6):
            pen.rect(
                (0, -5, width, 10),
                WHITE,
                palette.dark("plan" if plan.count else "penalty", 0.5),
                0.6,
                radius=5,
            )
            studio.icon(icon, width - 5, 0, 7.6)
            if plan.count:
                pen.text(str(plan.count), 3.9, 0, 7, palette.ink, weight="black", align="centre", fit=5)
            else:
                pen.line([(1.6, 3.4), (8.4, -3.4)], palette.dark("penalty", 0.45), 0.9)

    draw_estates(studio, plan.sizes, draw_tag)


def _draw_road(studio: Studio, left: float, y: float, width: float, height: float = 3) -> None:
    road = studio.palette.wash("road", 0.68)
    studio.pen.rect((left, y, width, height), road, studio.outline("road"), 0.3, radius=min(height / 2, 2))
    ends = [(left + 2, y + height / 2), (left + width - 2, y + height / 2)]
    studio.pen.line(ends, studio.outline("road") or WHITE, 0.4, dash=(2, 2))


def _draw_street_sign(studio: Studio, number: int, x: float, y: float) -> None:
    pen = studio.pen
    pen.rect((x - 15, y - 3.6, 30, 7.2), studio.bold("plan"), studio.outline("plan"), 0.4, radius=1.5)
    pen.text(
        f"{studio.word('street')} {number}", x, y, 5, studio.on_bold, weight="black", align="centre", fit=27
    )


def _draw_map(studio: Studio, named_street: int, is_built: Callable[[Place], bool]) -> None:
    streets, pitch, step = studio.rules.streets, 4.0, 7.5
    width = max(street.lots for street in streets) * pitch
    top = 10.0 if named_street else 0.0
    with fitted(studio, max(width, 30), top + len(streets) * step - 1):
        if named_street:
            _draw_street_sign(studio, named_street, max(width, 30) / 2, 3.6)
        for number, street in enumerate(streets, 1):
            left = (max(width, 30) + width) / 2 - street.lots * pitch
            with studio.pen.at(left, top + (number - 1) * step):
                _draw_map_street(studio, [is_built((number, lot + 1)) for lot in range(street.lots)], pitch)


def _draw_map_street(studio: Studio, built: Sequence[bool], pitch: float) -> None:
    pen, palette = studio.pen, studio.palette
    pen.line([(0, 5.8), (len(built) * pitch, 5.8)], palette.tone("road", 0.7), 0.7)
    for index, is_built in enumerate(built):
        x = (index + 0.5) * pitch
        house = [(x - 1.6, 4.8), (x - 1.6, 1.9), (x, 0.2), (x + 1.6, 1.9), (x + 1.6, 4.8)]
        if is_built:
            pen.polygon(house, palette.dark("house", 0.55), studio.line("house"), 0.3)
        else:
            pen.polygon(house, None, palette.tone("muted", 0.72), 0.2)


def draw_counted(studio: Studio, count: int, icons: Sequence[Icon], *, on_street: bool = False) -> None:
    with fitted(studio, 38, 17 * len(icons) + 2 * on_street):
        for row, icon in enumerate(icons):
            y = 17 * row + 8.5
            studio.pen.text(f"{count}×", 18, y, 13, studio.palette.ink, weight="black", align="right", fit=18)
            studio.icon(icon, 28, y - 0.5, 15)
        if on_street:
            _draw_road(studio, 0, 16.5, 38)


def draw_streets(studio: Studio, rows: Sequence[Sequence[Icon]], number: int = 0) -> None:
    pitch, step = CELL + 1.5, 16.0
    width = max(len(rows[0]), 3) * pitch + 2
    top = 10.0 if number else 0.0
    with fitted(studio, width, top + len(rows) * step - 2):
        if number:
            _draw_street_sign(studio, number, width / 2, 3.6)
        for row, icons in enumerate(rows):
            for index, icon in enumerate(icons):
                x = width / 2 + (index - (len(icons) - 1) / 2) * pitch
                studio.icon(icon, x, top + row * step + CELL / 2, CELL)
            _draw_road(studio, 0, top + row * step + CELL + 0.5, width)
