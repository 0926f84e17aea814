"""Listening in on the pen, which knows how far it shrank each text."""

import re

from sheetgen.drawing.pen import Pen

ENGLISH_WORD = re.compile(r"\b(the|and|of|Round|Street|Player|Estates|Ducklings?)\b")


def record_texts(monkeypatch):
    """A list that gains each line of text as it is drawn, with its size before any magnifying."""
    lines, draw = [], Pen.text

    def record(pen, text, x, y, size, *colour, **options):
        fit, weight = options.get("fit"), options.get("weight", "regular")
        lines.append((text, pen.fonts.fit(text, size, fit, weight) if fit else size))
        return draw(pen, text, x, y, size, *colour, **options)

    monkeypatch.setattr(Pen, "text", record)
    return lines
