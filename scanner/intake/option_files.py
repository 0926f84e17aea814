"""Options that name a file."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from scanner.intake.inputs import load_file
from scanner.results.options import check_options
from templates.dealing.deal import deal_from_json
from templates.errors import UnreadableError, UsageError
from templates.jsontext import parse_json


def load_options(options: Mapping[str, object]) -> dict[str, Any]:
    """As `check_options`, for a caller who may name the deal's file."""
    deal = options.get("deal")
    if not isinstance(deal, str | os.PathLike):
        return check_options(options)
    try:
        loaded = deal_from_json(parse_json(load_file(Path(deal))))
    except (UnreadableError, UsageError) as error:
        raise UsageError(f"--deal {os.fspath(deal)}: {error}") from None
    return check_options({**options, "deal": loaded})
