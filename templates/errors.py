"""The one family of exceptions. Each message names the cause and what to do."""


class CompanionError(Exception):
    """Something a user can put right. `exit_status` is what the commands exit with."""

    exit_status = 2


class UsageError(CompanionError):
    """An option or argument that makes no sense."""


class TemplateError(CompanionError):
    """A template that is wrong, or that does not fit the paper."""


class UnreadableError(CompanionError):
    """An input from which no sheet could be read. The message does not name the input."""

    exit_status = 3
