"""Sheets joining and leaving a game, and their corrections."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from scanner.results.options import check_options, settle
from scanner.results.repeats import same_houses
from scanner.results.report import Reading
from scanner.results.sheet import Sheet
from scanner.rules.record import blank_record
from scanner.rules.wording import count_of, field_named, listing, reading_named
from scanner.web.games import history, rows
from scanner.web.games.draft import ROUND, GameDraft, held_in
from scanner.web.games.kinds import GAME
from scanner.web.games.rows import SHEET_GONE, StoredSheet
from scanner.web.games.settings import GAME_OPTIONS, change_settings, options_in_force
from scanner.web.games.unread import note_unread
from scanner.web.store import ConflictError, DamagedError, GoneError
from templates.errors import Message, UsageError, plain_words
from templates.town.fields import BLANK
from templates.town.loader import BUILT_IN_NAMES, template_to_json

_NAMES_LISTED = 4


def add_sheets(
    draft: GameDraft, reading: Reading, replaced: str | None = None, *, ask: bool = False, pick: str = ""
) -> str:
    """With `ask`, a retake that may be a mistake waits, hidden, for `accept_sheet`."""
    draft.answer |= {
        "added": [],
        "unreadable": [
            {"source": one.source, "message": plain_words(one.message), "about": Message(one.message).about}
            for one in reading.unreadable
        ],
        "notes": [plain_words(note) for note in reading.notes],
    }
    if draft.game.kind == GAME and not replaced:  # a tournament knows which seats have no sheet
        note_unread(draft, reading, pick)
    else:
        draft.answer["notes"] += [plain_words(one.message) for one in reading.unread]
    if not reading.sheets:
        return "A file could not be read." if draft.edits else ""
    if replaced:
        return _retake(draft, reading, replaced, ask)
    adopted = _adopt(draft, reading)
    draft.answer["notes"] += filter(None, [adopted, _unused_settings(draft, reading)])
    names = [_seat(draft, _insert(draft, sheet)).mention for sheet in reading.sheets]
    who = listing(names) if len(names) <= _NAMES_LISTED else count_of(len(names), "sheet")
    return f"Added {who}. {adopted}".strip()


def add_typed_sheet(draft: GameDraft, values: Mapping[str, str]) -> str:
    sheet = Sheet("Entered by hand", blank_record(draft.game.template))
    for field, value in values.items():
        sheet = sheet.corrected(field, value.strip())
    return add_sheets(draft, Reading((sheet,)))


def accept_sheet(draft: GameDraft, sheet_id: str, replaced: str | None) -> str:
    """The answer to a retake's question: in place of the old sheet, or beside it."""
    draft.answer["added"] = []
    if draft.get(("shown", sheet_id)):
        return "That photo had already been added."
    waiting = rows.load_sheet(draft.db, draft.game.id, sheet_id, shown=False)
    if replaced:
        return _replace(draft, draft.stored(replaced), waiting)
    return f"Added {_seat(draft, waiting).mention}."


def remove_sheet(draft: GameDraft, sheet_id: str) -> str:
    try:
        name = draft.stored(sheet_id).mention
    except DamagedError:
        name = "a damaged sheet"
    draft.set(("shown", sheet_id), False)
    return f"Removed {name}."


def correct_sheet(draft: GameDraft, sheet_id: str, field: str, value: str, seen: str | None = None) -> str:
    """`seen` is what the phone showed there: an answer that it had not yet seen is not overwritten."""
    before = draft.stored(sheet_id)
    draft.correct(sheet_id, field, value)
    after = draft.stored(sheet_id)
    old, new = held_in(before.sheet, field), held_in(after.sheet, field)
    place = _place_named(after.sheet, field)
    if seen is not None and old not in (seen, new):
        raise ConflictError(
            f"Another phone has just set {place} to {reading_named(old)}, so yours was not saved."
        )
    if not draft.edits:
        return ""
    if field == "name":
        return f"{before.mention} is now called {after.mention}."
    if old == new:
        return f"{after.mention}: {place} is confirmed as {reading_named(new)}."
    return f"{after.mention}: {place} is now {reading_named(new)} (was {reading_named(old)})."


def _place_named(sheet: Sheet, field: str) -> str:
    if field in sheet.record.crossed:
        return "the count of a track"
    return "the round" if field == ROUND else field_named(field)


