"""Read a QR code whose place on the sheet is known.

zxing reads a sharp one unaided. For a blurred or tiny one the modules are sampled here, sharpened, and
handed to it as a clean picture, so its error correction still decides what is read.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import cv2
import numpy as np
import zxingcpp

from scanner.vision.arrays import Floats, Pixels
from scanner.vision.flatten.lighting import evened
from scanner.vision.flatten.surface import Surface
from templates.layouts.frame import Box

CODE_PX = 168
BORDER_PX = 32
FINDER_MODULES = 7
FINDER_SEARCH_PX = 22
LEAST_FINDER_MATCH = 0.3
SIZES_TRIED = 2
BLURS_MODULES = (0.55, 0.4, 0.7)
UNBLURRING_STEPS = 20
# Where the corner without a finder may be, in modules from where a flat code would have it.
CORNER_SLIPS = ((0, 0), *((x, y) for x in (0, -0.4, 0.4) for y in (0, -0.4, 0.4) if x or y))


def read_code(grey: Pixels, surface: Surface, copies: Sequence[Box], sizes: Sequence[int]) -> Iterator[bytes]:
    """What the copies of one code say, easiest first. `sizes` are the modules that a side may have."""
    patches = []
    for box in copies:
        patches.append(code_patch(grey, surface, box))
        yield from _decoded(patches[-1], pure=False)
    finders_by_size = {size: [_finders(patch, size) for patch in patches] for size in sizes}
    likeliest = sorted(sizes, key=lambda size: -max(match for match, _ in finders_by_size[size]))
    for size in likeliest[:SIZES_TRIED]:
        found = [
            (patch, finders)
            for patch, (match, finders) in zip(patches, finders_by_size[size], strict=True)
            if match >= LEAST_FINDER_MATCH
        ]
        for slip in CORNER_SLIPS:
            grids = [_modules(patch, finders, size, slip) for patch, finders in found]
            for grid in grids + ([np.mean(grids, axis=0)] if len(grids) > 1 else []):
                for blur in BLURS_MODULES:
                    yield from _decoded(_cleaned(_unblurred(grid, blur)), pure=True)


def code_patch(grey: Pixels, surface: Surface, box: Box) -> Pixels:
    """The code, CODE_PX wide, within a border of BORDER_PX."""
    px_per_mm = CODE_PX / box.w
    patch = surface.flatten(grey, px_per_mm, box.grown(BORDER_PX / px_per_mm))
    return cv2.normalize(evened(patch, CODE_PX // 2), patch, 0, 255, cv2.NORM_MINMAX)


def _decoded(picture: Pixels, pure: bool) -> Iterator[bytes]:
    qr_only: Any = zxingcpp.BarcodeFormat.QRCode  # every release takes one format, but not every stub says so
    codes = zxingcpp.read_barcodes(picture, formats=qr_only, try_downscale=False, is_pure=pure)
    return (bytes(code.bytes) for code in codes)


def _finder() -> Pixels:
    """With its white rim."""
    rings = np.abs(np.arange(FINDER_MODULES + 2) - 4)
    return np.isin(np.maximum.outer(rings, rings), (2, 4)).astype(np.uint8) * 255


def _finder_centres(size: int) -> Floats:
    near, far = FINDER_MODULES / 2, size - FINDER_MODULES / 2
    return np.array([(near, near), (far, near), (near, far)], np.float32)


def _finders(patch: Pixels, size: int) -> tuple[float, Floats]:
    """How well the worst of the three corner squares matches, and their centres."""
    module = CODE_PX / size
    side = round((FINDER_MODULES + 2) * module)
    pattern = cv2.GaussianBlur(
        cv2.resize(_finder(), (side, side), interpolation=cv2.INTER_AREA), (0, 0), module / 3
    )
    centres, matches = [], []
    for expected in _finder_centres(size) * module + BORDER_PX:
        left, top = np.rint(expected - side / 2 - FINDER_SEARCH_PX).astype(int)
        window = patch[top : top + side + 2 * FINDER_SEARCH_PX, left : left + side + 2 * FINDER_SEARCH_PX]
        _, match, _, (x, y) = cv2.minMaxLoc(cv2.matchTemplate(window, pattern, cv2.TM_CCOEFF_NORMED))
        matches.append(match)
        centres.append((left + x + (side - 1) / 2, top + y + (side - 1) / 2))
    return min(matches), np.array(centres, np.float32)


def _modules(patch: Pixels, finders: Floats, size: int, slip: tuple[float, float]) -> Floats:
    """The brightness of each module, with a rim of one."""
    along = (np.arange(-1, size + 1) + 0.5 - FINDER_MODULES / 2) / (size - FINDER_MODULES)
    u, v = (axis[..., None] for axis in np.meshgrid(along, along))
    where = finders[0] + u * (finders[1] - finders[0]) + v * (finders[2] - finders[0])
    where = (where + u * v * np.multiply(slip, CODE_PX / size)).astype(np.float32)
    return cv2.remap(cv2.blur(patch, (3, 3)), where[..., 0], where[..., 1], cv2.INTER_LINEAR).astype(
        np.float32
    )


def _unblurred(grid: Floats, blur: float) -> Floats:
    """Modules from −1 for black to 1 for white that, blurred so much, would look like the grid."""
    inner = grid[1:-1, 1:-1]
    middle = (cv2.GaussianBlur(inner, (0, 0), 4) + inner.mean()) / 2
    seen = np.pad(inner - middle, 1, mode="edge")
    modules = np.where(seen > 0, 1, -1).astype(np.float32)
    for _ in range(UNBLURRING_STEPS):
        modules[[0, -1]] = modules[:, [0, -1]] = 1
        expected = cv2.GaussianBlur(modules, (5, 5), blur)
        misfit = seen * (expected[1:-1, 1:-1].std() / (seen[1:-1, 1:-1].std() + 1e-6)) - expected
        modules = np.clip(modules + 1.8 * np.pad(misfit[1:-1, 1:-1], 1), -1, 1)
    return modules[1:-1, 1:-1]


def _cleaned(grid: Floats) -> Pixels:
    modules = np.pad((grid > 0).astype(np.uint8) * 255, 4, constant_values=255)
    finder = _finder()
    near, far = slice(3, 3 + len(finder)), slice(-3 - len(finder), -3)
    modules[near, near] = modules[near, far] = modules[far, near] = finder
    return cv2.resize(modules, None, fx=3, fy=3, interpolation=cv2.INTER_NEAREST)
