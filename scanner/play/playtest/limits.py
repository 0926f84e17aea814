"""The size of a playtest. Kept apart, so that the command's help needs no heavy import."""

DEFAULT_GAMES = 200
DEFAULT_PLAYERS = 4
GAMES = range(1, 10_001)
# A warning rests on dozens of games, which someone who asks for fewer than this does not expect.
FEWEST_TO_JUDGE = 5
PLAYERS = range(1, 21)
