"""How much the server takes in. A request past a limit is refused with the reason."""

from typing import Annotated

from scanner.intake.limits import MEGABYTE

MAX_UPLOAD_BYTES = 50 * MEGABYTE  # one file
MAX_REQUEST_BYTES = 500 * MEGABYTE
MAX_BACKUP_BYTES = 10_000 * MEGABYTE  # some 20,000 photographed sheets
MAX_UPLOAD_FILES = 100  # in one request
MAX_FORM_FIELDS = 100
MAX_FIELD_BYTES = 10_000
MAX_JSON_BYTES = 300_000  # a request without files; a template fits
MAX_OPEN_UPLOADS = 200  # requests that are arriving or waiting for a reader
UPLOAD_SILENCE_SECONDS = 60

MAX_GAME_SHEETS = 100
MAX_PRINTED_SHEETS = 200
MAX_NAME_CHARACTERS = 80

Name = Annotated[str, range(MAX_NAME_CHARACTERS + 1)]
