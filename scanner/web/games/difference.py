"""The difference between two states. Applied backwards, it undoes a change and spares later ones."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, fields, is_dataclass, replace
from typing import Any, TypeVar, get_args, get_origin

from scanner.web.errors import ConflictError
from templates.files.node import KeyPath, Node
from templates.files.shapes import from_json, key_types, to_json

State = TypeVar("State")


@dataclass(frozen=True)
class Edit:
    """One value of a state, as JSON. It is None where a mapping lacks the key."""

    path: KeyPath
    before: object
    after: object


def difference(before: State, after: State) -> list[Edit]:
    """It goes into mappings and dataclasses, but not into a type with its own shape, such as a template."""
    return list(_edits(type(before), before, after, ()))


def applied(state: State, edits: Iterable[Edit]) -> State:
    """Raises ConflictError, with the `path`, if a value is neither as it was before its edit nor as after."""
    for edit in edits:
        state = _applied(type(state), state, edit.path, edit)
    return state


def _edits(kind: Any, before: Any, after: Any, path: KeyPath) -> Iterator[Edit]:
    if before is after:
        return
    both = before is not None and after is not None
    if both and get_origin(kind) is Mapping:
        for key in {**before, **after}:
            yield from _edits(get_args(kind)[1], before.get(key), after.get(key), (*path, key))
    elif both and isinstance(kind, type) and is_dataclass(kind):
        for name in (part.name for part in fields(kind) if part.compare):
            yield from _edits(
                key_types(kind)[name], getattr(before, name), getattr(after, name), (*path, name)
            )
    elif before != after:
        yield Edit(path, *(None if value is None else to_json(kind, value) for value in (before, after)))


def _applied(kind: Any, value: Any, path: KeyPath, edit: Edit) -> Any:
    if not path:
        before, after = (
            None if one is None else from_json(kind, Node(one)) for one in (edit.before, edit.after)
        )
        if value in (before, after):
            return after
    elif isinstance(value, Mapping):
        changed = {**value, path[0]: _applied(get_args(kind)[1], value.get(path[0]), path[1:], edit)}
        return {key: item for key, item in changed.items() if item is not None}
    elif value is not None:
        name = str(path[0])
        return replace(value, **{name: _applied(key_types(kind)[name], getattr(value, name), path[1:], edit)})
    raise ConflictError("game.changed_since", path=edit.path)
