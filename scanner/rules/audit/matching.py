"""Rounds for slots, by numbers alone."""

from typing import NamedTuple

from scanner.rules.audit.puzzle import NO_NEED, Puzzle, Way


class Matching(NamedTuple):
    chosen: dict[int, Way]  # by slot; as many as can have a round
    crowded: set[int]  # slots that compete for too few rounds, so that any of them may be the one left over


def match_numbers(puzzle: Puzzle) -> Matching:
    """A maximum matching, by augmenting paths. It leans towards options that serve a need."""
    options = [
        sorted(slot.options, key=lambda option: (option.shifted, option.need == NO_NEED))
        for slot in puzzle.slots
    ]
    chosen: dict[int, Way] = {}
    owner: dict[int, int] = {}

    def seat(slot: int, tried: set[int]) -> bool:
        for option in sorted(options[slot], key=lambda option: option.round in owner):
            if option.round not in tried:
                tried.add(option.round)
                if option.round not in owner or seat(owner[option.round], tried):
                    owner[option.round], chosen[slot] = slot, option
                    return True
        return False

    crowded: set[int] = set()
    for slot in range(len(options)):
        tried: set[int] = set()
        if not seat(slot, tried):
            crowded |= {slot, *(owner[number] for number in tried)}
    return Matching(chosen, crowded)
