"""JSON as people type it, and JSON that people can edit."""

import json
from typing import Any

from templates.errors import Problem, UnreadableError
from templates.files.text import decode_text
from templates.messages import Phrase

MAX_TEXT_BYTES = 100_000_000  # the report of the largest tournament fits
MAX_NESTING = 32  # brackets within brackets
MAX_BRACKETS = 1_500_000  # each costs memory out of all proportion to its two bytes
MAX_VALUES = 3_000_000

_LINE_WIDTH = 100
_TOO_DEEP = Problem("file.too_deep", most=MAX_NESTING)
_SLIPS = {
    "'": Phrase("file.single_quotes"),
    **dict.fromkeys("“”„‘’", Phrase("file.curly_quotes")),
    **dict.fromkeys("/#", Phrase("file.comment")),
    "`": Phrase("file.backticks"),
}


def parse_json(data: bytes, encoding: str | None = None) -> object:
    """Raises UnreadableError, naming the line."""
    check_json_size(len(data))
    if data.count(b"{") + data.count(b"[") > MAX_BRACKETS or data.count(b",") > MAX_VALUES:
        raise UnreadableError("file.too_many_values", brackets=MAX_BRACKETS, values=MAX_VALUES)
    try:
        value = json.loads(
            decode_text(data, encoding).replace("\u00a0", " "), object_pairs_hook=_without_repeats
        )
    except json.JSONDecodeError as error:
        raise UnreadableError(_syntax_problem(error)) from None
    except RecursionError:
        raise UnreadableError(_TOO_DEEP) from None
    except ValueError:
        raise UnreadableError("file.huge_number") from None
    _check_nesting(value)
    return value


def check_json_size(size: int) -> None:
    if size > MAX_TEXT_BYTES:
        raise UnreadableError("file.too_large", most=MAX_TEXT_BYTES / 10**6)


def format_json(value: object, indent: str = "", *, ascii: bool = True) -> str:
    """Indented, but with a street's lots on one line. No console or pipe can spoil what is only `ascii`."""
    flat = json.dumps(value, ensure_ascii=ascii)
    if not isinstance(value, dict | list) or len(indent) + len(flat) <= _LINE_WIDTH or _is_row(value):
        return flat
    inner = indent + "  "
    if isinstance(value, list):
        lines = [inner + format_json(item, inner, ascii=ascii) for item in value]
    else:
        lines = [
            f"{inner}{json.dumps(key, ensure_ascii=ascii)}: {format_json(item, inner, ascii=ascii)}"
            for key, item in value.items()
        ]
    return f"{flat[0]}\n" + ",\n".join(lines) + f"\n{indent}{flat[-1]}"


def _is_row(value: object) -> bool:
    return isinstance(value, list) and not any(isinstance(item, dict | list) for item in value)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise UnreadableError("file.repeated_key", key=key)
        table[key] = value
    return table


def _check_nesting(value: object) -> None:
    level = [value]
    for _ in range(MAX_NESTING + 1):
        level = [item for item in level if isinstance(item, dict | list)]
        if not level:
            return
        level = [inner for item in level for inner in _members(item)]
    raise UnreadableError(_TOO_DEEP)


def _members(container: Any) -> Any:
    return container.values() if isinstance(container, dict) else container


def _syntax_problem(error: json.JSONDecodeError) -> Problem:
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :].strip()
    if not before and not rest:
        return Problem("file.empty")
    if not rest or error.msg.startswith("Unterminated") or _is_cut_word(rest):
        return Problem("file.cut_short", line=error.lineno)
    if error.msg == "Extra data":
        advice = Phrase("file.extra_data")
    elif "trailing comma" in error.msg or (before.endswith(",") and rest[0] in "]}"):
        advice = Phrase("file.trailing_comma")
    else:
        advice = _SLIPS.get(rest[0], Phrase("file.missing_sign"))
    return Problem("file.syntax", line=error.lineno, column=error.colno, advice=advice)


def _is_cut_word(rest: str) -> bool:
    return any(word.startswith(rest) for word in ("null", "true", "false", "-"))
