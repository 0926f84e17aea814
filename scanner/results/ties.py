"""How ties were broken, in words."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from scanner.rules.checks.seating import named
from scanner.rules.scoring import Score, tie_break


def ties(names: Sequence[str], scores: Sequence[Score]) -> Iterator[tuple[list[int], str]]:
    """A sentence for each tie, the highest first, with the indexes of the sheets that it is about."""

    def called(level: list[int]) -> str:
        return named([names[index] for index in level])

    best_first = sorted(range(len(scores)), key=lambda index: scores[index].standing, reverse=True)
    for total, tied in groupby(best_first, key=lambda index: scores[index].total):
        levels = [list(level) for _, level in groupby(tied, key=lambda index: scores[index].standing)]
        for ahead, behind in pairwise(levels):
            verb, reason = "is" if len(ahead) == 1 else "are", tie_break(scores[ahead[0]], scores[behind[0]])
            yield (
                ahead + behind,
                f"Tie at {total}: {called(ahead)} {verb} ahead of {called(behind)} with {reason}.",
            )
        for level in levels:
            if len(level) > 1:
                yield level, f"Tie at {total}: {called(level)} have the same estates too, and share the rank."
