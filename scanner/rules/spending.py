"""The effects that a sheet shows, each of which took a card."""

from dataclasses import dataclass

from scanner.rules.analysis import AnalysedRecord, AnalysedStreet, Run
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


def spending(sheet: AnalysedRecord) -> Spending:
    fences = [
        (avenue.number, lot)
        for avenue in sheet.avenues
        for lot in sorted(avenue.row.fences - avenue.free_fences)
    ]
    free = ("track.roundabouts", "track.refusals")
    return Spending(fences, {track: sheet.crossed[track] for track in sheet.boxes if track not in free})


def undisputed_spending(sheet: AnalysedRecord) -> Spending:
    """Leaves out what a narrower rule objects to, so that one mistake is not reported twice."""
    shown = spending(sheet)
    crossed = dict(shown.crossed)
    crossed["track.bis"] = min(crossed["track.bis"], sheet.copies)
    if crossed["track.pools"] > (room := sum(map(pool_room, sheet.avenues))) or any(
        map(false_pools, sheet.avenues)
    ):
        crossed["track.pools"] = min(
            crossed["track.pools"], room, sum(len(a.row.pools) for a in sheet.avenues)
        )
    for avenue in sheet.avenues:
        if street_load(sheet, avenue) > avenue.most_card_houses:
            crossed[f"park.{avenue.number}"] = 0
    wrong = {(run.street, lot) for avenue in sheet.avenues for run, lot in avenue.split_runs}
    return Spending([fence for fence in shown.fences if fence not in wrong], crossed)


def pool_lots(avenue: AnalysedStreet, run: Run) -> list[int]:
    """The lots with a pool that this run's card house may stand on."""
    return [lot for lot in run.originals if lot in avenue.street.pools]


def pool_room(avenue: AnalysedStreet) -> int:
    """How many houses of a street could have a pool."""
    return sum(1 for run in avenue.runs if pool_lots(avenue, run))


def circled_runs(avenue: AnalysedStreet) -> list[Run]:
    return [run for run in avenue.runs if not avenue.row.pools.isdisjoint(run.originals)]


def false_pools(avenue: AnalysedStreet) -> int:
    """How many circles cannot be pools."""
    return len(avenue.row.pools) - len(circled_runs(avenue))


def temp_runs(sheet: AnalysedRecord, avenue: AnalysedStreet) -> list[Run]:
    """The card houses whose number only a temp gives."""
    return [run for run in avenue.runs if run.number in sheet.rules.temp_numbers]


def street_load(sheet: AnalysedRecord, avenue: AnalysedStreet) -> int:
    """The effects that must have come with this street's own card houses."""
    return avenue.parks + len(circled_runs(avenue)) + len(temp_runs(sheet, avenue))
