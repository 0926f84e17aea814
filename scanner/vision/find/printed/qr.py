"""Read a QR code whose place on the sheet is known.

zxing reads a sharp one unaided. For a blurred or tiny one the modules are sampled here, sharpened, and
handed to it as a clean picture, so its error correction still decides what is read.
"""

from collections.abc import Iterator, Sequence
from functools import cache

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from scanner.vision.arrays import Floats, Pixels
from scanner.vision.flatten.lighting import evened
from scanner.vision.flatten.surface import Surface
from templates.layouts.codes.qr_codec import QR_CODEC
from templates.layouts.frame import Box

CODE_PX = 168
BORDER_PX = 32
FINDER_MODULES = 7
FINDER_SEARCH_PX = 22
LEAST_FINDER_MATCH = 0.3
BARE_LEVEL = 215
SIZES_TRIED = 2
SAMPLES_PER_MODULE = 6
WRINKLE_MODULES = 2.0  # the grid's place is taken to be the same over about this distance
BLUR_REACH = 2  # modules
FIRST_BLUR_MODULES = 0.55
FIRST_CONTRAST = 0.65  # what that blur leaves of it
UNBLURRING_ROUNDS = 12
PUSH = 0.03  # of each module towards black or white, in a step
UNBLURRING_STEPS = 12


def read_code(grey: Pixels, surface: Surface, copies: Sequence[Box], sizes: Sequence[int]) -> Iterator[bytes]:
    """What the copies of one code say, easiest first. `sizes` are the modules that a side may have."""
    patches = []
    for box in copies:
        patches.append(code_patch(grey, surface, box))
        yield from QR_CODEC.side.decode(patches[-1], is_pure=False)
    patches = [patch for patch in patches if _is_filled(patch)]
    if not patches:
        return
    finders_by_size = {size: [_finders(patch, size) for patch in patches] for size in sizes}
    likeliest = sorted(sizes, key=lambda size: -max(match for match, _ in finders_by_size[size]))
    for size in likeliest[:SIZES_TRIED]:
        found = [
            (patch, finders)
            for patch, (match, finders) in zip(patches, finders_by_size[size], strict=True)
            if match >= LEAST_FINDER_MATCH
        ]
        for patch, finders in found:
            yield from QR_CODEC.side.decode(_cleaned(_unwrinkled(patch, finders, size)), is_pure=True)
        grids = [_sampled(patch, finders, size, *_middles(size)) for patch, finders in found]
        for grid in grids + ([np.mean(grids, axis=0)] if len(grids) > 1 else []):
            for modules in _unblurred(grid):
                yield from QR_CODEC.side.decode(_cleaned(modules), is_pure=True)


