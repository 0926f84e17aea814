"""A picture of what was misread."""

from pathlib import Path

from PIL import Image, ImageDraw

from scanner.results.sheet import Picture
from tools.evaluation.tally import Misreading

TILE = (176, 140)
TILES_A_ROW = 9
MOST_TILES = 108
CROP_MARGIN_MM = 4


def tile(picture: Picture, miss: Misreading, label: str) -> Image.Image:
    """Its caption is red if the reader had no doubt."""
    with Image.open(picture.file) as sheet:
        box, px_per_mm = picture.fields[miss.field].grown(CROP_MARGIN_MM), sheet.width / picture.size[0]
        crop = sheet.crop(
            (box.x * px_per_mm, box.y * px_per_mm, box.right * px_per_mm, box.bottom * px_per_mm)
        )
    crop.thumbnail((TILE[0] - 4, TILE[1] - 28))
    result = Image.new("RGB", TILE, "white")
    result.paste(crop, (0, 26))
    caption = f"{label}\n{miss.field} is '{miss.truth}', read '{miss.read}'"
    ImageDraw.Draw(result).text((2, 0), caption, "black" if miss.doubted else "red", spacing=1, font_size=11)
    return result


def save_tiles(tiles: list[Image.Image], file: Path) -> None:
    tiles = tiles[:MOST_TILES]
    sheet = Image.new("RGB", (TILE[0] * TILES_A_ROW, TILE[1] * (len(tiles) // TILES_A_ROW + 1)), "white")
    for index, picture in enumerate(tiles):
        sheet.paste(picture, (index % TILES_A_ROW * TILE[0], index // TILES_A_ROW * TILE[1]))
    sheet.save(file)
