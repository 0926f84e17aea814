"""Problems as data, and the one family of exceptions. Each problem names the cause and what to do."""

import errno
from collections.abc import Mapping
from typing import Any

from templates.messages import Phrase, Translations

DISK_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class Message(str):
    """A problem in a terminal's words, as the public API gives it. `plain` has those for a page."""

    plain: str
    about: str


class Problem(Phrase):
    """A refusal, finding or note: a code, a place and arguments.

    The place, `about`, is the option or field at fault, so that a page can point at its control.
    By default it is that of the argument `cause`.
    """

    def __init__(self, code: str, /, about: str = "", **arguments: Any) -> None:
        super().__init__(code, **arguments)
        self.about: str = about or getattr(arguments.get("cause"), "about", "")

    @property
    def root(self) -> Phrase:
        """The innermost cause, without the file or page that it is about."""
        cause = self.arguments.get("cause")
        return cause.root if isinstance(cause, Problem) else self

    @property
    def message(self) -> Message:
        message = Message(self.words("terminal"))
        message.plain, message.about = self.words("page"), self.about
        return message


def stored_problem(text: str | Mapping[str, str]) -> Problem:
    """One that was saved as words, perhaps in every language."""
    return Problem("file.stored", text=text if isinstance(text, str) else Translations(text))


class CompanionError(Exception):
    """Something a user can put right. `exit_status` is what the commands exit with."""

    exit_status = 2

    def __init__(self, code: str | Problem, /, about: str = "", **arguments: Any) -> None:
        self.problem = code if isinstance(code, Problem) else Problem(code, about, **arguments)
        super().__init__(self.problem)

    @property
    def message(self) -> Message:
        return self.problem.message


class UsageError(CompanionError):
    """An option, argument, deal, roster or tournament file that makes no sense."""


class TemplateError(CompanionError):
    """A template that is wrong, or that does not fit the paper."""


class UnreadableError(CompanionError):
    """An input from which no sheet could be read. The problem does not name the input."""

    exit_status = 3
