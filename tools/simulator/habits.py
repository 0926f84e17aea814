"""The ways in which people fill in a sheet. A habit is a name for a few departures from the ordinary."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from numpy.random import Generator

from tools.simulator.hands import SCANNED_SHARE, Hand, Hands
from tools.simulator.lettering import Manner, random_manner

USUAL_BOX_MARKS = {
    "cross": 0.38,
    "slash": 0.14,
    "backslash": 0.06,
    "tick": 0.16,
    "scribble": 0.13,
    "fill": 0.05,
    "dash": 0.03,
    "plus": 0.02,
    "spiral": 0.03,
}


@dataclass(frozen=True)
class Habits:
    """Marks are named as in `gestures.mark`. A share is the chance for one field."""

    hand: Hand
    manner: Manner
    digit_mm: float
    sloppiness: float  # 1 is ordinary
    box_mark: str
    box_reach: float
    strikes_runs: bool  # one stroke through several boxes
    fence_strokes: int
    plan_line: str
    turn_degrees: float = 0.0
    cornered: bool = False
    widest_number: float = 1.1  # of its field
    flourish: str = ""
    copy_sign: str = ""  # written in place of a copy's number
    roundabout: str = "dot"
    empty_lot: str = ""
    empty_points: str = ""
    rings_points: bool = False
    signs_points: bool = False
    rewritten: float = 0.0
    overwritten: float = 0.0
    rubbed_out: float = 0.0
    cancelled: float = 0.0  # a fence or a box marked by mistake, and scribbled out
    box_variety: float = 0.1
    box_target: str = "box"
    fence: str = "line"
    fence_place: str = "gap"
    fence_length: float = 1.0
    fences_ends: bool = False
    pool_mark: str = "ring"
    token_mark: str = "ring"
    second_pen: str = ""
    margin_notes: int = 0
    specks: int = 0  # where the pen touched down
    rise: float = 0.0  # of numbers, as a share of their field's height
    smears: bool = False
    real_crosses: bool = False
    # In adding up:
    worth_mark: str = ""  # on the value that counts
    estate_mark: str = ""
    margin_sums: int = 0
    tallies_counts: bool = False


TRAINED: Mapping[str, Mapping[str, Any]] = {
    "tiny": {"digit_mm": 3.0},
    "large": {"digit_mm": 14.0, "widest_number": 1.25},
    "turned": {"turn_degrees": 25.0},
    "cornered": {"cornered": True, "digit_mm": 4.5},
    "leading-zeros": {"leading_zero": True},
    "continental": {"continental": True},
    "footed-ones": {"foot_on_one": True},
    "slashed-zeros": {"slashed_zero": True},
    "underlined": {"flourish": "underline"},
    "full-stops": {"flourish": "stop"},
    "retraced": {"flourish": "retrace"},
    "rewritten": {"rewritten": 0.07},
    "overwritten": {"overwritten": 0.05},
    "rubbed-out": {"rubbed_out": 0.15},
    "bare-b": {"copy_sign": "b"},
    "dashed-empties": {"empty_lot": "dash", "empty_points": "dash"},
    "crossed-empties": {"empty_lot": "cross", "empty_points": "cross"},
    "ringed-points": {"rings_points": True},
    "signed-points": {"signs_points": True},
    "double-roundabouts": {"roundabout": "ring"},
    "crossed-roundabouts": {"roundabout": "cross"},
    "ringed-numbers": {"plan_line": "ring"},
    "boxed-numbers": {"plan_line": "square"},
    "plan-brackets": {"plan_line": "bracket"},
    "wavy-plan-lines": {"plan_line": "wave"},
    "crossed-values": {"box_target": "value", "strikes_runs": False},
    "ringed-values": {"box_target": "value", "box_mark": "ring", "box_variety": 0, "strikes_runs": False},
    "ringed-boxes": {"box_mark": "ring", "box_variety": 0, "strikes_runs": False},
    "overrun": {"box_reach": 1.45},
    "small-marks": {"box_reach": 0.45, "strikes_runs": False},
    "dotted-boxes": {"box_mark": "dot", "box_variety": 0, "strikes_runs": False},
    "hatched-boxes": {"box_mark": "hatch", "strikes_runs": False},
    "doodled-boxes": {"box_mark": "doodle", "strikes_runs": False},
    "struck-runs": {"strikes_runs": True},
    "cancelled-marks": {"cancelled": 0.04},
    "wall-fences": {"fence_place": "wall"},
    "both-wall-fences": {"fence_place": "walls"},
    "thick-fences": {"fence_strokes": 5},
    "long-fences": {"fence_length": 1.7},
    "short-fences": {"fence_length": 0.5},
    "dashed-fences": {"fence": "dashes"},
    "zigzag-fences": {"fence": "wave"},
    "capped-fences": {"fence": "capped"},
    "slanted-fences": {"fence": "slant"},
    "picket-fences": {"fence": "pickets"},
    "fenced-ends": {"fences_ends": True},
    "crossed-pools": {"pool_mark": "cross", "token_mark": "cross"},
    "ticked-pools": {"pool_mark": "tick", "token_mark": "tick"},
    "slashed-pools": {"pool_mark": "slash", "token_mark": "slash"},
    "shaded-pools": {"pool_mark": "scribble", "token_mark": "scribble"},
    "boxed-pools": {"pool_mark": "square", "token_mark": "square"},
    "pen-change": {"second_pen": "later"},
    "pen-for-marks": {"second_pen": "marks"},
    "highlighter": {"second_pen": "highlighter", "box_mark": "scribble", "box_variety": 0},
    "margin-notes": {"margin_notes": 6},
    "specks": {"specks": 25},
    "high-numbers": {"rise": 0.33},
    "low-numbers": {"rise": -0.25},
    "doodled-empties": {"empty_lot": "figure"},
    "wide-crosses": {"box_reach": 1.9, "box_mark": "cross", "strikes_runs": False},
    "smeared": {"smears": True},
    "ringed-worth": {"worth_mark": "ring"},
    "numbered-estates": {"estate_mark": "number"},
    "ticked-estates": {"estate_mark": "tick"},
    "margin-sums": {"margin_sums": 3},
}
UNTRAINED_DEV: Mapping[str, Mapping[str, Any]] = {
    "underlined-boxes": {"box_mark": "underline", "box_variety": 0, "strikes_runs": False},
    "cross-fences": {"fence": "cross"},
    "ditto-copies": {"copy_sign": "ditto"},
    "shaded-roundabouts": {"roundabout": "shade"},
    "boxed-worth": {"worth_mark": "square"},
    "bracketed-estates": {"estate_mark": "bracket"},
}
"""No network has seen these. The defence against unknown habits is tuned on them."""
UNTRAINED_TEST: Mapping[str, Mapping[str, Any]] = {
    "starred-boxes": {"box_mark": "star", "box_variety": 0, "strikes_runs": False},
    "numbered-boxes": {"box_mark": "number", "box_variety": 0, "strikes_runs": False},
    "clipped-boxes": {"box_mark": "corner", "box_variety": 0, "strikes_runs": False},
    "beaded-fences": {"fence": "beads"},
    "arrow-fences": {"fence": "arrow"},
    "arrow-copies": {"copy_sign": "arrow"},
    "lettered-roundabouts": {"roundabout": "letter"},
    "underlined-pools": {"pool_mark": "underline", "token_mark": "underline"},
    "underlined-worth": {"worth_mark": "underline"},
    "ringed-estates": {"estate_mark": "ring"},
    "tallied-counts": {"tallies_counts": True},
}
"""Neither trained nor tuned on."""
REAL_CROSSES = "real-crosses"
HABITS = {
    **TRAINED,
    **UNTRAINED_DEV,
    **UNTRAINED_TEST,
    REAL_CROSSES: {"real_crosses": True, "strikes_runs": False},
}


def usual_box_mark(rng: Generator) -> str:
    return str(rng.choice(list(USUAL_BOX_MARKS), p=list(USUAL_BOX_MARKS.values())))


def ordinary_habits(hands: Hands, digit_mm: float, rng: Generator) -> Habits:
    return Habits(
        hand=hands.pick(rng, rng.random() < SCANNED_SHARE),
        manner=random_manner(rng),
        digit_mm=digit_mm,
        sloppiness=rng.uniform(0.4, 1.4),
        box_mark=usual_box_mark(rng),
        box_reach=rng.uniform(0.65, 1.25),
        strikes_runs=rng.random() < 0.06,
        fence_strokes=2 if rng.random() < 0.25 else 1,
        plan_line="joined" if rng.random() < 0.5 else "each",
    )


def with_habits(habits: Habits, names: Iterable[str]) -> Habits:
    changes = {key: value for name in names for key, value in HABITS[name].items()}
    of_manner = {key: changes.pop(key) for key in list(changes) if hasattr(habits.manner, key)}
    return replace(habits, manner=replace(habits.manner, **of_manner), **changes)
