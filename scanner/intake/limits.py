"""How much one call takes in. The limits on pictures are the reader's own."""

MEGABYTE = 1_000_000

MAX_FILE_BYTES = 200 * MEGABYTE
MAX_FILES = 5000  # in one folder
MAX_SHEETS = 5000  # in one saved report
MAX_READERS = 4  # threads; each needs about 100 MB while it reads a photo


def megabytes(size: int) -> str:
    return f"{size / MEGABYTE:g} MB"
