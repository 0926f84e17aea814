"""The part of `cv2` that the reader uses, on opencv.js. The app has it under that name.

The two have memories of their own, so each array is copied in, and each result out.
"""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from pyodide.ffi import to_js

from app.platform.libraries import library

Array = NDArray[Any]
Size = Sequence[int]

# OpenCV's own values, which Python code needs before opencv.js has loaded.
BORDER_CONSTANT, BORDER_REPLICATE, BORDER_DEFAULT = 0, 1, 4
COLOR_RGB2RGBA, COLOR_RGB2GRAY = 0, 7
CV_8S, CV_32F = 1, 5
INTER_NEAREST, INTER_LINEAR, INTER_CUBIC, INTER_AREA, WARP_INVERSE_MAP = 0, 1, 2, 3, 16
MORPH_CLOSE = 3
NORM_HAMMING, NORM_MINMAX = 6, 32
RANSAC = 8
TM_CCOEFF_NORMED = 5

_DEPTHS = [np.dtype(kind) for kind in ("u1", "i1", "u2", "i2", "i4", "f4", "f8")]
_OUT = object()  # in place of an argument: a result goes there
_WARP_MARGIN_PX = 2
_STRIP_BYTES = 1 << 20


def _opencv() -> Any:
    return library("reader").opencv


@contextmanager
def _owned(thing: Any) -> Iterator[Any]:
    """Nothing in opencv.js is freed by itself."""
    try:
        yield thing
    finally:
        thing.delete()


