"""How far fields are from their true places, on sheets printed on photos of real paper."""

import time
from pathlib import Path

import click
import cv2
import numpy as np
from numpy.random import Generator

from scanner.vision.arrays import Floats, Pixels
from scanner.vision.find.finder import Found
from scanner.vision.load.page import Page
from templates.town.loader import load_template
from tools.bench.finding import first_sheet
from tools.options import data_option
from tools.simulator.hands import Split
from tools.simulator.paper import Blank, our_blank, pad_blank, rendered
from tools.simulator.real_paper import A4_MM, RealPaper, real_papers

PX_PER_MM = 8
FAR_MM = 1.0


def misplacements(blank: Blank, paper: RealPaper, rng: Generator) -> tuple[Floats, float]:
    """Of each field in millimetres, or none if the sheet is refused; and the CPU seconds of finding it."""
    page, margin = _on_a4(blank)
    photo = paper.printed_with(page, rng)
    start = time.process_time()

    async def decode(_: int) -> Pixels:
        return photo

    found = first_sheet(Page(max(photo.shape), decode))
    seconds = time.process_time() - start
    if not isinstance(found, Found):
        return np.empty(0), seconds
    middles = np.array([box.centre for box in found.layout.fields.values()])
    shares = _printed_at(paper, found.surface.to_picture(middles))
    is_landscape = page.shape[1] > page.shape[0]
    shares = np.column_stack([1 - shares[:, 1], shares[:, 0]]) if is_landscape else shares
    size = np.array(page.shape[1::-1]) / PX_PER_MM
    # The simulator lays a page either way up.
    errors = (np.hypot(*(way * size - margin - middles).T) for way in (shares, 1 - shares))
    return min(errors, key=lambda distances: float(distances.mean())), seconds


def _on_a4(blank: Blank) -> tuple[Pixels, Floats]:
    page = rendered(blank, round(blank.size_mm[0] * PX_PER_MM))
    margin = (np.subtract(A4_MM, blank.size_mm) // 2) * blank.is_pad
    across, down = (int(mm * PX_PER_MM) for mm in margin)
    return np.pad(page, ((down, down), (across, across), (0, 0)), constant_values=255), margin


def _printed_at(paper: RealPaper, places: Floats) -> Floats:
    """Which point of the page each place in the photo shows, in shares of the page."""
    square = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)
    shares = cv2.perspectiveTransform(
        places[None], cv2.getPerspectiveTransform(paper.corners.astype(np.float32), square)
    )
    nodes = (shares * len(paper.shift) - 0.5).astype(np.float32)
    shift = paper.shift.astype(np.float32)
    shifts = cv2.remap(shift, nodes, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(shares[0] + shifts[0])


@click.command(help=__doc__)
@data_option
@click.option("--split", type=click.Choice(["dev", "test"]), default="test", show_default=True)
def main(data: Path, split: Split) -> None:
    cv2.setNumThreads(1)
    rng, town = np.random.default_rng(0), load_template()
    blanks = {
        "layout 1": our_blank(town, layout=1),
        "layout 2": our_blank(town, layout=2),
        "pad": pad_blank(data),
    }
    for name, blank in blanks.items():
        for is_crumpled, kind in ((False, "flat, curled, folded"), (True, "crumpled")):
            papers = [paper for paper in real_papers(data, split) if paper.is_crumpled == is_crumpled]
            sheets, seconds = zip(*(misplacements(blank, paper, rng) for paper in papers), strict=True)
            errors = np.concatenate(sheets)
            median, high = np.percentile(errors, (50, 95))
            found = sum(len(sheet) > 0 for sheet in sheets)
            click.echo(
                f"{name:9} {kind:21} found {found:2} of {len(papers):2}   median {median:.2f} mm   "
                f"95% {high:.2f} mm   over {FAR_MM:g} mm {np.mean(errors > FAR_MM):.1%}   "
                f"{np.median(seconds) * 1000:.0f} ms of CPU"
            )


if __name__ == "__main__":
    main()
