"""The effects that a sheet shows, each of which took a card."""

from dataclasses import dataclass

from scanner.rules.town import Avenue, Run, Town
from templates.town.model import Place


@dataclass(frozen=True)
class Spending:
    fences: list[Place]  # but for those that came with a roundabout
    crossed: dict[str, int]  # boxes of the tracks that effects cross

    @property
    def total(self) -> int:
        return len(self.fences) + sum(self.crossed.values())

    @property
    def fence_fields(self) -> list[str]:
        return [f"fence.{street}.{lot}" for street, lot in self.fences]

    def box_fields(self, name: str = "") -> list[str]:
        """The crossed boxes of the tracks whose names start so."""
        tracks = (track for track in self.crossed if track.startswith(name))
        return [f"{track}.{box}" for track in tracks for box in range(1, self.crossed[track] + 1)]


def spending(town: Town) -> Spending:
    fences = [
        (avenue.number, lot)
        for avenue in town.avenues
        for lot in sorted(avenue.row.fences - avenue.free_fences)
    ]
    free = ("track.roundabouts", "track.refusals")
    return Spending(fences, {track: town.crossed[track] for track in town.boxes if track not in free})


def undisputed_spending(town: Town) -> Spending:
    """Leaves out what a narrower rule objects to, so that one mistake is not reported twice."""
    shown = spending(town)
    crossed = dict(shown.crossed)
    crossed["track.bis"] = min(crossed["track.bis"], town.copies)
    if crossed["track.pools"] > (room := sum(map(pool_room, town.avenues))) or any(
        map(false_pools, town.avenues)
    ):
        crossed["track.pools"] = min(
            crossed["track.pools"], room, sum(len(a.row.pools) for a in town.avenues)
        )
    for avenue in town.avenues:
        if street_load(town, avenue) > avenue.most_card_houses:
            crossed[f"park.{avenue.number}"] = 0
    wrong = {(run.street, lot) for avenue in town.avenues for run, lot in avenue.split_runs}
    return Spending([fence for fence in shown.fences if fence not in wrong], crossed)


def pool_lots(avenue: Avenue, run: Run) -> list[int]:
    """The lots with a pool that this run's card house may stand on."""
    return [lot for lot in run.originals if lot in avenue.street.pools]


def pool_room(avenue: Avenue) -> int:
    """How many houses of a street could have a pool."""
    return sum(1 for run in avenue.runs if pool_lots(avenue, run))


def circled_runs(avenue: Avenue) -> list[Run]:
    return [run for run in avenue.runs if not avenue.row.pools.isdisjoint(run.originals)]


def false_pools(avenue: Avenue) -> int:
    """How many circles cannot be pools."""
    return len(avenue.row.pools) - len(circled_runs(avenue))


def temp_runs(town: Town, avenue: Avenue) -> list[Run]:
    """The card houses whose number only a temp gives."""
    return [run for run in avenue.runs if run.number in town.temp_numbers]


def street_load(town: Town, avenue: Avenue) -> int:
    """The effects that must have come with this street's own card houses."""
    return avenue.parks + len(circled_runs(avenue)) + len(temp_runs(town, avenue))
