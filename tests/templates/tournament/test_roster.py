import codecs
import io
import re

import openpyxl
import pytest

from templates.errors import UsageError
from templates.tournament.roster import parse_roster

NAMES = ("Ada", "Zoë", "Bo Li", "Di")
SAVED = {
    "plain": "Ada\nZoë\nBo Li\nDi",
    "empty rows and spaces": "\n Ada \n\nZoë\r\n\t\nBo\u00a0 Li\rDi\n\n",
    "decomposed and invisible": "Ada\u200b\nZoe\u0308\nBo Li\nDi",
    "heading": "Name\nAda\nZoë\nBo Li\nDi",
    "heading in French": "JOUEURS :\nAda\nZoë\nBo Li\nDi",
    "title": "Winter cup\nAda\nZoë\nBo Li\nDi",
    "title and heading": "Thursday at the Crown\n\nPlayers\n=======\nAda\nZoë\nBo Li\nDi",
    "a long title": "Thursday at the Crown\n\nAda\nZoë\nBo Li\nDi",
    "a figure is lacking": "Ada;n/a\nZoë;1750\nBo Li;1600\nDi;1900",
    "numbered": "Thursday\n1. Ada\n2. Zoë\n3) Bo Li\n4. Di",
    "bullets": "- Ada\n- Zoë\n- Bo Li\n- Di",
    "remark": "# paid\nAda\nZoë\nBo Li\n# not yet\nDi",
    "quoted": '"Name"\n"Ada"\n"Zoë"\n"Bo Li"\n"Di"',
    "empty columns": "Ada;;\n;;\nZoë;;\nBo Li;;\nDi;;",
    "one line": "Ada, Zoë, Bo Li, Di",
    "second column": "Club,Name\nNorth,Ada\nSouth,Zoë\nEast,Bo Li\nWest,Di",
    "not the team's name": "Team name;Player name\nNorth;Ada\nSouth;Zoë\nEast;Bo Li\nWest;Di",
    "numbers under Player": "Player\tName\n1\tAda\n2\tZoë\n3\tBo Li\n4\tDi",
    "excel": "sep=;\nCup;;\n;;\n#;Name;Fee\n1;Ada;1,50\n2;Zoë;1,50\n3;Bo Li;\n4;Di;2,00\n5;;\nTotal;;5,00",
    "form": 'Timestamp,What is your name?,Notes\n1/2/26,Ada,"a,\nb"\n1/2/26,Zoë,\n1/3/26,Bo Li,\n1/3/26,Di,',
    "first and last": "Nachname;Vorname\n;Ada\n;Zoë\nLi;Bo\n;Di",
    "first and whole": "Name,First name\nAda,Ada\nZoë,Zoë\nBo Li,Bo\nDi,Di",
    "headings again": "Name,Club\nAda,N\nZoë,S\nName,Club\nBo Li,E\nDi,W",
    "no headings": "1,a@x.example,Ada\n2,z@x.example,Zoë\n3,b@x.example,Bo Li\n4,d@x.example,Di",
    "members' ids": "Member,Full name\nM001,Ada\nM002,Zoë\nM003,Bo Li\nM004,Di",
    "a form's user names": "Username,Your name as it should be printed,Played before?\n"
    + "".join(f"{n}@x.example,{name},Yes\n" for n, name in enumerate(NAMES)),
    "a form's two names": "Your first name,Your last name\nAda,\nZoë,\nBo,Li\nDi,",
    "a chat's empty places": "1. Ada\n2. Zoë\n3. Bo Li\n4. Di\n5. \n6.",
    "a chat's waiting list": "1. Ada\n2. Zoë\n3. Bo Li\n4. Di\n\nWaiting list:\n1. Eve\n2. Fay",
    "a chat's ticks": "1. Ada ✅\n2. Zoë 👍🏽\n3. Bo Li\n4. ✔️ Di",
    "a line that is no name": "Ada\nZoë\n" + "bring pens " * 10 + "\nBo Li\nDi",
    "short rows": "Name;Club\nAda\nZoë\nBo Li\nDi",
    "headings with spaces": "Name, Club\nAda, N\nZoë, S\nBo Li, E\nDi, W",
    "no headings, a title": "Thursday\nAda;1800\nZoë;1750\nBo Li;1600\nDi;1900",
    "unknown headings": "Kto;Wiek\nAda;31\nZoë;45\nBo Li;28\nDi;60",
    "addresses after a comma": "Ada, a@x.example\nZoë, z@x.example\nBo Li, b@x.example\nDi, d@x.example",
    "markdown": "| Name | Club |\n|---|---|\n| Ada | N |\n| Zoë | S |\n| Bo Li | E |\n| Di | W |",
}


@pytest.mark.parametrize("form", SAVED)
def test_every_form_gives_the_same_names(form):
    assert parse_roster(SAVED[form]).names == NAMES


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings(encoding):
    assert parse_roster(SAVED["excel"].encode(encoding)).names == NAMES


