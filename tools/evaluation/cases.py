"""The sets of photos that the reader is measured on. Each case follows from its set, split and number."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path

import numpy as np
from numpy.random import Generator

from scanner.rules.editing import record_to_fields, with_field
from scanner.rules.record import Record, blank_record
from templates.layouts.pad import PADS
from templates.town.loader import BUILT_IN_NAMES, load_template
from templates.town.model import Template
from tools.evaluation.games import Given, PlayedGame, played_game
from tools.evaluation.mistakes import MISTAKES
from tools.evaluation.variant_mistakes import VARIANT_MISTAKES
from tools.options import SAMPLES
from tools.simulator import pens
from tools.simulator.damage import DAMAGE
from tools.simulator.evening import Simulator, as_it_fits
from tools.simulator.habits import REAL_CROSSES, TRAINED, UNTRAINED_DEV, UNTRAINED_TEST
from tools.simulator.paper import our_blank, pad_blank
from tools.simulator.tiers import Medium, Tier, random_conditions

PAD_PENS = partial(pens.ink_pen, colours=(*pens.BLUES, *pens.BLACKS, *pens.REDS), widths_mm=(0.3, 0.9))
LAYOUTS = (3, 3, 1, 1, 3, 3, 2, 2)


@dataclass(frozen=True)
class Case:
    photo: bytes
    records: list[Record]  # the truth, for each sheet in the photo
    game: PlayedGame
    hardships: tuple[str, ...] = ()
    given: Given = "sheet"  # the least that shows its mistake


@dataclass(frozen=True)
class Format:
    town: str | Path = ""  # by default the first two built-ins in turn
    paper: str = "a4"
    per_page: int = 1
    style: str = "color"


@dataclass(frozen=True)
class PhotoSet:
    """Our sheets are of LAYOUTS in turn, as far as a layout has room for the town, or frozen blanks of it.

    Of several choices, each photo takes one at random.
    """

    photos: int = 200
    is_pad: bool = False
    takes: tuple[tuple[Tier, Medium], ...] = (("good", "camera"),)
    formats: tuple[Format, ...] = (Format(),)
    pen: Callable[[Generator], pens.Pen] | None = None
    habits: tuple[str, ...] = ()
    damage: tuple[str, ...] = ()
    glare: bool = False
    photocopy: bool = False
    change: Callable[[Record, Generator], Record] = lambda record, rng: record
    mistakes: tuple[str, ...] = ()  # one is planted in each photo, in turn


def two_numbers_swapped(record: Record, rng: Generator) -> Record:
    values = record_to_fields(record)
    pairs = [
        (f"lot.{s}.{a}", f"lot.{s}.{b}")
        for s, row in enumerate(record.streets, 1)
        for b, right in enumerate(row.lots, 1)
        for a, left in enumerate(row.lots[: b - 1], 1)
        if left.number is not None
        and right.number is not None
        and left.number < right.number
        and not any(lot.roundabout for lot in row.lots[a:b])
    ]
    first, second = pairs[rng.integers(len(pairs))]
    return with_field(with_field(record, first, values[second]), second, values[first])


def _unplayed(record: Record, rng: Generator) -> Record:
    return blank_record(record.template)


_HARD: tuple[tuple[Tier, Medium], ...] = (("hard", "camera"),)
_SCANNED: tuple[tuple[Tier, Medium], ...] = (("good", "scanner"),)
_EITHER: tuple[tuple[Tier, Medium], ...] = (("good", "camera"), ("good", "scanner"))
_FORMATS = (
    Format(SAMPLES / "templates" / "riverside.toml"),
    Format(paper="letter"),
    Format(style="mono"),
    Format(paper="a5"),
    Format(per_page=2),
)
_MISTAKES = MISTAKES | VARIANT_MISTAKES
_PAD = PhotoSet(is_pad=True, pen=PAD_PENS)
GROUPS = {
    "ours": {
        "good": PhotoSet(),
        "crosses": PhotoSet(habits=(REAL_CROSSES,)),
        "real-paper": PhotoSet(takes=(("good", "real paper"),)),
        "crumpled": PhotoSet(takes=(("good", "crumpled paper"),)),
        "hard": PhotoSet(takes=_HARD),
        "formats": PhotoSet(formats=_FORMATS),
    },
    "habits": {name: PhotoSet(20, habits=(name,)) for name in TRAINED},
    "untrained": {name: PhotoSet(20, habits=(name,)) for name in UNTRAINED_TEST},
    "untrained-tuning": {name: PhotoSet(20, habits=(name,)) for name in UNTRAINED_DEV},
    "damage": {
        **{
            name: PhotoSet(20, takes=_SCANNED if name == "streaks" else _EITHER, damage=(name,))
            for name in DAMAGE
        },
        "glare": PhotoSet(20, glare=True),
    },
    "pad": {
        "pad-good": _PAD,
        "pad-crosses": replace(_PAD, habits=(REAL_CROSSES,)),
        "pad-hard": replace(_PAD, takes=(*_HARD, ("good", "real paper"))),
        "pad-pencil": replace(_PAD, pen=pens.pencil),
        "pad-green": replace(_PAD, pen=partial(PAD_PENS, colours=pens.GREENS)),
        "pad-photocopy": replace(_PAD, photocopy=True),
        "pad-marker": replace(_PAD, pen=pens.marker),
        "pad-habits": replace(_PAD, habits=tuple(TRAINED)),
    },
    "towns": {
        **{town: PhotoSet(100, formats=(Format(town),)) for town in PADS[1:]},
        "mixed": PhotoSet(100, formats=(Format(SAMPLES / "templates" / "four-seasons.toml"),)),
        **{f"pad-{town}": replace(_PAD, photos=100, formats=(Format(town),)) for town in PADS[1:]},
    },
    "mistakes": {
        "our-mistakes": PhotoSet(8 * len(_MISTAKES), mistakes=tuple(_MISTAKES)),
        "pad-mistakes": replace(_PAD, photos=8 * len(MISTAKES), mistakes=tuple(MISTAKES)),
    },
    "controls": {
        "swapped": PhotoSet(change=two_numbers_swapped),
        "blank": PhotoSet(50, takes=_HARD, change=_unplayed),
        "pad-blank": replace(_PAD, photos=50, takes=_HARD, change=_unplayed),
    },
}
SETS = {name: photos for group in GROUPS.values() for name, photos in group.items()}

_template: Callable[[str | Path], Template] = cache(load_template)


def case_rng(simulator: Simulator, name: str, number: int) -> Generator:
    return np.random.default_rng([zlib.crc32(f"{simulator.split} {name}".encode()), number])


def make_case(simulator: Simulator, name: str, number: int) -> Case:
    photos, rng = SETS[name], case_rng(simulator, name, number)
    form, (tier, medium) = (
        photos.formats[rng.integers(len(photos.formats))],
        photos.takes[rng.integers(len(photos.takes))],
    )
    mistake = photos.mistakes[number % len(photos.mistakes)] if photos.mistakes else ""
    town = (
        form.town
        or (mistake and _MISTAKES[mistake].town)
        or BUILT_IN_NAMES[0 if photos.is_pad else number % 2]
    )
    template = _template(town)
    conditions = random_conditions(tier, rng)
    is_mono = "mono" in conditions.hardships
    conditions = replace(
        conditions,
        shot=replace(conditions.shot, glare=photos.glare),
        pen=photos.pen(rng) if photos.pen and "pencil" not in conditions.hardships else conditions.pen,
        habits=(*conditions.habits, *([photos.habits[number % len(photos.habits)]] if photos.habits else [])),
        damage=photos.damage,
        medium=medium,
        photocopy=photos.photocopy or (is_mono and photos.is_pad),
    )
    style, layout = "mono" if is_mono else form.style, LAYOUTS[number % len(LAYOUTS)]
    blank = (
        pad_blank(simulator.data, str(town))
        if photos.is_pad
        else our_blank(template, form.paper, form.per_page, style, layout)
    )
    game = _MISTAKES[mistake].planted(template, rng) if mistake else played_game(template, rng)
    records = [as_it_fits(photos.change(record, rng), blank) for record in game.records[: form.per_page]]
    photo = simulator.photo(blank, records, conditions, rng)
    if mistake:
        return Case(photo, records, game, (mistake, *conditions.hardships), _MISTAKES[mistake].given)
    return Case(photo, records, game, conditions.hardships)
