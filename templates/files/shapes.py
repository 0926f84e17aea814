"""JSON described once, by types. Reading, writing and the OpenAPI schema all derive from the annotations.

Dataclasses and typed dicts are objects. `Annotated` adds, in any order: a text, which describes
the value; a range, which limits a number or a length; a `Shape` to use instead; and a `Key` for a key.
pydantic would do the same, and add over 100 ms to every command.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import MISSING, dataclass, fields, is_dataclass, replace
from functools import cache
from operator import attrgetter
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    Required,
    TypeVar,
    Union,
    cast,
    get_args,
    get_origin,
    get_type_hints,
)

from templates.files.node import Node

T = TypeVar("T")
Schema = Mapping[str, Any]

_ANY_NUMBER = range(-(2**63), 2**63)
_ANY_LENGTH = range(2**31)


def _same(value: Any) -> Any:
    return value


@dataclass(frozen=True, eq=False)
class Shape:
    schema: Schema
    read: Callable[[Node], Any] = _same  # by default the node itself, for the caller to read
    write: Callable[[Any], Any] = _same


@dataclass(frozen=True)
class Key:
    get: Callable[[Any], object] | None = None  # from what is written; by default its attribute of that name
    sparse: bool = False  # left out when empty
    derived: bool = False  # worked out anew, so whatever a file holds there is passed over


def from_json(kind: type[T], node: Node) -> T:
    """Raises the node's error. A key that is null is left out, and an unknown one is a mistake."""
    return cast(T, shape_of(cast(Any, kind)).read(node))


def to_json(kind: object, value: object) -> Any:
    """An object is written from anything that has its keys as attributes."""
    return shape_of(kind).write(value)


def deferred(kind: object) -> Shape:
    """Written and described as `kind`, and read as a Node, for a caller who needs more than its type."""
    return replace(shape_of(kind), read=_same)


@cache
def key_types(kind: Any) -> dict[str, Any]:
    hints = get_type_hints(kind, include_extras=True)
    return {part.name: hints[part.name] for part in fields(kind)} if is_dataclass(kind) else hints


@cache
def shape_of(kind: Any, limit: range | None = None) -> Shape:
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Required:
        return shape_of(parts[0])
    if origin is Annotated:
        shape = _extra(kind, Shape) or shape_of(parts[0], _extra(kind, range))
        described = {"description": text} if (text := _extra(kind, str)) else {}
        return Shape({**shape.schema, **described}, shape.read, shape.write)
    if origin in (Union, UnionType):
        (inner,) = (part for part in parts if part is not NoneType)
        return _nullable(shape_of(inner, limit))
    if origin is Literal:
        return Shape({"type": "string", "enum": list(parts)}, lambda node: node.choice(parts))
    if origin in (tuple, list):
        return _array(origin, shape_of(parts[0]), limit or _ANY_LENGTH)
    if origin in (Mapping, dict):
        return _mapping(shape_of(parts[0]), shape_of(parts[1]), limit or _ANY_LENGTH)
    plain = {
        Any: Shape({}, attrgetter("value")),
        bool: Shape({"type": "boolean"}, Node.boolean),
        int: Shape({"type": "integer"}, lambda node: node.whole(limit or _ANY_NUMBER)),
        float: Shape({"type": "number"}, _read_share),
        str: Shape({"type": "string"}, lambda node: _read_text(node, limit or _ANY_LENGTH)),
    }
    return plain.get(kind) or _object(kind)


def _extra(kind: Any, sort: type[T]) -> T | None:
    kind = get_args(kind)[0] if get_origin(kind) is Required else kind
    return next(
        (extra for extra in reversed(getattr(kind, "__metadata__", ())) if isinstance(extra, sort)), None
    )


def _read_share(node: Node) -> float:
    with suppress(TypeError, ValueError):
        if 0 <= (share := float(str(node.value))) <= 1:
            return share
    raise node.expected("value.share")


def _read_text(node: Node, lengths: range) -> str:
    if len(text := node.name()) not in lengths:
        raise node.error("value.too_long", most=lengths[-1], count=len(text))
    return text


def _nullable(shape: Shape) -> Shape:
    return Shape(
        {**shape.schema, "type": [shape.schema["type"], "null"]},
        lambda node: None if node.value is None else shape.read(node),
        lambda value: None if value is None else shape.write(value),
    )


def _array(sequence: type, item: Shape, lengths: range) -> Shape:
    return Shape(
        {"type": "array", "items": item.schema},
        lambda node: sequence(map(item.read, node.items(lengths, "items.entries"))),
        lambda values: [item.write(value) for value in values],
    )


def _mapping(key: Shape, item: Shape, lengths: range) -> Shape:
    def read(node: Node) -> dict[Any, Any]:
        entries = node.entries()
        node.holding(list(entries)).items(lengths, "items.entries")
        return {key.read(entry.holding(name)): item.read(entry) for name, entry in entries.items()}

    schema = {"type": "object", "propertyNames": key.schema, "additionalProperties": item.schema}
    return Shape(schema, read, lambda values: {str(k): item.write(v) for k, v in values.items()})


def _object(kind: Any) -> Shape:
    shapes = {name: shape_of(hint) for name, hint in key_types(kind).items()}
    keys = {name: _extra(hint, Key) or Key() for name, hint in key_types(kind).items()}
    if is_dataclass(kind):
        required = [one.name for one in fields(kind) if one.default is MISSING is one.default_factory]
    else:
        required = sorted(kind.__required_keys__)

    def read(node: Node) -> Any:
        given = node.given(shapes, required).items()
        return kind(**{name: shapes[name].read(entry) for name, entry in given if not keys[name].derived})

    def write(holder: object) -> dict[str, Any]:
        values = ((name, key.get(holder) if key.get else getattr(holder, name)) for name, key in keys.items())
        return {name: shapes[name].write(value) for name, value in values if value or not keys[name].sparse}

    schema = {
        "title": kind.__name__.removesuffix("Json"),
        "type": "object",
        "properties": {name: shape.schema for name, shape in shapes.items()},
        "required": [name for name, key in keys.items() if not key.sparse],
    }
    return Shape(schema, read, write)
