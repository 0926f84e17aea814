from dataclasses import dataclass, field
from typing import Annotated, Literal

import pytest

from templates.errors import UsageError
from templates.files.node import Node
from templates.files.shapes import Key, from_json, shape_of, to_json


@dataclass(frozen=True)
class House:
    number: Annotated[int, "On its door.", range(18)]
    roof: Literal["red", "grey"] = "red"
    pool: Annotated[bool, Key(sparse=True)] = False


@dataclass(frozen=True)
class Street:
    houses: Annotated[tuple[House | None, ...], range(4)]
    names: dict[int, Annotated[str, range(6)]] = field(default_factory=dict)


def read(value):
    return from_json(Street, Node(value, ("street",), UsageError))


def test_what_is_written_reads_back_and_is_what_the_schema_says():
    street = Street((House(3, pool=True), None, House(7, "grey")), {1: "Elm"})
    houses = [{"number": 3, "roof": "red", "pool": True}, None, {"number": 7, "roof": "grey"}]
    assert to_json(Street, street) == {"houses": houses, "names": {"1": "Elm"}}
    assert read(to_json(Street, street)) == street
    schema = shape_of(House).schema
    assert schema["required"] == ["number", "roof"]
    assert schema["properties"]["number"] == {"type": "integer", "description": "On its door."}


def test_a_number_may_be_typed_as_text_and_null_leaves_a_key_out():
    assert read({"houses": [{"number": "7", "roof": None}], "names": None}) == Street((House(7),))


@pytest.mark.parametrize(
    ("value", "about", "code"),
    [
        ({}, "street", "value.missing_key"),
        ({"houses": [], "name": {}}, "street.name", "value.unknown_key"),
        ({"houses": [None] * 4}, "street.houses", "value.length"),
        ({"houses": [None, {"number": 18}]}, "street.houses[2].number", "value.expected"),
        ({"houses": [{"number": True}]}, "street.houses[1].number", "value.expected"),
        ({"houses": [{"number": 1, "roof": "blue"}]}, "street.houses[1].roof", "value.unknown"),
        ({"houses": [], "names": {"1": "Magnolia"}}, "street.names.1", "value.too_long"),
    ],
)
def test_a_mistake_has_its_place_and_its_code(value, about, code):
    with pytest.raises(UsageError) as raised:
        read(value)
    assert (raised.value.problem.about, raised.value.problem.cause.code) == (about, code)
