"""The codes by which a sheet carries its rules. They are printed on paper, so their bytes never change.

Identity code, 11 bytes:

    magic | layout version | frame (4 bits), rule codes (4 bits) | base revision | digest (5) | check (2)

Every later layout version keeps the first two bytes, and ends in the same check.

Rule code:

    magic (4 bits), index (4 bits) | first byte of the digest | a share of the packed rules

Its magic tells the version of the packing.
"""

from binascii import crc_hqx
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from hashlib import blake2s
from itertools import pairwise

from templates.errors import Problem, TemplateError, UnreadableError
from templates.files.bits import BitsError
from templates.layouts.codes.packing import NewerRulesError, pack, unpack, version_for
from templates.layouts.registry import DESIGNS
from templates.messages import Phrase
from templates.town.loader import REVISIONS, built_in, template_from_json
from templates.town.model import Rules, Template
from templates.town.toml.document import difference
from templates.town.toml.template import NOTHING

CODE_BYTES = {1: 60, 2: 60, 3: 84}
"""The most that one rule code holds, header included, by how many there are."""
RESTORED_TITLE = "Custom town"

# No magic can begin text in UTF-8, so a web address on the table is never taken for one of ours.
_IDENTITY_MAGIC = 0xB7
_RULE_MAGICS = {1: 0xA0, 2: 0x80}
_IDENTITY_BYTES = 11
_DIGEST_BYTES = 5
_CHECK_BYTES = 2
_RULE_HEADER_BYTES = 2
_FRAMES = 16

_NEWER = Problem("code.newer")
_DAMAGED = Problem("code.damaged")


@dataclass(frozen=True)
class Identity:
    layout_version: int
    frame: int
    rule_codes: int
    base: str
    digest: bytes


@lru_cache(maxsize=64)
def rules_digest(rules: Rules) -> bytes:
    """The same for the same rules, whichever built-in they extend."""
    version = version_for(rules)
    person = b"" if version == 1 else bytes([version])
    return blake2s(pack(rules, NOTHING.rules, version), digest_size=_DIGEST_BYTES, person=person).digest()


def rule_codes(template: Template) -> tuple[bytes, ...]:
    """As few codes as hold the rules. There are none for a built-in's rules, or if three are too few."""
    base = built_in(template.base).rules
    if template.rules == base:
        return ()
    version = version_for(template.rules, base)
    packed = pack(template.rules, base, version)
    for count, capacity in CODE_BYTES.items():
        if len(packed) <= count * (capacity - _RULE_HEADER_BYTES):
            cuts = pairwise(len(packed) * index // count for index in range(count + 1))
            digest = rules_digest(template.rules)
            return tuple(_header(version, index, digest) + packed[a:b] for index, (a, b) in enumerate(cuts))
    return ()


def identity_code(template: Template, layout_version: int, frame: int, rule_codes: int) -> bytes:
    if frame not in range(_FRAMES) or rule_codes not in (0, *CODE_BYTES):
        raise ValueError(f"no identity code has frame {frame} and {rule_codes} rule codes")
    head = bytes([_IDENTITY_MAGIC, layout_version, frame << 4 | rule_codes, REVISIONS.index(template.base)])
    body = head + rules_digest(template.rules)
    return body + _check(body)


def parse_identity(data: bytes) -> Identity:
    body, check = data[:-_CHECK_BYTES], data[-_CHECK_BYTES:]
    if data[:1] != bytes([_IDENTITY_MAGIC]):
        raise UnreadableError("code.foreign")
    if len(body) < 2 or check != _check(body):
        raise UnreadableError(_DAMAGED)
    if body[1] > max(DESIGNS):
        raise UnreadableError(_NEWER)
    if body[1] == 0 or len(data) != _IDENTITY_BYTES or body[2] & 0xF not in (0, *CODE_BYTES):
        raise UnreadableError(_DAMAGED)
    if body[3] >= len(REVISIONS):
        raise UnreadableError(_NEWER)
    return Identity(body[1], body[2] >> 4, body[2] & 0xF, REVISIONS[body[3]], bytes(body[4:]))


def restore_template(identity: Identity, codes: Sequence[bytes], supplied: Template | None) -> Template:
    """The template that a sheet was printed from. `codes` may be in any order, among others' codes."""
    if supplied and rules_digest(supplied.rules) == identity.digest:
        return supplied
    base = built_in(identity.base)
    if rules_digest(base.rules) == identity.digest:
        return base
    if identity.rule_codes:
        return _decode(*_join(identity, codes), base, identity)
    if supplied:
        raise _needs_template(identity.digest, Phrase("code.other_template"))
    raise _needs_template(identity.digest, Phrase("code.rules_left_out"))


def _needs_template(digest: bytes, cause: Phrase) -> UnreadableError:
    return UnreadableError("code.needs_template", about="template", cause=cause, digest=digest)


def _join(identity: Identity, codes: Sequence[bytes]) -> tuple[bytes, int]:
    """The packed rules, and the version of their packing."""
    shares = {bytes(code[:_RULE_HEADER_BYTES]): code[_RULE_HEADER_BYTES:] for code in codes}
    for version in _RULE_MAGICS:
        headers = [_header(version, index, identity.digest) for index in range(identity.rule_codes)]
        if all(header in shares for header in headers):
            return b"".join(shares[header] for header in headers), version
    raise _needs_template(identity.digest, Phrase("code.rules_unread"))


def _decode(packed: bytes, version: int, base: Template, identity: Identity) -> Template:
    damaged = _needs_template(identity.digest, Phrase("code.rules_damaged"))
    try:
        unchecked = Template(
            unpack(packed, base.rules, version), replace(base.look, title=RESTORED_TITLE), base.base
        )
        template = template_from_json(difference(unchecked, base))
    except NewerRulesError:
        raise UnreadableError(_NEWER) from None
    except (BitsError, TemplateError) as error:
        raise damaged from error
    if rules_digest(template.rules) != identity.digest:
        raise damaged
    return template


def _header(version: int, index: int, digest: bytes) -> bytes:
    return bytes([_RULE_MAGICS[version] | index, digest[0]])


def _check(body: bytes) -> bytes:
    return crc_hqx(body, 0xFFFF).to_bytes(_CHECK_BYTES)
