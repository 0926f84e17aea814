import json
from pathlib import Path

import pytest
from click.testing import CliRunner

import scanner
from sheetgen.cli import main
from sheetgen.tournament.chart import seating_pdf
from sheetgen.tournament.planning import plan_tournament
from sheetgen.tournament.standings import standings_pdf
from templates.tournament.standing import Standing
from tests.pdf_words import lines_by_page

NAMES = ["Ada", "Bo", "Cy", "Di", "Zoë"]
pytestmark = pytest.mark.usefixtures("empty_folder")


def run(*arguments, roster="roster.txt", into="cup"):
    Path("roster.txt").write_text("\n".join(NAMES), encoding="utf-8")
    words = ["tournament", roster, "-o", into, "--rounds", "2"][: 6 if roster == "roster.txt" else 4]
    return CliRunner().invoke(main, [*words, *arguments], catch_exceptions=False)


def contents(folder="cup"):
    return {file.name: file.read_bytes() for file in Path(folder).iterdir()}


def pages(pdf):
    return [[line.text for line in page] for page in lines_by_page(pdf)]


def test_it_writes_a_named_sheet_for_each_seat_in_the_files_order():
    result = run(
        "--seed", "1", "--title", "Winter cup", "--label", "Hall B", "--advanced", "--player", "Late"
    )
    files = contents()
    assert result.exit_code == 0 and not result.stdout
    assert files.keys() == {"tournament.json", "sheets.pdf", "seating.pdf", "deal-1.pdf", "deal-2.pdf"}
    tournament = json.loads(files["tournament.json"])
    assert tournament["players"] == [*NAMES, "Late"] and tournament["template"] == "classic"
    first, second = (played["deal"] for played in tournament["rounds"])
    assert first["advanced"] and first["rounds"] != second["rounds"]
    seats = [
        {name, f"Round {number} · Table {table} · Hall B", "Winter cup"}
        for number, played in enumerate(tournament["rounds"], 1)
        for table, names in enumerate(played["tables"], 1)
        for name in names
    ]
    assert all(seat <= set(page) for seat, page in zip(seats, pages(files["sheets.pdf"]), strict=True))
    assert "Winter cup · Round 2" in pages(files["deal-2.pdf"])[0]


def test_a_seed_gives_the_same_files_and_any_difference_another_id():
    for folder, options in {"a": [], "b": [], "c": ["--title", "Other"], "d": ["--seed", "2"]}.items():
        run("--seed", "1", "--paper", "a5", "--style", "mono", *options, into=folder)
    assert contents("a") == contents("b")
    assert len({json.loads(contents(folder)["tournament.json"])["id"] for folder in "acd"}) == 3


def test_it_never_overwrites_another_tournament_or_an_edited_one():
    assert run("--seed", "1").exit_code == run("--seed", "1").exit_code == 0
    file = Path("cup/tournament.json")
    for text in (file.read_bytes(), file.read_bytes().replace(b"Maple Grove", b"Edited"), b"{ broken"):
        file.write_bytes(text)
        before, result = contents(), run("--seed", "2" if b"Maple" in text else "1")
        assert (
            result.exit_code == 2 and "already holds a tournament" in result.stderr and contents() == before
        )
    file.unlink()
    assert "already holds deal-1.pdf" in run().stderr


def test_force_replaces_another_tournament_and_nothing_else_does_a_scan():
    run("--seed", "1")
    assert run("--seed", "2", "--force").exit_code == 0
    assert json.loads(contents()["tournament.json"])["seed"] == 2
    Path("cup/sheets.pdf").write_bytes(b"%PDF-1.4 the scanned sheets")
    before = contents()
    assert run(roster="cup/tournament.json").exit_code == 2 and contents() == before


def test_it_lists_the_names_and_where_it_found_them():
    Path("club.csv").write_bytes("Nr;Kto;Klub\n1;Łukasz Nowak;A\n2;Paweł Dąbrowski;B".encode("cp1250"))
    assert "Give --column" in run(roster="club.csv").stderr
    said = run("--column", "kto", "--encoding", "cp1250", "--rounds", "1", roster="club.csv").stderr
    assert all(text in said for text in ("2 names: Łukasz Nowak | Paweł Dąbrowski", "column 'Kto'", "cp1250"))


def test_a_name_that_the_font_lacks_costs_only_its_letters():
    result = run("--player", "花子", "--player", "דן")
    assert result.exit_code == 0 and "'花子', who is '__ #6' on paper" in result.stderr
    files = contents()
    assert {"Zoë", "__ #6", "__ #7"} <= set(pages(files["seating.pdf"])[0])
    assert {sheet.player for sheet in scanner.read(files["sheets.pdf"]).sheets} == {*NAMES, "花子", "דן"}
    assert "__ #6" in pages(scanner.score_tournament("cup/tournament.json").to_pdf())[0]


def test_a_late_player_is_printed_from_the_edited_file():
    run("--language", "fr")
    file = Path("cup/tournament.json")
    tournament = json.loads(file.read_bytes())
    tournament["players"].append("Late")
    tournament["rounds"][1]["tables"][1].append("Late")
    file.write_text(json.dumps(tournament))
    before = contents()
    assert run("--player", "late", roster=str(file)).exit_code == 0
    after = contents()
    ((*words,),) = pages(after["extra-sheets.pdf"])
    assert {"Late", "Manche 2 · Table 2"} <= set(words) and "Late" in pages(after["seating.pdf"])[1]
    assert all(after[name] == before[name] for name in ("tournament.json", "sheets.pdf"))
    assert "--rounds is for a new tournament" in run("--rounds", "3", roster=str(file)).stderr


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--rounds", "0"], "1 to 30 rounds"),
        (["--table-size", "1"], "A table seats 2"),
        (["--copies", "0"], "0 sheets"),
        (["--paper", "a5", "--per-page", "2"], "half-size"),
        (["--player", "ADA"], "'Ada' is on"),
        (["--title", "花子"], "--font"),
        (["--column", "Who"], "headed 'Who'"),
        (["--encoding", "ascii"], "another --encoding"),
        (["--template", "nowhere.toml"], "nowhere.toml"),
    ],
)
def test_wrong_usage_writes_nothing(options, cause):
    result = run(*options)
    assert result.exit_code == 2 and cause.lower() in result.stderr.lower() and not Path("cup").exists()


@pytest.mark.parametrize(("players", "size", "rounds"), [(2, 2, 1), (130, 4, 2), (41, 41, 1), (9, 3, 30)])
def test_the_wall_shows_everyone_once_a_round_and_nothing_leaves_the_paper(players, size, rounds):
    names = [f"Guest {'W' * (number % 30)} no. {number}".replace("  ", " ") for number in range(players)]
    tournament = plan_tournament(names, rounds=rounds, table_size=size, seed=1)
    standings = [
        Standing(name, rank, 999, (111,) * rounds, ("provisional",) * rounds, ("doubts",), (), wins_tie_by=2)
        for rank, name in enumerate(names, 4)
    ]
    for pdf, times in ((seating_pdf(tournament), rounds + 1), (standings_pdf(tournament, standings), 1)):
        lines = [line for page in lines_by_page(pdf) for line in page]
        assert sorted(line.text for line in lines if line.text.startswith("Guest")) == sorted(names * times)
        assert all(box.x > 13 and box.right < 197 and box.y > 13 and box.bottom < 284 for _, box, _ in lines)
