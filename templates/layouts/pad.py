"""Where everything is on a sheet of a retail pad. Each pad is a file in `pads/`."""

import tomllib
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from templates.layouts.frame import Box, Frame
from templates.layouts.layout import Layout
from templates.messages import Phrase
from templates.town.fields import record_field_ids
from templates.town.loader import DEFAULT, built_in
from templates.town.model import Rules, Template
from templates.town.variant import variant_classes

_FOLDER = Path(__file__).parent / "pads"

BASE_PAD = DEFAULT
PADS = (BASE_PAD, *sorted({file.stem for file in _FOLDER.glob("*.toml")} - {BASE_PAD}))
PAD_FRAME = Frame((196.0, 196.0), margins=(0.0, 0.0), unit=1.0)

# Below the back fence. A house with a pool stands nearer to the road.
_HOUSE_DROP, _POOL_HOUSE_DROP, _POOL_DROP, _FENCE_DROP = 11.2, 13.1, 4.3, 10.7
_HOUSE, _POOL, _FENCE, _BACK_FENCE = (10.1, 10.1), (9.8, 5.8), (1.6, 19.8), (12.6, 1.6)


@cache
def _read(pad: str) -> dict[str, Any]:
    return tomllib.loads((_FOLDER / f"{pad}.toml").read_text(encoding="utf-8"))


def pad_town(pad: str = BASE_PAD) -> Template:
    return built_in(_read(pad)["town"])


def misfit(rules: Rules, pad: str = BASE_PAD) -> Phrase | None:
    """Why a game with these rules cannot be played on the pad. None if it can."""
    printed = pad_town(pad).rules
    if [(s.lots, s.pools) for s in rules.streets] != [(s.lots, s.pools) for s in printed.streets]:
        return Phrase("photo.pad_streets")
    for kind in variant_classes():
        own, on_pad = rules.variant(kind), printed.variant(kind)
        if on_pad and not own:
            return Phrase("photo.pad_has", variant=kind.named())
        if own.fields() != on_pad.fields():
            return Phrase("photo.pad_lacks", variant=kind.named())
    if any(boxes > printed.box_counts.get(track, 0) for track, boxes in rules.box_counts.items()):
        return Phrase("photo.pad_boxes")
    return None


@lru_cache(maxsize=16)
def pad_layout(rules: Rules | None = None, pad: str = BASE_PAD) -> Layout:
    """The pad as printed. House rules that have no `misfit` and shorten a track use its first boxes."""
    data, rules = _read(pad), rules or pad_town(pad).rules
    places = {
        name: tuple(_box(x, y, track["side"], track["side"]) for x, y in track["at"])
        for name, track in data["tracks"].items()
    }
    fields = {
        **_street_fields(rules, **data["streets"]),
        **{f"{track}.{n}": box for track, boxes in places.items() for n, box in enumerate(boxes, 1)},
        **{field: _box(*place) for field, place in data["fields"].items()},
    }
    in_play = set(record_field_ids(rules))
    return Layout(
        "pad",
        PAD_FRAME,
        scale=1.0,
        fields={field: box for field, box in fields.items() if field in in_play},
        values={track: places[track][: len(values)] for track, values in rules.valued_tracks.items()},
        areas={},
        twins={field: _box(*place) for field, place in data.get("twins", {}).items()},
    )


def _street_fields(
    rules: Rules, house_x: Sequence[float], fence_x: Sequence[float], back_fence_y: Sequence[float]
) -> dict[str, Box]:
    """The streets end together at the right, so their houses stand in the same columns."""
    fields = {}
    for s, (street, y) in enumerate(zip(rules.streets, back_fence_y, strict=True), 1):
        for n, x in enumerate(house_x[-street.lots :], 1):
            drop = _POOL_HOUSE_DROP if n in street.pools else _HOUSE_DROP
            fields[f"lot.{s}.{n}"] = _box(x, y + drop, *_HOUSE)
            fields[f"used.{s}.{n}"] = _box(x, y, *_BACK_FENCE)
            if n in street.pools:
                fields[f"pool.{s}.{n}"] = _box(x, y + _POOL_DROP, *_POOL)
        for n, x in enumerate(fence_x[1 - street.lots :], 1):
            fields[f"fence.{s}.{n}"] = _box(x, y + _FENCE_DROP, *_FENCE)
    return fields


def _box(x: float, y: float, width: float, height: float) -> Box:
    return Box(round(x - width / 2, 2), round(y - height / 2, 2), width, height)
