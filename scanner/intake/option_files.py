"""Options that name a file."""

import os
from collections.abc import Mapping
from typing import Any

from scanner.intake.folders import file_input
from scanner.results.option_list import check_options
from templates.dealing.deal import deal_from_json
from templates.errors import UnreadableError, UsageError
from templates.files.jsontext import parse_json


def load_options(options: Mapping[str, object]) -> dict[str, Any]:
    """As `check_options`, for a caller who may name the deal's file."""
    deal = options.get("deal")
    if not isinstance(deal, str | os.PathLike):
        return check_options(options)
    try:
        loaded = deal_from_json(parse_json(file_input(os.fspath(deal)).load()))
    except (UnreadableError, UsageError) as error:
        raise UsageError(
            "option.deal_file", about="deal", name=os.fspath(deal), cause=error.problem
        ) from None
    return check_options({**options, "deal": loaded})
