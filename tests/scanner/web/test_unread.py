"""What was sent to a game and not read keeps it provisional, on every phone and in every download."""

from tests.scanner.commands import RECORDS
from tests.scanner.web.calls import BEN, files, new_game, then, undo

ADA, CLEO, BLUR = RECORDS / "ada.json", RECORDS / "cleo.json", ("blur.jpg", b"\xff\xd8\xff")


def send(client, game, *items, key=None):
    client.post(f"{game}/sheets", files=files(*items), headers={"Idempotency-Key": key} if key else {})


def is_final(client, game):
    view, report = client.get(game).json(), client.get(f"{game}/report.json").json()
    (final,) = {
        not view["unread"],
        not view["sheets"][0]["provisional"],
        report["verdict"] == "legal",
        "unreadable" not in client.get(f"{game}/standings.csv").text,
    }
    return final


def test_a_photo_that_failed_counts_until_the_next_sheet_comes(client):
    game, _ = new_game(client, ADA, BEN)
    send(client, game, BLUR)
    assert not is_final(client, game)
    send(client, game, CLEO)
    assert is_final(client, game)


def test_photos_that_were_chosen_together_do_not_make_up_for_each_other(client):
    game, _ = new_game(client, ADA)
    send(client, game, BLUR, key="pick.1")
    send(client, game, BEN, key="pick.2")
    assert not is_final(client, game)
    send(client, game, CLEO, key="later.1")
    assert is_final(client, game)


def test_what_lay_beside_a_sheet_counts_until_someone_says_that_none_is_missing(client):
    game, _ = new_game(client, ADA, BLUR)
    send(client, game, BEN)
    assert not is_final(client, game)
    dismissal = then(client, client.delete(f"{game}/unread"))
    assert is_final(client, game)
    undo(client, game, dismissal)
    assert not is_final(client, game)
    client.patch(game, json={"options": {"players": 2}})
    assert is_final(client, game)
