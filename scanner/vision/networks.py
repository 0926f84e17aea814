"""Run the two shipped networks on a sheet: every field's candidates, with their probabilities."""

import threading
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from scanner.vision.arrays import Floats
from scanner.vision.crops import FAINTEST_INK, FlatSheet
from scanner.vision.spelling import value_probabilities
from templates.fields import MARK_KINDS, MARKED, NUMBER_KINDS, UNMARKED, FieldKind, field_kind

MODELS = Path(__file__).parent / "models"
MOST_CANDIDATES = 8
BATCH = 16  # a larger batch is no faster, and its memory is never given back
# Above 1 these flatten the networks' probabilities, to match how often they are right for unseen writers.
NUMBER_TEMPERATURE = 1.25
MARK_TEMPERATURE = 1.15

_LOADING = threading.Lock()


@dataclass
class Ink:
    """What the ink alone says."""

    candidates: dict[str, dict[str, float]] = field(default_factory=dict)
    corrections: dict[str, float] = field(default_factory=dict)  # the chance of a striking-out or a doodle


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


def _scores(name: str, sheet: FlatSheet, fields: list[str]) -> Floats:
    crops = np.stack([sheet.crop(field) for field in fields])[:, None] * np.float32(1 / 255)
    batches = (crops[start : start + BATCH] for start in range(0, len(crops), BATCH))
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
    chances = _chance(_scores("marks", sheet, marks)[np.arange(len(marks)), kinds, 0, 0] / MARK_TEMPERATURE)
    for name, chance in zip(marks, chances.tolist(), strict=True):
        ink.candidates[name] = {MARKED: chance, UNMARKED: 1 - chance}
    return ink


def _read_numbers(sheet: FlatSheet, kind: FieldKind, ink: Ink) -> None:
    fields = [name for name in sheet.layout.fields if field_kind(name) == kind]
    ink.candidates.update({name: {"": 1.0} for name in fields})
    written = [name for name in fields if sheet.ink_in(name) > FAINTEST_INK]
    if not written:
        return
    scores = _scores("numbers", sheet, written)[:, :, 0]
    symbols = scores[:, :-1].transpose(0, 2, 1) / NUMBER_TEMPERATURE
    steps = np.exp(symbols - symbols.max(axis=2, keepdims=True))
    steps /= steps.sum(axis=2, keepdims=True)
    ink.candidates.update(zip(written, value_probabilities(steps, kind, MOST_CANDIDATES), strict=True))
    ink.corrections.update(zip(written, _chance(scores[:, -1].max(axis=1)).tolist(), strict=True))
