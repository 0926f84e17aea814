"""From the number network's steps to the probability of each thing that a field may say."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from scanner.vision.arrays import Floats
from scanner.vision.ink.vocabulary import ILLEGIBLE, NUMBER_LOOKS, VOID
from templates.town.fields import BIS, ROUNDABOUT

GAP = "_"
ALPHABET = f"{GAP}0123456789{BIS}{ROUNDABOUT}{VOID}{ILLEGIBLE}"  # the sign for a void field is also the minus


def spellings(look: str) -> list[str]:
    """People pad a single digit with a zero."""
    digits = look.removesuffix(BIS)
    return [look, f"0{look}"] if len(digits) == 1 and digits.isdigit() else [look]


@dataclass(frozen=True, eq=False)
class _Trie:
    symbols: Floats
    parents: Floats
    follows_other: Floats  # a doubled symbol needs a gap between
    looks: Floats  # each spelling's place in NUMBER_LOOKS


@cache
def _trie() -> _Trie:
    meanings = {spelling: index for index, look in enumerate(NUMBER_LOOKS) for spelling in spellings(look)}
    node = {spelling: index for index, spelling in enumerate(meanings)}
    return _Trie(
        symbols=np.array([ALPHABET.index(spelling[-1:] or GAP) for spelling in node]),
        parents=np.array([node[spelling[:-1]] for spelling in node]),
        follows_other=np.array([spelling[-1:] != spelling[-2:-1] for spelling in node]),
        looks=np.array(list(meanings.values())),
    )


def look_probabilities(steps: Floats) -> Floats:
    """`steps` is fields × steps × symbols. Sums over all ways to spread a spelling on the steps, as CTC does.

    Gives fields × NUMBER_LOOKS. What spells none of them counts as illegible.
    """
    trie = _trie()
    on_symbol = np.zeros((len(steps), len(trie.symbols)))
    on_gap = on_symbol.copy()
    on_gap[:, 0] = 1
    for step in steps.transpose(1, 0, 2):
        arriving = on_gap[:, trie.parents] + on_symbol[:, trie.parents] * trie.follows_other
        on_symbol, on_gap = (on_symbol + arriving) * step[:, trie.symbols], (on_symbol + on_gap) * step[:, :1]
        on_symbol[:, 0] = 0
    chances = np.array([np.bincount(trie.looks, totals) for totals in on_symbol + on_gap])
    chances[:, NUMBER_LOOKS.index(ILLEGIBLE)] += np.maximum(1 - chances.sum(axis=1), 0)
    return chances
