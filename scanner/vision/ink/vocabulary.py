"""All that the networks can see in a field. The order is that of their outputs."""

from templates.town.fields import BIS, MARKED, ROUNDABOUT, UNMARKED

VOID = "-"  # a dash, a cross, or a number struck out: ink that says the field is empty
ILLEGIBLE = "?"
RINGED = "ringed"
CANCELLED = "cancelled"  # marked, and then scribbled out

HOUSES = (*map(str, range(100)), *(f"{number}{BIS}" for number in range(30)))
POINTS = tuple(map(str, range(-79, 400)))
NUMBER_LOOKS = tuple(dict.fromkeys(("", VOID, ILLEGIBLE, ROUNDABOUT, BIS, *HOUSES, *POINTS)))
MARK_LOOKS = (UNMARKED, MARKED, RINGED, CANCELLED)
