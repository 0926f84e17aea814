"""Ducklings on the page: the phases at the dealer's table, their circles, and the designer's families."""

import copy
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from scanner.rules.aaa import NEVER
from scanner.rules.record import Record
from scanner.rules.variants.ducklings import written_phases
from scanner.web.dealer import Dealer
from scanner.web.variant import Call, Consequence, MarkView, VariantPage
from templates.dealing.deal import SPECIAL_CARDS, aaa_phase_points
from templates.errors import Problem
from templates.files.node import Mistake
from templates.messages import Phrase
from templates.variants.ducklings import BOTH_FAMILIES, FAMILIES, PHASES, Ducklings

BOTH = "both"
PHASE_OF = dict(zip((*FAMILIES, BOTH), PHASES, strict=True))


class Phase(NamedTuple):
    round: int
    by_card: bool  # or else by a player


class DucklingPage(VariantPage[Ducklings]):
    action = "family"

    def calls(self) -> list[Call]:
        names = [family.name for family in self.variant.families]
        calls = [Call(name, Phrase("ducklings.call", family=name), [name]) for name in names]
        return [*calls, Call(BOTH, Phrase("ducklings.call_both"), names)] if len(names) > 1 else calls

    def too_late(self, dealer: Dealer, subject: str, round_number: int) -> Phrase | None:
        phase = self.phases(dealer).get(PHASE_OF[subject])
        return phase and Phrase("ducklings.phase_came", phase=PHASE_OF[subject], round=phase.round)

    def consequences(self, dealer: Dealer) -> list[Consequence]:
        found = []
        for number, (came, by_card) in sorted(self.phases(dealer).items()):
            is_now = by_card and dealer.mode == "solo"
            code = (
                "ducklings.score_late"
                if came < dealer.round
                else f"ducklings.score_{'now' if is_now else 'soon'}"
            )
            points = aaa_phase_points(came) if dealer.mode == "aaa" else 0
            rival = Phrase("ducklings.aaa_gets", points=points) if dealer.mode == "aaa" else ""
            text = Phrase("ducklings.counted", family=dict(enumerate(FAMILIES, 1)).get(number), aaa=rival)
            fact = Phrase("ducklings.came", phase=number, round=came)
            found.append(Consequence(came, Phrase(code, phase=number, round=came), text, fact, points))
        return found

    def aaa_cards(self, dealer: Dealer, rounds: int, records: Sequence[Record]) -> tuple[int | None, ...]:
        """Unless a sheet shows a phase that the dealer was not told of."""
        came = {number: phase.round for number, phase in self.phases(dealer).items() if phase.round <= rounds}
        came.setdefault(BOTH_FAMILIES, rounds)
        written = {n for record in records for n, points in enumerate(written_phases(record), 1) if points}
        return tuple(came.get(n) or (None if n in written else NEVER) for n in PHASES)

    def phases(self, dealer: Dealer) -> dict[int, Phase]:
        """Those that have come."""
        # The solo card acts when it is drawn, and a Completed Plan card at the end of the turn.
        card_last = dealer.mode == "aaa"
        events = sorted(
            self._events(dealer), key=lambda event: (event[1].round, event[1].by_card == card_last)
        )
        possible = {BOTH_FAMILIES, *(family.phase for family in self.variant.families)}
        return {number: phase for number, phase in reversed(events) if number in possible}

    def _events(self, dealer: Dealer) -> Iterator[tuple[int, Phase]]:
        announced, drawn = {move.subject: move.round for move in dealer.made(self.action)}, dealer.drawn
        cards = zip(FAMILIES, SPECIAL_CARDS["aaa"], strict=False)
        by_aaa: dict[str, int] = {name: drawn[card] for name, card in cards if card in drawn}
        present = {family.name for family in self.variant.families}
        for homes, by_card in ((announced, False), (by_aaa, True)):
            for name, round_number in homes.items():
                brought = PHASES if name == BOTH else (PHASE_OF[name],)
                yield from ((number, Phase(round_number, by_card)) for number in brought)
            # At a table, two players may each have brought one family home.
            if homes.keys() >= present and (dealer.mode in SPECIAL_CARDS or len(present) == 1):
                yield BOTH_FAMILIES, Phase(max(homes[name] for name in present), by_card)
        if "solo" in drawn:
            yield from ((number, Phase(drawn["solo"], True)) for number in PHASES)

    def marks(self) -> list[MarkView]:
        marks = []
        for family in self.variant.families:
            for duckling in family.ducklings:
                (street, lot), (_, other) = duckling.lots
                code = "ducklings.at_road" if duckling.on_road else "ducklings.at_hedge"
                place = Phrase(code, street=street, lot=lot, other=other)
                label = Phrase("ducklings.placed", family=family.name, place=place)
                marks.append(
                    MarkView(
                        id=duckling.field,
                        icon=family.name,
                        caption=str(place),
                        label=str(label),
                        follows_from=duckling.lots,
                    )
                )
        return marks

    def marks_help(self) -> Phrase:
        return Phrase("ducklings.entry_help", count=len(self.variant.all))

    def design(self) -> dict[str, Any]:
        return dict.fromkeys(FAMILIES, False) | self.variant.document()

    def reworded(self, mistake: Mistake, cause: Phrase) -> Phrase | None:
        match mistake.path:
            case [_, family, "between"] if cause.arguments.get("count") == 0:
                return Phrase("ducklings.empty_family", family=family)
            case [_, family, "parent" | "between" as part, *_]:
                code = part if mistake.cause.code == "template.misplaced" else "family"
                return Phrase(f"ducklings.misfit_{code}", family=family, cause=cause)
        return None

    def left_out(self, design: Any) -> Iterator[Problem]:
        for name, family in design.items():
            kept, about = self.variant.document().get(name, {}), f"ducklings.{name}"
            if family and not kept:
                yield Problem("ducklings.family_left_out", about=about, family=name)
            elif family and (lost := len(family.get("between", ())) - len(kept["between"])) > 0:
                yield Problem("ducklings.left_out", about=about, count=lost, family=name)

    def mended(self, design: Any, first_mistake: Callable[[Any], Mistake | None]) -> Any:
        design = copy.deepcopy(design)
        while mistake := first_mistake(design):
            match mistake.path:
                case [_, name, "between", int(place)] if "between" in design[name]:
                    del design[name]["between"][place - 1]
                case [_, name, "parent" | "between", *_]:
                    design[name] = False
                case _:
                    return None
        return design
