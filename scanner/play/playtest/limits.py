"""The size of a playtest. Kept apart, so that the command's help needs no heavy import."""

DEFAULT_GAMES = 200
DEFAULT_PLAYERS = 4
GAMES = range(1, 10_001)
FEWEST_TO_JUDGE = (
    5  # games. A warning rests on dozens more, which someone who asks for fewer does not expect.
)
PLAYERS = range(1, 21)
