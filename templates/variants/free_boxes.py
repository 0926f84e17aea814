"""Free boxes, for a rule that we do not know: what a player writes in one is added, or subtracted."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, Self

from templates.errors import Problem
from templates.files.bits import BitReader, BitWriter
from templates.files.node import Node
from templates.town.model import Look, Reminder, Rules, Street
from templates.town.toml.look import read_line
from templates.town.variant import Badge, FieldGroup, Panel, Variant

BOXES = range(4)
LABEL_CHARACTERS = 40
_USUAL_POINTS = range(50)
LABEL_ROOM = 11.5
_LENGTH_ORDER = 3  # of the Golomb code for a label's bytes


class FreeBox(NamedTuple):
    label: str
    penalty: bool = False


@dataclass(frozen=True)
class FreeBoxes(Variant):
    boxes: tuple[FreeBox, ...] = ()

    key = "extras"
    badge = Badge("free_boxes", "extras", "accent")
    guide = f"""\
Up to {BOXES[-1]} free boxes, each with a label. What players write there is added to their score or, with
`penalty = true`, subtracted."""
    example = '[[extras]]\nlabel = "Candy"'
    is_known = False
    limits: ClassVar[Mapping[str, int]] = {"boxes": BOXES[-1], "label": LABEL_CHARACTERS}
    groups: ClassVar[Mapping[str, FieldGroup]] = {
        "extra": FieldGroup("points", ("number",), "free_boxes.field", "free_boxes.heading")
    }

    def changed(self, node: Node, streets: Sequence[Street], notes: list[Problem]) -> Self:
        items = [node] if isinstance(node.value, dict) else node.items(BOXES, "free_boxes.name")
        return type(self)(tuple(map(_read_box, items)))

    def document(self) -> list[dict[str, Any]]:
        return [{"label": box.label, **({"penalty": True} if box.penalty else {})} for box in self.boxes]

    def pack(self, bits: BitWriter, base: Self, streets: Sequence[Street]) -> None:
        """With the labels, so that a photo alone can say what a box was for."""
        bits.small(len(self.boxes))
        for label, penalty in self.boxes:
            bits.flag(penalty)
            bits.small(len(data := label.encode()), _LENGTH_ORDER)
            bits.fixed(int.from_bytes(data), 8 * len(data))

    @classmethod
    def unpack(cls, bits: BitReader, base: Self, streets: Sequence[Street]) -> Self:
        boxes = []
        for _ in range(bits.small()):
            penalty, length = bits.flag(), bits.small(_LENGTH_ORDER)
            boxes.append(FreeBox(bits.fixed(8 * length).to_bytes(length).decode(errors="replace"), penalty))
        return cls(tuple(boxes))

    def fields(self) -> list[str]:
        return [f"extra.{number}" for number in range(1, len(self.boxes) + 1)]

    def usual_points(self) -> range:
        return _USUAL_POINTS

    def panel(self, streets: Sequence[Street]) -> Panel:
        return Panel(self.name(), tuple(self.fields()), LABEL_ROOM)

    def reminders(self, look: Look, rules: Rules) -> list[Reminder]:
        boxes = (
            Reminder(
                "refusal" if penalty else "extras",
                label,
                look.word(f"free_box_{'minus' if penalty else 'plus'}_help"),
            )
            for label, penalty in self.boxes
        )
        return [look.reminder("pencil", "free_boxes", "free_boxes_help"), *boxes]


def _read_box(node: Node) -> FreeBox:
    keys = node.table(("label", "penalty"), required=("label",))
    if not (label := read_line(keys["label"], LABEL_CHARACTERS)):
        raise keys["label"].error("free_boxes.no_label")
    return FreeBox(label, "penalty" in keys and keys["penalty"].boolean())
