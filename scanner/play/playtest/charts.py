"""A playtest laid out for reading. The terminal, the PDF and the page all show these same charts."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from scanner.play.playtest.figures import Figures, Spread, feat_words
from scanner.play.playtest.limits import FEWEST_TO_JUDGE
from scanner.play.playtest.results import PlaytestResults
from scanner.play.playtest.words import Words
from templates.town.fields import parse_field
from templates.town.loader import built_in
from templates.town.model import Plan, Template
from templates.town.variant import part_badges

T = TypeVar("T")

_MOST_COLUMNS = 24  # of the spread of totals
_COLUMN_WIDTHS = (1, 2, 5, 10, 20, 50, 100, 200, 500)
_NOTHING = "–"
_COLOUR_OF = {
    **{"plans": "plan", "parks": "park", "pools": "pool", "temps": "temp", "estates": "agent", "bis": "bis"},
    **{"roundabouts": "muted", "refusals": "penalty"},
}


@dataclass(frozen=True)
class Cell:
    text: str
    built_in: str | None


@dataclass(frozen=True)
class Bar:
    label: str
    colour: str  # a key of the template's colours
    length: float  # from 0 to 1
    built_in: float | None
    cells: Sequence[Cell]  # the first is the bar's own figure
    warned: bool = False


@dataclass(frozen=True)
class Chart:
    key: str
    title: str
    columns: Sequence[str]
    bars: Sequence[Bar]


@dataclass(frozen=True)
class Column:
    """The totals from `start` up to the next column's."""

    start: int
    height: float  # from 0 to 1
    built_in: float | None


@dataclass(frozen=True)
class Overview:
    title: str
    setting: str
    bots: str
    glossary: Sequence[str]
    built_in: str | None  # the name of the town compared with, unless it is this one
    warnings: Sequence[str]
    headlines: Mapping[str, Cell]
    totals: Sequence[Column]
    charts: Sequence[Chart]


def overview(playtest: PlaytestResults, words: Words) -> Overview:
    setting, own = playtest.setting, playtest.figures
    usual = playtest.built_in if setting.rules != built_in(playtest.template.base).rules else None
    facts = [
        words("games", count=playtest.games),
        words.common("mode_solo") if setting.mode == "solo" else words("players", count=setting.players),
        *([words.common("advanced")] if setting.advanced else []),
        words("seed", seed=setting.seed),
    ]

    def headline(text: Callable[[Figures], str]) -> Cell:
        return Cell(text(own), text(usual) if usual else None)

    def span(spread: Spread) -> str:
        return words("span", low=words.number(spread.low, 0), high=words.number(spread.high, 0))

    return Overview(
        title=words.template.look.title,
        setting=" · ".join(facts),
        bots=words("bots"),
        glossary=[
            words(f"{key}_help") for key in ("deviation", *["wins"] * (setting.players > 1), "worthwhile")
        ],
        built_in=words.built_in_name if usual else None,
        warnings=[*map(words.flaw, playtest.flaws)]
        if playtest.judged
        else [words("too_few_games", games=FEWEST_TO_JUDGE)],
        headlines={
            words("mean_total"): headline(lambda figures: words.number(figures.totals.mean)),
            words("deviation"): headline(lambda figures: words.number(figures.totals.deviation)),
            words("most_totals"): headline(lambda figures: span(figures.totals)),
            words("mean_rounds"): headline(lambda figures: words.number(figures.rounds.mean)),
            words("most_rounds"): headline(lambda figures: span(figures.rounds)),
        },
        totals=_columns(own.totals, usual.totals if usual else None),
        charts=[chart for chart in _Charting(playtest, words, usual).charts() if chart.bars],
    )


