"""Hypothesis strategies for random valid templates, from the smallest town to the largest."""

from hypothesis import strategies as st

from templates.errors import TemplateError
from templates.town import limits
from templates.town.loader import REVISIONS, template_from_json
from templates.town.model import EFFECTS, SCENERIES
from templates.town.plan_kinds import OWN_KINDS, plan_kinds
from templates.town.toml.town import ESTATE_KEYS
from templates.variants import cones, eggs, free_boxes
from templates.variants.ducklings import FAMILIES, FAMILY_SIZES, Ducklings

ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=4,
)


def within(allowed):
    return st.integers(allowed[0], allowed[-1])


def lists_within(lengths, elements):
    return within(lengths).flatmap(lambda length: st.lists(elements, min_size=length, max_size=length))


def tracks(lengths):
    values = lists_within(lengths, within(limits.POINTS))
    return st.one_of(values.map(sorted), values)


def some_of(**keys):
    return st.fixed_dictionaries({}, optional=keys)


@st.composite
def streets(draw):
    lots = draw(within(limits.LOTS))
    pools = sorted(draw(st.sets(st.integers(1, lots))))
    return {"lots": lots, "pools": pools, "parks": draw(tracks(limits.PARK_VALUES))}


@st.composite
def families(draw, lengths):
    """Each family grows from its parent, one free gap at a time."""
    lots = [(s, n) for s, length in enumerate(lengths, 1) for n in range(1, length + 1)]
    free = [((s, n), (s, n + 1)) for s, n in lots if (s, n + 1) in lots]
    below = [((s, n), (s + 1, n + lengths[s] - lengths[s - 1])) for s, n in lots if s < len(lengths)]
    free += [gap for gap in below if gap[1] in lots]
    parents = draw(st.lists(st.sampled_from(lots), min_size=2, max_size=2, unique=True))
    document = dict.fromkeys(FAMILIES, False)
    for name, parent in zip(FAMILIES, parents, strict=True):
        reached, between = {parent}, []
        for _ in range(draw(st.integers(0, FAMILY_SIZES[-1]))):
            if gaps := [gap for gap in free if reached.intersection(gap)]:
                gap = draw(st.sampled_from(gaps))
                free.remove(gap)
                reached.update(gap)
                between.append("-".join(f"{s}.{n}" for s, n in gap))
        if between:
            document[name] = {"parent": "{}.{}".format(*parent), "between": between}
    return document


@st.composite
def plans(draw, kinds):
    kind = draw(st.sampled_from(kinds))
    later, first = sorted(draw(st.tuples(within(limits.POINTS[1:]), within(limits.POINTS[1:]))))
    plan = {"kind": kind, "first": first, "later": later, "advanced": draw(st.booleans())}
    details = {
        "sizes": lists_within(limits.PLAN_ESTATES, within(limits.ESTATE_SIZES)),
        "street": within(limits.STREETS),
        "count": st.integers(1, 6),
    }
    return plan | {key: draw(details[key]) for key in plan_kinds()[kind].details}


def later_variants(lengths):
    lots = st.sampled_from([f"{s}.{n}" for s, length in enumerate(lengths, 1) for n in range(1, length + 1)])
    steps = st.dictionaries(
        within(eggs.EGG_COUNTS), within(limits.POINTS), min_size=1, max_size=eggs.STEPS[-1]
    )
    box = st.fixed_dictionaries(
        {"label": st.sampled_from(["Candy", "Pénalités", "W" * 40]), "penalty": st.booleans()}
    )
    return some_of(
        scenery=st.sampled_from(SCENERIES),
        lights=st.booleans(),
        eggs=st.fixed_dictionaries(
            {
                "lots": st.dictionaries(lots, st.integers(1, eggs.MOST_ON_LOT), min_size=1),
                "points": steps.map(lambda steps: [list(step) for step in steps.items()]),
            }
        ),
        cones=st.fixed_dictionaries(
            {
                "lots": st.dictionaries(lots, st.integers(1, cones.MOST_SCOOPS), min_size=1),
                "trucks": st.tuples(*[st.sampled_from(cones.STARTS)] * len(lengths)).map(list),
            }
        ),
        extras=lists_within(free_boxes.BOXES, box),
    )


def decks():
    row = st.dictionaries(st.sampled_from(EFFECTS), st.integers(1, 3), min_size=2)
    highest = limits.HOUSE_NUMBERS[-1] - limits.TEMP_SHIFT[-1]
    rows = st.dictionaries(st.integers(0, highest).map(str), row, min_size=6, max_size=12)
    return st.builds(lambda rows, inherit: {**rows, "inherit": inherit}, rows, st.booleans())


def sections():
    return some_of(
        title=st.text(st.characters(categories=["Lu", "Ll", "Nd", "Po"], max_codepoint=0x17E), max_size=30),
        streets=lists_within(limits.STREETS, streets()),
        tracks=some_of(
            **dict.fromkeys(("pools", "bis", "roundabouts"), tracks(limits.TRACK_VALUES)),
            **dict.fromkeys(ESTATE_KEYS, tracks(limits.ESTATE_VALUES)),
            refusals=tracks(limits.REFUSAL_VALUES),
            temps=within(limits.TEMP_BOXES),
        ),
        temps=some_of(
            shift=within(limits.TEMP_SHIFT),
            places=lists_within(limits.TEMP_PLACES, within(limits.POINTS)),
            solo_needed=within(limits.TEMP_BOXES[1:]),
            solo_points=within(limits.POINTS),
        ),
        deck=decks(),
    )


@st.composite
def valid_templates(draw, only_ducklings=False):
    """Any template that loads. It need not fit every paper, nor its rules the codes."""
    bases, kinds = (
        (REVISIONS[:2], [*OWN_KINDS, *Ducklings.plan_kinds])
        if only_ducklings
        else (REVISIONS, [*plan_kinds()])
    )
    document = {"extends": draw(st.sampled_from(bases)), **draw(sections())}
    lengths = [street.lots for street in template_from_json(document).rules.streets]
    if draw(st.booleans()):
        document["ducklings"] = draw(families(lengths))
    if not only_ducklings:
        document |= draw(later_variants(lengths))
    template = template_from_json(document)
    ids = st.builds("{}{}".format, st.sampled_from("123"), st.sampled_from("ABCGHIZ"))
    for plan_id, plan in draw(
        st.dictionaries(ids, st.one_of(plans(kinds), st.just(False)), max_size=6)
    ).items():
        changed = {**document, "plans": {**document.get("plans", {}), plan_id: plan}}
        try:
            template, document = template_from_json(changed), changed
        except TemplateError as error:
            assert "nobody could meet this plan" in str(error)
    return template
