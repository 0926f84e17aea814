"""Templates from names, TOML files and records."""

import os
import re
import tomllib
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Annotated

from templates.errors import TemplateError, UsageError
from templates.files.node import Node
from templates.files.shapes import Shape
from templates.files.text import nearest_key, suggestion
from templates.messages import Phrase
from templates.town import limits
from templates.town.model import Template
from templates.town.toml.document import TomlDocument, difference
from templates.town.toml.syntax import parse_toml
from templates.town.toml.template import NOTHING, extend, top_level

REVISIONS = ("classic@1", "ducklings@1", "winter@1", "easter@1", "ice-cream@1")
"""Every built-in ever released, oldest first. A sheet's code holds a position in this list: only append."""
BUILT_IN_NAMES = tuple(dict.fromkeys(revision.partition("@")[0] for revision in REVISIONS))
DEFAULT = "classic"

TemplateSource = Template | str | os.PathLike[str]


def load_template(source: TemplateSource = DEFAULT) -> Template:
    """A built-in (`classic` for its latest revision, or `classic@1`), or the TOML file at a path.

    A template that is loaded already is returned as it is.
    """
    if isinstance(source, Template):
        return source
    if not isinstance(source, str | os.PathLike):
        raise UsageError("template.wrong_type", type=type(source).__name__)
    if isinstance(source, str) and source.partition("@")[0] in BUILT_IN_NAMES and "." not in source:
        return built_in(_revision(Node(source), latest=True))
    path = Path(source)
    try:
        return parse_template(_read_file(path))
    except TemplateError as error:
        raise TemplateError("file.named", name=path, cause=error.problem) from None


def parse_template(data: bytes | str) -> Template:
    """The template in the content of a TOML file. It can extend only a built-in, so it opens no file."""
    if isinstance(data, str):
        data = data.encode(errors="replace")
    if not isinstance(data, bytes | bytearray):
        raise UsageError("template.not_text", type=type(data).__name__)
    return _from_document(Node(parse_toml(data)), latest=True)


def template_from_json(value: object) -> Template:
    """A record's `template`: a built-in's name (bare, its first revision) or an object like the TOML."""
    return template_at(Node(value))


def template_at(node: Node) -> Template:
    """As `template_from_json`. A mistake in it is one of the document that embeds it."""
    if isinstance(node.value, str):
        return built_in(_revision(node, latest=False))
    if not isinstance(node.value, dict):
        raise node.expected("template.name_or_object")
    return _from_document(node, latest=False)


def template_to_json(template: Template) -> str | TomlDocument:
    """What `template_from_json` turns into an equal template, in this release and every later one."""
    base = built_in(template.base)
    name, _, number = template.base.partition("@")
    return name if template == base and number == "1" else difference(template, base)


StoredTemplate = Annotated[Template, Shape({"type": "object"}, template_at, template_to_json)]


@cache
def built_in(revision: str) -> Template:
    """One of REVISIONS."""
    text = (Path(__file__).parent / "builtin" / f"{revision}.toml").read_text(encoding="utf-8")
    keys = top_level(document := Node(tomllib.loads(text)))
    base = built_in(keys["extends"].text()) if "extends" in keys else NOTHING
    return replace(extend(base, document, keys), base=revision)


def _from_document(document: Node, *, latest: bool) -> Template:
    keys = top_level(document)
    return extend(built_in(_revision(keys.get("extends", Node(DEFAULT)), latest=latest)), document, keys)


def _revision(node: Node, *, latest: bool) -> str:
    text = node.text(DEFAULT).strip().lower()
    if text in REVISIONS:
        return text
    name, _, number = text.partition("@")
    known = [revision for revision in REVISIONS if revision.startswith(f"{name}@")]
    if known and text == name:
        return known[-1] if latest else known[0]
    if known and re.fullmatch("[1-9][0-9]*", number):
        raise node.error("template.newer_revision", text=text, newest=known[-1])
    raise node.error("template.no_built_in", text=text, suggestion=suggestion(text, BUILT_IN_NAMES))


def _read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(limits.FILE_BYTES + 1)
    except FileNotFoundError:
        raise TemplateError("template.no_file", advice=_meant(path)) from None
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise TemplateError("template.unopened", reason=reason) from None


def _meant(path: Path) -> Phrase:
    # Notepad adds .txt to a name, and Explorer hides it.
    for suffix in (".toml", ".txt", ".toml.txt"):
        if os.path.isfile(f"{path}{suffix}"):  # noqa: PTH113, as Path raises on a name that is too long
            return Phrase("value.meant", nearest=f"{path}{suffix}")
    advice = Phrase("template.sources", names=BUILT_IN_NAMES)
    nearest = None if path.suffix else nearest_key(path.name, BUILT_IN_NAMES)
    return Phrase("template.meant", nearest=nearest, advice=advice) if nearest else advice
