"""QR codes in zxing-wasm."""

from typing import Any

import numpy as np
import worker

from templates.layouts.codes.qr_codec import Grid


class ZxingWasm:
    def encode(self, payload: bytes, level: str, mask: int | None = None) -> Grid:
        symbol = worker.qr.write(
            payload, f"eci=0,ecLevel={level}" + ("" if mask is None else f",dataMask={mask}")
        )
        shades = np.frombuffer(symbol.data.to_bytes(), np.uint8).reshape(-1, symbol.width)
        grid: Grid = (shades == 0).tolist()
        return grid

    def decode(self, grey: Any, is_pure: bool) -> list[bytes]:
        return [code.to_bytes() for code in worker.qr.read(np.ascontiguousarray(grey), is_pure)]
