"""A new photo in place of a sheet. It asks first wherever that may lose what people have made."""

from collections.abc import Sequence
from dataclasses import replace

from scanner.results.copies import same_houses, shared_houses, sure_differences
from scanner.results.report import Reading
from scanner.results.sheet import ROUND, Sheet
from scanner.rules.wording import field_named, named, reading_named
from scanner.web.games.difference import Edit
from scanner.web.games.sheets import LABELS, add_waiting_sheet
from scanner.web.games.state import Change, Entry, Question, SavedGame, TableGame, Upload
from templates.errors import UsageError
from templates.messages import Phrase

_MOST_MISREAD = 6  # fields of one sheet that two photos read otherwise, with neither in doubt


def retake(game: SavedGame, uploads: Sequence[Upload], reading: Reading, replaced: str) -> Change[SavedGame]:
    if len(uploads) > 1:
        raise UsageError("game.retake_sheets", count=len(uploads))
    old, change = game.find(replaced), Change(game)
    for upload in uploads:
        worry = _worry(game, old, Entry(0, upload).as_read) if old else Phrase("game.sheet_gone")
        change = (
            Change(game, question=Question(upload.id, old, worry))
            if worry
            else accept(game, upload, replaced)
        )
    notes = (*reading.problems, *(entry.problem for entry in reading.unread))
    return replace(change, notes=notes, unreadable=reading.unreadable)


def offer(game: SavedGame, uploads: Sequence[Upload], reading: Reading) -> Change[SavedGame] | None:
    """A question, if a photo sent as a new sheet seems to be a retake. A tournament picks by itself."""
    if not isinstance(game, TableGame) or len(uploads) != 1 or reading.unreadable or reading.unread:
        return None
    (upload,), (new,) = uploads, reading.sheets
    candidates = game.sheets if upload.has_picture and not new.record.is_blank else ()
    if old := next((one for one in candidates if not _is_another(game, one, new)), None):
        again = [Phrase("game.photo_again", sheet=old.name), _worry(game, old, new)]
        return Change(game, question=Question(upload.id, old, Phrase("term.sentences", items=again)))
    return None


def accept(game: SavedGame, upload: Upload, replaced: str | None) -> Change[SavedGame]:
    """The answer to a retake's question: in place of the old sheet, or beside it."""
    if game.find(upload.id):
        return Change(game, Phrase("game.added_already"))
    if not replaced:
        return add_waiting_sheet(game, upload)
    old = game.entry(replaced)
    new = replace(old, upload=upload)
    if is_another := _is_another(game, old, new.as_read):
        # With a number of its own, no undo can carry an answer from one paper to the other.
        new = Entry(game.last_number + 1, upload, took_place=old.place)
    new = replace(new, answers=_kept_answers(old, new.as_read, is_another))
    was = old.sheet.values()
    count = sum(value != was.get(field) for field, value in new.sheet.values().items() if field != "name")
    said = Phrase("game.retaken", sheet=old.mention, count=count)
    return Change(game.without(old).with_entries(new), said, (upload.id,))


def sparing_later_answers(game: SavedGame, undoing: Sequence[Edit]) -> list[Edit]:
    """Undoing a retake brings back the answers that it dropped, but for those given anew since."""
    retaken = {edit.path[1] for edit in undoing if edit.path[2:] == ("upload",)}

    def is_given_anew(edit: Edit) -> bool:
        match edit.path:
            case ["entries", int(number), "answers", str(field)] if number in retaken & game.entries.keys():
                return game.entries[number].answers.get(field) not in (None, edit.before)
        return False

    return [edit for edit in undoing if not is_given_anew(edit)]


def _worry(game: SavedGame, old: Entry, new: Sheet) -> Phrase | None:
    if new.record.is_blank:
        return Phrase("game.retake_blank")
    if _is_another(game, old, new):
        owners = (new.known_name, *(rival.sheet.known_name for rival in _likelier_rivals(game, old, new)))
        owner = next((name for name in owners if name not in ("", old.sheet.known_name)), None)
        return Phrase("game.retake_of", player=owner) if owner else Phrase("game.retake_of_another")
    if lost := sorted(old.answers.keys() - _kept_answers(old, new, is_another=False).keys() - LABELS):
        answers = [
            Phrase("game.answer", field=field_named(field), reading=reading_named(old.answers[field]))
            for field in lost
        ]
        return Phrase("game.retake_disagrees", answers=named(answers))
    # A record was typed, and a saved report holds its corrections as if they had been read.
    count = 0 if old.upload.has_picture else sure_differences(old.sheet, new)
    return Phrase("game.retake_of_file", count=count) if count else None


def _is_another(game: SavedGame, old: Entry, new: Sheet) -> bool:
    """Whether the new photo seems to show another piece of paper."""
    return (
        bool(_likelier_rivals(game, old, new))
        or _is_strangers(old, new)
        or not (same_houses(old.sheet, new) or same_houses(old.as_read, new))
        or min(sure_differences(one, new) for one in (old.sheet, old.as_read)) > _MOST_MISREAD
    )


def _likelier_rivals(game: SavedGame, old: Entry, new: Sheet) -> list[Entry]:
    """Players share their cards, so a rival's houses may be nearly the same. The likeliest comes first."""
    shared = {
        one.number: max(shared_houses(one.sheet, new), shared_houses(one.as_read, new)) for one in game.sheets
    }
    rivals = (
        one for one in game.sheets if shared[one.number] > shared[old.number] and same_houses(one.sheet, new)
    )
    return sorted(rivals, key=lambda one: -shared[one.number])


def _is_strangers(old: Entry, new: Sheet) -> bool:
    """Whether it is printed for someone whom the old sheet names neither now nor as it was read."""
    names = {sheet.known_name.casefold() for sheet in (old.sheet, old.as_read)} - {""}
    return bool(names and new.known_name) and new.known_name.casefold() not in names


def _kept_answers(old: Entry, new: Sheet, is_another: bool) -> dict[str, str]:
    """The name and the round, and the answers that the new photo agrees with."""
    values = {} if is_another else new.values()
    kept = {field: value for field, value in old.answers.items() if values and values.get(field, "") == value}
    if old.sheet.known_name not in ("", new.known_name) and not _is_strangers(old, new):
        kept["name"] = old.sheet.known_name
    if old.sheet.round is not None and new.round is None:
        kept[ROUND] = str(old.sheet.round)
    return kept
