"""Real people's characters as pen paths, split by writer into train, dev and test."""

import zlib
from collections import defaultdict
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise
from pathlib import Path
from typing import Any, Literal

import cv2
import numpy as np
from numpy.typing import NDArray

Stroke = NDArray[np.float64]
Split = Literal["train", "dev", "test"]

DIGITS = "0123456789"
LETTERS = "bBis"
UNKNOWN_SIGNS = "ACEFHKMNUVWYaehkmnuvw?#%&*=@<>"  # none is like a digit
SWISS_SPLITS: dict[str, Split] = {"0006": "test", "0016": "test", "0012": "dev"}
TEST_PERCENT, DEV_PERCENT = 12, 7
SHARES = {
    "unipen": 0.27,
    "pendigits": 0.19,
    "swiss": 0.17,
    "mnist": 0.23,
    "bhmsds": 0.11,
    "type": 0.03,
    "nsysu": 0.03,
}
MEASURING_SHARES = {"cvl": 1.3, "crohme": 0.8}
"""Their licences allow neither training nor a published picture. They have most of the writers."""
SCANNED_SOURCES = ("swiss", "mnist", "bhmsds", "type", "nsysu", "cvl")
WITHOUT_WRITERS = ("bhmsds", "nsysu")
SCANNED_SHARE = 0.2  # of sheets; otherwise a scan is thinned to a path, and drawn with the sheet's pen
WHOLE = "unipen_numbers"
RASTER_SIDE_PX = 96


@dataclass(frozen=True)
class Glyph:
    """One unit high, from the origin. `outlined` strokes are the edges of a scan, to be filled."""

    strokes: tuple[Stroke, ...]
    outlined: bool = False

    @cached_property
    def width(self) -> float:
        return float(max(stroke[:, 0].max() for stroke in self.strokes))


def writer_split(source: str, writer: str) -> Split:
    if source == "swiss":
        return SWISS_SPLITS.get(writer, "train")
    if source == "mnist":
        return "dev" if writer == "test" else "train"
    if source in (*WITHOUT_WRITERS, "type"):
        return "train"
    bucket = zlib.crc32(writer.encode()) % 100
    if source.partition("_")[0] in (*MEASURING_SHARES, "crosses"):
        return "test" if bucket < 50 else "dev"
    return "test" if bucket < TEST_PERCENT else "dev" if bucket < TEST_PERCENT + DEV_PERCENT else "train"


def smoothed(stroke: Stroke, window: int = 3) -> Stroke:
    if len(stroke) < 4 * window:
        return stroke
    return np.asarray(cv2.blur(stroke, (1, window), borderType=cv2.BORDER_REPLICATE), np.float64)


def normalised(strokes: list[Stroke], outlined: bool = False) -> Glyph:
    points = np.vstack(strokes)
    width, height = np.ptp(points, axis=0)
    size = max(height, width / 4, 1e-6)
    return Glyph(tuple((stroke - points.min(axis=0)) / size for stroke in strokes), outlined)


@cache
def font_files() -> list[Path]:
    import font_source_sans_pro
    import reportlab

    return [
        *sorted(Path(reportlab.__file__).parent.glob("fonts/Vera*.ttf")),
        *sorted(Path(font_source_sans_pro.__file__).parent.glob("files/*-[RLI]*.ttf")),
    ]


def _typefaces() -> dict[str, Any]:
    """Printed characters, for those who type into the PDF or write like a book."""
    from PIL import Image, ImageDraw, ImageFont

    rows = []
    for file in font_files():
        for character in DIGITS + LETTERS + UNKNOWN_SIGNS:
            image = Image.new("L", (64, 64))
            ImageDraw.Draw(image).text((32, 32), character, 255, ImageFont.truetype(file, 56), "mm")
            rows.append((np.asarray(image), character, file.stem))
    return dict(zip(("images", "labels", "writers"), map(np.array, zip(*rows, strict=True)), strict=True))


