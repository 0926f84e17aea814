import struct

import pytest
from PIL import Image
from PIL.ExifTags import Base
from PIL.TiffImagePlugin import AppendingTiffWriter

from scanner.executor import finish
from scanner.vision.load.pictures import load_pages, page_count
from templates.errors import UnreadableError
from tests.scanner.vision.pictures import saved


@pytest.mark.parametrize(("side", "tags"), [(160, {}), (700, {Base.NewSubfileType: 1})])
def test_a_tiffs_thumbnail_is_no_page(tmp_path, side, tags):
    with AppendingTiffWriter(tmp_path / "scan.tiff", new=True) as file:
        for width, info in ((side, tags), (1200, {}), (1100, {})):
            Image.new("L", (width, 100)).save(file, "TIFF", tiffinfo=info)
            file.newFrame()
    pages = load_pages((tmp_path / "scan.tiff").read_bytes())
    assert [finish(page.decode(2000)).shape for page in pages] == [(100, 1200, 3), (100, 1100, 3)]


def declared_as_200_megapixels(progressive):
    data = saved(Image.new("RGB", (16, 16)), progressive=progressive)
    return data.replace(struct.pack(">BHH", 8, 16, 16), struct.pack(">BHH", 8, 12240, 16320), 1)


def test_only_a_plain_jpeg_may_have_200_megapixels():
    assert load_pages(declared_as_200_megapixels(False))[0].long_side_px == 16320
    with pytest.raises(UnreadableError, match="progressive JPEG is 80 megapixels"):
        load_pages(declared_as_200_megapixels(True))


def test_pages_are_counted():
    page = Image.new("L", (500, 500))
    files = [saved(page, kind, save_all=True, append_images=[page, page]) for kind in ("PDF", "TIFF")]
    assert list(map(page_count, [*files, saved(page), b"Dear diary", files[0][:300]])) == [3, 3, 1, 1, 1]
