"""The towns that are kept."""

import json
import secrets
import sqlite3
from collections.abc import Collection
from contextlib import suppress
from datetime import UTC, datetime
from itertools import count
from typing import Any, NamedTuple

from scanner.web.designer.design import design_of
from scanner.web.errors import ConflictError, DamagedError, GoneError
from scanner.web.views.town import town_view
from templates.errors import TemplateError, UsageError
from templates.layouts.codes.payload import rules_digest
from templates.messages import Phrase
from templates.messages.language import ENGLISH, language
from templates.town import limits
from templates.town.language_files import own_wording
from templates.town.loader import built_in, template_from_json, template_to_json
from templates.town.model import Template
from templates.town.toml.document import TomlDocument

MAX_TOWNS = 200
_ID_BYTES = 9


class Stamp(NamedTuple):
    """Which version of a design this is."""

    writer: str
    step: int


def list_towns(db: sqlite3.Connection) -> list[dict[str, Any]]:
    """The last changed comes first. Only one that is `sound` has the keys of a town for the page."""
    rows = db.execute("SELECT id, changed, design FROM towns ORDER BY changed DESC, rowid DESC").fetchall()
    return [{"id": town, "changed": changed, **_summary(design)} for town, changed, design in rows]


def create_town(db: sqlite3.Connection, start: Template) -> str:
    titles = [_summary(design)["title"] for (design,) in db.execute("SELECT design FROM towns")]
    if len(titles) >= MAX_TOWNS:
        raise UsageError("designer.too_many", most=MAX_TOWNS)
    stem = (
        str(Phrase("designer.new_town"))
        if start.look.title == built_in(start.base).look.title
        else start.look.title
    )
    numbered = (
        f"{stem[: limits.TITLE_CHARACTERS - 4]} {number}" if number > 1 else stem for number in count(1)
    )
    design = {**design_of(start), "title": next(title for title in numbered if title not in titles)}
    if start.look.chosen_language is None and not own_wording(start.look) and language() != ENGLISH:
        design["language"] = language()
    town = secrets.token_urlsafe(_ID_BYTES)
    db.execute("INSERT INTO towns VALUES (?, ?, ?, '', 0)", (town, _now(), json.dumps(design)))
    return town


def load_town(db: sqlite3.Connection, town: str) -> tuple[TomlDocument, Stamp]:
    row = db.execute("SELECT design, writer, step FROM towns WHERE id = ?", (town,)).fetchone()
    if row is None:
        raise GoneError("designer.deleted")
    return _parsed(row[0]), Stamp(*row[1:])


def save_town(db: sqlite3.Connection, town: str, design: TomlDocument, stamp: Stamp, opened: Stamp) -> None:
    """`opened` is the version that this writer began with. Its saves may arrive twice, or out of order."""
    _, stored = load_town(db, town)
    if stored != opened and stored.writer != stamp.writer:
        raise ConflictError("designer.changed")
    if stored.writer != stamp.writer or stored.step < stamp.step:
        db.execute(
            "UPDATE towns SET changed = ?, design = ?, writer = ?, step = ? WHERE id = ?",
            (_now(), json.dumps(design), *stamp, town),
        )


def delete_town(db: sqlite3.Connection, town: str) -> None:
    """Games hold their own copy of the rules, and what was printed is kept apart, so both outlive it."""
    db.execute("DELETE FROM towns WHERE id = ?", (town,))


def keep_printed(db: sqlite3.Connection, template: Template) -> None:
    """Sheets whose codes lack their rules can only be read with this very version."""
    db.execute("INSERT OR IGNORE INTO printed_towns VALUES (?)", (json.dumps(template_to_json(template)),))


def printed_town(db: sqlite3.Connection, digests: Collection[object]) -> Template | None:
    """The last printed whose rules have one of these digests."""
    for (text,) in db.execute("SELECT template FROM printed_towns ORDER BY rowid DESC") if digests else ():
        with suppress(ValueError, TemplateError):
            if rules_digest((template := template_from_json(json.loads(text))).rules) in digests:
                return template
    return None


def _parsed(text: str) -> TomlDocument:
    try:
        design = json.loads(text)
    except ValueError:
        design = None
    if not isinstance(design, dict):
        raise DamagedError("designer.damaged")
    return design


def _summary(text: str) -> dict[str, Any]:
    title = str(Phrase("designer.a_damaged_town"))
    try:
        design = _parsed(text)
        title = str(design.get("title", ""))
        template = template_from_json(design)
    except (DamagedError, TemplateError):
        return {"title": title, "sound": False}
    return {**town_view(template), "sound": True}


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")
