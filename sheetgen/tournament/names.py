"""Names as a tournament prints them. One that the font lacks must not stop everybody else's prints."""

from collections.abc import Iterator, Sequence

from sheetgen.drawing.fonts import FontPath, Fonts
from templates.errors import Problem


def printed_names(players: Sequence[str], fonts: Fonts) -> dict[str, str]:
    """A gap stands for each letter that cannot be printed, and the player's number tells such names apart."""
    printed = {}
    for number, player in enumerate(players, 1):
        gapped = "".join(letter if fonts.can_print(letter) else "_" for letter in player)
        printed[player] = player if gapped == player else f"{gapped} #{number}"
    return printed


def stand_in_notes(players: Sequence[str], font: FontPath | None = None) -> Iterator[Problem]:
    for player, printed in printed_names(players, Fonts(font)).items():
        if printed != player:
            yield Problem("printing.stand_in", player=player, printed=printed)
