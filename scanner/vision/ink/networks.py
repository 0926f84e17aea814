"""Run the two shipped networks on a sheet: every field's candidates, with their probabilities."""

import threading
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np

from scanner.vision.arrays import Floats, Pixels
from scanner.vision.ink.crops import FAINTEST_INK, FlatSheet
from scanner.vision.ink.spelling import value_probabilities
from templates.fields import MARK_KINDS, MARKED, NUMBER_KINDS, UNMARKED, FieldKind, field_kind

MODELS = Path(__file__).parent / "models"
MOST_CANDIDATES = 8
BATCH = 16  # a larger batch is no faster, and its memory is never given back
# Above 1 these flatten the networks' probabilities, to match how often they are right for unseen writers.
NUMBER_TEMPERATURE = 1.25
MARK_TEMPERATURE = 1.3
# A number that is less sure than this is read again, zoomed and moved, and the readings are averaged.
WORTH_ANOTHER_LOOK = 0.98
OTHER_VIEWS = ((1.1, 2.0, 1.0), (1.05, -2.0, -1.5))
# The network sees one field, so it cannot know that the player's other numbers are much darker.
RUBBED_OUT = 0.4  # of the pen's darkness
RUBBED_OUT_CHANCE = 0.1

_LOADING = threading.Lock()


@dataclass
class Ink:
    """What the ink alone says."""

    candidates: dict[str, dict[str, float]] = field(default_factory=dict)
    corrections: dict[str, float] = field(default_factory=dict)  # the chance of a striking-out or a doodle


class _Look(NamedTuple):
    """What the network makes of one crop of a number."""

    odds: dict[str, float]
    correction: float  # the chance that something is struck out


@cache
def _session(name: str) -> Any:
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # photos are read side by side instead
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(
        (MODELS / f"{name}.onnx").read_bytes(), options, ["CPUExecutionProvider"]
    )


def load_networks() -> None:
    with _LOADING:
        _session("numbers")
        _session("marks")


@cache
def start_loading_networks() -> None:
    """They load while the first photo is decoded and searched."""
    threading.Thread(target=load_networks, name="networks").start()


def _scores(name: str, crops: list[Pixels]) -> Floats:
    levels = np.stack(crops)[:, None] * np.float32(1 / 255)
    batches = (levels[start : start + BATCH] for start in range(0, len(levels), BATCH))
    return np.concatenate([_session(name).run(None, {"crops": batch})[0] for batch in batches]).astype(float)


def _chance(scores: Floats) -> Floats:
    return np.asarray((1 + np.tanh(scores / 2)) / 2)


def read_ink(sheet: FlatSheet) -> Ink:
    load_networks()
    ink = Ink()
    for kind in NUMBER_KINDS:
        _read_numbers(sheet, kind, ink)
    marks = [name for name in sheet.layout.fields if field_kind(name) in MARK_KINDS]
    kinds = [MARK_KINDS.index(field_kind(name)) for name in marks]
    scores = _scores("marks", [sheet.crop(name) for name in marks])[np.arange(len(marks)), kinds, 0, 0]
    for name, chance in zip(marks, _chance(scores / MARK_TEMPERATURE).tolist(), strict=True):
        ink.candidates[name] = {MARKED: chance, UNMARKED: 1 - chance}
    return ink


def _read_numbers(sheet: FlatSheet, kind: FieldKind, ink: Ink) -> None:
    darkness = {name: _darkness(sheet, name) for name in sheet.layout.fields if field_kind(name) == kind}
    ink.candidates.update({name: {"": 1.0} for name in darkness})
    crops = {name: sheet.crop(name) for name in darkness if darkness[name] > FAINTEST_INK}
    looks = {name: [look] for name, look in zip(crops, _looks(list(crops.values()), kind), strict=True)}
    unsure = [name for name in crops if max(looks[name][0].odds.values()) < WORTH_ANOTHER_LOOK]
    for view in OTHER_VIEWS:
        for name, look in zip(unsure, _looks([_moved(crops[n], *view) for n in unsure], kind), strict=True):
            looks[name].append(look)
    for name, seen in looks.items():
        odds, ink.corrections[name] = _averaged(seen)
        if darkness[name] < RUBBED_OUT * sheet.pen:
            odds = {value: chance * (1 - RUBBED_OUT_CHANCE) for value, chance in odds.items()}
            odds[""] = odds.get("", 0) + RUBBED_OUT_CHANCE
        ink.candidates[name] = odds


def _darkness(sheet: FlatSheet, field: str) -> float:
    within = sheet.ink_in(field)
    return within if within > FAINTEST_INK else sheet.ink_at_sides(field)


def _averaged(looks: list[_Look]) -> _Look:
    odds: dict[str, float] = {}
    for look in looks:
        for value, chance in look.odds.items():
            odds[value] = odds.get(value, 0) + chance / len(looks)
    return _Look(odds, sum(look.correction for look in looks) / len(looks))


def _looks(crops: list[Pixels], kind: FieldKind) -> list[_Look]:
    if not crops:
        return []
    scores = _scores("numbers", crops)[:, :, 0]
    symbols = scores[:, :-1].transpose(0, 2, 1) / NUMBER_TEMPERATURE
    steps = np.exp(symbols - symbols.max(axis=2, keepdims=True))
    steps /= steps.sum(axis=2, keepdims=True)
    corrections = _chance(scores[:, -1].max(axis=1)).tolist()
    candidates = value_probabilities(steps, kind, MOST_CANDIDATES)
    return [_Look(odds, correction) for odds, correction in zip(candidates, corrections, strict=True)]


def _moved(crop: Pixels, zoom: float, right_px: float, down_px: float) -> Pixels:
    height, width = crop.shape
    matrix = cv2.getRotationMatrix2D((width / 2, height / 2), 0, zoom) + np.array(
        [[0, 0, right_px], [0, 0, down_px]]
    )
    return cv2.warpAffine(
        crop, matrix, (width, height), flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE
    )
