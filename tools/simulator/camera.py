"""A phone photo of a page on a table."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from scanner.vision.arrays import Floats, Pixels
from tools.simulator.hands import Split

GRID_STEP_PX = 8
CAMERA_DISTANCE = 1.15  # page diagonals: a phone's main lens with the page filling the frame
LIGHT_SPLITS: dict[Split, slice] = {"train": slice(0, 9), "dev": slice(9, 11), "test": slice(11, 15)}


@dataclass(frozen=True)
class Shot:
    long_side_px: int = 2000
    tilt_degrees: float = 0.0
    turn_degrees: float = 0.0
    fill: float = 0.9  # how much of the frame the page spans
    curl_mm: float = 0.0
    fold_mm: float = 0.0
    shadow_floor: float = 1.0  # brightness in the hard shadow of a hand or phone
    deep_light: bool = False  # the real light field, deepened to 25%
    blur_px: float = 0.6
    shake_px: float = 0.0
    noise: float = 2.0
    jpeg_quality: int = 85
    thumb: bool = False
    glare: bool = False


@cache
def light_fields(folder: Path, split: Split) -> list[Floats]:
    from PIL import Image

    files = sorted((folder / "photos" / "light").glob("*.jpg"))[LIGHT_SPLITS[split]]
    fields = [np.asarray(Image.open(file).convert("RGB"), np.float32) for file in files]
    return [field / np.percentile(field.max(axis=2), 98) for field in fields]


class _Scene:
    """A bent page under a pinhole camera. Page points are millimetres from the page's centre."""

    def __init__(self, page_mm: tuple[float, float], shot: Shot, rng: Generator) -> None:
        self.half = np.array(page_mm) / 2
        self._shot = shot
        self._curl_axis, self._fold_axis = _direction(rng), _direction(rng, square=True)
        self._curl_waves, self._curl_phase = rng.uniform(0.5, 1.6), rng.uniform(0, 2 * np.pi)
        self._fold_offset, self._fold_sign = rng.normal(0, 12), rng.choice([-1, 1])
        tilt = cv2.Rodrigues(np.append(_direction(rng), 0) * np.radians(shot.tilt_degrees))[0]
        self._rotation = cv2.Rodrigues(np.array([0, 0, np.radians(shot.turn_degrees)]))[0] @ tilt
        self._distance = CAMERA_DISTANCE * float(np.hypot(*page_mm)) * rng.uniform(0.85, 1.3)
        seen = np.array([[-1, -1, 0], [1, -1, 0], [1, 1, 0], [-1, 1, 0]]) * [*self.half, 0] @ self._rotation.T
        corners = seen[:, :2] / (seen[:, 2:] + self._distance)
        span = np.ptp(corners, axis=0)
        sides = (shot.long_side_px, shot.long_side_px * 3 // 4)
        self.size = sides if span[0] >= span[1] else sides[::-1]
        self._focal = shot.fill * min(self.size / span)
        slack = np.maximum(self.size - span * self._focal, 0)
        self._origin = slack * rng.uniform(0.25, 0.75, 2) - corners.min(axis=0) * self._focal
        self.px_per_mm = self._focal / self._distance

    def height(self, points: Floats) -> Floats:
        reach = self.half.max()
        wave = np.sin(points @ self._curl_axis / reach * np.pi * self._curl_waves + self._curl_phase)
        crease = np.abs(points @ self._fold_axis - self._fold_offset) / (self.half @ np.abs(self._fold_axis))
        return np.asarray(
            self._shot.curl_mm * wave / 2 + self._shot.fold_mm * self._fold_sign * (crease - 0.5)
        )

    def page_points(self) -> Floats:
        """What each cell of a coarse grid over the photo sees."""
        x, y = (np.linspace(0, side, side // GRID_STEP_PX, endpoint=False) for side in self.size)
        pixels = np.stack(np.meshgrid(x + x[1] / 2, y + y[1] / 2), axis=-1)
        rays = np.dstack([(pixels - self._origin) / self._focal, np.ones(pixels.shape[:2])]) @ self._rotation
        eye = np.array([0, 0, -self._distance]) @ self._rotation
        height: Floats = np.zeros(pixels.shape[:2])
        for _ in range(3):
            points = (
                eye[:2] + rays[..., :2] * ((-height - eye[2]) / np.maximum(rays[..., 2], 0.05))[..., None]
            )
            height = self.height(np.clip(points, -self.half, self.half))
        return np.asarray(points, np.float32)


def _direction(rng: Generator, square: bool = False) -> Floats:
    angle = rng.integers(2) * np.pi / 2 + rng.normal(0, 0.04) if square else rng.uniform(0, 2 * np.pi)
    return np.array([np.cos(angle), np.sin(angle)])


def photograph(
    page: Pixels, page_mm: tuple[float, float], shot: Shot, light: Floats, rng: Generator
) -> bytes:
    """A JPEG file."""
    scene = _Scene(page_mm, shot, rng)
    points = scene.page_points()
    photo = _table(scene.size, rng)
    shrink = min(1.0, 1.25 * scene.px_per_mm * page_mm[0] / page.shape[1])
    if shrink < 0.9:
        page = cv2.GaussianBlur(page, (0, 0), 0.4 / shrink)
    where = (points + scene.half) * (np.array(page.shape[1::-1]) / page_mm) - 0.5
    where = cv2.resize(where.astype(np.float32), scene.size)
    cv2.remap(page, where, None, cv2.INTER_LINEAR, photo, cv2.BORDER_TRANSPARENT)
    if shot.thumb:
        _add_thumb(photo, points, scene, rng)
    shade = _shade(points, scene, shot, light, rng)
    photo = cv2.multiply(
        photo, cv2.resize(np.clip(shade * 255, 0, 255).astype(np.uint8), scene.size), scale=1 / 255
    )
    if shot.glare:
        add_glare(photo, scene.px_per_mm, rng)
    return through_lens(photo, shot, rng)


def scan(page: Pixels, shot: Shot, rng: Generator) -> bytes:
    """A JPEG file from a flatbed, on which the page lies a little askew."""
    height, width = page.shape[:2]
    skew = cv2.getRotationMatrix2D((width / 2, height / 2), rng.normal(0, 0.4), 1)
    return through_lens(cv2.warpAffine(page, skew, (width, height), borderValue=(250,) * 3), shot, rng)


def add_glare(photo: Pixels, px_per_mm: float, rng: Generator) -> Pixels:
    """A lamp's reflection. Gives how much of each pixel is burnt out, from 0 to 255."""
    size = photo.shape[1::-1]
    grid = np.dstack(np.meshgrid(*(np.arange(0, side, GRID_STEP_PX) for side in size)))
    away = (grid - rng.uniform(0.15, 0.85, 2) * size) / px_per_mm / rng.uniform(7, 28)
    along = _direction(rng)
    distance = np.hypot(away @ along * rng.uniform(0.5, 1), away @ (along[::-1] * (1, -1)))
    glow = (rng.uniform(0.9, 2.2) * np.exp(-(distance ** rng.uniform(1.5, 4)))).clip(0, 1)
    burnt = cv2.resize((255 * glow).astype(np.uint8), size)
    light = cv2.merge([burnt] * 3)
    if rng.random() < 0.5:
        light = cv2.multiply(light, 255 - photo, scale=1 / 255)
    cv2.add(photo, light, photo)
    return np.asarray(burnt)


def _table(size: tuple[int, int], rng: Generator) -> Pixels:
    base = np.array(
        [(150, 105, 65), (95, 62, 40), (205, 170, 125), (235, 232, 225), (40, 90, 60), (50, 50, 58)]
    )
    grain_size = [(90, 4), (5, 120), (150, 150)][rng.integers(3)]
    grain = cv2.resize(
        rng.normal(1, rng.uniform(0.02, 0.1), grain_size), (320, 320), interpolation=cv2.INTER_CUBIC
    )
    table: Pixels = np.clip(grain[..., None] * base[rng.integers(len(base))], 0, 255).astype(np.uint8)
    for _ in range(rng.integers(4)):  # cards and pencils lying about
        corners = cv2.boxPoints(
            (tuple(rng.uniform(0, 320, 2)), tuple(rng.uniform(4, 70, 2)), rng.uniform(0, 90))
        )
        cv2.fillConvexPoly(table, corners.astype(np.int32), rng.uniform(20, 250, 3).tolist(), cv2.LINE_AA)
    return cv2.resize(table, size)


def _add_thumb(photo: Pixels, points: Floats, scene: _Scene, rng: Generator) -> None:
    corner = rng.choice([-1, 1], 2)
    inward = -corner * rng.uniform(0.6, 1.0, 2)
    inward /= np.hypot(*inward)
    tip = corner * scene.half + inward * rng.uniform(0.07, 0.13) * scene.half.max()
    along = np.minimum((points - tip) @ inward, 0)[..., None]
    distance = np.linalg.norm(points - tip - along * inward, axis=2).astype(np.float32)
    covered = cv2.resize(distance, scene.size) < rng.uniform(8, 11)
    skin = np.array([225, 175, 150]) * rng.uniform(0.45, 1.0)
    photo[covered] = skin


def _shade(points: Floats, scene: _Scene, shot: Shot, light: Floats, rng: Generator) -> Floats:
    sunward = scene.height(points + _direction(rng)) - scene.height(points)
    relief = 1 + np.clip(1.5 * sunward, -0.12, 0.12)
    return np.asarray(lighting(points.shape[1], points.shape[0], shot, light, rng) * relief[..., None])


def lighting(width: int, height: int, shot: Shot, light: Floats, rng: Generator) -> Floats:
    """A real light field, with the shot's shadows in it."""
    field = np.rot90(light, int(rng.integers(4)))[:: rng.choice([-1, 1])]
    shade = np.asarray(cv2.resize(np.ascontiguousarray(field), (width, height), interpolation=cv2.INTER_AREA))
    if shot.deep_light:
        darkest = np.percentile(shade.mean(axis=2), 3)
        level = np.clip(shade.mean(axis=2, keepdims=True), darkest, 1)
        shade = shade * level ** max(0.0, np.log(0.25) / np.log(min(darkest, 0.9)) - 1)
    if shot.shadow_floor < 1:
        mask = np.zeros((height, width), np.float32)
        centre = rng.uniform(0.1, 0.9, 2) * (width, height)
        for size in [
            rng.uniform(0.25, 0.7, 2),
            *([(0.06, 0.7)] * int(rng.integers(4))),
        ]:  # a palm, and fingers
            outline = (
                tuple(centre + rng.normal(0, 12, 2)),
                tuple(np.asarray(size) * width),
                rng.uniform(0, 180),
            )
            cv2.fillConvexPoly(mask, cv2.boxPoints(outline).astype(np.int32), (1.0,))
        edge = cv2.GaussianBlur(mask, (0, 0), rng.uniform(0.4, 2.5))
        floor = max(shot.shadow_floor, 0.2 / max(float(np.percentile(shade, 10)), 0.2))
        shade = shade * (1 - (1 - floor) * edge)[..., None]
    return np.asarray(shade * rng.uniform(0.75, 1.0))


def through_lens(photo: Pixels, shot: Shot, rng: Generator) -> bytes:
    photo = cv2.GaussianBlur(photo, (0, 0), shot.blur_px)
    if shot.shake_px >= 1:
        kernel = np.zeros((72, 72), np.float32)
        reach = _direction(rng) * shot.shake_px * 4
        cv2.line(kernel, (36 - reach).astype(int).tolist(), (36 + reach).astype(int).tolist(), (1.0,), 3)
        streak = cv2.resize(kernel, (9, 9), interpolation=cv2.INTER_AREA)
        photo = cv2.filter2D(photo, -1, streak / streak.sum())
    tile = np.rint(rng.normal(0, shot.noise, (251, 241, *photo.shape[2:]))).astype(np.int16)
    noise = cv2.repeat(tile, photo.shape[0] // 251 + 1, photo.shape[1] // 241 + 1)
    photo = cv2.add(photo, noise[: photo.shape[0], : photo.shape[1]], dtype=cv2.CV_8U)
    if rng.random() < 0.4:  # phones sharpen
        amount = rng.uniform(0.2, 0.8)
        photo = cv2.addWeighted(photo, 1 + amount, cv2.GaussianBlur(photo, (0, 0), 1.5), -amount, 0)
    photo = cv2.LUT(photo, (255 * np.linspace(0, 1, 256) ** rng.uniform(0.8, 1.15)).astype(np.uint8))
    return as_jpeg(photo, shot.jpeg_quality)


def as_jpeg(photo: Pixels, quality: int) -> bytes:
    bgr = cv2.cvtColor(photo, cv2.COLOR_RGB2BGR)
    return cv2.imencode(".jpg", bgr, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()
