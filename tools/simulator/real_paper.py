"""Photos of real paper, with their print wiped off, to print a page on."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image

from scanner.vision.arrays import Floats, Pixels
from tools.simulator.hands import Split

TEST_DOCUMENTS = ("05028", "11883")  # the others serve training and tuning
A4_MM = (210.0, 297.0)
WHITE = (255, 255, 255)


@dataclass(frozen=True, eq=False)
class RealPaper:
    file: Path
    corners: Floats  # clockwise from the top left
    shift: Floats  # how it is bent inside its outline, in shares of the page

    @property
    def is_crumpled(self) -> bool:
        return "crumple" in self.file.name

    def _onto_photo(self, size: tuple[int, int]) -> Floats:
        square = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * size
        return cv2.getPerspectiveTransform(square.astype(np.float32), self.corners.astype(np.float32))

    def bare(self, size: tuple[int, int]) -> Pixels:
        """Its light and creases, seen from straight above."""
        photo = np.asarray(Image.open(self.file).convert("RGB"))
        return cv2.warpPerspective(photo, self._onto_photo(size), size, flags=cv2.WARP_INVERSE_MAP | 1)

    def printed_with(self, page: Pixels, rng: Generator) -> Pixels:
        page = np.ascontiguousarray(
            np.rot90(page, 2 * int(rng.integers(2)) + (page.shape[1] > page.shape[0]))
        )
        size = page.shape[1], page.shape[0]
        own = np.dstack(np.meshgrid(*(np.arange(side, dtype=np.float32) for side in size)))
        where = own + cv2.resize((self.shift * size).astype(np.float32), size)
        bent = cv2.remap(page, where, None, cv2.INTER_LINEAR, borderValue=WHITE)
        photo = np.asarray(Image.open(self.file).convert("RGB"))
        seen = cv2.warpPerspective(bent, self._onto_photo(size), photo.shape[1::-1], borderValue=WHITE)
        return cv2.multiply(photo, cv2.GaussianBlur(seen, (0, 0), rng.uniform(0.5, 0.9)), scale=1 / 255)


@cache
def real_papers(data: Path, split: Split) -> list[RealPaper]:
    folder = data / "photos" / "paper"
    shapes = np.load(folder / "shapes.npz")
    return [
        RealPaper(folder / f"{Path(name).stem}.jpg", corners, shift)
        for name, corners, shift in zip(*(shapes[key] for key in ("names", "corners", "shifts")), strict=True)
        if name.startswith(TEST_DOCUMENTS) == (split == "test")
    ]


def on_a4(page: Pixels, rng: Generator) -> Pixels:
    """A square page, printed at home in the middle of the paper."""
    width = round(page.shape[1] / rng.uniform(0.8, 0.95))
    across, down = width - page.shape[1], round(width * A4_MM[1] / A4_MM[0]) - page.shape[0]
    borders = (down // 2, down - down // 2, across // 2, across - across // 2)
    return cv2.copyMakeBorder(page, *borders, cv2.BORDER_CONSTANT, value=WHITE)
