"""The words by which a roster's headings and title are told from names, in the languages that we print."""

import re
import unicodedata
from typing import Literal

Heading = Literal["name", "first", "last", "nickname", "other"]

_PLAYERS = (
    "players?|participants?|entrants?|competitors?|attendees?|contestants?|members?|joueurs?|joueuses?|"
    "spieler(?: ?in(?:nen)?)?|teilnehmer(?: ?in(?:nen)?)?|jugador(?:a|es|as)?|participantes?"
)
_HEADINGS: dict[Heading, str] = {
    "first": "(?:first|given|fore) ?names?|first|prenoms?|vornamen?",
    "last": "(?:last|family|sur) ?names?|last|nom de famille|nachnamen?|familienname|apellidos?",
    "name": (
        f"(?:(?:full|{_PLAYERS})(?: s)? ?)*(?:names?|namen)(?: as .*)?|{_PLAYERS}|"
        f"names? of (?:the )?(?:{_PLAYERS})|noms?(?: complet| (?:et )?prenom| du joueur)?|who|"
        "nombres?(?: completo| y apellidos?| del jugador)?|vor und nachname|first and last name"
    ),
    "nickname": "nick ?names?|(?:user|display) ?name|pseudo|spitzname|apodo",
    "other": (
        "e ?mail(?: address| adresse)?|courriel|correo|phone|telephone|telefono?|club|verein|team|equipe|"
        "equipo|city|town|country|paid|rating|age|notes?|comments?|timestamp|date|no|nr|number|id"
    ),
}
_TITLE = re.compile(
    rf"\b(?:{_PLAYERS}|names|roster|list[ae]?|sign ?ups?|registrations?|entries|export(?:ed)?|report|"
    r"tournament|tournoi|\w*turnier|torneo|\w*cup|coupe|copa|\w*pokal|championships?|championnat|campeonato|"
    r"\w*meisterschaft|league|ligue|club|games? night|welcome to|open|event|festival|"
    r"trophy|challenge|season|(?:spieler|teilnehmer|namens|start|melde)liste|(?:19|20)\d\d)\b"
)
_ASKING = re.compile("^(?:(?:what is|whats|what s) )?(?:your|votre|ton|dein|ihr|tu|su) ")  # as on a form
_LONGEST_HEADING = 100
_WAITING = re.compile("wait(?:ing)? ?list|reserves|liste d attente|warteliste|nachrucker|lista de espera")
_SUM = re.compile(rf"(?:total|sum|summe|gesamt|count)(?: (?:\d+|{_PLAYERS}))*|\d+ (?:{_PLAYERS})(?: in all)?")


def heading_of(cell: str) -> Heading | None:
    words = _ASKING.sub("", _words(re.sub(r"\(.*?\)", "", cell[:_LONGEST_HEADING])))
    return next((kind for kind, pattern in _HEADINGS.items() if re.fullmatch(pattern, words)), None)


def looks_like_title(line: str) -> bool:
    return line.endswith(":") or bool(_TITLE.search(_words(line)))


def is_wordy(cell: str) -> bool:
    """Not a number, a date, an address or a member's id."""
    return bool(re.search(r"[^\W\d_]", cell)) and not re.search(
        r"\w@\S+\.|://|\d[:/-]\d|^\w{0,3}-?\d+$", cell
    )


def is_waiting_list(line: str) -> bool:
    return bool(_WAITING.fullmatch(_words(line)))


def is_sum(cell: str) -> bool:
    """Such as "Total: 16" below the names."""
    return bool(_SUM.fullmatch(_words(cell)))


def _words(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold())
    return " ".join(re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c))))