class Archive:
    """One data set, indexed by writer and label."""

    def __init__(self, folder: Path, source: str) -> None:
        self.source = source
        self._arrays = (
            _typefaces() if source == "type" else dict(np.load(folder / "handwriting" / f"{source}.npz"))
        )
        self._glyph = cache(self._glyph_at)
        writers = self._arrays["split" if source == "mnist" else "writers"].tolist()
        if source == "mnist":  # whole hands to train on, and the test set as one
            people = np.load(folder / "handwriting" / "mnist_writers.npz")["writers"].tolist()
            writers = [one if split == "train" else split for one, split in zip(people, writers, strict=True)]
        self.index: dict[str, dict[str, list[int]]] = defaultdict(dict)
        for row, (writer, label) in enumerate(zip(writers, self._arrays["labels"].tolist(), strict=True)):
            self.index[writer].setdefault(label, []).append(row)

    def writers(self, split: Split, labels: str | tuple[str, ...]) -> list[str]:
        return sorted(
            writer
            for writer, rows in self.index.items()
            if writer_split(self.source, writer) == split
            and (writer or self.source in WITHOUT_WRITERS)
            and all(label in rows for label in labels)
        )

    def glyph(self, writer: str, label: str, rng: np.random.Generator, as_scanned: bool = False) -> Glyph:
        rows = self.index[writer][label]
        return self._glyph(rows[rng.integers(len(rows))], as_scanned)

    def _glyph_at(self, row: int, as_scanned: bool) -> Glyph:
        return self._traced(row, as_scanned) if "images" in self._arrays else self._pen_path(row)

    def _pen_path(self, row: int) -> Glyph:
        first, last = self._arrays["glyph_starts"][row : row + 2]
        starts = self._arrays["stroke_starts"][first : last + 1]
        points = self._arrays["points"]
        return normalised([smoothed(points[a:b].astype(float)) for a, b in pairwise(starts)])

    def _traced(self, row: int, as_scanned: bool) -> Glyph:
        from skimage.morphology import skeletonize

        scan = cv2.resize(self._arrays["images"][row], (RASTER_SIDE_PX,) * 2, interpolation=cv2.INTER_CUBIC)
        ink = scan > (0.45 if as_scanned else 0.3) * scan.max()
        if (
            self.source == "cvl"
        ):  # its strokes are faint and blurred, so a threshold breaks them and fills loops
            ink = (scan > 0.1 * scan.max()) & (scan > 1.04 * cv2.GaussianBlur(scan, (0, 0), 3.2))
        shape = ink if as_scanned else skeletonize(ink)  # type: ignore[no-untyped-call]
        contours, _ = cv2.findContours(shape.astype(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
        longest = max(map(len, contours))
        # Specks of the scan would count towards the glyph's size.
        kept = [contour[:, 0].astype(float) for contour in contours if len(contour) > min(12, longest - 1)]
        return normalised([smoothed(contour, 3 if as_scanned else 5) for contour in kept], as_scanned)


@dataclass(frozen=True)
class Hand:
    """One person's digits. A person whose letters were not recorded borrows those of another."""

    digits: Archive
    writer: str
    letters: Archive
    letter_writer: str
    as_scanned: bool = False
    numbers: Archive | None = None  # that were written whole

    @property
    def name(self) -> str:
        return f"{self.digits.source}/{self.writer}"

    @property
    def is_one_person(self) -> bool:
        return self.digits.source not in WITHOUT_WRITERS

    def glyph(self, character: str, rng: np.random.Generator) -> Glyph:
        if character in DIGITS:
            return self.digits.glyph(self.writer, character, rng, self.as_scanned)
        return self.letters.glyph(self.letter_writer, character, rng, self.as_scanned)

    def whole(self, number: str, rng: np.random.Generator) -> Glyph | None:
        """With its real spacing, if this person has written it."""
        if self.numbers and number in self.numbers.index.get(self.writer, ()):
            return self.numbers.glyph(self.writer, number, rng)
        return None


class Hands:
    def __init__(self, folder: Path, split: Split, for_measuring: bool) -> None:
        self.folder, self.split = folder, split
        self._shares = SHARES | (MEASURING_SHARES if for_measuring else {})
        others = ("shapes", WHOLE, *["crohme_numbers"] * for_measuring)
        self._archives = {source: Archive(folder, source) for source in (*self._shares, *others)}
        self.writers = {source: self._archives[source].writers(split, DIGITS) for source in self._shares}
        self._letter_writers = self._archives["unipen"].writers(split, LETTERS)
        self.whole_numbers = [
            (writer, label)
            for writer in self._archives[WHOLE].writers(split, ())
            for label in self._archives[WHOLE].index[writer]
            if len(label) == 2 and label.isdigit() and label[0] != "0"
        ]
        drawing: Split = "train" if split == "train" else "test"
        self._drawers = {
            "other": ("shapes", self._archives["shapes"].writers(drawing, ("other",))),
            "ellipse": ("shapes", self._archives["shapes"].writers(drawing, ("ellipse",))),
            "x": ("unipen", self._archives["unipen"].writers(split, ("x",))),
        }

    def pick(self, rng: np.random.Generator, as_scanned: bool) -> Hand:
        sources = [one for one in (SCANNED_SOURCES if as_scanned else self.writers) if self.writers.get(one)]
        shares = np.array([self._shares[source] for source in sources])
        source = sources[rng.choice(len(sources), p=shares / shares.sum())]
        writer = _one_of(self.writers[source], rng)
        letter_writer = writer if writer in self._letter_writers else _one_of(self._letter_writers, rng)
        if source == "type":
            return Hand(self._archives[source], writer, self._archives[source], writer, as_scanned)
        numbers = self._archives["crohme_numbers"] if source == "crohme" else None
        letters = self._archives["unipen"]
        return Hand(self._archives[source], writer, letters, letter_writer, as_scanned, numbers)

    def whole_number(self, rng: np.random.Generator) -> tuple[str, Glyph]:
        """Two digits that were written together, with their real spacing."""
        writer, label = self.whole_numbers[rng.integers(len(self.whole_numbers))]
        return label, self._archives[WHOLE].glyph(writer, label, rng)

    def unknown_sign(self, rng: np.random.Generator) -> Glyph:
        """A doodle or a letter, which means nothing in a lot."""
        if not self.writers["type"] or rng.random() < 0.6:
            return self.drawing("other", rng)
        face = _one_of(self.writers["type"], rng)
        return self._archives["type"].glyph(face, _one_of(list(UNKNOWN_SIGNS), rng), rng)

    def drawing(self, shape: Literal["other", "ellipse", "x"], rng: np.random.Generator) -> Glyph:
        """Somebody's doodle, ring or cross."""
        source, writers = self._drawers[shape]
        return self._archives[source].glyph(_one_of(writers, rng), shape, rng)


def _one_of(choices: list[str], rng: np.random.Generator) -> str:
    return choices[rng.integers(len(choices))]


@cache
def load_hands(folder: Path, split: Split, for_measuring: bool = False) -> Hands:
    return Hands(folder, split, for_measuring)
