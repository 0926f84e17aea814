"""Cones on the page: the race for each street's bonus, and their rings."""

from scanner.rules.wording import field_named
from scanner.web.dealer import Dealer
from scanner.web.variant import Call, Consequence, MarkView, VariantPage
from templates.messages import Phrase
from templates.variants.cones import Cones


class ConePage(VariantPage[Cones]):
    def calls(self) -> list[Call]:
        return [Call(f"bonus.{s}", Phrase("cones.call", street=s), ["truck"]) for s in self.variant.along]

    def too_late(self, dealer: Dealer, subject: str, round_number: int) -> Phrase | None:
        first = self._won(dealer).get(subject)
        if first is None or round_number < first:
            return None
        return Phrase("cones.won_too" if first == round_number else "cones.won_before", round=first)

    def consequences(self, dealer: Dealer) -> list[Consequence]:
        won = self._won(dealer)
        return [
            Consequence(
                first,
                Phrase("cones.through", street=street),
                Phrase("cones.ring_or_cross", round=first),
                Phrase("cones.won", street=street, round=first),
            )
            for street in self.variant.along
            if (first := won.get(f"bonus.{street}"))
        ]

    def marks(self) -> list[MarkView]:
        marks = []
        for street, lots in self.variant.along.items():
            for field, icon, caption in (
                *(
                    (f"cone.{street}.{lot}", "cone", Phrase("cones.at_lot", street=street, lot=lot))
                    for lot in lots
                ),
                (f"bonus.{street}", "truck", Phrase("cones.at_end", street=street)),
            ):
                label = str(field_named(field))
                marks.append(
                    MarkView(id=field, icon=icon, caption=str(caption), label=label, follows_from=())
                )
        return marks

    def marks_help(self) -> Phrase:
        return Phrase("cones.entry_help")

    def _won(self, dealer: Dealer) -> dict[str, int]:
        return {move.subject: move.round for move in dealer.made(self.action)}
