"""What a saved game and a saved tournament are."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from operator import attrgetter
from typing import Annotated, Any, ClassVar, Generic, Self, TypeVar

from scanner.results.option_list import StoredDeal
from scanner.results.sheet import Sheet, Unreadable
from scanner.web.dealer import Dealer
from scanner.web.errors import DamagedError, GoneError
from scanner.web.limits import MAX_GAME_SHEETS
from templates.dealing.deal import SPECIAL_CARDS
from templates.errors import UsageError
from templates.files.shapes import Shape
from templates.messages import Phrase
from templates.tournament.file import tournament_at, tournament_to_json
from templates.tournament.model import MAX_SEATS, Tournament
from templates.town.loader import StoredTemplate
from templates.town.model import Mode, Template


@dataclass(frozen=True)
class Upload:
    """A sheet as it was read. It never changes, and is stored apart: a state holds only its id."""

    id: str
    sheet: Sheet | None = field(default=None, compare=False)  # None until it is loaded, and if it is damaged
    has_picture: bool = field(default=False, compare=False)


@dataclass(frozen=True)
class Entry:
    """One paper sheet of a game. A new photo of it replaces its upload, and keeps the rest."""

    number: int
    upload: Annotated[Upload, Shape({}, lambda node: Upload(node.text()), attrgetter("id"))]
    answers: Mapping[str, str] = field(default_factory=dict)  # what people have set or confirmed, by field
    took_place: int = 0  # of another sheet, if it came as a retake of that one

    @property
    def place(self) -> int:
        return self.took_place or self.number

    @property
    def as_read(self) -> Sheet:
        if self.upload.sheet is None:
            raise DamagedError("game.damaged_sheet")
        return self.upload.sheet

    @cached_property
    def sheet(self) -> Sheet:
        sheet = self.as_read
        for name, value in self.answers.items():
            with suppress(UsageError):  # an undone retake may bring back a sheet that lacks the field
                sheet = sheet.corrected(name, value)
        return sheet

    @property
    def name(self) -> str:
        guess = self.sheet.suggested_name
        return f"{guess}?" if guess else self.sheet.known_name or str(self.numbered)

    @property
    def numbered(self) -> Phrase:
        return Phrase("game.sheet_number", number=self.place)

    @property
    def mention(self) -> Phrase | str:
        """For a sentence of the history."""
        if self.sheet.suggested_name:
            return Phrase("game.sheet_guessed", sheet=self.numbered, name=self.name)
        return self.sheet.known_name or self.numbered


@dataclass(frozen=True, kw_only=True)
class _Saved:
    title: str = ""
    entries: Mapping[int, Entry] = field(default_factory=dict)  # by number
    last_number: int = field(default=0, compare=False)  # no undo lowers it, so a removed sheet can come back

    @cached_property
    def sheets(self) -> list[Entry]:
        """In their places, without the damaged ones."""
        return sorted(
            (one for one in self.entries.values() if one.upload.sheet), key=attrgetter("place", "number")
        )

    @property
    def damaged(self) -> list[str]:
        return [entry.upload.id for entry in self.entries.values() if not entry.upload.sheet]

    def entry(self, upload_id: str) -> Entry:
        if entry := self.find(upload_id):
            return entry
        raise GoneError("game.sheet_gone")

    def find(self, upload_id: str | None) -> Entry | None:
        return next((entry for entry in self.entries.values() if entry.upload.id == upload_id), None)

    def at_place(self, place: int) -> Entry | None:
        return next((entry for entry in self.sheets if entry.place == place), None)

    def without(self, entry: Entry) -> Self:
        return replace(self, entries={n: other for n, other in self.entries.items() if n != entry.number})

    def with_entries(self, *entries: Entry) -> Self:
        changed = {entry.number: entry for entry in entries}
        return replace(
            self, entries={**self.entries, **changed}, last_number=max([self.last_number, *changed])
        )


@dataclass(frozen=True)
class Unread:
    """What was sent to a game, may be a sheet, and was not read. It keeps the scores provisional."""

    source: str
    message: str
    beside_sheet: bool  # as a page of a scan is
    pick: str  # the same for photos that were chosen together
    translations: Mapping[str, str] = field(default_factory=dict, hash=False)  # of the message, by language


@dataclass(frozen=True, kw_only=True)
class TableGame(_Saved):
    """One table, whose sheets are ranked against each other."""

    kind: ClassVar = "game"
    most_sheets: ClassVar = MAX_GAME_SHEETS

    template: StoredTemplate
    people: tuple[str, ...] = ()  # those known to be playing, in their order at the table
    mode: Mode = "standard"
    plans: Mapping[int, str] = field(default_factory=dict)  # by set
    players: int | None = None
    other_temps: tuple[int, ...] = ()
    aaa_cards: tuple[int | None, ...] = ()
    aaa_points: int | None = None
    deal: StoredDeal | None = None  # from a saved report
    dealers: Mapping[int, Dealer] = field(default_factory=dict)
    """At most one, under its seed, so that no move of one dealer is ever undone on another."""
    unread: tuple[Unread, ...] = ()
    next: str | None = None  # the id of the game that followed

    @property
    def name(self) -> str:
        return self.title or self.template.look.title or str(Phrase("game.untitled"))

    @property
    def dealer(self) -> Dealer | None:
        return next(iter(self.dealers.values()), None)

    def with_dealer(self, dealer: Dealer | None) -> Self:
        return replace(self, dealers={dealer.seed: dealer} if dealer else {})

    @property
    def head_count(self) -> int:
        """Everyone who is named plays, whatever number was given. 0 if neither is known."""
        return max(self.players or 0, len(self.people))

    @property
    def shown_plans(self) -> Mapping[int, str]:
        """A dealer's plans are not those of sheets that were played before it dealt a card."""
        if self.dealer and (self.dealer.round or not self.entries):
            return {int(plan[0]): plan for plan in self.dealer.plans}
        return self.plans

    @property
    def options(self) -> dict[str, Any]:
        """For `settle`. Another mode's figures are kept for when it comes back, and count for nothing."""
        options = {"mode": self.mode, "plans": tuple(sorted(self.plans.values())), "deal": self.deal}
        if self.dealer and self.dealer.round:
            options |= {"plans": self.dealer.plans, "deal": self.dealer.dealt}
        figures = {"aaa_cards": self.aaa_cards, "aaa_points": self.aaa_points} if self.mode == "aaa" else {}
        if self.mode not in SPECIAL_CARDS:
            awaited = len(self.people) > len(self.sheets) + len(self.other_temps)
            figures = {
                "players": self.head_count if awaited else self.players,
                "other_temps": self.other_temps,
            }
        return {
            key: value
            for key, value in {**options, **figures}.items()
            if value is not None and (value != () or key == "plans")
        }