@pytest.mark.parametrize(
    "names",
    [
        ("Lovelace, Ada", "Li, Bo"),
        ("Lovelace, Ada", "Chen,Bo", "Young, Cy"),
        ("Ada", "King, Jr.", "Bo", "Cy"),
        ('"Ace" Miller', "O'Neil", "=SUM(A1)", "花子"),
        ("Player 1", "Player 2", "Player 3"),
        ("Ada", "Bo", "Cy", "Di", "Player", "Ed"),
        ("Calliste", "Nick", "Ada", "50 Cent"),
        ("1", "2", "3"),
    ],
)
def test_odd_names_are_kept_whole(names):
    assert parse_roster("\n".join(names)) == (names, ())


def test_a_first_name_above_an_empty_line_is_no_title():
    assert parse_roster("Ada Lovelace\n\nBo\nCy").names == ("Ada Lovelace", "Bo", "Cy")


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1250", ("Łukasz Nowak", "Małgorzata Świątek", "Paweł Dąbrowski")),
        ("cp1251", ("Иван Петров", "Мария Иванова", "Ольга Смирнова")),
        ("mac-roman", ("Zoë Martin", "René Müller", "José Peña")),
    ],
)
def test_an_old_encoding_is_told_and_named(encoding, names):
    found, (note,) = parse_roster("\r".join(["Name", *names]).encode(encoding))
    assert found == names and "--encoding" in note.message
    assert codecs.lookup(re.search(r"read as (\S+)\.", note.message)[1]).name == encoding


def test_an_encoding_can_be_given():
    assert parse_roster("Ada\nZoë".encode("cp850"), encoding="cp850").names == ("Ada", "Zoë")
    for wrong in ("ascii", "klingon"):
        with pytest.raises(UsageError, match="another --encoding"):
            parse_roster("Ada\nZoë".encode(), encoding=wrong)


@pytest.mark.parametrize(
    ("content", "columns", "names"),
    [
        ("North|Ada\nNorth|Bo", ["2"], ("Ada", "Bo")),
        ("Ada,player\nBo,player", ["1"], ("Ada", "Bo")),
        ("Ada,paid\nBo,unpaid", ["1"], ("Ada", "Bo")),
        ("Imię;Nazwisko\nAda;Lis\nBo;Kot", ["imię", "Nazwisko"], ("Ada Lis", "Bo Kot")),
        ("Member,Wie heißt du\nM001,Ada\nM002,Bo", ["2"], ("Ada", "Bo")),
        ("Name,Player\nAda,Ace\nBo,Bee", ["Player"], ("Ace", "Bee")),
        ("First name,Club,Dog\nAda,N,Rex\nBo,S,Max", ["First name"], ("Ada", "Bo")),
    ],
)
def test_where_no_column_is_plainly_the_names_it_asks(content, columns, names):
    with pytest.raises(UsageError, match="Give --column"):
        parse_roster(content)
    assert parse_roster(content, columns).names == names


def test_names_that_look_like_ids_are_taken_if_no_others_are_there():
    assert parse_roster("Name,Rating\nP1,1500\nP2,1600").names == ("P1", "P2")


def test_a_workbook():
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Last year", "Nobody"])
    book.active = sheet = book.create_sheet("Entries")
    for row in (["Winter cup"], [], ["No", "Name", "Fee"], *([n, name, 1.5] for n, name in enumerate(NAMES))):
        sheet.append(row)
    book.save(file)
    names, notes = parse_roster(file.getvalue())
    assert names == NAMES and "'Entries' was read" in notes[0].message


def test_a_remark_beside_a_name_is_kept_and_pointed_out():
    names, notes = parse_roster("1. Ada\n2. Bo (paid)\n3. Cy +1")
    assert (
        names == ("Ada", "Bo (paid)", "Cy +1")
        and "line 2" in notes[0].message
        and "line 3" in notes[1].message
    )


def test_what_is_left_out_is_said():
    assert tuple(map(str, parse_roster("Winter cup\nName,Club\nAda,N\n,South\nBo,E").notes)) == (
        "Left out as a title: line 1 ('Winter cup').",
        "The names are from column 'Name'.",
        "Left out for lack of a name: line 4 ('South').",
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Name\nAda\n\nBo\n ADA", "'Ada' is on line 2 and line 5"),
        ('Name,Notes\nAda,"a\nb"\nBo,\nada,', "'Ada' is on line 2 and line 5"),
        ("Name,Club\n,North\n,South", "may be in column 'Club'"),
        ("1. Ada\n2. Bo\n3. Cy\nMaybe\n1. Di", "line 4 .* may head another list"),
        ("Ada\nBo\nCy\nJuniors:\nDi", "line 4 .* may head another list"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF\0\1\1\0\0\1", "Save the names as CSV"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500), "Save the names as CSV"),
        ("", "this list has 0"),
        ("Name\nAda", "this list has 1"),
        ("\n".join(f"P{n}" for n in range(1001)), "this list has 1,001"),
        ("Ada\n" + "x" * 101, "line 2 has 101 letters"),
        ("Ada, Bo, Cy\nDi, Ed, Flo", "column 1 or 2 or 3, as on line 1"),
        ('Name,Club\n"Ada,N\nBo,S\nCy,E', "line 2: it opens a quote"),
        (b"PK\x03\x04 a workbook", "Save the names as CSV"),
        (b"a" * 2_000_001, "at most 2 MB"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_refusals(content, message):
    with pytest.raises(UsageError, match=message):
        parse_roster(content)
