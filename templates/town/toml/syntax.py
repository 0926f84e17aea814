"""From the bytes of a file to a document, with advice for the slips people make in TOML."""

import re
import tomllib

from templates.errors import TemplateError
from templates.files.text import decode_text, printable
from templates.town import limits

_ADVICE = (
    (r"^```", "Delete the lines of backticks."),
    (r"[“”‘’„«»]", 'Use straight quotes ("), as a plain text editor types them.'),
    (r"^\s*\[streets\]", "Write [[streets]], with double brackets, above each street."),
    (r"^\s*[\w-]+\s*:", "Write = between a key and its value."),
    (r"=\s*#[0-9a-fA-F]{3}", 'Put a colour in quotes, such as "#2492c8".'),
    (r"=\s*(True|False)\b", "Write true and false in small letters."),
    (r"=\s*(?!true|false)[^\W\d]", "Put text in quotes."),
    (r"=\s*\d+\s*,", "Put a list in square brackets, such as [2, 6]."),
)


def parse_toml(data: bytes) -> dict[str, object]:
    text = _checked_text(data)
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise TemplateError("not a template: its brackets are nested far too deeply.") from None
    except tomllib.TOMLDecodeError as error:
        raise TemplateError(f"not valid TOML: {error}.{_advice(text, str(error))}") from None
    except ValueError:
        raise TemplateError("not a template: it holds a number of thousands of digits.") from None


def _checked_text(data: bytes) -> str:
    if len(data) > limits.FILE_BYTES:
        raise TemplateError(f"too large for a template, which has at most {limits.FILE_BYTES // 1024} KiB.")
    text = decode_text(data).replace("\xa0", " ")  # text copied from a web page has no-break spaces
    if not text.strip():
        raise TemplateError("the file is empty. `sheetgen template` prints one to start from.")
    if "\0" in text or text.startswith(("{\\rtf", "%PDF")):
        raise TemplateError("not a text file. A template is TOML, saved as plain text.")
    if any(line.count(".") > limits.DOTS_PER_LINE for line in text.split("\n")):
        raise TemplateError(f"not a template: a line has more than {limits.DOTS_PER_LINE} dots.")
    return text


def _advice(text: str, complaint: str) -> str:
    found = re.search(r"at line (\d+)", complaint)
    line = (text.split("\n")[int(found[1]) - 1] if found else text.rstrip().rpartition("\n")[2]).strip()
    advice = next((f" {advice}" for pattern, advice in _ADVICE if re.search(pattern, line[:200])), "")
    return f" The line is `{printable(line)}`.{advice}"
