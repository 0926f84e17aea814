"""Why a request about something stored fails."""

from templates.errors import CompanionError


class GoneError(CompanionError):
    """No such game, sheet or town."""


class ConflictError(CompanionError):
    """A change that no longer fits, because of what has happened since it was asked for."""


class DamagedError(CompanionError):
    """Something stored that cannot be read back."""
