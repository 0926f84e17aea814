"""A code's bytes as the modules of a QR code."""

from collections.abc import Sequence
from functools import lru_cache

Grid = Sequence[Sequence[bool]]
"""Rows of modules; True is black."""


@lru_cache(maxsize=32)
def qr_grid(payload: bytes) -> Grid:
    """The smallest code at level M, strengthened as far as that size allows."""
    from reportlab.graphics.barcode import qrencoder

    levels = qrencoder.QRErrorCorrectLevel
    codes = [qrencoder.QRCode(None, level) for level in (levels.H, levels.Q, levels.M)]
    for code in codes:
        code.addData(qrencoder.QR8bitByte(payload))
    best = min(codes, key=qrencoder.QRCode.calculate_version)
    best.make()
    return tuple(tuple(map(bool, row)) for row in best.modules)
