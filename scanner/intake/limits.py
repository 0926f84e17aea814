"""How much one call takes in. The limits on pictures are the reader's own, and those on JSON its parser's."""

MEGABYTE = 1_000_000

MAX_FILE_BYTES = 200 * MEGABYTE
MAX_FILES = 5000  # in one folder or zip
MAX_FOLDER_DEPTH = 8  # where folders inside folders are read
MAX_UNPACKED_BYTES = 5000 * MEGABYTE  # of one zip
MAX_ZIP_RATIO = 20  # past the size of one file, a zip may grow this much; photos hardly grow at all
MAX_READERS = 4  # threads; each needs about 100 MB while it reads a photo


def megabytes(size: int) -> str:
    return f"{size / MEGABYTE:,g} MB"
