"""The game played move by move. It shares no logic with the checks, which are tested against it."""
