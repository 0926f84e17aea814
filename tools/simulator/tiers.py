"""What makes a photo good or hard."""

from dataclasses import dataclass, replace
from typing import Literal

from numpy.random import Generator

from tools.simulator.camera import Shot
from tools.simulator.pens import Pen, ink_pen, pencil

Tier = Literal["good", "hard"]
Medium = Literal["camera", "scanner", "real paper", "crumpled paper"]

HARDSHIPS = ("tilt", "shadow", "bend", "blur", "noise", "jpeg", "pencil", "mono", "thumb")
HARDSHIP_CHANCE = 0.33  # of each; a hard photo has at least one


@dataclass(frozen=True)
class Conditions:
    shot: Shot
    pen: Pen
    hardships: tuple[str, ...] = ()
    habits: tuple[str, ...] = ()  # of `habits.HABITS`
    damage: tuple[str, ...] = ()  # of `damage.DAMAGE`
    medium: Medium = "camera"
    photocopy: bool = False


def random_conditions(tier: Tier, rng: Generator) -> Conditions:
    shot = Shot(
        long_side_px=int(rng.choice([1600, 1600, 2000, 2400])),
        tilt_degrees=rng.uniform(0, 20),
        turn_degrees=rng.uniform(0, 360) if rng.random() < 0.4 else 90 * rng.integers(4) + rng.normal(0, 5),
        fill=rng.uniform(0.8, 0.98),
        curl_mm=rng.uniform(0, 2),
        blur_px=rng.uniform(0.4, 0.9),
        noise=rng.uniform(1, 4),
        jpeg_quality=int(rng.integers(70, 96)),
    )
    if tier == "good":
        return Conditions(shot, ink_pen(rng))
    hardships = tuple(name for name in HARDSHIPS if rng.random() < HARDSHIP_CHANCE) or (
        str(rng.choice(HARDSHIPS)),
    )
    shot = replace(shot, long_side_px=int(rng.choice([1280, 1280, 1600, 2000])))
    for name in hardships:
        shot = _harder(shot, name, rng)
    if "pencil" in hardships:
        return Conditions(shot, pencil(rng), hardships, ("rubbed-out",))
    return Conditions(shot, ink_pen(rng), hardships)


def _harder(shot: Shot, hardship: str, rng: Generator) -> Shot:
    match hardship:
        case "tilt":
            return replace(shot, tilt_degrees=rng.uniform(20, 40))
        case "shadow" if rng.random() < 0.4:
            return replace(shot, deep_light=True)
        case "shadow":
            return replace(shot, shadow_floor=rng.uniform(0.25, 0.55))
        case "bend" if rng.random() < 0.5:
            return replace(shot, curl_mm=rng.uniform(2, 5))
        case "bend":
            return replace(shot, fold_mm=rng.uniform(2, 5))
        case "blur" if rng.random() < 0.4:
            return replace(shot, shake_px=rng.uniform(2, 4) * shot.long_side_px / 1500)
        case "blur":
            return replace(shot, blur_px=rng.uniform(1.0, 1.5) * shot.long_side_px / 1500)
        case "noise":
            return replace(shot, noise=rng.uniform(5, 10))
        case "jpeg":
            return replace(shot, jpeg_quality=50)
        case "thumb":
            return replace(shot, thumb=True)
    return shot
