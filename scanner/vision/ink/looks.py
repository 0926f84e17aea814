"""What each field looks like, with probabilities. No rule of the game is known here."""

from collections.abc import Sequence

import numpy as np

from scanner.vision.arrays import Floats, Pixels
from scanner.vision.ink.flat import FlatSheet
from scanner.vision.ink.networks import scores
from scanner.vision.ink.signs import shape_space, sign_steps
from scanner.vision.ink.spelling import ALPHABET, look_probabilities
from scanner.vision.ink.views import MARK_SIZE, MARK_SUPERSAMPLING, NUMBER_SIZE, close_up, view_of
from scanner.vision.ink.vocabulary import MARK_LOOKS, NUMBER_LOOKS
from templates.layouts.frame import Box
from templates.town.fields import MARK_KINDS, NUMBER_KINDS, field_kind

Odds = dict[str, float]

# These match the probabilities to how often they are right on unseen writers' sheets. Training is harder.
NUMBER_TEMPERATURE = 1.0
MARK_TEMPERATURE = 0.9
LEAST_CHANCE = 1e-6
TRACE_OF_PEN = 0.1  # a number field with less is empty, which spares the network half of them
# A less certain number is also seen close up, leaning each way: three views are seldom all firmly wrong.
WORTH_A_CLOSER_LOOK, SLANTS = 0.9999, (-0.15, 0.15)
SEEMS_EMPTY = 0.9
VIEW_WEIGHT = 0.29  # less than a third, as even together they are too sure


def mixed(odds: Odds, other: Odds, share: float) -> Odds:
    both = {value: chance * share for value, chance in other.items()}
    return both | {value: chance * (1 - share) + both.get(value, 0) for value, chance in odds.items()}


def normalised(odds: Odds) -> Odds:
    total = sum(odds.values())
    return {value: chance / total for value, chance in odds.items() if chance}


def likeliest_of(odds: Odds) -> str:
    return max(odds, key=odds.__getitem__)


async def read_looks(sheet: FlatSheet) -> tuple[dict[str, Odds], dict[str, Floats]]:
    """Each field's looks, and the shapes of the signs in each number."""
    fields = [field for field in sheet.layout.fields if field_kind(field) in MARK_KINDS]
    numbers, shapes = await _numbers(sheet)
    return numbers | await mark_looks(sheet, fields), shapes


async def number_steps(crops: list[Pixels]) -> tuple[Floats, Floats]:
    """For each crop and step: the chance of each symbol, and the network's features."""
    logits, features = np.split((await scores("numbers", crops))[:, :, 0], [len(ALPHABET)], axis=1)
    return _probabilities(logits, NUMBER_TEMPERATURE).transpose(0, 2, 1), features.transpose(0, 2, 1)


def _probabilities(logits: Floats, temperature: float) -> Floats:
    raised = np.exp((logits - logits.max(axis=1, keepdims=True)).astype(float) / temperature)
    return np.asarray(raised / raised.sum(axis=1, keepdims=True))


async def mark_looks(sheet: FlatSheet, fields: Sequence[str]) -> dict[str, Odds]:
    crops = [sheet.crop(view_of(sheet.layout, field), MARK_SIZE, MARK_SUPERSAMPLING) for field in fields]
    logits = (await scores("marks", crops)).reshape(len(fields), len(MARK_KINDS), len(MARK_LOOKS))
    kinds = [MARK_KINDS.index(field_kind(field)) for field in fields]
    chances = _probabilities(logits[np.arange(len(fields)), kinds], MARK_TEMPERATURE)
    return {
        field: dict(zip(MARK_LOOKS, row, strict=True))
        for field, row in zip(fields, chances.tolist(), strict=True)
    }


async def _numbers(sheet: FlatSheet) -> tuple[dict[str, Odds], dict[str, Floats]]:
    layout = sheet.layout
    boxes = {field: box for field, box in layout.fields.items() if field_kind(field) in NUMBER_KINDS}
    views = {
        field: view_of(layout, field)
        for field, box in boxes.items()
        if sheet.pen[sheet.on_map(box)].max() > TRACE_OF_PEN
    }
    chances, shapes = await _seen(sheet, views)
    unsure = {field: view for field, view in views.items() if chances[field].max() < WORTH_A_CLOSER_LOOK}
    # The network has seen only writing close up, so it would make some of the print in an empty field.
    closer = unsure | {
        field: close_up(view, _writing_in(sheet, boxes[field]), layout.scale)
        for field, view in unsure.items()
        if chances[field][NUMBER_LOOKS.index("")] < SEEMS_EMPTY
    }
    slanted = [await _slanted(sheet, closer, slant) for slant in SLANTS if closer]
    for field, *others in zip(closer, *slanted, strict=True):
        agreed = np.prod([chances[field], *others], axis=0) ** VIEW_WEIGHT
        chances[field] = agreed / agreed.sum()
    return {field: {"": 1.0} for field in boxes} | {
        field: {NUMBER_LOOKS[index]: float(row[index]) for index in np.flatnonzero(row > LEAST_CHANCE)}
        for field, row in chances.items()
    }, shapes


async def _slanted(sheet: FlatSheet, views: dict[str, Box], slant: float) -> Floats:
    steps, _ = await number_steps([sheet.crop(view, NUMBER_SIZE, slant=slant) for view in views.values()])
    return look_probabilities(steps)


async def _seen(sheet: FlatSheet, views: dict[str, Box]) -> tuple[dict[str, Floats], dict[str, Floats]]:
    if not views:
        return {}, {}
    steps, features = await number_steps([sheet.crop(view, NUMBER_SIZE) for view in views.values()])
    shapes = {
        field: features[index, places] @ shape_space().axes
        for index, field in enumerate(views)
        if (places := sign_steps(steps[index]))
    }
    return dict(zip(views, look_probabilities(steps), strict=True)), shapes


def _writing_in(sheet: FlatSheet, box: Box) -> Box:
    rows, columns = np.nonzero(inked := sheet.pen[sheet.on_map(box)] > TRACE_OF_PEN)
    across, down = box.w / inked.shape[1], box.h / inked.shape[0]
    return Box(
        box.x + columns.min() * across,
        box.y + rows.min() * down,
        (np.ptp(columns) + 1) * across,
        (np.ptp(rows) + 1) * down,
    )
