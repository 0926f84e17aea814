"""Simulated photos of a pad in every state that a player might send, to train the comparison on."""

from dataclasses import replace

from numpy.random import Generator

from scanner.vision.arrays import Pixels
from templates.layouts.pad import pad_town
from tools.evaluation.games import played_game
from tools.simulator import pens
from tools.simulator.damage import DAMAGE
from tools.simulator.evening import Simulator, as_it_fits
from tools.simulator.habits import TRAINED
from tools.simulator.paper import pad_of
from tools.simulator.tiers import Conditions, Medium, random_conditions

MEDIA: dict[Medium, float] = {"camera": 0.68, "scanner": 0.07, "real paper": 0.13, "crumpled paper": 0.12}
SHADING = ("hatched-boxes", "shaded-pools")  # these look most like other print


def any_conditions(rng: Generator) -> Conditions:
    usual = random_conditions("good" if rng.random() < 0.45 else "hard", rng)
    return replace(
        usual,
        shot=replace(usual.shot, glare=rng.random() < 0.08),
        pen=pens.marker(rng) if rng.random() < 0.1 else usual.pen,
        habits=(
            *usual.habits,
            *SHADING * (rng.random() < 0.15),
            *(name for name in TRAINED if rng.random() < 1.5 / len(TRAINED)),
        ),
        damage=tuple(name for name in DAMAGE if rng.random() < (0.25 if name == "clutter" else 0.12)),
        medium=list(MEDIA)[rng.choice(len(MEDIA), p=list(MEDIA.values()))],
        photocopy=rng.random() < 0.14,
    )


def played_on(
    simulator: Simulator, picture: Pixels, pad: str, conditions: Conditions, rng: Generator
) -> bytes:
    """A photo of this picture of a blank, with a game of the pad's town on it."""
    blank = pad_of(picture, pad)
    return simulator.photo(
        blank, [as_it_fits(played_game(pad_town(pad), rng).records[0], blank)], conditions, rng
    )