def _columns(own: Spread, usual: Spread | None) -> list[Column]:
    totals = [*own.counts, *(usual.counts if usual else ())]
    width = next(
        (w for w in _COLUMN_WIDTHS if (max(totals) - min(totals)) / w < _MOST_COLUMNS), _COLUMN_WIDTHS[-1]
    )
    starts = range(min(totals) // width * width, max(totals) + 1, width)
    heights, usual_heights = (
        [sum(spread.counts.get(total, 0) for total in range(start, start + width)) for start in starts]
        for spread in (own, usual or own)
    )
    top = max(*heights, *usual_heights)
    return [
        Column(start, height / top, other / top if usual else None)
        for start, height, other in zip(starts, heights, usual_heights, strict=True)
    ]


@dataclass(frozen=True)
class _Charting:
    playtest: PlaytestResults
    words: Words
    usual: Figures | None

    def charts(self) -> Iterator[Chart]:
        words, share, number = self.words, self.words.share, self.words.number
        yield self._chart(
            "parts",
            lambda figures: figures.parts,
            words.common,
            {
                words("points"): lambda part: (part.mean, number),
                words("share"): lambda part: (part.share, share),
            },
        )
        yield self._chart(
            "strategies",
            lambda figures: figures.strategies,
            words.strategy,
            {
                words("wins"): lambda strategy: (strategy.wins, share),
                words.common("total"): lambda strategy: (strategy.mean, number),
            }
            if self.playtest.setting.players > 1
            else {words.common("total"): lambda strategy: (strategy.mean, number)},
        )
        yield self._chart(
            "endings",
            lambda figures: figures.endings,
            lambda ending: words(f"ending_{ending}"),
            {words("of_games"): lambda value: (value, share)},
        )
        for key, texts in feat_words().items():
            yield self._feats_chart(key, texts)
        yield self._chart(
            "tracks",
            lambda figures: figures.tracks,
            words.track,
            {
                words("worthwhile"): lambda track: (track.worthwhile, share),
                words("boxes"): lambda track: (track.boxes, number),
            },
        )
        plans = {plan.id: plan for plan in self.playtest.setting.rules.plans}
        twins = self._twins_in_built_in()
        yield self._chart(
            "plans",
            lambda figures: figures.plans,
            lambda plan: f"{plan} · {words.plan(plan)} ({plans[plan].first}/{plans[plan].later})",
            {
                words("met"): lambda plan: (plan.met, share),
                words.common("round"): lambda plan: (plan.round, number),
            },
            twin=twins.get,
        )

    def _feats_chart(self, key: str, texts: Mapping[str, str]) -> Chart:
        return self._chart(
            key,
            lambda figures: figures.feats[key],
            lambda feat: self.words.common(texts[feat]),
            {self.words("of_players"): lambda value: (value, self.words.share)},
        )

    def _chart(
        self,
        key: str,
        rows: Callable[[Figures], Mapping[str, T]],
        label: Callable[[str], str],
        columns: Mapping[str, Callable[[T], tuple[float | None, Callable[[float], str]]]],
        twin: Callable[[str], str | None] = str,
    ) -> Chart:
        """Each column gives a row's figure and how to write it. `twin` names the row in the built-in town."""
        own, usual = rows(self.playtest.figures), rows(self.usual) if self.usual else {}
        first, *_ = columns.values()
        warned = {flaw.subject for flaw in self.playtest.flaws}

        def size(row: T) -> float:
            return abs(first(row)[0] or 0)

        def texts(row: T) -> list[str]:
            figures = (column(row) for column in columns.values())
            return [_NOTHING if value is None else write(value) for value, write in figures]

        full = max([1, *map(size, (*own.values(), *usual.values()))])
        bars = []
        for name, row in own.items():
            other = usual.get(twin(name) or "")
            others: Sequence[str | None] = [None] * len(columns) if other is None else texts(other)
            cells = [Cell(*pair) for pair in zip(texts(row), others, strict=True)]
            length = None if other is None else size(other) / full
            bars.append(
                Bar(
                    label(name),
                    _colour(key, name, self.playtest.template),
                    size(row) / full,
                    length,
                    cells,
                    name in warned and key != "endings",
                )
            )
        return Chart(key, self.words(f"chart_{key}"), list(columns), bars)

    def _twins_in_built_in(self) -> dict[str, str | None]:
        """A plan is compared with the one that asks for the same, whatever its id and pay."""

        def demand(plan: Plan) -> Plan:
            return replace(plan, id="", first=0, later=0, advanced=False)

        ids = {demand(plan): plan.id for plan in built_in(self.playtest.template.base).rules.plans}
        return {plan.id: ids.get(demand(plan)) for plan in self.playtest.setting.rules.plans}


def _colour(chart: str, row: str, template: Template) -> str:
    if badge := part_badges(template.rules).get(row):
        return badge.colour
    if chart in feat_words() and row in template.look.colours:
        return row
    if chart == "tracks":
        box = parse_field(f"{row}.1")
        return "park" if box.street else _COLOUR_OF.get(box.key, "agent")
    return {"plans": "plan", "endings": "surveyor"}.get(chart) or _COLOUR_OF.get(row, "surveyor")
