"""A column of rules, each with a picture and a heading, for aid cards and printed deals."""

from collections.abc import Sequence

from sheetgen.cards.studio import Studio
from sheetgen.drawing.fonts import Fonts, shrinking
from sheetgen.drawing.pen import LINE_SPACING
from templates.layouts.frame import Box
from templates.town.model import Reminder

# In text sizes.
_ICON = 2.5
_INDENT = 3.05
_LEAST_GAP = 0.4
_WIDEST_GAP = 1.6


def column_height(fonts: Fonts, reminders: Sequence[Reminder], width: float, size: float) -> float:
    lines = sum(1 + len(_lines(fonts, reminder, width, size)) for reminder in reminders)
    return size * (lines * LINE_SPACING + len(reminders) * _LEAST_GAP)


def fitting_size(fonts: Fonts, reminders: Sequence[Reminder], box: Box, largest: float) -> float:
    """The largest text size at which the column fits."""
    for size in shrinking(largest, 0.98):
        if column_height(fonts, reminders, box.w, size) <= box.h:
            break
    return size


def halves(
    fonts: Fonts, reminders: Sequence[Reminder], width: float, size: float
) -> list[Sequence[Reminder]]:
    """Two columns, as even as can be."""
    splits = ([reminders[:cut], reminders[cut:]] for cut in range(len(reminders), 0, -1))
    return min(splits, key=lambda split: max(column_height(fonts, half, width, size) for half in split))


def draw_column(studio: Studio, reminders: Sequence[Reminder], box: Box, size: float) -> None:
    """Spare height is shared out between the reminders."""
    pen, ink, step = studio.pen, studio.palette.ink, size * LINE_SPACING
    spare = (box.h - column_height(pen.fonts, reminders, box.w, size)) / max(1, len(reminders))
    gap = min(size * _LEAST_GAP + spare, size * _WIDEST_GAP)
    left, top = box.x + size * _INDENT, box.y + gap / 2
    for reminder in reminders:
        lines = _lines(pen.fonts, reminder, box.w, size)
        studio.icon(reminder.topic, box.x + size * _ICON / 2, top + step, size * _ICON)
        pen.text(
            reminder.heading, left, top + step / 2, size * 1.15, ink, weight="black", fit=box.right - left
        )
        for row, line in enumerate(lines, 1):
            pen.text(line, left, top + (row + 0.5) * step, size, ink, fit=box.right - left)
        top += step * (1 + len(lines)) + gap


def _lines(fonts: Fonts, reminder: Reminder, width: float, size: float) -> list[str]:
    return fonts.wrap(reminder.text, size, width - size * _INDENT)
