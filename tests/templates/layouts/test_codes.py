import json
import random
from binascii import crc_hqx
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings

from templates.errors import UnreadableError
from templates.layouts.codes.payload import (
    Identity,
    identity_code,
    parse_identity,
    restore_template,
    rule_codes,
    rules_digest,
)
from templates.town.loader import load_template, template_from_json
from tests.strategies import valid_templates

ROOT = Path(__file__).parents[3]
FROZEN = json.loads((ROOT / "tests/frozen/templates/codes.json").read_text())
SAMPLES = ("riverside", "mill-pond", "petit-hameau")


def sample(name):
    return load_template(ROOT / "samples" / "templates" / f"{name}.toml")


def printed(template):
    codes = rule_codes(template)
    return parse_identity(identity_code(template, 1, 0, len(codes))), codes


def sealed(body):
    return bytes(body) + crc_hqx(bytes(body), 0xFFFF).to_bytes(2)


@pytest.mark.parametrize("sheet", FROZEN)
def test_printed_sheets_keep_their_bytes_and_their_rules(sheet):
    template, codes = (
        template_from_json(sheet["template"]),
        [bytes.fromhex(code) for code in sheet["rule_codes"]],
    )
    identity = parse_identity(bytes.fromhex(sheet["identity"]))
    assert (identity.layout_version, identity.frame) == (1, sheet["frame"])
    assert restore_template(identity, codes, None).rules == template.rules
    assert identity_code(template, 1, sheet["frame"], len(codes)).hex() == sheet["identity"]
    assert list(rule_codes(template)) == codes


@settings(derandomize=True, max_examples=120, deadline=None)
@given(valid_templates())
def test_any_rules_come_back_from_codes_in_any_order(template):
    identity, codes = printed(template)
    assert restore_template(identity, codes[::-1], None if codes else template).rules == template.rules
    if lengths := [len(code) for code in codes]:
        assert max(lengths) <= (84 if len(codes) == 3 else 60)
        assert max(lengths) - min(lengths) <= 1


@pytest.mark.parametrize("name", SAMPLES)
def test_the_samples_fit_their_codes(name):
    template = sample(name)
    assert restore_template(*printed(template), None).rules == template.rules
    assert template.notes == ()


def test_the_look_is_not_in_the_codes():
    restyled = template_from_json({"title": "Mine", "colours": {"ink": "#000"}, "wording": {"total": "Σ"}})
    assert identity_code(restyled, 1, 15, 0) == identity_code(load_template(), 1, 15, 0)
    assert (len(identity_code(restyled, 1, 15, 0)), rule_codes(restyled)) == (11, ())
    assert restore_template(*printed(restyled), None) == load_template()


def test_what_was_dropped_costs_next_to_nothing():
    template = template_from_json({"extends": "ducklings", "streets": [{"lots": 4}]})
    assert len(template.notes) > 20
    assert len(rule_codes(template)[0]) <= 11


def test_rules_too_long_for_three_codes_need_the_template():
    plan = {"kind": "estates", "sizes": [1, 2, 3, 4, 5, 6], "first": 99, "later": 50}
    template = template_from_json(
        {"plans": {s + letter: plan for s in "123" for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"}}
    )
    identity, codes = printed(template)
    assert codes == ()
    assert restore_template(identity, codes, template) is template
    with pytest.raises(UnreadableError, match=r"did not fit in its codes.*--template"):
        restore_template(identity, codes, None)
    with pytest.raises(UnreadableError, match="template given has other rules"):
        restore_template(identity, codes, load_template())


def test_a_supplied_template_lends_its_look_only_to_its_own_rules():
    riverside = sample("riverside")
    assert restore_template(*printed(riverside), riverside).look.title == "Riverside"
    other = restore_template(*printed(riverside), sample("mill-pond"))
    assert (other.rules, other.look.title) == (riverside.rules, "Custom town")
    assert restore_template(*printed(load_template()), riverside) == load_template()


def test_the_same_rules_match_whichever_built_in_they_extend():
    twin = replace(sample("riverside"), base="ducklings@1")
    assert restore_template(printed(sample("riverside"))[0], [], twin) is twin


def test_a_missing_code_is_not_guessed():
    template = sample("petit-hameau")
    identity, codes = printed(template)
    with pytest.raises(UnreadableError, match="could not be read"):
        restore_template(identity, [codes[0], codes[0]], None)
    assert restore_template(identity, codes[:1], template) is template


def test_other_codes_in_the_photo_are_ignored():
    identity, codes = printed(sample("riverside"))
    strays = [b"", b"https://example.org", *rule_codes(sample("mill-pond"))]
    assert restore_template(identity, [*codes, *strays], None).rules == sample("riverside").rules


def test_decoded_rules_are_validated_like_toml():
    classic = load_template()
    illegal = replace(classic, rules=replace(classic.rules, tracks=replace(classic.rules.tracks, temps=31)))
    with pytest.raises(UnreadableError, match="damaged"):
        restore_template(*printed(illegal), None)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "not a score sheet's"),
        (b"https://example.org", "not a score sheet's"),
        (b"\xb7", "damaged"),
        (sealed([0xB7, 4, *range(20)]), "newer release"),
        (sealed([0xB7, 1, 0, 200, 1, 2, 3, 4, 5]), "newer release"),
        (sealed([0xB7, 0, 0, 0, 1, 2, 3, 4, 5]), "damaged"),
        (sealed([0xB7, 1, 4, 0, 1, 2, 3, 4, 5]), "damaged"),
        (sealed([0xB7, 1]), "damaged"),
    ],
)
def test_a_foreign_damaged_or_newer_identity(data, message):
    with pytest.raises(UnreadableError, match=message):
        parse_identity(data)


def test_no_damage_to_one_byte_of_an_identity_goes_unnoticed():
    code = identity_code(load_template(), 1, 0, 0)
    for index in range(len(code)):
        for flip in range(1, 256):
            with pytest.raises(UnreadableError):
                parse_identity(code[:index] + bytes([code[index] ^ flip]) + code[index + 1 :])


@pytest.mark.parametrize("sheet", [sheet for sheet in FROZEN if sheet["rule_codes"]])
def test_a_flipped_bit_never_gives_other_rules(sheet):
    identity, rules = (
        parse_identity(bytes.fromhex(sheet["identity"])),
        template_from_json(sheet["template"]).rules,
    )
    dice = random.Random(1)
    for _ in range(200):
        codes = [bytearray.fromhex(code) for code in sheet["rule_codes"]]
        code = dice.choice(codes)
        code[dice.randrange(len(code))] ^= 1 << dice.randrange(8)
        try:
            assert restore_template(identity, [bytes(code) for code in codes], None).rules == rules
        except UnreadableError as error:
            assert "--template" in str(error)


@pytest.mark.parametrize("base", ["classic@1", "ducklings@1"])
def test_random_rule_codes_are_refused(base):
    digest = rules_digest(sample("riverside").rules)
    dice = random.Random(2)
    for _ in range(1000):
        code = bytes([0xA0, digest[0]]) + dice.randbytes(dice.randrange(83))
        with pytest.raises(UnreadableError, match="damaged"):
            restore_template(Identity(1, 0, 1, base, digest), [code], None)
