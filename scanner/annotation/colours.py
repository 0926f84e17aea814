"""The colours of an annotation, as `#rrggbb`. Each also has a shape or a sign of its own."""

INK = "#23313f"
MUTED = "#66737f"
PAPER = "#fdf8ec"
RULE = "#e6dcc3"
WHITE = "#ffffff"
READING = "#17796b"
PEN = "#1d3fa3"
DOUBT = "#7a3fc0"
ESTATE = "#0b6fc2"
SEVERITIES = {"error": "#cf2e2e", "warning": "#b96a00"}