@dataclass(frozen=True, kw_only=True)
class TournamentGame(_Saved):
    """Sheets that sit at many tables."""

    kind: ClassVar = "tournament"
    most_sheets: ClassVar = MAX_SEATS

    planned: Annotated[Tournament, Shape({}, tournament_at, tournament_to_json)]
    real_cards: Mapping[int, tuple[str, ...]] = field(default_factory=dict)
    """The plans of each round that is played with real cards. Its planned deal is kept, to come back to."""

    @property
    def template(self) -> Template:
        return self.planned.template

    @property
    def name(self) -> str:
        return self.title or self.planned.title

    @cached_property
    def tournament(self) -> Tournament:
        """As it is played."""
        rounds = (
            replace(played, deal=None, plans=self.real_cards[number]) if number in self.real_cards else played
            for number, played in enumerate(self.planned.rounds, 1)
        )
        return replace(self.planned, title=self.name, rounds=tuple(rounds))


SavedGame = TableGame | TournamentGame
AnyGame = TypeVar("AnyGame", bound=SavedGame, covariant=True)


@dataclass(frozen=True)
class Question:
    """About a retake that may be a mistake. Its upload waits for the answer."""

    upload: str
    replaces: Entry | None
    worry: Phrase


@dataclass(frozen=True)
class Change(Generic[AnyGame]):
    """What a command gives: the new state, and what to tell the phone that asked."""

    game: AnyGame
    said: Phrase | None = None  # what was done, for the history; or why nothing was needed
    added: tuple[str, ...] = ()  # ids of uploads
    question: Question | None = None
    notes: tuple[Phrase, ...] = ()
    unreadable: tuple[Unreadable, ...] = ()
