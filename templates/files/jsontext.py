"""JSON as people type it, and JSON that people can edit."""

import json
from typing import Any

from templates.errors import UnreadableError
from templates.files.text import decode_text, printable

MAX_TEXT_BYTES = 100_000_000  # the report of the largest tournament fits
MAX_NESTING = 32  # brackets within brackets
MAX_BRACKETS = 1_500_000  # each costs memory out of all proportion to its two bytes
MAX_VALUES = 3_000_000

_LINE_WIDTH = 100
_TOO_DEEP = f"Its brackets are nested more than {MAX_NESTING} deep, which no record, report or deal is."
_SLIPS = {
    "'": 'Use straight double quotes (").',
    **dict.fromkeys("“”„‘’", 'Use straight double quotes ("), not those of a word processor.'),
    **dict.fromkeys("/#", "Remove the comment: JSON has none."),
    "`": "Remove the lines of backticks that came with copying it.",
}


def parse_json(data: bytes) -> object:
    """Raises UnreadableError, naming the line."""
    check_json_size(len(data))
    if data.count(b"{") + data.count(b"[") > MAX_BRACKETS or data.count(b",") > MAX_VALUES:
        raise UnreadableError(
            f"It holds more than {MAX_BRACKETS:,} lists and objects or {MAX_VALUES:,} values. Split it."
        )
    try:
        value = json.loads(decode_text(data).replace("\u00a0", " "), object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise UnreadableError(_syntax_message(error)) from None
    except RecursionError:
        raise UnreadableError(_TOO_DEEP) from None
    except ValueError:
        raise UnreadableError("It holds a number with thousands of digits. Correct it.") from None
    _check_nesting(value)
    return value


def check_json_size(size: int) -> None:
    if size > MAX_TEXT_BYTES:
        raise UnreadableError(f"It is larger than {MAX_TEXT_BYTES / 1e6:g} MB, the limit for JSON. Split it.")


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
            raise UnreadableError(f"The key '{printable(key)}' stands twice in one object. Keep one.")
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


def _syntax_message(error: json.JSONDecodeError) -> str:
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :].strip()
    if not before and not rest:
        return "The file is empty. Copy or save it again."
    if not rest or error.msg.startswith("Unterminated") or _is_cut_word(rest):
        return f"The JSON is cut short at line {error.lineno}. Save or copy the whole file again."
    if error.msg == "Extra data":
        advice = "A file holds one record or report: remove what follows it."
    elif "trailing comma" in error.msg or (before.endswith(",") and rest[0] in "]}"):
        advice = "Remove the comma before the closing bracket."
    else:
        advice = _SLIPS.get(rest[0], "Look there for a missing comma, quote or bracket.")
    return f"It is not valid JSON at line {error.lineno}, column {error.colno}. {advice}"


def _is_cut_word(rest: str) -> bool:
    return any(word.startswith(rest) for word in ("null", "true", "false", "-"))
