"""Redraw the manual's pictures of everything that is printed. Run as `python -m tools.gallery`."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from sheetgen import sheet_pdf
from templates.town.loader import BUILT_IN_NAMES, load_template
from tools import card_pictures
from tools.card_pictures import FOLDER, TABLE, page_picture

SAMPLES = Path(__file__).parent.parent / "samples" / "templates"
PIXELS_PER_MM = 4.4  # for a sheet shown alone
PAIR_PIXELS_PER_MM = 3.2
BORDER_PIXELS = 10


def save_sheets(name: str, *pdfs: bytes) -> None:
    scale = PIXELS_PER_MM if len(pdfs) == 1 else PAIR_PIXELS_PER_MM
    # Rendered large and reduced, as the renderer thickens hairlines.
    pages = [ImageOps.expand(page_picture(pdf, 0, 2 * scale).reduce(2), BORDER_PIXELS, TABLE) for pdf in pdfs]
    row = Image.fromarray(np.hstack([np.asarray(page) for page in pages]))
    # Median cut keeps the many pale tints apart.
    row.quantize(method=Image.Quantize.MEDIANCUT, kmeans=3).save(FOLDER / f"sheet-{name}.png", optimize=True)


def main() -> None:
    classic, ducklings = load_template("classic"), load_template("ducklings")
    for name in BUILT_IN_NAMES:
        save_sheets(name, sheet_pdf(name))
    save_sheets(
        "two-up",
        sheet_pdf(classic, per_page=2, title="Games Night", label="Table 3", players=["Łucja", "Νίκος"]),
        sheet_pdf(ducklings, per_page=2, style="mono", players=["Жанна"]),
    )
    for path in sorted(SAMPLES.glob("*.toml")):
        save_sheets(path.stem, sheet_pdf(load_template(path)))
    card_pictures.main()


if __name__ == "__main__":
    main()