def _mat(array: Array) -> Any:
    array = array.astype(np.int32) if array.dtype == np.int64 else array
    rows, columns, channels = (*array.shape, 1, 1)[:3]
    mat = _opencv().newMat(rows, columns, _DEPTHS.index(array.dtype), channels)
    row_bytes = array.nbytes // max(rows, 1)
    # In strips, as a view with gaps is first made whole, and this memory is never given back.
    for top in range(0, rows, step := max(1, _STRIP_BYTES // max(row_bytes, 1))):
        strip = np.ascontiguousarray(array[top : top + step]).reshape(-1).view(np.uint8)
        mat.data.subarray(top * row_bytes, top * row_bytes + len(strip)).assign(strip)
    return mat


def _array(mat: Any) -> Any:
    """None for an empty one, as in `cv2`."""
    if mat.empty():
        return None
    channels = mat.channels()
    array = np.empty((mat.rows, mat.cols, *([channels] if channels > 1 else [])), _DEPTHS[mat.depth()])
    mat.data.assign_to(array.reshape(-1).view(np.uint8))
    return array


def _taken(mat: Any) -> Any:
    with _owned(mat):
        return _array(mat)


def _call(name: str, *arguments: Any, on: Any = None) -> tuple[Any, ...]:
    """Gives what it returns, and then each result. None is passed as an empty matrix."""
    with ExitStack() as cleanup:
        passed, results = [], []
        for given in arguments:
            if given is _OUT or given is None or isinstance(given, np.ndarray):
                mat = _mat(given) if isinstance(given, np.ndarray) else _opencv().cv.Mat.new()
                passed.append(cleanup.enter_context(_owned(mat)))
                results += [mat] if given is _OUT else []
            else:
                passed.append(given.item() if isinstance(given, np.generic) else given)
        return _opencv().call(on, name, *passed), *map(_array, results)


def _result(name: str, *arguments: Any) -> Any:
    return _call(name, *arguments)[1]


def _size(size: Size | None) -> Any:
    width, height = size or (0, 0)
    return to_js({"width": int(width), "height": int(height)})


def _point(x: float, y: float) -> Any:
    return to_js({"x": x, "y": y})


def _scalar(values: Sequence[float]) -> Any:
    return to_js([*values, 0, 0, 0, 0][:4])


def absdiff(a: Array, b: Array) -> Any:
    return _result("absdiff", a, b if b.ndim else np.full_like(a, b), _OUT)


def addWeighted(a: Array, alpha: float, b: Array, beta: float, gamma: float, dtype: int = -1) -> Any:
    return _result("addWeighted", a, alpha, b, beta, gamma, _OUT, dtype)


def blur(source: Array, size: Size, borderType: int = BORDER_DEFAULT) -> Any:
    return _result("blur", source, _OUT, _size(size), _point(-1, -1), borderType)


def connectedComponents(source: Array) -> tuple[Any, ...]:
    return _call("connectedComponents", source, _OUT)


def contourArea(contour: Array, oriented: bool = False) -> float:
    return float(_call("contourArea", contour, oriented)[0])


def convertScaleAbs(source: Array, alpha: float = 1) -> Any:
    return _result("convertScaleAbs", source, _OUT, alpha)


def cvtColor(source: Array, code: int) -> Any:
    return _result("cvtColor", source, _OUT, code)


def dilate(source: Array, kernel: Array) -> Any:
    return _result("dilate", source, _OUT, kernel)


def divide(a: Array, b: Array, scale: float = 1) -> Any:
    return _result("divide", a, b, _OUT, scale).reshape(a.shape)


def erode(source: Array, kernel: Array) -> Any:
    return _result("erode", source, _OUT, kernel)


def fillConvexPoly(picture: Array, points: Array, colour: Sequence[float]) -> Array:
    with _owned(_mat(picture)) as mat:
        _call("fillConvexPoly", mat, points, _scalar(colour))
        picture[...] = _array(mat)
    return picture


def filter2D(source: Array, depth: int, kernel: Array) -> Any:
    return _result("filter2D", source, _OUT, depth, kernel)


def findHomography(
    source: Array, target: Array, method: int = 0, threshold: float = 3, maxIters: int = 2000
) -> tuple[Any, Any]:
    homography, inliers = _call("findHomography", source, target, method, threshold, _OUT, maxIters)
    return _taken(homography), inliers


def flip(source: Array, code: int) -> Any:
    return _result("flip", source, _OUT, code)


def GaussianBlur(source: Array, size: Size, sigma: float) -> Any:
    return _result("GaussianBlur", source, _OUT, _size(size), sigma)


def getGaussianKernel(size: int, sigma: float) -> Any:
    """opencv.js lacks it."""
    bell = np.exp(-0.5 * ((np.arange(size)[:, None] - (size - 1) / 2) / sigma) ** 2)
    return bell / bell.sum()


def integral(source: Array, sdepth: int = -1) -> Any:
    return _result("integral", source, _OUT, sdepth)


def isContourConvex(contour: Array) -> bool:
    return bool(_call("isContourConvex", contour)[0])


def LUT(source: Array, table: Array) -> Any:
    return _result("LUT", source, table, _OUT).reshape(source.shape)


def magnitude(x: Array, y: Array) -> Any:
    return _result("magnitude", x, y, _OUT).reshape(x.shape)


def matchTemplate(source: Array, pattern: Array, method: int) -> Any:
    return _result("matchTemplate", source, pattern, _OUT, method)


def medianBlur(source: Array, size: int) -> Any:
    return _result("medianBlur", source, _OUT, size)


def minMaxLoc(source: Array) -> tuple[float, float, tuple[int, int], tuple[int, int]]:
    (found,) = _call("minMaxLoc", source)
    return found.minVal, found.maxVal, (found.minLoc.x, found.minLoc.y), (found.maxLoc.x, found.maxLoc.y)


def morphologyEx(source: Array, operation: int, kernel: Array) -> Any:
    return _result("morphologyEx", source, _OUT, operation, kernel)


def multiply(a: Array, b: Array, scale: float = 1) -> Any:
    return _result("multiply", a, b, _OUT, scale).reshape(a.shape)


def normalize(source: Array, _: Array, alpha: float, beta: float, kind: int) -> Any:
    return _result("normalize", source, _OUT, alpha, beta, kind)


def perspectiveTransform(points: Array, matrix: Array) -> Any:
    return _result("perspectiveTransform", points, _OUT, matrix)


def remap(source: Array, where: Array, _: None, interpolation: int, borderValue: Sequence[float] = ()) -> Any:
    return _result("remap", source, _OUT, where, None, interpolation, BORDER_CONSTANT, _scalar(borderValue))


def resize(
    source: Array, size: Size | None, fx: float = 0, fy: float = 0, interpolation: int = INTER_LINEAR
) -> Any:
    return _result("resize", source, _OUT, _size(size), fx, fy, interpolation)


def sepFilter2D(source: Array, depth: int, across: Array, down: Array) -> Any:
    return _result("sepFilter2D", source, _OUT, depth, across, down)


def Sobel(source: Array, depth: int, dx: int, dy: int, ksize: int = 3) -> Any:
    return _result("Sobel", source, _OUT, depth, dx, dy, ksize)


def split(source: Array) -> tuple[Array, ...]:
    return tuple(map(np.ascontiguousarray, source.transpose(2, 0, 1)))


def warpAffine(source: Array, matrix: Array, size: Size, flags: int, borderMode: int) -> Any:
    if flags & WARP_INVERSE_MAP:  # a sheet is cut into hundreds of views, so only what each shows is copied
        corners = matrix @ [[0, size[0], 0, size[0]], [0, 0, size[1], size[1]], [1, 1, 1, 1]]
        last = np.array(source.shape[1::-1]) - 1
        left, top = (corners.min(axis=1) - _WARP_MARGIN_PX).clip(0, last).astype(int)
        right, bottom = (corners.max(axis=1) + _WARP_MARGIN_PX).clip(0, last).astype(int) + 1
        source, matrix = source[top:bottom, left:right], matrix - [[0, 0, left], [0, 0, top]]
    return _result("warpAffine", source, _OUT, matrix, _size(size), flags, borderMode)


class _KeyPoint(NamedTuple):
    pt: tuple[float, float]
    angle: float


class _Match(NamedTuple):
    distance: float
    queryIdx: int
    trainIdx: int


class ORB(NamedTuple):
    features: int
    nlevels: int
    edgeThreshold: int
    fastThreshold: int

    @classmethod
    def create(cls, features: int, **options: int) -> "ORB":
        return cls(features, **options)

    def detectAndCompute(self, grey: Array, mask: Array | None) -> tuple[list[_KeyPoint], Any]:
        cv = _opencv().cv
        with (
            _owned(cv.ORB.new(self.features, 1.2, self.nlevels, self.edgeThreshold)) as orb,
            _owned(cv.KeyPointVector.new()) as found,
        ):
            orb.setFastThreshold(self.fastThreshold)
            _, descriptors = _call("detectAndCompute", grey, mask, found, _OUT, on=orb)
            points = _opencv().keyPoints(found).to_py()
        return [_KeyPoint((x, y), angle) for x, y, angle in points], descriptors


class BFMatcher(NamedTuple):
    norm: int

    def match(self, query: Array, train: Array) -> list[_Match]:
        if not len(query):
            return []
        cv = _opencv().cv
        with _owned(cv.BFMatcher.new(self.norm)) as matcher, _owned(cv.DMatchVector.new()) as found:
            _call("match", query, train, found, on=matcher)
            return [_Match(*match) for match in _opencv().matches(found).to_py()]


class _ArucoDetector:
    """The reader makes two, and keeps them."""

    def __init__(self, dictionary: Any, parameters: SimpleNamespace) -> None:
        cv = _opencv().cv
        chosen = cv.aruco_DetectorParameters.new()
        for name, value in vars(parameters).items():
            setattr(chosen, name, value)
        self._detector = cv.aruco_ArucoDetector.new(
            dictionary, chosen, cv.aruco_RefineParameters.new(10, 3, True)
        )

    def detectMarkers(self, grey: Array) -> tuple[list[Array], Any, tuple[()]]:
        with _owned(_opencv().cv.MatVector.new()) as corners:
            _, ids = _call("detectMarkers", grey, corners, _OUT, on=self._detector)
            return [_taken(corners.get(index)) for index in range(corners.size())], ids, ()


aruco = SimpleNamespace(
    ArucoDetector=_ArucoDetector,
    DetectorParameters=SimpleNamespace,
    getPredefinedDictionary=lambda name: _call("getPredefinedDictionary", name)[0],
    CORNER_REFINE_SUBPIX=1,
    DICT_5X5_50=4,
)
