"""Title, language, scenery, colours and wording."""

import re
import unicodedata
from collections.abc import Callable, Mapping

from templates.files.node import Node
from templates.files.text import suggestion
from templates.messages.language import ENGLISH
from templates.town import limits
from templates.town.language_files import LANGUAGE_CODES, language_code, read_language, translated
from templates.town.model import PLACEHOLDER, SCENERIES, Look


def read_look(keys: Mapping[str, Node], base: Look) -> Look:
    language = _read_language(keys["language"]) if "language" in keys else None
    english = read_language(ENGLISH).texts
    look = Look(
        title=read_line(keys["title"], limits.TITLE_CHARACTERS) if "title" in keys else base.title,
        colours=_merge(keys.get("colours"), base.colours, lambda node, _: _read_colour(node)),
        wording=_merge(keys.get("wording"), english, _read_wording),
        chosen_language=language,
        scenery=keys["scenery"].lowered().choice(SCENERIES) if "scenery" in keys else base.scenery,
    )
    return translated(look, language) if language else look


def _read_language(node: Node) -> str:
    if code := language_code(node.text("fr")):
        return code
    raise node.error("template.no_language", text=node.text(), languages=LANGUAGE_CODES)


def _merge(node: Node | None, base: Mapping[str, str], read: Callable[[Node, str], str]) -> Mapping[str, str]:
    if node is None:
        return base
    # The first built-in has nothing to inherit: it is what defines the colours.
    given = node.table(base) if base else node.entries()
    return {**base, **{key: read(value, base.get(key, "")) for key, value in given.items()}}


def _read_colour(node: Node) -> str:
    found = re.fullmatch(r"#?([0-9a-f]{3}|[0-9a-f]{6})", node.text("#2492c8").strip().lower())
    if not found:
        raise node.expected("template.a_colour")
    digits = found[1]
    return "#" + (digits if len(digits) == 6 else "".join(digit * 2 for digit in digits))


def _read_wording(node: Node, inherited: str) -> str:
    text = read_line(node, limits.WORDING_CHARACTERS)
    known = sorted(set(re.findall(PLACEHOLDER, inherited)))
    for name in re.findall(PLACEHOLDER, text):
        if known and name not in known:
            raise node.error("template.placeholder", name=name, suggestion=suggestion(name, known))
    return text


def read_line(node: Node, characters: int) -> str:
    text = node.text()
    if len(text) > characters:
        raise node.error("value.too_long", most=characters, count=len(text))
    text = unicodedata.normalize("NFC", re.sub(r"[ \t\r\n\xa0]+", " ", text).strip())
    for char in text:
        if unicodedata.category(char) in ("Cc", "Cs"):
            raise node.error("template.unprintable", number=ord(char))
    return text
