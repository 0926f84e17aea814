"""The colours of an annotation. Each also has a shape or a sign of its own."""

from sheetgen.drawing.colour import Colour

INK = Colour.parse("#23313f")
MUTED = Colour.parse("#66737f")
PAPER = Colour.parse("#fdf8ec")
RULE = Colour.parse("#e6dcc3")
READING = Colour.parse("#17796b")
PEN = Colour.parse("#1d3fa3")
DOUBT = Colour.parse("#7a3fc0")
SEVERITIES = {"error": Colour.parse("#cf2e2e"), "warning": Colour.parse("#b96a00")}
