"""From the number network's steps to the probability of each thing that a field may say."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from scanner.vision.arrays import Floats
from templates.fields import BIS, ROUNDABOUT, FieldKind

GAP = "_"
ALPHABET = f"{GAP}0123456789{BIS}{ROUNDABOUT}-"
HIGHEST_POINTS = 399
LOWEST_POINTS = -79
HIGHEST_HOUSE = 99
HIGHEST_COPY = 29


def _meanings(kind: FieldKind) -> dict[str, str]:
    """What each spelling means in such a field. People pad with a zero, and put a dash for nothing."""
    common = {"": "", "-": "", **{f"0{n}": str(n) for n in range(10)}}
    if kind == "lot":
        houses = [
            *map(str, range(HIGHEST_HOUSE + 1)),
            *(f"{n}{BIS}" for n in range(HIGHEST_COPY + 1)),
            ROUNDABOUT,
        ]
        return {**common, **{house: house for house in houses}}
    points = {str(n): str(n) for n in range(LOWEST_POINTS, HIGHEST_POINTS + 1)}
    return {**common, **points, ROUNDABOUT: "0", "-0": "0"}


@dataclass(frozen=True, eq=False)
class _Trie:
    symbols: Floats
    parents: Floats
    follows_other: Floats  # a doubled symbol needs a gap between
    meanings: tuple[str, ...]


@cache
def _trie(kind: FieldKind) -> _Trie:
    meanings = _meanings(kind)
    node = {spelling: index for index, spelling in enumerate(meanings)}
    return _Trie(
        symbols=np.array([ALPHABET.index(spelling[-1:] or GAP) for spelling in node]),
        parents=np.array([node[spelling[:-1]] for spelling in node]),
        follows_other=np.array([spelling[-1:] != spelling[-2:-1] for spelling in node]),
        meanings=tuple(meanings.values()),
    )


def value_probabilities(steps: Floats, kind: FieldKind, most: int) -> list[dict[str, float]]:
    """`steps` is fields × steps × symbols. Sums over all ways to spread a spelling on the steps, as CTC does.

    A field's probabilities fall short of 1 by the chance that it says something else altogether.
    """
    trie = _trie(kind)
    on_symbol = np.zeros((len(steps), len(trie.symbols)))
    on_gap = on_symbol.copy()
    on_gap[:, 0] = 1
    for step in steps.transpose(1, 0, 2):
        arriving = on_gap[:, trie.parents] + on_symbol[:, trie.parents] * trie.follows_other
        on_symbol, on_gap = (on_symbol + arriving) * step[:, trie.symbols], (on_symbol + on_gap) * step[:, :1]
        on_symbol[:, 0] = 0
    fields = []
    for totals in on_symbol + on_gap:
        values: dict[str, float] = {}
        for node in np.argpartition(totals, -most)[-most:].tolist():
            values[trie.meanings[node]] = values.get(trie.meanings[node], 0.0) + float(totals[node])
        fields.append(values)
    return fields