def code_patch(grey: Pixels, surface: Surface, box: Box) -> Pixels:
    """The code, CODE_PX wide, within a border of BORDER_PX."""
    px_per_mm = CODE_PX / box.w
    patch = surface.flatten(grey, px_per_mm, box.grown(BORDER_PX / px_per_mm))
    return cv2.normalize(evened(patch, CODE_PX // 2), patch, 0, 255, cv2.NORM_MINMAX)


def _is_filled(patch: Pixels) -> bool:
    """Whether there is print in every part of the code's place. Words leave some parts white."""
    parts = cv2.resize(
        patch[BORDER_PX:-BORDER_PX, BORDER_PX:-BORDER_PX], (3, 3), interpolation=cv2.INTER_AREA
    )
    return bool(parts.max() < BARE_LEVEL)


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


def _sampled(patch: Pixels, finders: Floats, size: int, x: Floats, y: Floats) -> Floats:
    """The brightness at places given in modules from the code's top left."""
    u, v = ((axis[..., None] - FINDER_MODULES / 2) / (size - FINDER_MODULES) for axis in (x, y))
    where = (finders[0] + u * (finders[1] - finders[0]) + v * (finders[2] - finders[0])).astype(np.float32)
    return cv2.remap(cv2.blur(patch, (3, 3)), where, None, cv2.INTER_LINEAR).astype(np.float32)


def _middles(size: int, per_module: int = 1) -> Sequence[Floats]:
    along = (np.arange(size * per_module) + 0.5) / per_module
    return np.meshgrid(along, along)


def _unwrinkled(patch: Pixels, finders: Floats, size: int) -> Floats:
    """Modules above 0 for white. The beat of a sharp code's edges says where its grid lies on bent paper."""
    fine = _middles(size, SAMPLES_PER_MODULE)
    slopes = np.gradient(_sampled(patch, finders, size, *fine))[::-1]
    places = []
    for along, slope, middles in zip(fine, slopes, _middles(size), strict=True):
        beat = np.dstack([slope**2 * wave(2 * np.pi * along) for wave in (np.cos, np.sin)])
        beat = cv2.resize(beat, (size, size), interpolation=cv2.INTER_AREA)
        cosine, sine = cv2.split(cv2.GaussianBlur(beat, (0, 0), WRINKLE_MODULES))
        phase = np.unwrap(np.unwrap(np.arctan2(sine, cosine), axis=0), axis=1) / (2 * np.pi)
        places.append(middles + phase - np.rint(phase[FINDER_MODULES // 2, FINDER_MODULES // 2]))
    grid = _sampled(patch, finders, size, *places)
    return np.asarray(grid - grid.mean())


@cache
def _known(size: int) -> Floats:
    """With a margin: −1 where every code is black, 1 where it is white, and 0 where its data lies."""
    known, finder = np.zeros((size + 2, size + 2), np.float32), np.where(_finder(), 1, -1)
    known[FINDER_MODULES, 1:-1] = known[1:-1, FINDER_MODULES] = np.resize([-1, 1], size)
    near, far = slice(len(finder)), slice(-len(finder), None)
    known[near, near] = known[near, far] = known[far, near] = finder
    return np.pad(known[1:-1, 1:-1], BLUR_REACH, constant_values=1)


def _unblurred(grid: Floats) -> Iterator[Floats]:
    """Ever better guesses at the modules, from −1 for black to 1 for white.

    The modules that would look like the grid under a blur, and the blur that best fits those modules,
    are found in turn. So a shaken camera's is learnt as well as a soft lens's.
    """
    known, side = _known(len(grid)), 2 * BLUR_REACH + 1
    inner = np.s_[BLUR_REACH:-BLUR_REACH, BLUR_REACH:-BLUR_REACH]
    bell = cv2.getGaussianKernel(side, FIRST_BLUR_MODULES)
    blur, seen = bell @ bell.T, (grid - grid.mean()) / (grid.std() + 1e-6) * FIRST_CONTRAST
    modules = known
    for _ in range(UNBLURRING_ROUNDS):
        for _ in range(UNBLURRING_STEPS):
            misfit = np.pad(seen - cv2.filter2D(modules, -1, blur)[inner], BLUR_REACH).astype(np.float32)
            step = 1.8 * cv2.filter2D(misfit, -1, blur[::-1, ::-1]) + PUSH * modules
            modules = np.where(known, known, np.clip(modules + step, -1, 1))
        yield modules[inner]
        around = sliding_window_view(modules, (side, side)).reshape(grid.size, -1)
        *weights, level = np.linalg.lstsq(np.c_[around, np.ones(grid.size)], grid.ravel(), rcond=None)[0]
        gain = max(np.abs(weights).sum(), 1e-6)
        blur, seen = np.reshape(weights, (side, side)) / gain, (grid - level) / gain


def _cleaned(grid: Floats) -> Pixels:
    modules = np.pad((grid > 0).astype(np.uint8) * 255, 4, constant_values=255)
    finder = _finder()
    near, far = slice(3, 3 + len(finder)), slice(-3 - len(finder), -3)
    modules[near, near] = modules[near, far] = modules[far, near] = finder
    return cv2.resize(modules, None, fx=3, fy=3, interpolation=cv2.INTER_NEAREST)
