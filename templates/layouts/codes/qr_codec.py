"""The library that writes and reads QR codes."""

from collections.abc import Sequence
from typing import Any, Protocol

from templates.platforms import PlatformPart

Grid = Sequence[Sequence[bool]]
"""Rows of modules; True is black."""


class QrCodec(Protocol):
    def encode(self, payload: bytes, level: str, mask: int | None = None) -> Grid:
        """`level` is that of the error correction: L, M, Q or H."""

    def decode(self, grey: Any, is_pure: bool) -> list[bytes]:
        """`grey` is an array. A pure picture holds one upright code and nothing else."""


class Zxing:
    def encode(self, payload: bytes, level: str, mask: int | None = None) -> Grid:
        import zxingcpp

        options = {} if mask is None else {"data_mask": mask}
        code = zxingcpp.create_barcode(
            payload, zxingcpp.BarcodeFormat.QRCode, eci=0, ec_level=level, **options
        )
        image: Any = code.to_image(add_quiet_zones=False)  # the stubs do not know it for a buffer of rows
        rows: Any = memoryview(image).tolist()
        return [[shade == 0 for shade in row] for row in rows]

    def decode(self, grey: Any, is_pure: bool) -> list[bytes]:
        import zxingcpp

        qr_only: Any = zxingcpp.BarcodeFormat.QRCode  # every release takes one format; not every stub says so
        codes = zxingcpp.read_barcodes(grey, formats=qr_only, try_downscale=False, is_pure=is_pure)
        return [bytes(code.bytes) for code in codes]


QR_CODEC: PlatformPart[QrCodec] = PlatformPart(Zxing())
