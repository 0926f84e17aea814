"""What every layout tells the printer and the reader."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from templates.layouts.frame import Box, Frame

Version = int | Literal["pad"]
"""The number in the code of a sheet that we print, or any retail pad."""


@dataclass(frozen=True)
class Layout:
    """Millimetres from the top left of one sheet's paper. Fields are sized in units of `scale` millimetres.

    `values` has the place of each printed track value, by track. `areas` has what the artwork needs, under
    names of the layout's own.
    """

    version: Version
    frame: Frame
    scale: float
    fields: Mapping[str, Box] = field(hash=False)
    values: Mapping[str, tuple[Box, ...]] = field(hash=False)
    areas: Mapping[str, Box] = field(hash=False)
    rule_codes: tuple[Box, ...] = ()
    twins: Mapping[str, Box] = field(default_factory=dict, hash=False)  # a second place for a field
