"""A quick search for a matching that explains a sheet, so that honest sheets seldom need the solver."""

from heapq import heappop, heappush
from random import Random

from scanner.rules.audit.puzzle import NO_NEED, Puzzle, Way

_FREE = -1


def find_witness(puzzle: Puzzle, start: dict[int, Way], swaps: int) -> bool:
    """`start` gives every slot a round. True is a proof; False proves nothing."""
    search = _Search(puzzle, start)
    for _ in range(swaps):
        lacking = [need for need, surplus in enumerate(search.surplus[:NO_NEED]) if surplus < 0]
        if -sum(search.surplus[need] for need in lacking) <= puzzle.excused:
            return True
        search.serve(search.random.choice(lacking))
    return False


class _Search:
    """Keeping a number unchanged counts as one more need, which follows those of the puzzle."""

    def __init__(self, puzzle: Puzzle, start: dict[int, Way]) -> None:
        self.random = Random(0)
        self.options = [slot.options for slot in puzzle.slots]
        self.unchanged = len(puzzle.needs)
        # The last entry is the one that NO_NEED indexes. It never runs short.
        self.surplus = [*(-need.marks for need in puzzle.needs), puzzle.shifts, len(start) + 1]
        self.urgency = [1] * len(self.surplus)
        self.servers: list[list[tuple[int, Way]]] = [[] for _ in self.surplus]
        for slot, options in enumerate(self.options):
            for option in options:
                self.servers[option.need].append((slot, option))
                if not option.shifted:
                    self.servers[self.unchanged].append((slot, option))
        self.chosen = dict(start)
        self.owner = [_FREE] * puzzle.rounds
        for slot, option in start.items():
            self._count(option, 1)
            self.owner[option.round] = slot

    def serve(self, need: int) -> None:
        """Give one more slot an option that serves the need, unless that does more harm than good."""
        self.urgency[need] += 1
        idle = [
            (slot, option)
            for slot, option in self.servers[need]
            if (self.chosen[slot].shifted if need == self.unchanged else self.chosen[slot].need != need)
        ]
        if idle and (moves := self._make_room(*self.random.choice(idle))):
            before, undo = self._shortfall(), {slot: self.chosen[slot] for slot in moves}
            self._move(moves)
            if self._shortfall() > before:
                self._move(undo)

    def _make_room(self, first: int, option: Way) -> dict[int, Way]:
        """The least harmful chain of moves from this one on, each slot taking the round of the next."""
        came_by: dict[int, tuple[int, Way]] = {}
        queue = [(0.0, first, option)]
        while queue:
            harm, slot, option = heappop(queue)
            if option.round in came_by:
                continue
            came_by[option.round] = (slot, option)
            ousted = self.owner[option.round]
            if ousted in (_FREE, first):
                moves = {slot: option}
                while slot != first:
                    slot, option = came_by[self.chosen[slot].round]
                    moves[slot] = option
                return moves
            for other in self.options[ousted]:
                if other.round not in came_by:
                    heappush(queue, (harm + self._harm(self.chosen[ousted], other), ousted, other))
        return {}

    def _harm(self, old: Way, new: Way) -> float:
        harm = self.random.random()
        if old.need != new.need and self.surplus[old.need] <= 0:
            harm += self.urgency[old.need] * (1 if self.surplus[new.need] >= 0 else 0.5)
        if new.shifted > old.shifted and self.surplus[self.unchanged] <= 0:
            harm += self.urgency[self.unchanged]
        return harm

    def _move(self, moves: dict[int, Way]) -> None:
        for slot in moves:
            self._count(self.chosen[slot], -1)
            self.owner[self.chosen[slot].round] = _FREE
        for slot, option in moves.items():
            self._count(option, 1)
            self.owner[option.round], self.chosen[slot] = slot, option

    def _count(self, option: Way, change: int) -> None:
        self.surplus[option.need] += change
        self.surplus[self.unchanged] -= change * option.shifted

    def _shortfall(self) -> int:
        return -sum(
            urgency * min(surplus, 0) for urgency, surplus in zip(self.urgency, self.surplus, strict=True)
        )
