"""Sheets joining and leaving a game, and their corrections."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import get_args

from scanner.results.options import settle
from scanner.results.report import Reading
from scanner.results.sheet import ROUND, track_of
from scanner.results.tournament.placing import claims_of
from scanner.results.tournament.remarks import sheet_named
from scanner.rules.wording import field_named, named, reading_named
from scanner.web.errors import ConflictError
from scanner.web.games.settings import GameOption, GameSettings, change_settings
from scanner.web.games.state import Change, Entry, SavedGame, TableGame, TournamentGame, Unread, Upload
from templates.errors import UsageError
from templates.messages import Phrase
from templates.messages.language import ENGLISH
from templates.town.loader import BUILT_IN_NAMES, template_to_json

LABELS = {"name", ROUND}
"""The answers that say whose a sheet is, and not what was played."""
_NAMES_LISTED = 4
_MOST_UNREAD = 20


def add_sheets(game: SavedGame, uploads: Sequence[Upload], reading: Reading, pick: str) -> Change[SavedGame]:
    """`uploads` hold the sheets of the `reading`. `pick` is the same for photos that were chosen together."""
    notes: list[Phrase | None] = list(reading.problems)
    adopted = None
    if isinstance(game, TournamentGame):  # which knows the seats that have no sheet
        notes += [entry.problem for entry in reading.unread]
    else:
        taken = _adopt(_with_unread(game, reading, pick), reading)
        game, adopted = taken.game, taken.said
        notes += [adopted, _unused_settings(game, reading)]
    entries = [Entry(number, upload) for number, upload in enumerate(uploads, game.last_number + 1)]
    added = _added(game, entries)
    said = Phrase("term.sentences", items=[added.said, adopted]) if entries else Phrase("game.unread")
    return replace(added, said=said, notes=tuple(filter(None, notes)), unreadable=reading.unreadable)


def add_typed_sheet(game: SavedGame, blank: Upload, values: Mapping[str, str]) -> Change[SavedGame]:
    """All that was typed counts as answers, so no retake replaces it without asking."""
    entry = Entry(game.last_number + 1, blank)
    for field, value in values.items():
        entry = answered(entry, field, value)
    return _added(game, [entry])


def add_waiting_sheet(game: SavedGame, upload: Upload) -> Change[SavedGame]:
    if isinstance(game, TableGame):
        game = replace(game, unread=tuple(one for one in game.unread if one.beside_sheet))
    return _added(game, [Entry(game.last_number + 1, upload)])


def remove_sheet(game: SavedGame, upload_id: str) -> Change[SavedGame]:
    entry = game.entry(upload_id)
    name = entry.mention if entry.upload.sheet else Phrase("game.a_damaged_sheet")
    return Change(game.without(entry), Phrase("game.removed", sheet=name))


def correct_sheet(
    game: SavedGame, upload_id: str, field: str, value: str, seen: str | None
) -> Change[SavedGame]:
    """`seen` is what the phone showed there: an answer that it had not yet seen is not overwritten."""
    before = game.entry(upload_id)
    after = answered(before, field, value)
    old, new = before.sheet.held(field), after.sheet.held(field)
    place = _place_named(after, field)
    if seen is not None and old not in (seen, new):
        raise ConflictError("game.answered_since", place=place, reading=reading_named(old))
    code = "game.confirmed" if old == new else "game.corrected"
    said = Phrase(code, sheet=after.mention, place=place, new=reading_named(new), old=reading_named(old))
    if field == "name":
        said = Phrase("game.renamed", old=before.mention, new=after.mention)
    return Change(game.with_entries(after), None if after == before else said)


def answered(entry: Entry, field: str, value: str) -> Entry:
    """Each field that the answer changes or settles gets one of its own, as a count sets a whole track."""
    before = entry.sheet
    after = before.corrected(field, value.strip())
    old, new = ({**sheet.values(), ROUND: sheet.held(ROUND)} for sheet in (before, after))
    settled = {doubt.field for doubt in before.doubts if field in (doubt.field, track_of(doubt.field))}
    if before.suggested_name != after.suggested_name:
        settled.add("name")
    touched = (name for name in {**old, **new} if old.get(name) != new.get(name) or name in settled)
    return replace(entry, answers={**entry.answers, **{name: new.get(name, "") for name in touched}})


def dismiss_unread(game: TableGame) -> Change[TableGame]:
    return Change(replace(game, unread=()), Phrase("game.none_missing"))


def _added(game: SavedGame, entries: Sequence[Entry]) -> Change[SavedGame]:
    game, who = game.with_entries(*entries), Phrase("game.sheets", count=len(entries))
    if len(entries) <= _NAMES_LISTED:
        who = named(
            list(_seats(game, entries))
            if isinstance(game, TournamentGame)
            else [entry.mention for entry in entries]
        )
    return Change(game, Phrase("game.added", sheets=who), tuple(entry.upload.id for entry in entries))


def _seats(game: TournamentGame, entries: Sequence[Entry]) -> Iterator[Phrase]:
    claims = claims_of([entry.sheet for entry in game.sheets], game.tournament)
    seats = {entry.number: claim.booking for entry, claim in zip(game.sheets, claims, strict=True)}
    for entry in entries:
        if not (seat := seats[entry.number]):
            yield Phrase("game.seatless", sheet=entry.mention)
        elif any(other == seat and number < entry.number for number, other in seats.items()):
            yield Phrase("game.second_sheet", player=seat.player, round=seat.round)
        else:
            yield sheet_named(seat)


def _place_named(entry: Entry, field: str) -> Phrase:
    if field in entry.sheet.record.crossed:
        return Phrase("game.a_count")
    return Phrase("game.the_round") if field == ROUND else field_named(field)


def _with_unread(game: TableGame, reading: Reading, pick: str) -> TableGame:
    """A photo that gave nothing is usually taken again, so the next sheet makes up for it.

    One of the same `pick` does not. Nor does any sheet make up for what lay beside another.
    """
    kept = [
        one for one in game.unread if not reading.sheets or one.beside_sheet or (pick and one.pick == pick)
    ]
    for lost in (*reading.unreadable, *reading.unread):
        words = lost.problem.in_every_language()
        kept.append(Unread(lost.source, words.pop(ENGLISH), bool(reading.sheets), pick, words))
    return replace(game, unread=tuple(dict.fromkeys(kept))[-_MOST_UNREAD:])


def _adopt(game: TableGame, reading: Reading) -> Change[TableGame]:
    """An empty game takes the town of its first sheet and the options of a saved report, if they fit."""
    if (
        not reading.sheets
        or game.dealer
        or game.entries
        or template_to_json(game.template) not in BUILT_IN_NAMES
    ):
        return Change(game)
    town = reading.sheets[0].record.template
    with suppress(UsageError):
        saved = settle({}, reading.saved_options).to_json() if reading.saved_options else {}
        options = {key: saved[key] for key in get_args(GameOption) if saved.get(key, []) != []}
        if not any("mode" in stated for _, stated in reading.saved_options):  # as in a list of records
            options.pop("mode", None)
        settle({"plans": options.get("plans", game.options["plans"])}).game.plans_in_play(town.rules)
        taken = change_settings(
            game, GameSettings(template=template_to_json(town), options=options), None, seed=0
        )
        code = "game.settings_of_report" if saved else "game.settings_of_sheet"
        return Change(taken.game, taken.said and Phrase(code, settings=taken.said))
    return Change(game)


def _unused_settings(game: TableGame, reading: Reading) -> Phrase | None:
    saved = ((key, options.get(key)) for _, options in reading.saved_options for key in get_args(GameOption))
    differ = any(value not in (None, (), game.options.get(key)) for key, value in saved if key != "deal")
    return Phrase("game.other_settings") if differ else None
