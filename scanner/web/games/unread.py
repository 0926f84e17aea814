"""What was sent to a game, may be a sheet, and was not read. It keeps the scores provisional."""

from scanner.results.report import Reading
from scanner.results.sheet import Unreadable
from scanner.web.games.draft import GameDraft
from scanner.web.games.rows import StoredGame
from templates.errors import plain_words

_KEY = "unread"
_MOST_KEPT = 20


def unread_of(game: StoredGame) -> tuple[Unreadable, ...]:
    return tuple(Unreadable(entry["source"], entry["message"]) for entry in game.extra.get(_KEY, ()))


def note_unread(draft: GameDraft, reading: Reading, pick: str) -> None:
    """A photo that gave nothing is usually taken again, so the next sheet makes up for it.

    One of the same `pick`, the photos that were chosen together, does not. Nor does any sheet make up for
    what lay beside another, as a page of a scan does.
    """
    kept = [
        entry
        for entry in draft.game.extra.get(_KEY, ())
        if not reading.sheets or entry["beside_sheet"] or (pick and entry["pick"] == pick)
    ]
    facts = {"beside_sheet": bool(reading.sheets), "pick": pick}
    for one in (*reading.unreadable, *reading.unread):
        if (entry := {"source": one.source, "message": plain_words(one.message), **facts}) not in kept:
            kept.append(entry)
    draft.set_extra(_KEY, kept[-_MOST_KEPT:] or None)


def dismiss_unread(draft: GameDraft) -> str:
    draft.set_extra(_KEY, None)
    return "No sheet is missing."
