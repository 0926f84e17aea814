"""From the bytes of a file to a document, with advice for the slips people make in TOML."""

import re
import tomllib

from templates.errors import TemplateError
from templates.files.kinds import file_kind
from templates.files.text import decode_text
from templates.messages import Phrase
from templates.town import limits

_ADVICE = (
    (r"^```", Phrase("toml.backticks")),
    (r"[“”‘’„«»]", Phrase("toml.curly_quotes")),
    (r"^\s*\[streets\]", Phrase("toml.streets")),
    (r"^\s*[\w-]+\s*:", Phrase("toml.colon")),
    (r"=\s*#[0-9a-fA-F]{3}", Phrase("toml.colour")),
    (r"=\s*(True|False)\b", Phrase("toml.booleans")),
    (r"=\s*(?!true|false)[^\W\d]", Phrase("toml.quotes")),
    (r"=\s*\d+\s*,", Phrase("toml.list")),
)


def parse_toml(data: bytes) -> dict[str, object]:
    text = _checked_text(data)
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise TemplateError("toml.too_deep") from None
    except tomllib.TOMLDecodeError as error:
        raise TemplateError("toml.syntax", reason=str(error), advice=_advice(text, str(error))) from None
    except ValueError:
        raise TemplateError("toml.huge_number") from None


def _checked_text(data: bytes) -> str:
    if len(data) > limits.FILE_BYTES:
        raise TemplateError("toml.too_large", most=limits.FILE_BYTES // 1024)
    text = decode_text(data).replace("\xa0", " ")  # text copied from a web page has no-break spaces
    if not text.strip():
        raise TemplateError("toml.empty")
    if "\0" in text or file_kind(data) in ("rich text", "PDF"):
        raise TemplateError("toml.not_text")
    if any(line.count(".") > limits.DOTS_PER_LINE for line in text.split("\n")):
        raise TemplateError("toml.dots", most=limits.DOTS_PER_LINE)
    return text


def _advice(text: str, complaint: str) -> Phrase:
    found = re.search(r"at line (\d+)", complaint)
    line = (text.split("\n")[int(found[1]) - 1] if found else text.rstrip().rpartition("\n")[2]).strip()
    advice = next((advice for pattern, advice in _ADVICE if re.search(pattern, line[:200])), "")
    return Phrase("toml.line", line=line, advice=advice)
