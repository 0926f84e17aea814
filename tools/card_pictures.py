"""Redraw the manual's pictures of cards and deals. Run as `python -m tools.card_pictures`."""

from collections.abc import Sequence
from pathlib import Path

import pypdfium2
from PIL import Image, ImageDraw

from sheetgen import rules_pdf
from sheetgen.cards import calibration_pdf, cards_pdf
from sheetgen.imposition import impose
from sheetgen.printed_deal import deal_pdf
from templates.dealing.shuffle import deal_game
from templates.town.loader import load_template

FOLDER = Path(__file__).parent.parent / "docs" / "images"
TABLE = "#e4e0d8"
GAP_PIXELS = 16
CARD_PIXELS_PER_MM = 3.4
PAGE_PIXELS_PER_MM = 2.2
CORNER_MM = 4
# Positions in the duckling game's cards: one of each effect; then plans, the solo cards and the aids.
DECK_SHOWN = (6, 28, 44, 60, 66, 80)
OTHERS_SHOWN = (88, 94, 103, 106, 107, 110)
OWN_PLANS = range(22, 25)  # among the plans of a town with a variant
AIDS_SHOWN = range(110, 117)


def page_picture(pdf: bytes, page: int, pixels_per_mm: float = PAGE_PIXELS_PER_MM) -> Image.Image:
    picture: Image.Image = pypdfium2.PdfDocument(pdf)[page].render(scale=pixels_per_mm * 25.4 / 72).to_pil()
    return picture


def cut_out(pdf: bytes, position: int, *, back: bool) -> Image.Image:
    imposition = impose("a4", "long-edge")
    sheet, slot = divmod(position, len(imposition.fronts))
    spot = (imposition.backs if back else imposition.fronts)[slot]
    cut = spot.cut.grown(-0.4)
    scale = 2 * CARD_PIXELS_PER_MM
    card = (
        page_picture(pdf, 2 * sheet + back, scale)
        .crop((cut.x * scale, cut.y * scale, cut.right * scale, cut.bottom * scale))
        .rotate(spot.turn, expand=True)
    )
    shape = Image.new("L", card.size)
    ImageDraw.Draw(shape).rounded_rectangle((0, 0, *card.size), CORNER_MM * scale, fill=255)
    return Image.composite(card, Image.new("RGB", card.size, TABLE), shape).reduce(2)


def both_sides(pdf: bytes, positions: Sequence[int]) -> list[list[Image.Image]]:
    return [[cut_out(pdf, position, back=back) for position in positions] for back in (False, True)]


def save(name: str, rows: Sequence[Sequence[Image.Image]]) -> None:
    across = max(picture.width for row in rows for picture in row) + GAP_PIXELS
    down = max(picture.height for row in rows for picture in row) + GAP_PIXELS
    table = Image.new("RGB", (across * len(rows[0]) + GAP_PIXELS, down * len(rows) + GAP_PIXELS), TABLE)
    for y, row in enumerate(rows):
        for x, picture in enumerate(row):
            table.paste(picture, (GAP_PIXELS + x * across, GAP_PIXELS + y * down))
    table.quantize(method=Image.Quantize.FASTOCTREE).save(FOLDER / f"{name}.png", optimize=True)


def main() -> None:
    template = load_template("ducklings")
    colour, mono = cards_pdf(template), cards_pdf(template, style="mono")
    standard = deal_pdf(template, deal_game(template, "standard", seed=7))
    aaa = deal_pdf(template, deal_game(template, "aaa", seed=7), style="mono")
    FOLDER.mkdir(exist_ok=True)
    save("cards-deck", both_sides(colour, DECK_SHOWN))
    save("cards-plans", both_sides(colour, OTHERS_SHOWN))
    save("cards-aids", both_sides(colour, AIDS_SHOWN))
    save("cards-mono", both_sides(mono, (*DECK_SHOWN[:2], *OTHERS_SHOWN[1:4], OTHERS_SHOWN[-1])))
    seasons = [cards_pdf(town, only=["plans"]) for town in ("winter", "easter", "ice-cream")]
    save("cards-seasons", [[cut_out(pdf, position, back=False) for position in OWN_PLANS] for pdf in seasons])
    folded = cards_pdf(template, sides="fold")
    save(
        "cards-pages", [[page_picture(*page) for page in ((colour, 14), (folded, 4), (calibration_pdf(), 1))]]
    )
    save("cards-rules", [[page_picture(rules_pdf(template), page, 3.4) for page in (0, 1)]])
    save("deal-pages", [[page_picture(standard, 0, 3), page_picture(aaa, 0, 3), page_picture(aaa, 1, 3)]])


if __name__ == "__main__":
    main()
