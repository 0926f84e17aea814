"""How ties were broken, in words."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from scanner.rules.scoring import Merits, tie_break
from scanner.rules.wording import count_of, named


def ties(
    names: Sequence[str], merits: Sequence[Merits], *, with_counts: bool = False
) -> Iterator[tuple[list[int], str]]:
    """A sentence for each tie, the highest first, with the indexes of the players that it is about."""

    def called(level: list[int]) -> str:
        return named([names[index] for index in level])

    best_first = sorted(range(len(merits)), key=merits.__getitem__, reverse=True)
    for total, tied in groupby(best_first, key=lambda index: merits[index][0]):
        levels = [list(level) for _, level in groupby(tied, key=merits.__getitem__)]
        for ahead, behind in pairwise(levels):
            verb = "is" if len(ahead) == 1 else "are"
            reason = _reason(merits[ahead[0]], merits[behind[0]], with_counts)
            yield (
                ahead + behind,
                f"Tie at {total}: {called(ahead)} {verb} ahead of {called(behind)} with {reason}.",
            )
        for level in levels:
            if len(level) > 1:
                yield level, f"Tie at {total}: {called(level)} have the same estates too, and share the rank."


def _reason(ahead: Merits, behind: Merits, with_counts: bool) -> str:
    size = tie_break(ahead, behind) or 0
    reason = f"more estates of {count_of(size, 'house')}" if size else "more estates"
    return f"{reason}, {ahead[1 + size]} to {behind[1 + size]}" if with_counts else reason
