"""Templates from names, TOML files and records."""

import os
import re
import tomllib
from dataclasses import replace
from functools import cache
from pathlib import Path

from templates.errors import TemplateError, UsageError
from templates.files.node import Node, TemplateMistake, suggestion
from templates.files.text import nearest_key, printable
from templates.town import limits
from templates.town.model import Template
from templates.town.toml.document import TomlDocument, difference
from templates.town.toml.syntax import parse_toml
from templates.town.toml.template import NOTHING, extend, top_level

REVISIONS = ("classic@1", "ducklings@1")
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
        raise UsageError(
            f"A template is needed, not {type(source).__name__}. Give a built-in's name, the path of a TOML"
            " file, or what load_template or parse_template returned."
        )
    if isinstance(source, str) and source.partition("@")[0] in BUILT_IN_NAMES and "." not in source:
        return built_in(_revision(Node(source), latest=True))
    path = Path(source)
    try:
        return parse_template(_read_file(path))
    except TemplateError as error:
        raise TemplateError(f"{path}: {error}") from None


def parse_template(data: bytes | str) -> Template:
    """The template in the content of a TOML file. It can extend only a built-in, so it opens no file."""
    if isinstance(data, str):
        data = data.encode(errors="replace")
    if not isinstance(data, bytes | bytearray):
        raise UsageError(f"parse_template takes bytes or text, not {type(data).__name__}. Try load_template.")
    return _from_document(parse_toml(data), latest=True)


def template_from_json(value: object) -> Template:
    """A record's `template`: a built-in's name (bare, its first revision) or an object like the TOML."""
    if isinstance(value, str):
        return built_in(_revision(Node(value), latest=False))
    if not isinstance(value, dict):
        raise Node(value).expected("the name of a built-in or an object")
    return _from_document(value, latest=False)


def template_at(node: Node) -> Template:
    """The template that another document embeds. A mistake in it is one of that document."""
    try:
        return template_from_json(node.value)
    except TemplateMistake as mistake:
        raise node._replace(key=f"{node.key}.{mistake.key}".strip(".")).error(mistake.cause) from None


def template_mistakes(document: TomlDocument) -> list[TemplateMistake]:
    """Every mistake that can be told apart from the others: none if `template_from_json` would load it."""
    mistakes: list[TemplateMistake] = []
    remaining: TomlDocument | None = document
    while remaining is not None:
        try:
            template_from_json(remaining)
        except TemplateMistake as mistake:
            mistakes.append(mistake)
            remaining = _without(remaining, mistake.key)
        else:
            break
    return mistakes


def _without(document: TomlDocument, key: str) -> TomlDocument | None:
    """The document less a faulty entry, or None if the rest might then seem wrong for want of it."""
    section, entry, *_ = (*re.split(r"[.\[]", key), "")
    if section in ("title", "language") and section in document:
        return {name: value for name, value in document.items() if name != section}
    entries = document.get(section)
    if section in ("plans", "colours", "wording", "temps") and isinstance(entries, dict) and entry in entries:
        return {**document, section: {name: value for name, value in entries.items() if name != entry}}
    return None


def template_to_json(template: Template) -> str | TomlDocument:
    """What `template_from_json` turns into an equal template, in this release and every later one."""
    base = built_in(template.base)
    name, _, number = template.base.partition("@")
    return name if template == base and number == "1" else difference(template, base)


@cache
def built_in(revision: str) -> Template:
    """One of REVISIONS."""
    text = (Path(__file__).parent / "builtin" / f"{revision}.toml").read_text(encoding="utf-8")
    keys = top_level(tomllib.loads(text))
    base = built_in(keys["extends"].text()) if "extends" in keys else NOTHING
    return replace(extend(base, keys), base=revision)


def _from_document(document: object, *, latest: bool) -> Template:
    keys = top_level(document)
    return extend(built_in(_revision(keys.get("extends", Node(DEFAULT)), latest=latest)), keys)


def _revision(node: Node, *, latest: bool) -> str:
    text = node.text(DEFAULT).strip().lower()
    if text in REVISIONS:
        return text
    name, _, number = text.partition("@")
    known = [revision for revision in REVISIONS if revision.startswith(f"{name}@")]
    if known and text == name:
        return known[-1] if latest else known[0]
    if known and re.fullmatch("[1-9][0-9]*", number):
        raise node.error(f"'{printable(text)}' is from a newer release; this one has {known[-1]}. Upgrade.")
    raise node.error(f"'{printable(text)}' is not a built-in template. {suggestion(text, BUILT_IN_NAMES)}")


def _read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(limits.FILE_BYTES + 1)
    except FileNotFoundError:
        raise TemplateError(f"no such file or built-in template. {_meant(path)}") from None
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise TemplateError(f"cannot be read ({cause}). Give the path of a TOML file.") from None


def _meant(path: Path) -> str:
    # Notepad adds .txt to a name, and Explorer hides it.
    for suffix in (".toml", ".txt", ".toml.txt"):
        if os.path.isfile(f"{path}{suffix}"):  # noqa: PTH113, as Path raises on a name that is too long
            return f"Did you mean '{path}{suffix}'?"
    nearest = "" if path.suffix else f"Did you mean '{nearest_key(path.name, BUILT_IN_NAMES)}'? "
    return f"{nearest}Give {', '.join(BUILT_IN_NAMES)} or the path of a TOML file."
