"""Fences, plan lines, crossed boxes, and marks on pools and tokens."""

from collections.abc import Mapping, Sequence

from scanner.vision.ink.vocabulary import CANCELLED, RINGED
from templates.layouts.frame import Box
from templates.town.fields import field_kind
from tools.simulator import gestures
from tools.simulator.crosses import load_crosses
from tools.simulator.habits import usual_box_mark
from tools.simulator.hands import Stroke
from tools.simulator.numbers import loop_round
from tools.simulator.writer import Writer


def draw_fence(writer: Writer, gap: Box, walls: tuple[float, float], rubbed_out: bool = False) -> None:
    """`walls` are where the houses on either side end."""
    habits, rng = writer.habits, writer.rng
    middles = {"gap": [gap.centre[0]], "wall": [walls[rng.integers(2)]], "walls": list(walls)}[
        habits.fence_place
    ]
    for middle in middles:
        astray = 0.4 if habits.fence_place == "gap" else 0.2
        x, lean = middle + writer.slip(astray), writer.slip(astray * 0.75)
        half, y = gap.h * habits.fence_length / 2, gap.centre[1] + writer.slip(0.5)
        if habits.fence_length < 1:
            y += (gap.h / 2 - half) * rng.uniform(-0.5, 0.9)
        for again in range(habits.fence_strokes if habits.fence == "line" else 1):
            is_tall = habits.fence_length == 1 and writer.chance(0.2)
            top = y - half + 2 * half * (rng.uniform(-0.5, 0) if is_tall else rng.uniform(-0.12, 0.2))
            bottom = y + half + 2 * half * rng.uniform(-0.18, 0.15)
            shift = x + bool(again) * rng.normal(0, astray) * writer.unit
            strokes = gestures.fence(
                habits.fence, (shift + lean, top), (shift - lean, bottom), writer.unit, rng
            )
            writer.ink.draw(strokes, strength=rng.uniform(0.85, 1.0), rubbed_out=rubbed_out)


def leave_unfenced(writer: Writer, field: str, gap: Box, walls: tuple[float, float]) -> None:
    rng = writer.rng
    if writer.chance(writer.habits.rubbed_out / 4):
        draw_fence(writer, gap, walls, rubbed_out=True)
    elif writer.chance(writer.habits.cancelled):
        writer.ink.draw(
            gestures.fence("line", (gap.centre[0], gap.y), (gap.centre[0], gap.bottom), writer.unit, rng)
        )
        area = gestures.around(gap.centre, rng.uniform(2.6, 4.6) * writer.unit, gap.h * rng.uniform(0.6, 1.0))
        writer.ink.draw([gestures.zigzag(area, rng, int(rng.integers(7, 20)), upright=False)])
        writer.looks[field] = CANCELLED


def mark_figure(writer: Writer, field: str, box: Box) -> None:
    """A pool or a token."""
    draw_on_figure(
        writer, writer.habits.pool_mark if field_kind(field) == "pool" else writer.habits.token_mark, box
    )


def draw_on_figure(writer: Writer, name: str, box: Box) -> None:
    rng = writer.rng
    if name in ("ring", "square", "underline"):
        margin = rng.uniform(-0.15, 1.3 if writer.chance(0.85) else 2.1) * writer.unit
        area = gestures.around(box.centre, box.w + 2 * margin * rng.uniform(0.9, 1.5), box.h + 2 * margin)
        if name == "ring" and writer.chance(0.2):
            area = gestures.around(box.centre, *[(area.w + area.h) / 2] * 2)
    else:
        height = box.h * rng.uniform(0.8, 1.35)
        area = gestures.around(box.centre, rng.uniform(height, max(height, 1.2 * box.w)), height)
    writer.ink.draw(writer.shape(name, area.moved(writer.slip(0.35), writer.slip(0.35))))


def draw_plan_lines(writer: Writer, lines: Sequence[Box], numbers: Sequence[Box]) -> None:
    """Over houses that stand side by side. `numbers` are the places of those that have a plain one."""
    rng, style = writer.rng, writer.habits.plan_line
    if style in ("ring", "square") and len(numbers) == len(lines):
        for place in numbers:
            loop = loop_round(writer, place)
            writer.ink.draw(
                writer.shape(style, loop if style == "ring" else place.grown(rng.uniform(0.8, 1.6)))
            )
        return
    for first, last in zip(lines, lines, strict=True) if style == "each" else [(lines[0], lines[-1])]:
        y = first.centre[1] + writer.slip(0.3)
        start = (first.x + first.w * rng.uniform(-0.1, 0.2), y + writer.slip(0.2))
        end = (last.right - last.w * rng.uniform(-0.1, 0.2), y + writer.slip(0.2))
        if style == "wave":
            strokes = [gestures.wave(start, end, rng, rng.uniform(0.3, 0.6) * writer.unit)]
        else:
            strokes = [gestures.line(start, end, rng, 0.13 * writer.unit)]
        if style == "bracket":
            strokes += [
                gestures.line((x, y), (x, y + rng.uniform(1, 2.2) * writer.unit), rng)
                for x, y in (start, end)
            ]
        writer.ink.draw(strokes)


def cross_boxes(writer: Writer, run: Mapping[str, Box], values: Mapping[str, Box]) -> None:
    """Boxes that stand side by side. `values` are the places of their printed values."""
    rng, habits = writer.rng, writer.habits
    if habits.strikes_runs and len(run) > 1:
        first, *_, last = run.values()
        start = (first.x + first.w * rng.uniform(-0.2, 0.2), first.centre[1] + writer.slip(0.4))
        end = (last.right - first.w * rng.uniform(-0.15, 0.2), first.centre[1] + writer.slip(0.4))
        writer.ink.draw([gestures.line(start, end, rng)])
        return
    for field, box in run.items():
        if habits.real_crosses and (outlines := _real_cross(writer, box)):
            writer.ink.draw(outlines, outlined=True, strength=rng.uniform(0.85, 1.0))
            continue
        name = usual_box_mark(rng) if writer.chance(habits.box_variety) else habits.box_mark
        reach = rng.uniform(0.85, 1.35) if name == "ring" else 1 if name == "underline" else habits.box_reach
        target = box
        if habits.box_target == "value" and field in values:
            target = gestures.around(values[field].centre, box.w * 0.8, box.h * 0.7)
        target = gestures.around(
            target.centre, *(side * reach * rng.uniform(0.88, 1.12) for side in target[2:])
        )
        strokes = writer.shape(name, target.moved(writer.slip(0.3), writer.slip(0.3)))
        writer.ink.draw(strokes, strength=rng.uniform(0.85, 1.0))
        if name == "ring":
            writer.looks[field] = RINGED


def _real_cross(writer: Writer, box: Box) -> list[Stroke]:
    person = round(writer.habits.sloppiness * 1e6)  # the same all over the sheet
    return load_crosses(writer.hands.folder, writer.hands.split).outlines(person, box, writer.rng)


def leave_uncrossed(writer: Writer, field: str, box: Box) -> None:
    rng = writer.rng
    if writer.chance(writer.habits.rubbed_out / 4):
        writer.ink.draw(writer.shape("cross", box), rubbed_out=True)
    elif writer.chance(writer.habits.cancelled / 2):
        blot = box.grown(rng.uniform(0.2, 0.7) * writer.unit)
        scribbles = (
            gestures.zigzag(blot, rng, int(rng.integers(6, 14)), upright) for upright in (True, False)
        )
        writer.ink.draw([*writer.shape("cross", box), *scribbles])
        writer.looks[field] = CANCELLED
