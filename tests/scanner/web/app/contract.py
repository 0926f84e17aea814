"""What each side of a platform part must do. It runs as it is on a computer and in the app's worker."""

import asyncio
from math import inf

import numpy as np

from scanner.executor import EXECUTOR
from scanner.rules.audit.highs import SOLVER, IntegerProgram, UndecidedError
from scanner.vision.ink.networks import scores
from scanner.vision.load.pictures import CODECS, load_pages
from templates.errors import UnreadableError
from templates.layouts.codes.qr import pinned_grid
from templates.layouts.codes.qr_codec import QR_CODEC


def waves(height, width, channels=3):
    y, x, channel = np.ogrid[:height, :width, :channels]
    return (128 + 60 * np.sin(x / (23 + 5 * channel)) + 60 * np.cos(y / 31 + channel)).astype(np.uint8)


async def check_codecs():
    picture = waves(600, 808)
    for kind, error in (("PNG", 0), ("JPEG", 2)):
        (page,) = load_pages(file := await CODECS.side.encode(picture, kind))
        assert page.long_side_px == 808
        assert np.abs(await page.decode(808) - picture.astype(int)).mean() <= error
        halved = picture.reshape(300, 2, 404, 2, 3).mean(axis=(1, 3))
        assert np.abs(await page.decode(400) - halved).mean() <= 1 + 1.5 * error
        try:
            await load_pages(file[: len(file) // 2])[0].decode(808)
        except UnreadableError as refusal:
            assert refusal.problem.code == "photo.damaged"
        else:
            raise AssertionError(f"half a {kind} was decoded")
    (unended,) = load_pages(file[:-2])
    assert np.array_equal(await unended.decode(808), await page.decode(808))
    return [(await page.decode(side)).shape for side in (90, 150, 260, 2000)]


async def check_networks():
    shapes = {"pen": (48, 72, 3), "numbers": (64, 96, 4), "marks": (48, 48, 4)}
    results = [
        await scores(network, [waves(*shape)] * (1 if network == "pen" else 17))
        for network, shape in shapes.items()
    ]
    assert all(len(result) == 17 and np.allclose(result[0], result[16], atol=1e-3) for result in results[1:])
    return [result[0].ravel()[:40].tolist() for result in results]


async def check_qr_codec():
    grids = [pinned_grid(payload) for payload in (bytes(range(200, 256)), b"WT2", b"0123456789")]
    grey = np.pad(255 - 255 * np.array(grids[0], np.uint8), 4, constant_values=255).repeat(3, 0).repeat(3, 1)
    assert [QR_CODEC.side.decode(grey, is_pure) for is_pure in (True, False)] == [
        [bytes(range(200, 256))]
    ] * 2
    assert QR_CODEC.side.decode(waves(90, 90)[..., 0], False) == []
    return [np.ravel(grid).astype(int).tolist() for grid in grids]


async def check_solver():
    """The fewest coins of 2 and 5 that make 13 are 5. In fractions it would be 2.6."""
    coins = IntegerProgram([1.0, 1.0], [inf, inf], [13.0], [13.0], [0, 1, 2], [0, 0], [2.0, 5.0])
    assert (SOLVER.side.minimum(coins, 5), SOLVER.side.minimum(coins, 0)) == (5, None)
    try:
        SOLVER.side.minimum(coins._replace(row_lower=[3.0], row_upper=[3.0]), 5)
    except UndecidedError:
        return []
    raise AssertionError("3 was paid")


async def check_executor():
    done = []

    def job(number):
        async def work():
            await EXECUTOR.side.pause()
            done.append(number)
            return 6 // number

        return work

    lane = EXECUTOR.side.lane("test", 1)
    jobs = [asyncio.wrap_future(lane.submit(job(number))) for number in (3, 0, 2)]
    first, failure, last = await asyncio.gather(*jobs, return_exceptions=True)
    assert (first, type(failure), last, done) == (2, ZeroDivisionError, 3, [3, 0, 2])
    assert await EXECUTOR.side.call(lambda: 7) == 7
    lane.close()
    return []


async def check_opencv():
    """The calls whose stand-in does more than pass its arguments on."""
    import cv2

    picture = waves(700, 600)
    grey = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)
    backwards = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    views = [
        np.array([[0.7, 0, x], [0, 1.3, y]]) for x, y in ((40.3, 50.6), (-9, -7), (590, 695), (900, -900))
    ]
    steps = np.array([-3, -0.5, 0, 20.25, 598.5, 599, 599.75, 699.5, 5000], np.float32)
    places = np.stack(np.meshgrid(steps, steps), axis=-1)
    results = [
        *(
            cv2.warpAffine(picture, view, (20, 16), flags=backwards, borderMode=cv2.BORDER_REPLICATE)
            for view in views
        ),
        cv2.resize(picture[3:, 5:], (20, 30), interpolation=cv2.INTER_AREA),
        cv2.remap(picture, places, None, cv2.INTER_LINEAR, borderValue=(255, 255, 255)),
        cv2.remap(grey, places[::2, 1:], None, cv2.INTER_LINEAR),
        255 * cv2.getGaussianKernel(9, 0.8),
        cv2.absdiff(grey[::50, ::50], np.array(128.0)),
        cv2.fillConvexPoly(np.ones((9, 9), np.float32), np.array([[1, 1], [7, 2], [3, 7]], np.int32), (200,)),
        cv2.connectedComponents((grey[::20, ::20] > 200).view(np.uint8))[1],
        np.array(cv2.minMaxLoc(grey)[3]),
        cv2.split(picture[::60, ::60])[2],
    ]
    return [np.ravel(result).tolist() for result in results]
