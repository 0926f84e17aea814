"""Towns that mix the variants at random."""

from contextlib import suppress
from random import Random
from typing import Any

from templates.errors import TemplateError
from templates.town.loader import BUILT_IN_NAMES, template_from_json
from templates.town.model import PLAN_SETS, SCENERIES, Template
from templates.town.plan_kinds import plan_kinds

LETTERS = "UVWXYZ"  # of the plans that are added


def mixed_town(random: Random) -> Template:
    """With plans of any kind in every set, so that they compete for the same estates."""
    streets = [random.randint(7, 12) for _ in range(random.randint(2, 3))]
    lots = [f"{s}.{n}" for s, count in enumerate(streets, 1) for n in range(1, count + 1)]

    def scattered(most: int) -> dict[str, int]:
        return {lot: random.randint(1, most) for lot in random.sample(lots, random.randint(3, len(lots) - 3))}

    variants = {
        "lights": {},
        "eggs": {"lots": scattered(2), "points": [[2, 3], [5, 8], [9, 20]]},
        "cones": {
            "lots": scattered(3),
            "trucks": [random.choice(["left", "right", "either"]) for _ in streets],
        },
        "extras": [{"label": "Candy"}, {"label": "Fines", "penalty": True}][: random.randint(1, 2)],
    }
    document: dict[str, Any] = {
        "extends": random.choice(BUILT_IN_NAMES),
        "scenery": random.choice(SCENERIES),
        "streets": [{"lots": count, "pools": [2, count - 1], "parks": [0, 2, 5, 9]} for count in streets],
        "plans": {},
        **dict(random.sample(sorted(variants.items()), random.randint(2, len(variants)))),
    }
    for letter in LETTERS:
        for number in PLAN_SETS:
            plans = {**document["plans"], f"{number}{letter}": _plan(random)}
            with suppress(TemplateError):  # nobody could meet it here
                template_from_json(document | {"plans": plans})
                document["plans"] = plans
    return template_from_json(document)


def _plan(random: Random) -> dict[str, object]:
    name, kind = random.choice(sorted(plan_kinds().items()))
    details = {
        "sizes": random.choices([1, 2, 3], k=random.randint(1, 2)),
        "street": 1,
        "count": random.randint(1, 2),
    }
    return {"kind": name, "first": 8, "later": 4, **{key: details[key] for key in kind.details}}
