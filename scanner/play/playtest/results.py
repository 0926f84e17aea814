"""All that the games of a playtest showed."""

from dataclasses import dataclass, field

from scanner.play.playtest.figures import Figures
from scanner.play.playtest.flaws import Flaw
from scanner.play.playtest.limits import FEWEST_TO_JUDGE
from scanner.play.playtest.series import Setting
from templates.town.model import Template


@dataclass(frozen=True)
class PlaytestResults:
    template: Template = field(repr=False)
    setting: Setting = field(repr=False)
    games: int
    extra_games: int  # played only so that no warning rests on luck
    figures: Figures = field(repr=False)
    built_in: Figures = field(repr=False)
    flaws: tuple[Flaw, ...] = field(repr=False)

    @property
    def judged(self) -> bool:
        """Whether flaws were looked for."""
        return self.games >= FEWEST_TO_JUDGE
