"""The one family of exceptions. Each message names the cause and what to do."""

import errno
from typing import Self

DISK_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class Message(str):
    """Words for a terminal, which may name flags and field ids, and the same without them for a page."""

    plain: str
    about: str  # the option or field at fault, so that a page can point at its control

    def __new__(cls, text: str, plain: str | None = None, about: str = "") -> Self:
        message = super().__new__(cls, text)
        message.plain = plain_words(text) if plain is None else plain
        message.about = about or getattr(text, "about", "")
        return message

    def after(self, lead: str, plain_lead: str | None = None) -> "Message":
        """With something in front, such as "Page 2: "."""
        return Message(lead + self, (lead if plain_lead is None else plain_lead) + self.plain, self.about)


def plain_words(text: str) -> str:
    """A note, or the message of an error or an unreadable input, for someone who has no command line."""
    return text.plain if isinstance(text, Message) else text


class CompanionError(Exception):
    """Something a user can put right. `exit_status` is what the commands exit with."""

    exit_status = 2

    def __init__(self, message: object = "", *details: object, plain: str | None = None, about: str = ""):
        super().__init__(message, *details)
        self.message = Message(message if isinstance(message, str) else str(message), plain, about)


class UsageError(CompanionError):
    """An option or argument that makes no sense."""


class DealError(UsageError):
    """A deal's JSON that is wrong. The message names the place."""


class TemplateError(CompanionError):
    """A template that is wrong, or that does not fit the paper."""


class UnreadableError(CompanionError):
    """An input from which no sheet could be read. The message does not name the input."""

    exit_status = 3


class RecordError(UnreadableError):
    """A record or saved report that is wrong, or does not fit its town. The message names the place."""
