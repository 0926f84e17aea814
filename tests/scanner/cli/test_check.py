"""The verdict in the terminal, the report and Python, and plans named by their sizes."""

import json

import pytest

import scanner
from tests.scanner.commands import PHOTOS, RECORDS, ROOT, report, run, with_doubt, write
from tests.scanner.rules.sheets import sheet
from tests.scanner.vision.pictures import with_a_question

pytestmark = pytest.mark.usefixtures("empty_folder")


@pytest.fixture
def referee(shared, monkeypatch):
    monkeypatch.chdir(shared / "faults" / "referee")


@pytest.mark.parametrize(
    "name", ["m1-order", "m2-repeat", "m4-bisfence", "m7-temp", "m10-splitplan", "dchain"]
)
def test_a_photo_of_a_mistake_does_not_pass(referee, name):
    result = run("check", f"{name}.jpg")
    assert result.exit_code in (1, 4) and "no rule errors" not in result.stdout


@pytest.mark.parametrize(
    ("arguments", "rule"),
    [
        ("m1-order.jpg ada.json cleo.json", "order"),
        ("dA.json dC.json --players 2", "duckling"),
        ("dE.json dD.json --players 2", "duckling"),
        ("p-split.json --plans 3F", "plan"),
    ],
)
def test_these_are_illegal(referee, arguments, rule):
    result = run("check", *arguments.split(), "--json")
    checked = json.loads(result.stdout)
    findings = [*checked["findings"], *(one for each in checked["sheets"] for one in each["findings"])]
    assert (result.exit_code, [one["rule"] for one in findings if one["severity"] == "error"]) == (1, [rule])
    assert any("errors" in each["provisional"] for each in checked["sheets"])


def test_three_verdicts_and_which_wins():
    write("legal.json", sheet("1 2"))
    write("illegal.json", sheet("2 1"))
    write("undecided.json", with_doubt(sheet("5 1"), "lot.1.2", "1", "7"))
    for inputs, status, verdict in [
        ("legal", 0, "legal"),
        ("legal undecided", 4, "undecided"),
        ("undecided illegal", 1, "illegal"),
        ("legal lost", 3, "undecided"),
        ("illegal lost", 3, "illegal"),
    ]:
        files = [f"{name}.json" for name in inputs.split()]
        checked = scanner.check(files)
        assert (run("check", *files).exit_code, report(*files)["verdict"]) == (status, verdict)
        assert (checked.verdict, bool(checked)) == (verdict, status == 0)
        assert [one.verdict for one in checked.report.sheets] == [n for n in inputs.split() if n != "lost"]
    assert run("score", "undecided.json", "illegal.json").exit_code == 0


def test_the_deciding_question_comes_first():
    unsure = with_doubt(sheet("5 1", "1 2|"), "fence.2.2", "yes", "no")
    unsure["sheets"][0]["doubts"] += [
        {"field": "lot.1.2", "value": "1", "alternatives": ["7"], "confidence": 0.9}
    ]
    files = write("a.json", sheet("1 2 3 4", written={"total": 9})), write("b.json", unsure)
    heading, question = run("check", *files).stdout.splitlines()[:2]
    assert heading.endswith("undecided") and "[lot.1.2] The answer decides" in question
    assert [one.field for one in scanner.score(files).sheets[1].questions] == ["lot.1.2", "fence.2.2"]


def test_check_ends_with_what_it_could_check():
    def ending(*arguments):
        return [" ".join(line.split()[:3]) for line in run("check", *arguments).stdout.splitlines()[-3:]]

    write("deal.json", {"rounds": [[[1, "park"]] * 3]})
    assert ending(RECORDS / "ben.json") == ["table Not checked:", "plans Not given,", "deal Not checked,"]
    assert ending(RECORDS)[0] == "table Checked in"
    everything = ending(RECORDS, "--players", 3, "--plans", "3F", "--deal", "deal.json")
    assert everything == ["table Checked, with", "plans Checked against", "deal Checked against"]


def test_a_tournament_has_a_verdict_on_the_sheets_that_count():
    cup = ROOT / "samples" / "tournament"
    inputs = cup / "tournament.json", cup / "records.json", write("spoilt.json", sheet("2 1"), round=0)
    assert json.loads(run("tournament", *inputs, "--json").stdout)["verdict"] == "legal"
    assert "Illegal: Ada (R1)." in run("tournament", *inputs, "--set", "1:plan.1=1").stdout


def test_the_samples_are_legal_and_one_with_a_question_is_once_that_is_answered():
    assert run("check", PHOTOS).exit_code == 0
    with_a_question().save("cleo.jpg", quality=90)
    photos = PHOTOS / "ada.jpg", PHOTOS / "ben.jpg", "cleo.jpg"
    checks = (run("check", *photos, "--json", *more) for more in ([], ["--set", "cleo:lot.1.2="]))
    assert [json.loads(check.stdout)["sheets"][2]["provisional"] for check in checks] == [["doubts"], []]


def test_of_three_plans_the_position_gives_the_set():
    write(
        "a.json",
        sheet(template={"plans": {"2Z": {"kind": "estates", "sizes": [4, 4], "first": 6, "later": 3}}}),
    )
    assert report("a.json", "--plans", "4+4,4+4,3+4")["game"]["plans"] == ["1D", "2Z", "3C"]
    assert "fits plans 1D and 2Z" in run("score", "a.json", "--plans", "4+4").stderr