def _insert(draft: GameDraft, sheet: Sheet) -> StoredSheet:
    seat = rows.free_seat(draft.db, draft.game.id)
    return StoredSheet(
        rows.insert_sheet(draft.db, draft.game.id, seat, sheet), seat, sheet, bool(sheet.picture)
    )


def _seat(draft: GameDraft, stored: StoredSheet) -> StoredSheet:
    draft.set(("shown", stored.id), True)
    draft.answer["added"].append(stored.id)
    return stored


def _retake(draft: GameDraft, reading: Reading, replaced: str, ask: bool) -> str:
    if len(reading.sheets) > 1:
        raise UsageError(
            f"A retake must show one sheet, and this shows {len(reading.sheets)}. Photograph it alone."
        )
    new = _insert(draft, reading.sheets[0])
    try:
        old = draft.stored(replaced)
    except GoneError:
        if not ask:
            raise
        draft.answer["question"] = {"sheet": new.id, "replaces": None, "text": SHEET_GONE}
        return ""
    if not ask:
        new = replace(new, sheet=new.sheet.corrected("name", "")) if old.sheet.known_name else new
    elif worry := _worry(draft, old, new.sheet):
        draft.answer["question"] = {"sheet": new.id, "replaces": old.id, "name": old.name, "text": worry}
        return ""
    return _replace(draft, old, new)


def _worry(draft: GameDraft, old: StoredSheet, new: Sheet) -> str:
    """Why a retake may lose work, if it may."""
    was, now = old.sheet.values(), new.values()
    if new.record == blank_record(new.record.template, new.record.player):
        return "No writing was found on the new photo."
    names = {old.sheet.known_name.casefold(), new.known_name.casefold()} - {""}
    if len(names) > 1 or not same_houses(old.sheet, new):
        return f"The new photo looks like {new.known_name or 'another player'}'s sheet."
    lost = [
        f"{field_named(field)} ({reading_named(was[field])})"
        for field in sorted(history.corrected_fields(draft, old.id) & was.keys() - {"name"})
        if was[field] != now.get(field, BLANK[0])
    ]
    return f"The new photo reads otherwise than you corrected {listing(lost)}." if lost else ""


def _replace(draft: GameDraft, old: StoredSheet, new: StoredSheet) -> str:
    """The new sheet takes the old one's seat, its name and round, and the answers that it agrees with."""
    sheet = new.sheet
    if old.sheet.known_name and not sheet.known_name:
        sheet = sheet.corrected("name", old.sheet.known_name)
    if old.sheet.round is not None and sheet.round is None:
        sheet = sheet.corrected(ROUND, str(old.sheet.round))
    answered, was = history.corrected_fields(draft, old.id), old.sheet.values()
    doubts = tuple(
        one for one in sheet.doubts if one.field not in answered or was.get(one.field) != one.value
    )
    rows.save_sheet(draft.db, replace(new, seat=old.seat, sheet=replace(sheet, doubts=doubts)))
    draft.set(("shown", old.id), False)
    _seat(draft, new)
    changed = sum(value != was.get(field) for field, value in sheet.values().items() if field != "name")
    return f"{old.mention} has a new photo: {count_of(changed, 'field reads', 'fields read')} otherwise."


def _adopt(draft: GameDraft, reading: Reading) -> str:
    """An empty game takes the town of its first sheet and the options of a saved report, if they fit."""
    game, town = draft.game, reading.sheets[0].record.template
    built_in = template_to_json(game.template) in BUILT_IN_NAMES
    if game.kind != GAME or game.dealer or not built_in or rows.count_sheets(draft.db, game.id):
        return ""
    with suppress(UsageError):
        saved = settle({}, reading.saved_options).to_json() if reading.saved_options else {}
        wanted = {
            key: value for key, value in saved.items() if value != [] and key in (*GAME_OPTIONS, "deal")
        }
        settle(check_options({"plans": wanted.get("plans", game.options["plans"])})).game.plans_in_play(
            town.rules
        )
        if said := change_settings(draft, {"template": template_to_json(town), **wanted}):
            return f"The game took its settings from this {'saved report' if saved else 'sheet'}. {said}"
    return ""


def _unused_settings(draft: GameDraft, reading: Reading) -> str:
    own = check_options(options_in_force(draft.game))
    saved = ((key, options.get(key)) for _, options in reading.saved_options for key in GAME_OPTIONS)
    differ = draft.game.kind == GAME and any(value not in (None, (), own.get(key)) for key, value in saved)
    return "The report was saved with other settings. Its sheets are scored with this game's." * differ
