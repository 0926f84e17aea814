"""Sheets with known contents, written in type so that no outside data is needed."""

import io
import json
import struct
import zlib
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from scanner.executor import finish
from scanner.rules.editing import record_to_fields
from scanner.rules.record import blank_record
from scanner.rules.record_json import record_from_json
from scanner.vision.load.pdf import pdf_pages
from scanner.vision.load.pictures import load_pages
from scanner.vision.pipeline import scan_file
from scanner.vision.result import Scan
from sheetgen.sheet import sheet_pdf
from templates.layouts.page import page_layout
from templates.layouts.registry import DEFAULT_LAYOUT
from templates.town.fields import MARKED, ROUNDABOUT, field_kind
from tools.bench.finding import first_sheet

SAMPLES = Path(__file__).parents[3] / "samples"
INK = (20, 40, 140)


@cache
def sample_record(player="ben"):
    return record_from_json(json.loads((SAMPLES / "records" / f"{player}.json").read_text()))


def values_of(record):
    return {field: value for field, value in record_to_fields(record).items() if field != "name"}


def blank_values(template):
    return values_of(blank_record(template))


def written_page(*records, paper="a4", style="color", players=(), side_px=2100, layout_1_pdf=None):
    template = records[0].template
    pdf = layout_1_pdf or sheet_pdf(
        template, paper=paper, per_page=len(records), style=style, players=players
    )
    image = Image.fromarray(finish(pdf_pages(pdf)[0].decode(side_px)))
    page = page_layout(template, paper, len(records), layout=1 if layout_1_pdf else DEFAULT_LAYOUT)
    px_per_mm, draw = image.width / page.page_size[0], ImageDraw.Draw(image)
    for record, origin in zip(records, page.origins, strict=True):
        for field, value in values_of(record).items():
            box = page.layout.fields[field].moved(*origin)
            corners = np.array([box.x, box.y, box.right, box.bottom]) * px_per_mm
            _write(draw, field_kind(field), value, corners, px_per_mm * page.layout.scale)
    return image


def _write(draw, kind, value, corners, unit):
    left, top, right, bottom = corners
    x, y, pen = (left + right) / 2, (top + bottom) / 2, round(0.4 * unit)
    if value == ROUNDABOUT:
        draw.circle((x, y), 3.5 * unit, outline=INK, width=pen)
        draw.circle((x, y), 0.5 * unit, fill=INK)
    elif kind in ("lot", "points"):
        draw.text((x, y), value, INK, ImageFont.load_default(6.5 * unit), "mm")
    elif value == MARKED and kind == "box":
        draw.line((left, top, right, bottom), INK, pen)
        draw.line((left, bottom, right, top), INK, pen)
    elif value == MARKED and kind in ("fence", "used"):
        draw.line((x, top, x, bottom) if kind == "fence" else (left, y, right, y), INK, pen)
    elif value == MARKED:
        draw.ellipse((left - unit, top - unit, right + unit, bottom + unit), outline=INK, width=pen)


@cache
def _sample_page(player):
    return written_page(sample_record(player))


def sample_page(player="ben"):
    return _sample_page(player).copy()


def on_table(page, border=120):
    table = Image.new("RGB", (page.width + 2 * border, page.height + 2 * border), (120, 85, 55))
    table.paste(page, (border, border))
    return table


def saved(image, kind="JPEG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def png_header(width, height):
    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    header = struct.pack(">IIBBBBB", width, height, 1, 0, 0, 0, 0)
    return (
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR", header)
        + chunk(b"IDAT", zlib.compress(b"\0"))
        + chunk(b"IEND", b"")
    )


def scans_of(data, **options):
    async def collect():
        return [scan async for scan in scan_file(data, **options)]

    return finish(collect())


def only_sheet(data, **options):
    (result,) = scans_of(data, **options)
    assert isinstance(result, Scan), result
    return result


def refusal(data):
    (result,) = scans_of(data)
    assert not isinstance(result, Scan)
    return str(result)


def with_a_question():
    """Cleo's sample photo, with a coin on her empty lot 1.2."""
    data = (SAMPLES / "photos" / "cleo.jpg").read_bytes()
    found, photo = first_sheet(load_pages(data)[0]), Image.open(io.BytesIO(data))
    (middle,) = found.surface.to_picture(np.array([found.layout.fields["lot.1.2"].centre]))
    ImageDraw.Draw(photo).circle(middle.tolist(), 5.5 * found.surface.px_per_unit(), (170, 110, 70))
    return photo
