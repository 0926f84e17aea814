"""How ties were broken, in words."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from scanner.rules.scoring import Merits, tie_break
from scanner.rules.wording import named
from templates.messages import Phrase


def ties(
    names: Sequence[str], merits: Sequence[Merits], *, with_counts: bool = False
) -> Iterator[tuple[list[int], Phrase]]:
    """A sentence for each tie, the highest first, with the indexes of the players that it is about."""

    def called(level: list[int]) -> Phrase:
        return named([names[index] for index in level])

    best_first = sorted(range(len(merits)), key=merits.__getitem__, reverse=True)
    for total, tied in groupby(best_first, key=lambda index: merits[index][0]):
        levels = [list(level) for _, level in groupby(tied, key=merits.__getitem__)]
        for ahead, behind in pairwise(levels):
            reason = _reason(merits[ahead[0]], merits[behind[0]], with_counts)
            yield (
                ahead + behind,
                Phrase(
                    "result.tie",
                    total=total,
                    ahead=called(ahead),
                    count=len(ahead),
                    behind=called(behind),
                    reason=reason,
                ),
            )
        for level in levels:
            if len(level) > 1:
                yield level, Phrase("result.tie_shared", total=total, players=called(level))


def ties_by_player(names: Sequence[str], merits: Sequence[Merits]) -> list[list[Phrase]]:
    sentences: list[list[Phrase]] = [[] for _ in names]
    for indexes, sentence in ties(names, merits):
        for index in indexes:
            sentences[index].append(sentence)
    return sentences


def _reason(ahead: Merits, behind: Merits, with_counts: bool) -> Phrase:
    size = tie_break(ahead, behind) or 0
    reason = Phrase("result.more_estates_of", size=size) if size else Phrase("result.more_estates")
    return (
        Phrase("result.tie_counts", reason=reason, ahead=ahead[1 + size], behind=behind[1 + size])
        if with_counts
        else reason
    )
