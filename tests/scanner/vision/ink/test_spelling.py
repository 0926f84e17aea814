import itertools

import numpy as np
import pytest

from scanner.vision.ink.spelling import ALPHABET, GAP, look_probabilities
from scanner.vision.ink.vocabulary import NUMBER_LOOKS


@pytest.mark.parametrize("spellings", [[""], ["1", "01"], ["11"], ["b"], ["1b", "01b"], ["10b"]])
def test_probabilities_equal_the_sum_over_every_path(spellings):
    symbols = [ALPHABET.index(symbol) for symbol in f"{GAP}01b"]
    steps = np.zeros((5, len(ALPHABET)))
    steps[:, symbols] = np.random.default_rng(0).dirichlet(np.ones(len(symbols)), len(steps))
    expected = sum(
        np.prod(steps[np.arange(len(steps)), path])
        for path in itertools.product(symbols, repeat=len(steps))
        if "".join(ALPHABET[symbol] for symbol, _ in itertools.groupby(path)).replace(GAP, "") in spellings
    )
    (chances,) = look_probabilities(steps[None])
    assert (chances[NUMBER_LOOKS.index(spellings[0])], chances.sum()) == pytest.approx((expected, 1))
